"""Which runs each person can attend, and who must not attend the same one."""

from collections import defaultdict
from collections.abc import Collection, Sequence

import sqlalchemy as sa

from larp.accounts.models import Account
from larp.consent.models import BINDING, Case, Decision, Flag, FlagMatch
from larp.database import session
from larp.events.models import Event
from larp.events.runs import has_begun, in_any_run, is_finished, runs_of
from larp.registration.models import Registration
from larp.registration.run_models import RunRanking
from larp.registration.terms import takes_sign_ups


def runs_to_rank(event: Event) -> list[Event]:
    """List the runs that someone signing up here chooses from. Empty where there is no choice."""
    runs = [run for run in runs_of(event) if run is event or (takes_sign_ups(run) and not has_begun(run))]
    return runs if len(runs) > 1 else []


def rankings_of(runs: Sequence[Event], people: Collection[Registration]) -> dict[Registration, list[Event]]:
    """Return the runs that each person can attend, best first. Whoever has not said can attend the one they are in."""
    by_id = {run.id: run for run in runs}
    theirs = RunRanking.registration_id.in_([each.id for each in people])
    stored = dict(session.execute(sa.select(RunRanking.registration_id, RunRanking.run_ids).where(theirs)).all())
    return {
        each: [by_id[key] for key in stored.get(each.id, ()) if key in by_id] or [by_id[each.event_id]]
        for each in people
    }


def ranking_of(registration: Registration) -> list[Event]:
    return rankings_of(runs_of(registration.event), [registration])[registration]


def find_in_other_run(account: Account, event: Event) -> Registration | None:
    """Return the sign-up that stands for this run too: one at another run that is still to be played."""
    if event.series is None:
        return None
    theirs = sa.select(Registration).filter_by(account_id=account.id).where(in_any_run(Registration.event_id, event))
    found = session.scalars(theirs.order_by(Registration.id)).all()
    if any(each.event_id == event.id for each in found):
        return None
    return next((each for each in found if not is_finished(each.event)), None)


def cannot_attend_with(event: Event) -> dict[int, dict[int, int]]:
    """Return, by account id, those who belong in another run, each with their case's id. It holds both ways.

    That is so for every flag with a case, until the safety team decides that both may attend.
    """
    flags = sa.select(Case.id, Flag.author_id).join(Case.flag).where(Flag.campaign_id == event.campaign_id)
    flags = flags.where(Case.decision.is_(None) | (Case.decision == Decision.NOT_TOGETHER))
    matched = flags.join(FlagMatch, FlagMatch.flag_id == Flag.id).where(FlagMatch.basis.in_(BINDING))
    # Names are compared here too, because someone is matched only once they have a place.
    by_name = flags.join(Registration, Registration.folded_name == Flag.folded_name)
    pairs = sa.union(
        matched.add_columns(FlagMatch.account_id),
        by_name.where(in_any_run(Registration.event_id, event)).add_columns(Registration.account_id),
    )
    apart: dict[int, dict[int, int]] = defaultdict(dict)
    for case_id, author, named in session.execute(pairs):
        if author != named:
            apart[author][named] = apart[named][author] = case_id
    return apart
