"""Deciding a scan. The page, the API and a phone's queue all come through ``decide``."""

from collections.abc import Iterable, Mapping, Sequence

from larp.accounts.models import Actor
from larp.checkin import acts, arrivals, holds, who_is_on_site
from larp.checkin.acts import ActOrigin
from larp.checkin.models import ActKind, DoorAct, DoorTrouble, Hold, ScanResult, UnknownCodeCause
from larp.database import add
from larp.events.models import Event
from larp.events.rights import require
from larp.foundation.errors import Conflict
from larp.foundation.i18n import _
from larp.printing.staleness import is_stale, is_stale_at
from larp.registration import codes
from larp.registration.history import log_act
from larp.registration.models import CheckinCode, Registration, Status

LONGEST_CODE = 8000
# A text this close to a short code was meant as one.
MOST_SLIPS = 3
LET_THROUGH = (ScanResult.ADMITTED, ScanResult.ALREADY_IN)


def scan(actor: Actor, event: Event, text: str, stamp: ActOrigin, *, ticket: str | None = None) -> DoorAct:
    """Judge a QR code's text or a typed code. With ``ticket``, it must belong to the same person as that code."""
    reprints = check_packets_then_lock(actor, event, [text])
    code = codes.find_code(text)
    expected = codes.find_code(ticket) if ticket else None
    mismatched = bool(code and ticket and (expected is None or expected.registration_id != code.registration_id))
    return decide(actor, event, stamp, code or cause_of(text), mismatched=mismatched, reprints=reprints)


def depart(actor: Actor, event: Event, text: str, stamp: ActOrigin) -> DoorAct:
    """Check someone out by any code that was ever theirs."""
    acts.lock_door(actor, event)
    if act := acts.find_act(event, stamp.nonce):
        return act
    code = codes.find_code(text)
    if code is None or code.registration.event_id != event.id:
        return _record_stranger(actor, event, ActKind.CHECK_OUT, stamp, None if code else cause_of(text))
    act = acts.new_act(actor, event, ActKind.CHECK_OUT, stamp, code.registration.account_id)
    arrivals.check_out(actor, act, code.registration)
    act.registration, act.code = code.registration, code
    return add(act)


def check_packets_then_lock(actor: Actor, event: Event, texts: Iterable[str]) -> dict[int, bool]:
    """Find which of these codes' owners need new packets, by registration id, and then lock the door.

    It is the longest part of a scan and admits nobody, so it is done before other phones have to wait.
    """
    require(actor, event, *acts.AT_THE_DOOR)
    reprints = {owner: is_stale_at(event, owner) for owner in map(codes.owner_of, texts) if owner}
    acts.lock_door(actor, event)
    return reprints


def cause_of(text: str) -> UnknownCodeCause:
    """Say why a scanned text is no code of ours."""
    if codes.token_in(text):
        return UnknownCodeCause.UNLISTED
    typed = codes.normalise_short_code(text)
    slips = abs(len(typed) - codes.SHORT_LENGTH) + sum(letter not in codes.SHORT_ALPHABET for letter in typed)
    return UnknownCodeCause.DAMAGED if codes.PATH in text.lower() or slips <= MOST_SLIPS else UnknownCodeCause.FOREIGN


