"""The safety team's work on a case: notes, a decision, closing it and erasing it."""

from collections.abc import Collection, Sequence

import sqlalchemy as sa
from sqlalchemy.orm import joinedload

from larp import audit
from larp.accounts.models import Actor
from larp.consent import alerts, cases
from larp.consent.flag_review import READ
from larp.consent.matching import exclude
from larp.consent.models import Case, CaseNote, Decision
from larp.consent.visibility import DeskView, desk_view_for
from larp.database import lock, session
from larp.events.models import Event, Staff
from larp.events.rights import accounts_with_role
from larp.foundation import clock
from larp.foundation.errors import Conflict, NotFound, Refused
from larp.foundation.i18n import _

NOTED = "safety.case-noted"
DECIDED = "safety.case-decided"
CLOSED = "safety.case-closed"
REOPENED = "safety.case-reopened"
RESTRICTED = "safety.case-restricted"
ERASED = "safety.case-erased"


def read(desk_view: DeskView, key: str) -> tuple[Case, Sequence[CaseNote]]:
    case = _case(desk_view, key)
    audit.record(READ, desk_view.account_id, event_id=desk_view.event.id, case=key)
    notes = sa.select(CaseNote).filter_by(case_id=case.id).options(joinedload(CaseNote.author))
    return case, session.scalars(notes.order_by(CaseNote.id)).all()


def add_note(actor: Actor, event: Event, key: str, text: str, keep_out: Collection[int] = ()) -> None:
    """Add a note, shut more of the staff out of the case, or both."""
    case = _case(desk_view_for(actor, event), key)
    cases.check_length(text)
    if not {each.id for each in accounts_with_role(event, *Staff)}.issuperset(keep_out):
        raise Refused(_("Only someone on this event's staff can be kept out."), field="keep_out")
    if not text.strip() and not keep_out:
        raise Refused(_("Write the note first."), field="text")
    if text.strip():
        _note(actor, event, case, text, NOTED)
    if keep_out:
        exclude(case, keep_out)
        audit.record(RESTRICTED, actor.id, event_id=event.id, case=key)


def decide(actor: Actor, event: Event, key: str, decision: Decision) -> None:
    """Settle a flag's case."""
    case = _case(desk_view_for(actor, lock(event)), key)
    if case.flag is None:
        raise Conflict(_("No flag stands behind this case, so there is nothing to decide. Add a note and close it."))
    case.decision, case.flag.lifted = decision, decision is Decision.NO_RESTRICTION
    case.flag.seen_at = case.flag.seen_at or clock.now()
    _note(actor, event, case, _("Decided: %(decision)s.", decision=decision.label), DECIDED)


def set_closed(actor: Actor, event: Event, key: str, closed: bool) -> None:
    case = _case(desk_view_for(actor, event), key)
    if closed and case.flag and case.decision is None:
        raise Conflict(_("Decide this case before you close it."))
    if closed != (case.closed_at is not None):
        case.closed_at = clock.now() if closed else None
        audit.record(CLOSED if closed else REOPENED, actor.id, event_id=event.id, case=key)


def erase(actor: Actor, event: Event, key: str) -> None:
    """Erase a closed case. While its flag stands, the decision and who is kept out stay, and all the writing goes."""
    case = _case(desk_view_for(actor, event), key)
    if case.closed_at is None:
        raise Conflict(_("Close this case before you erase it."))
    # Nothing will be left to say who was shut out, so the entry is made for each of those who were not.
    for member in alerts.list_readers(event, [case]):
        audit.record(ERASED, actor.id, event_id=event.id, reader=member.id)
    if case.flag:
        case.text = ""
        session.execute(sa.delete(CaseNote).filter_by(case_id=case.id))
    else:
        session.delete(case)


def _note(actor: Actor, event: Event, case: Case, text: str, action: str) -> None:
    session.add(CaseNote(case_id=case.id, author_id=actor.id, text=text))
    audit.record(action, actor.id, event_id=event.id, case=case.key)


def _case(desk_view: DeskView, key: str) -> Case:
    if (case := session.scalar(sa.select(Case).where(desk_view.cases(), Case.key == key))) is None:
        raise NotFound(_("There is no such case. It may have been erased."))
    return case
