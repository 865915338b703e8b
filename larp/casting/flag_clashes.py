"""Two players who are kept apart and cannot both stay where they are. The safety team chooses who moves."""

from collections.abc import Iterable, Sequence

import sqlalchemy as sa

from larp import audit
from larp.accounts.models import Actor
from larp.casting.models import FlagClash
from larp.consent import alerts, casework
from larp.consent.cases import accounts_not_to_tell, tell_safety_team
from larp.consent.models import Case, CaseNote
from larp.consent.visibility import desk_view_for
from larp.database import lock, session
from larp.events.models import Event
from larp.events.rights import DESK, Privacy, accounts_with_role, open_answers
from larp.foundation import clock
from larp.foundation.errors import NotFound, Refused
from larp.foundation.i18n import _
from larp.registration.models import Registration


def report_clashes(event: Event, pairs: Iterable[tuple[int, int]]) -> None:
    """Bring each new pair to the safety team. The caller has locked the event."""
    reported = sa.select(FlagClash.one_id, FlagClash.other_id).filter_by(event_id=event.id)
    known = {(one, other) for one, other in session.execute(reported)}
    text = _(
        "Two players who are kept apart cannot both keep their roles. Choose who moves: %(link)s",
        link=event.url("/who-moves"),
    )
    for one, other in sorted(set(pairs) - known):
        notice = tell_safety_team(event, text, about=unaware_accounts([one, other]))
        session.add(FlagClash(event_id=event.id, one_id=one, other_id=other, case_id=notice.id))
    session.flush()


def unaware_accounts(registration_ids: Sequence[int]) -> set[int]:
    return accounts_not_to_tell(
        session.scalars(sa.select(Registration.account_id).where(Registration.id.in_(registration_ids)))
    )


def awaits_choice(event: Event, undecided: Iterable[tuple[int, int]]) -> bool:
    """Whether someone can be asked who of one of these pairs moves. Where nobody may know, the solver chooses."""
    for one, other in undecided:
        if clash := session.scalar(sa.select(FlagClash).filter_by(one_id=one, other_id=other)):
            if alerts.list_readers(event, [clash.case]):
                return True
        elif {each.id for each in accounts_with_role(event, *DESK)} - unaware_accounts([one, other]):
            return True
    return False


def asks_who_moves(case: Case) -> bool:
    """Whether this notice asks the team to choose who moves."""
    return session.scalar(sa.select(FlagClash.id).filter_by(case_id=case.id).limit(1)) is not None


def clashes_for(actor: Actor, event: Event) -> Sequence[FlagClash]:
    """List the clashes that this member of the safety desk may see, and log the reading."""
    open_answers(actor, event, Privacy.FLAGS)
    visible = sa.select(Case.id).where(desk_view_for(actor, event).cases())
    query = sa.select(FlagClash).filter_by(event_id=event.id).where(FlagClash.case_id.in_(visible))
    return session.scalars(query.order_by(FlagClash.id)).all()


def choose_mover(actor: Actor, event: Event, key: str, mover_id: int) -> None:
    """Record which of two players who are kept apart has to move."""
    lock(event)
    clash = next((each for each in clashes_for(actor, event) if each.case.key == key), None)
    if clash is None:
        raise NotFound(_("There is no such choice to make. It may have been settled."))
    mover = next((each for each in (clash.one, clash.other) if each.id == mover_id), None)
    if mover is None:
        raise Refused(_("Choose one of the two players."))
    clash.mover_id, clash.case.closed_at = mover.id, clock.now()
    clash.case.mentions = clash.case.mentions | {str(mover.account_id): mover.name}
    session.add(CaseNote(case_id=clash.case_id, text=_("%(name)s moves.", name=mover.name)))
    audit.record(casework.DECIDED, actor.id, event_id=event.id, case=key)


def drop_ended_clashes(event: Event, *, keep: Iterable[tuple[int, int]] = ()) -> None:
    """Drop the clashes that no longer stand, and close their notices."""
    kept = set(keep)
    for clash in session.scalars(sa.select(FlagClash).filter_by(event_id=event.id)).all():
        if (clash.one_id, clash.other_id) not in kept:
            clash.case.closed_at = clash.case.closed_at or clock.now()
            session.delete(clash)