def decide(
    actor: Actor,
    event: Event,
    stamp: ActOrigin,
    shown: CheckinCode | Registration | UnknownCodeCause,
    *,
    mismatched: bool = False,
    reprints: Mapping[int, bool],
) -> DoorAct:
    """Judge and record one arrival, by code or by name, as of its own time. The caller has locked the door.

    Whoever a phone says it let through is on site, whatever the judgement, and whoever it turned away is not.
    """
    if act := acts.find_act(event, stamp.nonce):
        return _answer_again(actor, act, stamp)
    code, registration = (shown, shown.registration) if isinstance(shown, CheckinCode) else (None, shown)
    if isinstance(registration, UnknownCodeCause) or registration.event_id != event.id:
        return _record_stranger(
            actor, event, ActKind.SCAN, stamp, shown if isinstance(shown, UnknownCodeCause) else None
        )
    act = acts.new_act(actor, event, ActKind.SCAN, stamp, registration.account_id)
    others = who_is_on_site.movements_of(event.id, registration.account_id)
    stay = who_is_on_site.stay_of(act, others)
    result, reasons = judge(registration, code, is_in=bool(stay), mismatched=mismatched)
    said = stamp.said or _presumably_said(act, registration, code, result, stay)
    if said not in LET_THROUGH:
        result = said
    if result is not ScanResult.REVOKED and not mismatched:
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
    registration: Registration, code: CheckinCode | None, *, is_in: bool, mismatched: bool = False
) -> tuple[ScanResult, Sequence[Hold]]:
    """What a scan would say. An offline phone follows the same order, in static/js/door/judge.js."""
    if mismatched:
        return ScanResult.HELD, [Hold.WRONG_PACKET]
    if (code and code.revoked_at and not code.outdated) or registration.status is not Status.CONFIRMED:
        return ScanResult.REVOKED, []
    if is_in:
        return ScanResult.ALREADY_IN, []
    reasons = holds.reasons_of(registration)
    return ScanResult.HELD if reasons else ScanResult.ADMITTED, reasons


def _presumably_said(
    act: DoorAct, registration: Registration, code: CheckinCode | None, result: ScanResult, stay: Sequence[DoorAct]
) -> ScanResult:
    """What the person was told. For a scan sent late with no word of that, it is what a copy of the time would say."""
    if not (act.offline and code):
        return result
    if result is ScanResult.ALREADY_IN:
        # One scanner's ticket and packet are one arrival.
        is_second_code = any(each.by_id == act.by_id and each.code_id != code.id for each in stay)
        return result if is_second_code else ScanResult.ADMITTED
    was_good = result is ScanResult.REVOKED and code.revoked_at and act.happened_at < code.revoked_at
    return ScanResult.ADMITTED if was_good and not holds.reasons_of(registration) else result


def _answer_again(actor: Actor, act: DoorAct, stamp: ActOrigin) -> DoorAct:
    if act.result is None:
        if act.kind is ActKind.SCAN:
            return act
        raise Conflict(_("That nonce was used for something other than a scan. Send a new one."))
    if not (stamp.said and act.registration) or act.undone or (act.offline and act.movement):
        return act
    # The answer was lost on its way back, and the phone went by its own copy.
    act.offline = True
    if stamp.said in LET_THROUGH:
        others = who_is_on_site.movements_of(act.event_id, act.registration.account_id)
        _let_through(actor, act, act.registration, stamp.said, [each for each in others if each is not act])
    elif act.movement:
        arrivals.undo(actor, act, act.registration, act)
    return act


def _let_through(
    actor: Actor, act: DoorAct, registration: Registration, said: ScanResult, others: Sequence[DoorAct]
) -> None:
    act.brought_in |= said is ScanResult.ADMITTED
    if act.result is ScanResult.REVOKED:
        act.trouble = DoorTrouble.OLD_CODE if registration.status is Status.CONFIRMED else DoorTrouble.CANCELLED
    elif act.result is ScanResult.HELD:
        act.trouble = DoorTrouble.HELD
    if act.trouble:
        log_act("door.flagged", actor, registration, trouble=act.trouble)
    arrivals.arrive(actor, act, registration, others)


def _record_stranger(
    actor: Actor, event: Event, kind: ActKind, stamp: ActOrigin, cause: UnknownCodeCause | None
) -> DoorAct:
    """With no cause, the code is another event's."""
    act = acts.new_act(actor, event, kind, stamp)
    act.result, act.cause = ScanResult.UNKNOWN if cause else ScanResult.WRONG_EVENT, cause
    return add(act)
