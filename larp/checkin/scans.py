"""Deciding a scan. The page, the API and a phone's queue all come through ``decide``."""

from collections.abc import Iterable, Mapping, Sequence

from larp.accounts.models import Actor
from larp.checkin import acts, holds, movements, presence
from larp.checkin.acts import Stamp
from larp.checkin.models import Act, ActKind, Cause, Hold, Result, Trouble
from larp.database import add
from larp.events.models import Event
from larp.events.rights import require
from larp.foundation.errors import Conflict
from larp.foundation.i18n import _
from larp.printing.staleness import is_stale, is_stale_at
from larp.registration import codes
from larp.registration.history import log_act
from larp.registration.models import Code, Registration, Status

LONGEST_CODE = 8000
# A text this close to a short code was meant as one.
MOST_SLIPS = 3
LET_THROUGH = (Result.ADMITTED, Result.ALREADY_IN)


def scan(actor: Actor, event: Event, text: str, stamp: Stamp, *, ticket: str | None = None) -> Act:
    """Judge a QR code's text or a typed code. With ``ticket``, it must belong to the same person as that code."""
    reprints = look_then_take_turn(actor, event, [text])
    code = codes.find_code(text)
    expected = codes.find_code(ticket) if ticket else None
    mismatched = bool(code and ticket and (expected is None or expected.registration_id != code.registration_id))
    return decide(actor, event, stamp, code or cause_of(text), mismatched=mismatched, reprints=reprints)


def depart(actor: Actor, event: Event, text: str, stamp: Stamp) -> Act:
    """Check someone out by any code that was ever theirs."""
    acts.take_turn(actor, event)
    if act := acts.earlier(event, stamp.nonce):
        return act
    code = codes.find_code(text)
    if code is None or code.registration.event_id != event.id:
        return _record_stranger(actor, event, ActKind.CHECK_OUT, stamp, None if code else cause_of(text))
    act = acts.new_act(actor, event, ActKind.CHECK_OUT, stamp, code.registration.account_id)
    presence.check_out(actor, act, code.registration)
    act.registration, act.code = code.registration, code
    return add(act)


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
    """Judge one arrival, known by a code or by name, as of its own time. The caller has taken its turn.

    Whoever a phone says it let through is on site, whatever the judgement, and whoever it turned away is not.
    """
    if act := acts.earlier(event, stamp.nonce):
        return _answer_again(actor, act, stamp)
    code, registration = (shown, shown.registration) if isinstance(shown, Code) else (None, shown)
    if isinstance(registration, Cause) or registration.event_id != event.id:
        return _record_stranger(actor, event, ActKind.SCAN, stamp, shown if isinstance(shown, Cause) else None)
    act = acts.new_act(actor, event, ActKind.SCAN, stamp, registration.account_id)
    others = movements.movements_of(event.id, registration.account_id)
    stay = movements.stay_of(act, others)
    result, reasons = judge(registration, code, is_in=bool(stay), mismatched=mismatched)
    said = stamp.said or _presumably_said(act, registration, code, result, stay)
    if said not in LET_THROUGH:
        result = said
    if result is not Result.REVOKED and not mismatched:
        stale = reprints[registration.id] if registration.id in reprints else is_stale(registration)
        act.reprint = stale or bool(code and code.outdated)
    act.came_back = not stay and any(
        each.kind is ActKind.SCAN and each.happened_at <= act.happened_at for each in others
    )
    act.registration, act.code, act.result, act.reasons = registration, code, result, [*reasons]
    if said in LET_THROUGH:
        _let_through(actor, act, registration, said, others)
    return add(act)


def judge(
    registration: Registration, code: Code | None, *, is_in: bool, mismatched: bool = False
) -> tuple[Result, Sequence[Hold]]:
    """What a scan would say. An offline phone follows the same order, in static/js/door/judge.js."""
    if mismatched:
        return Result.HELD, [Hold.WRONG_PACKET]
    if (code and code.revoked_at and not code.outdated) or registration.status is not Status.CONFIRMED:
        return Result.REVOKED, []
    if is_in:
        return Result.ALREADY_IN, []
    reasons = holds.reasons_of(registration)
    return Result.HELD if reasons else Result.ADMITTED, reasons


def _presumably_said(
    act: Act, registration: Registration, code: Code | None, result: Result, stay: Sequence[Act]
) -> Result:
    """What the person was told. For a scan sent late with no word of that, it is what a copy of the time would say."""
    if not (act.offline and code):
        return result
    if result is Result.ALREADY_IN:
        # One scanner's ticket and packet are one arrival.
        is_second_code = any(each.by_id == act.by_id and each.code_id != code.id for each in stay)
        return result if is_second_code else Result.ADMITTED
    was_good = result is Result.REVOKED and code.revoked_at and act.happened_at < code.revoked_at
    return Result.ADMITTED if was_good and not holds.reasons_of(registration) else result


def _answer_again(actor: Actor, act: Act, stamp: Stamp) -> Act:
    if act.result is None:
        if act.kind is ActKind.SCAN:
            return act
        raise Conflict(_("That nonce was used for something other than a scan. Send a new one."))
    if not (stamp.said and act.registration) or act.undone or (act.offline and act.movement):
        return act
    # The answer was lost on its way back, and the phone went by its own copy.
    act.offline = True
    if stamp.said in LET_THROUGH:
        others = movements.movements_of(act.event_id, act.registration.account_id)
        _let_through(actor, act, act.registration, stamp.said, [each for each in others if each is not act])
    elif act.movement:
        presence.undo(actor, act, act.registration, act)
    return act


def _let_through(actor: Actor, act: Act, registration: Registration, said: Result, others: Sequence[Act]) -> None:
    act.brought_in |= said is Result.ADMITTED
    if act.result is Result.REVOKED:
        act.trouble = Trouble.OLD_CODE if registration.status is Status.CONFIRMED else Trouble.CANCELLED
    elif act.result is Result.HELD:
        act.trouble = Trouble.HELD
    if act.trouble:
        log_act("door.flagged", actor, registration, trouble=act.trouble)
    presence.arrive(actor, act, registration, others)


def _record_stranger(actor: Actor, event: Event, kind: ActKind, stamp: Stamp, cause: Cause | None) -> Act:
    """With no cause, the code is another event's."""
    act = acts.new_act(actor, event, kind, stamp)
    act.result, act.cause = Result.UNKNOWN if cause else Result.WRONG_EVENT, cause
    return add(act)
