"""Deciding a scan. The page, the API and a phone's queue all come through ``decide``."""

from collections.abc import Sequence

import sqlalchemy as sa

from larp.accounts.models import Actor
from larp.checkin import acts, holds, presence
from larp.checkin.acts import Stamp
from larp.checkin.models import Act, ActKind, Admission, Hold, Result, Trouble
from larp.events.models import Event
from larp.foundation.database import session
from larp.registration.codes import find_code
from larp.registration.models import Code, Registration, Status

LONGEST_CODE = 8000


def scan(actor: Actor, event: Event, text: str, stamp: Stamp, *, ticket: str | None = None) -> Act:
    """Judge a QR code's text or a typed code. With ``ticket``, it must belong to the same person as that code."""
    acts.take_turn(actor, event)
    code = find_code(text)
    expected = find_code(ticket) if ticket else None
    mismatched = bool(code and ticket and (expected is None or expected.registration_id != code.registration_id))
    return decide(actor, event, stamp, code and code.registration, code, mismatched=mismatched)


def decide(
    actor: Actor,
    event: Event,
    stamp: Stamp,
    registration: Registration | None,
    code: Code | None = None,
    *,
    mismatched: bool = False,
) -> Act:
    """Judge one arrival, known by a code or by name. The caller has taken its turn.

    An offline stamp says that a phone has let the person in. They are then on site, whatever the judgement.
    """
    act = acts.earlier(event, stamp.nonce)
    if act is not None:
        # The answer was lost on its way back, and the phone went by its own copy.
        if stamp.offline and not act.offline and act.kind is ActKind.SCAN and act.registration:
            act.offline = True
            _accept_as_fact(actor, act, act.registration)
        return act
    if registration is None or registration.event_id != event.id:
        act = acts.new_act(actor, event, ActKind.SCAN, stamp)
        act.result = Result.WRONG_EVENT if registration else Result.UNKNOWN
        session.add(act)
        return act
    admission = presence.admission_of(registration)
    result, reasons = _judge(registration, code, admission, mismatched)
    act = acts.new_act(actor, event, ActKind.SCAN, stamp, registration)
    act.code_id, act.result, act.reasons = code and code.id, result, [*reasons]
    session.add(act)
    if result is Result.ADMITTED:
        presence.bring_in(actor, act, registration, admission)
    elif stamp.offline:
        _accept_as_fact(actor, act, registration)
    return act


def _judge(
    registration: Registration, code: Code | None, admission: Admission | None, mismatched: bool
) -> tuple[Result, Sequence[Hold]]:
    """An offline phone follows the same order, in static/js/door/judge.js."""
    if mismatched:
        return Result.HELD, [Hold.WRONG_PACKET]
    if (code and code.revoked_at) or registration.status is not Status.CONFIRMED:
        return Result.REVOKED, []
    if admission and admission.on_site:
        return Result.ALREADY_IN, []
    reasons = holds.reasons_of(registration)
    return Result.HELD if reasons else Result.ADMITTED, reasons


def _accept_as_fact(actor: Actor, act: Act, registration: Registration) -> None:
    if act.result is Result.ADMITTED:
        return
    admission = presence.admission_of(registration)
    if admission is None or not admission.on_site:
        presence.bring_in(actor, act, registration, admission)
    if act.result is Result.REVOKED:
        act.trouble = Trouble.OLD_CODE if registration.status is Status.CONFIRMED else Trouble.CANCELLED
    elif act.result is Result.HELD:
        act.trouble = Trouble.HELD
    elif not _same_phone_let_in(act, registration):
        act.trouble = Trouble.CLASH
    if act.trouble:
        acts.log("door.flagged", actor, registration, trouble=act.trouble)


def _same_phone_let_in(act: Act, registration: Registration) -> bool:
    admitted = sa.select(Act.phone).filter_by(registration_id=registration.id, result=Result.ADMITTED, undone=False)
    return bool(act.phone) and session.scalar(admitted.order_by(Act.id.desc()).limit(1)) == act.phone
