"""Which runs each person can attend, and who must not attend the same one."""

from collections import defaultdict
from collections.abc import Collection, Sequence

import sqlalchemy as sa

from larp.accounts.models import Account
from larp.consent.models import BINDING, Case, Decision, Flag, FlagMatch
from larp.database import session
from larp.events.models import Event
from larp.events.runs import has_begun, in_any_run, is_finished, runs_of
from larp.foundation.errors import Conflict
from larp.foundation.i18n import _
from larp.registration.models import HOLDS_A_PLACE, SIGNED_UP, Registration, TicketType
from larp.registration.run_models import RunRanking
from larp.registration.terms import takes_sign_ups
from larp.registration.tickets import tickets_of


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


def runs_left_to(registration: Registration) -> list[Event]:
    """``runs_to_rank``, without those where the same person has another sign-up."""
    if not (runs := runs_to_rank(registration.event)):
        return []
    taken = set(session.scalars(sa.select(Registration.event_id).filter_by(account_id=registration.account_id)))
    return [run for run in runs if run is registration.event or run.id not in taken]


def ticket_as_well(elsewhere: Registration, event: Event) -> TicketType | None:
    """The ticket for someone with a place in another run: crew's for a player, and a player's for crew."""
    if elsewhere.status not in HOLDS_A_PLACE or not takes_sign_ups(event):
        return None
    on_sale = [each for each in tickets_of(event) if each.on_sale]
    return next((each for each in on_sale if each.plays != elsewhere.ticket_type.plays), None)


def ranking_of(registration: Registration) -> list[Event]:
    return rankings_of(runs_of(registration.event), [registration])[registration]


def find_in_other_run(account: Account, event: Event) -> Registration | None:
    """Return the sign-up that stands for this run too: one at another run that is still to be played.

    One that is unfinished or cancelled stands only while its form is open, or it would shut them out of every run.
    """
    if event.series is None:
        return None
    theirs = sa.select(Registration).filter_by(account_id=account.id).where(in_any_run(Registration.event_id, event))
    found = session.scalars(theirs.order_by(Registration.id)).all()
    if any(each.event_id == event.id for each in found):
        return None
    standing = (each for each in found if each.status in SIGNED_UP or takes_sign_ups(each.event))
    return next((each for each in standing if not is_finished(each.event)), None)


def refuse_second_part(registration: Registration, ticket: TicketType) -> None:
    """Nobody takes a player's place in two runs that are still to be played. They may be crew in any."""
    event = registration.event
    if event.series is None or not ticket.plays:
        return
    theirs = sa.select(Registration).filter_by(account_id=registration.account_id)
    playing = Registration.status.in_(SIGNED_UP), Registration.ticket_type.has(TicketType.plays)
    for other in session.scalars(theirs.where(in_any_run(Registration.event_id, event), *playing)):
        if other is not registration and not is_finished(other.event):
            message = _("You are a player in %(run)s, so choose a ticket for crew here.", run=other.event.name)
            raise Conflict(message, field="ticket")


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
