"""Carrying out what a phone at the door sends, at once or from its queue."""

from collections.abc import Mapping, Sequence
from datetime import date, datetime, timedelta

from pydantic import BaseModel, Field

from larp.accounts.models import Actor
from larp.checkin import acts, arrivals, door_payments, holds, scans
from larp.checkin.acts import LONGEST_NONCE, ActOrigin
from larp.checkin.models import ActKind, DoorAct, DoorTrouble, Hold, ScanResult, UnknownCodeCause
from larp.consent import agreements
from larp.database import LARGEST_ID, add, session
from larp.events.models import Event
from larp.foundation import clock
from larp.foundation.errors import Conflict, NotFound, Refused
from larp.foundation.i18n import _
from larp.registration import codes
from larp.registration.models import CheckinCode, CodeKind, Registration
from larp.signup.giving_places import record_birth_date

MOST_ACTS = 50
LONGEST_OFFLINE = timedelta(days=30)
_STORABLE = r"^[^\x00]*$"


class PhoneAct(BaseModel):
    """One act, as a phone describes it. A queued scan names its code by id, so that no phone stores a code."""

    nonce: str = Field(min_length=1, max_length=LONGEST_NONCE, pattern=_STORABLE)
    kind: ActKind
    # Milliseconds, by the phone's own clock.
    at: float = Field(0, allow_inf_nan=False)
    offline: bool = False
    person: int | None = Field(None, ge=1, le=LARGEST_ID)
    text: str | None = Field(None, max_length=scans.LONGEST_CODE)
    code: int | None = Field(None, ge=1, le=LARGEST_ID)
    # The person whose packet the page has asked for.
    expecting: int | None = None
    # What an offline phone made of a scan, and why it did not know the code.
    said: ScanResult = ScanResult.ADMITTED
    cause: UnknownCodeCause | None = None
    # The nonce of the scan or payment to undo.
    scan: str | None = Field(None, max_length=LONGEST_NONCE, pattern=_STORABLE)
    version: int | None = None
    amount: str = ""
    # The volunteer has been asked about the amount, and says that it is right.
    sure: bool = False
    hold: Hold = Hold.AGE
    reason: str = Field("", pattern=_STORABLE)
    born: date | None = None
    account: int = Field(0, ge=-LARGEST_ID, le=LARGEST_ID)


class PhoneBatch(BaseModel):
    phone: str = Field(max_length=LONGEST_NONCE, pattern=_STORABLE)
    # The phone's clock as it sends. Only the time since each act counts, so that a wrong clock does no harm.
    now: float = Field(allow_inf_nan=False)
    acts: list[PhoneAct] = Field(max_length=MOST_ACTS)


def apply_batch(actor: Actor, event: Event, batch: PhoneBatch) -> Sequence[DoorAct]:
    """Do each act once, in order. A queued act that cannot be done is kept for the organiser, and blocks no other."""
    times = _times(batch)
    reprints = scans.check_packets_then_lock(actor, event, [sent.text for sent in batch.acts if sent.text])
    done = []
    for sent, at in zip(batch.acts, times, strict=True):
        if not sent.offline:
            done.append(_do(actor, event, sent, ActOrigin(sent.nonce, at, batch.phone), reprints))
            continue
        stamp = ActOrigin(sent.nonce, at, batch.phone, offline=True, said=sent.said)
        try:
            with session.begin_nested():
                done.append(_do(actor, event, sent, stamp, reprints))
        except Refused as refusal:
            done.append(acts.find_act(event, sent.nonce) or _keep_refused(actor, event, sent, stamp, refusal))
    session.flush()
    return done


def _times(batch: PhoneBatch) -> list[datetime]:
    """When each act happened. None is after the next in the queue, even if the phone's clock was changed between."""
    now = following = clock.now()
    times = []
    for sent in reversed(batch.acts):
        seconds = (batch.now - sent.at) / 1000
        at = now - timedelta(seconds=seconds) if 0 <= seconds < LONGEST_OFFLINE.total_seconds() else now
        times.append(following := min(at, following - acts.MOMENT))
    return times[::-1]


def _do(actor: Actor, event: Event, sent: PhoneAct, stamp: ActOrigin, reprints: Mapping[int, bool]) -> DoorAct:
    if sent.kind is ActKind.SCAN:
        shown = _shown(event, sent)
        is_packet = isinstance(shown, CheckinCode) and shown.kind is CodeKind.PACKET
        mismatched = (
            isinstance(shown, CheckinCode) and is_packet and sent.expecting not in (None, shown.registration_id)
        )
        return scans.decide(actor, event, stamp, shown, mismatched=mismatched, reprints=reprints)
    if earlier := acts.find_act(event, sent.nonce):
        return earlier
    if sent.kind in (ActKind.STAFF_IN, ActKind.STAFF_OUT):
        return arrivals.mark_staff(actor, event, sent.account, stamp, on_site=sent.kind is ActKind.STAFF_IN)
    registration = _person(event, sent)
    act = acts.new_act(actor, event, sent.kind, stamp, registration.account_id)
    _do_for(actor, act, registration, sent)
    act.registration = registration
    return add(act)


def _do_for(actor: Actor, act: DoorAct, registration: Registration, sent: PhoneAct) -> None:
    event = registration.event
    match sent.kind:
        case ActKind.CHECK_OUT:
            arrivals.check_out(actor, act, registration)
        case ActKind.UNDO:
            mistake = acts.find_act(event, sent.scan) if sent.scan else None
            if sent.scan and mistake is None:
                raise NotFound(_("The scan or payment to undo never arrived."))
            if mistake and mistake.kind is ActKind.PAYMENT:
                door_payments.undo_door_payment(actor, event, mistake)
            else:
                arrivals.undo(actor, act, registration, mistake)
        case ActKind.SIGNATURE:
            if sent.version != agreements.current_agreement(event).version:
                raise Conflict(_("The agreement has a new version. They need to sign that one."))
            agreements.record_paper_signature(actor, registration)
        case ActKind.PAYMENT:
            door_payments.take_payment(actor, act, registration, sent.amount, sure=sent.sure)
        case ActKind.DEFERRAL:
            holds.defer(actor, registration, sent.hold, sent.reason)
        case ActKind.BIRTH_DATE if sent.born:
            record_birth_date(actor, registration, sent.born)
        case _:
            raise Refused(_("Give the date of birth."))


def _shown(event: Event, sent: PhoneAct) -> CheckinCode | Registration | UnknownCodeCause:
    if sent.text is not None:
        return codes.find_code(sent.text) or scans.cause_of(sent.text)
    return (session.get(CheckinCode, sent.code) if sent.code else None) or sent.cause or _person(event, sent)


def _find(event: Event, sent: PhoneAct) -> Registration | None:
    registration = session.get(Registration, sent.person) if sent.person else None
    return registration if registration and registration.event_id == event.id else None


def _person(event: Event, sent: PhoneAct) -> Registration:
    if (registration := _find(event, sent)) is None:
        raise NotFound(_("That person is no longer on this event's list."))
    return registration


def _keep_refused(actor: Actor, event: Event, sent: PhoneAct, stamp: ActOrigin, refusal: Refused) -> DoorAct:
    registration = _find(event, sent)
    act = acts.new_act(actor, event, sent.kind, stamp, registration.account_id if registration else None)
    act.trouble, act.refusal, act.registration = DoorTrouble.NOT_RECORDED, refusal.message, registration
    return add(act)
