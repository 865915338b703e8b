"""Deciding a scan. The page, the API and a phone's queue all come through ``decide``."""

from collections.abc import Iterable, Mapping, Sequence

import sqlalchemy as sa

from larp.accounts.models import Actor
from larp.checkin import acts, holds, presence
from larp.checkin.acts import Stamp
from larp.checkin.models import Act, ActKind, Admission, Cause, Hold, Result, Trouble
from larp.events.models import Event
from larp.events.rights import require
from larp.foundation.database import add, session
from larp.printing.staleness import is_stale, is_stale_at
from larp.registration import codes
from larp.registration.history import log_act
from larp.registration.models import Code, Registration, Status

LONGEST_CODE = 8000
# A text this close to a short code was meant as one.
MOST_SLIPS = 3


def scan(actor: Actor, event: Event, text: str, stamp: Stamp, *, ticket: str | None = None) -> Act:
    """Judge a QR code's text or a typed code. With ``ticket``, it must belong to the same person as that code."""
    reprints = look_then_take_turn(actor, event, [text])
    code = codes.find_code(text)
    expected = codes.find_code(ticket) if ticket else None
    mismatched = bool(code and ticket and (expected is None or expected.registration_id != code.registration_id))
    return decide(actor, event, stamp, code or cause_of(text), mismatched=mismatched, reprints=reprints)


def look_then_take_turn(actor: Actor, event: Event, texts: Iterable[str]) -> dict[int, bool]:
    """Whether these codes' owners need new packets, by registration id.

    It is the longest part of a scan and admits nobody, so it is done before other phones have to wait.
    """
    require(actor, event, *acts.AT_THE_DOOR)
    reprints = {owner: is_stale_at(event, owner) for owner in map(codes.owner_of, texts) if owner}
    acts.take_turn(actor, event)
    return reprints


def cause_of(text: str) -> Cause:
    """What to call a text that is no code of ours."""
    if codes.token_in(text):
        return Cause.UNLISTED
    typed = codes.bare(text)
    slips = abs(len(typed) - codes.SHORT_LENGTH) + sum(letter not in codes.SHORT_ALPHABET for letter in typed)
    return Cause.DAMAGED if codes.PATH in text.lower() or slips <= MOST_SLIPS else Cause.FOREIGN


def decide(
    actor: Actor,
    event: Event,
    stamp: Stamp,
    shown: Code | Registration | Cause,
    *,
    mismatched: bool = False,
    reprints: Mapping[int, bool],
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
    act = acts.new_act(actor, event, ActKind.SCAN, stamp)
    code, registration = (shown, shown.registration) if isinstance(shown, Code) else (None, shown)
    if isinstance(registration, Cause):
        act.result, act.cause = Result.UNKNOWN, registration
        return add(act)
    if registration.event_id != event.id:
        act.result = Result.WRONG_EVENT
        return add(act)
    admission = presence.admission_of(registration)
    result, reasons = judge(registration, code, admission, mismatched=mismatched)
    if result is not Result.REVOKED and not mismatched:
        act.reprint = reprints[registration.id] if registration.id in reprints else is_stale(registration)
    act.registration, act.code, act.result, act.reasons = registration, code, result, [*reasons]
    if result is Result.ADMITTED:
        presence.bring_in(actor, act, registration, admission)
    elif stamp.offline:
        _accept_as_fact(actor, act, registration)
    session.add(act)
    return act


def judge(
    registration: Registration, code: Code | None, admission: Admission | None, *, mismatched: bool = False
) -> tuple[Result, Sequence[Hold]]:
    """What a scan would say. An offline phone follows the same order, in static/js/door/judge.js."""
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
        log_act("door.flagged", actor, registration, trouble=act.trouble)


def _same_phone_let_in(act: Act, registration: Registration) -> bool:
    admitted = sa.select(Act.phone).filter_by(registration_id=registration.id, result=Result.ADMITTED, undone=False)
    return bool(act.phone) and session.scalar(admitted.order_by(Act.id.desc()).limit(1)) == act.phone
