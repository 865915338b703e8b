"""Getting onto a shift and off it.

A refusal by a limit or a flag is returned, not raised: raising would undo the safety team's record of it.
"""

import enum
from collections.abc import Iterable
from datetime import timedelta

import sqlalchemy as sa

from larp import audit
from larp.accounts.models import HOST, Account, Actor
from larp.casting.cast_changes import is_over
from larp.casting.content_requests import reads_limits
from larp.casting.mails import tell_casters
from larp.casting.quotas import WRITERS
from larp.consent.cases import log_refused_move
from larp.consent.models import Case, CaseKind
from larp.crew import mails
from larp.crew.models import Duty, Shift, ShiftKind
from larp.crew.rechecking import describe_fault
from larp.crew.rota import Rota
from larp.database import has_rows, lock, session
from larp.events.features import require_turned_on
from larp.events.models import Event, EventFeature, Staff
from larp.events.rights import DESK, READERS, Privacy, require, roles_of
from larp.foundation import clock
from larp.foundation.errors import Conflict, Forbidden, NotFound
from larp.foundation.i18n import _, _l
from larp.registration.lookup import find_registration
from larp.registration.models import Registration, Status

# The safety team chooses who moves, so it too may take someone off.
ROTA_STAFF = (*WRITERS, *DESK)
# For a full shift, a limit and a flag alike.
NO_PLACE = _l("There is no place for you on that shift. Choose another.")
# Nearer its start than this, organisers hear when someone leaves a shift.
SHORT_NOTICE = timedelta(days=2)


class DutyState(enum.StrEnum):
    SETTLED = "settled"
    WAITING = "waiting"
    NOT_ALLOWED = "not-allowed"


def place_of(account: Account, event: Event) -> Registration:
    registration = find_registration(account, event)
    if registration is None or registration.status is not Status.CONFIRMED:
        raise Forbidden(_("Shifts are for those who have a place at this event."))
    return registration


def volunteer(account: Account, event: Event, shift: Shift) -> bool:
    """Take a place on a shift. False if there is none for them, for which ``NO_PLACE`` is all that they are told.

    The place of someone who keeps the rota may wait for a caster.
    """
    rota = _locked_rota(event, shift)
    registration = place_of(account, event)
    if not shift.takes_volunteers and roles_of(account, event).isdisjoint(WRITERS):
        raise Conflict(_("That shift does not take volunteers."))
    if is_over(event) or rota.span(shift).end <= clock.now():
        raise Conflict(_("That shift is over."))
    if duty := shift.duty_of(registration.id):
        if duty.is_told:
            raise Conflict(_("You are already on that shift."))
        # Staff had pencilled them in, and asking for it themselves settles that.
        if _knows_company(rota, shift, registration):
            return True
        if rota.allows(registration.id, shift):
            duty.checked_content = shift.all_content
        return duty.is_told
    return take_own_place(rota, shift, registration) is not None


def take_own_place(rota: Rota, shift: Shift, registration: Registration) -> Duty | None:
    """For a caller who has locked the event, and knows that it is the person themselves who asks."""
    if rota.is_busy(registration.id, shift):
        raise Conflict(_("You are on another shift or in a scene at that time."))
    if shift.free <= 0 or rota.is_past_limits(registration.id, shift):
        return None
    if _knows_company(rota, shift, registration):
        return _pencil_in(registration.account, rota, shift, registration)
    if rota.flagged_with(registration.id, shift):
        # In nobody's name, or it would be among the volunteer's own reports.
        _log_refusal(HOST, rota, shift, registration)
        return None
    return _add_duty(registration.account, shift, registration, is_checked=True)


def withdraw(account: Account, event: Event, shift: Shift) -> None:
    """Leave a shift, at any time and without a reason. Safe to call twice."""
    registration = place_of(account, event)
    rota = _locked_rota(event, shift)
    if (duty := shift.duty_of(registration.id)) and duty.is_told:
        remove_duty(account, duty)
        if not is_over(event) and rota.span(shift).start - SHORT_NOTICE < clock.now() < rota.span(shift).end:
            mails.tell_organisers_of_gap(event, shift)


def assign(actor: Actor, event: Event, shift: Shift, registration: Registration) -> DutyState:
    """Put someone on a shift, and tell them. A part waits for a caster unless the actor may read limits."""
    require(actor, event, *assigners_of(shift))
    rota = _locked_rota(event, shift)
    state = assign_in(actor, rota, shift, lock(registration))
    if state is DutyState.SETTLED and registration.account_id != actor.id:
        mails.tell_people(event, [(registration, mails.ADDED, shift)])
    return state


def assigners_of(shift: Shift) -> tuple[Staff, ...]:
    # Work is given at once, so its refusal would tell a Director of a flag.
    return WRITERS if shift.kind is ShiftKind.PART else (Staff.ORGANISER, Staff.CASTER)


def assign_in(actor: Actor, rota: Rota, shift: Shift, registration: Registration) -> DutyState:
    """``assign`` without the mail, for a caller who has checked the right and locked the event."""
    name = registration.name
    if registration.event_id != shift.event_id or registration.status is not Status.CONFIRMED:
        raise Conflict(_("Choose among those who have a place at this event."))
    if shift.duty_of(registration.id):
        raise Conflict(_("%(name)s is already on it.", name=name))
    if shift.free <= 0:
        raise Conflict(_("It is full. Give it more places, or take someone off."))
    if rota.is_busy(registration.id, shift):
        raise Conflict(_("%(name)s is on another shift or in a scene at that time.", name=name))
    if registration.account_id == actor.id and shift.kind is ShiftKind.WORK:
        if (duty := take_own_place(rota, shift, registration)) is None:
            return DutyState.NOT_ALLOWED
        return DutyState.WAITING if duty.waits else DutyState.SETTLED
    is_own = registration.account_id == actor.id or _is_at(actor, rota, shift)
    if shift.kind is ShiftKind.PART and (is_own or not reads_limits(actor, rota.event)):
        _pencil_in(actor, rota, shift, registration)
        return DutyState.WAITING
    if is_own:
        # Trying one person after another would show who has asked to be kept away.
        raise Conflict(_("Nobody adds others to a shift that they are on. Ask someone else, or add yourself last."))
    if not rota.allows(registration.id, shift):
        _log_refusal(actor, rota, shift, registration)
        return DutyState.NOT_ALLOWED
    _add_duty(actor, shift, registration, is_checked=True)
    return DutyState.SETTLED


def take_off(actor: Actor, event: Event, shift: Shift, registration_id: int) -> None:
    """Take someone off a shift, and tell them. Safe to call twice."""
    require(actor, event, *ROTA_STAFF)
    _locked_rota(event, shift)
    if duty := shift.duty_of(registration_id):
        mails.tell_people(event, [(duty.registration, mails.REMOVED, shift)] if duty.is_told else [])
        remove_duty(actor, duty)


def release_part(actor: Actor, event: Event, shift: Shift) -> int:
    """Release a part to those who wait for it and whom it fits, and say how many they are."""
    require(actor, event, *READERS[Privacy.CALIBRATION])
    return release_fitting(actor, _locked_rota(event, shift), shift.duties)


def release_fitting(actor: Actor, rota: Rota, duties: Iterable[Duty]) -> int:
    fitting = [
        duty
        for duty in duties
        if duty.waits and not _is_at(actor, rota, duty.shift) and rota.allows(duty.registration_id, duty.shift)
    ]
    mails.tell_people(rota.event, [(duty.registration, mails.ADDED, duty.shift) for duty in fitting])
    for duty in fitting:
        duty.checked_content, duty.reported_at = duty.shift.all_content, None
        audit.record("shift.released", actor.id, subject_id=duty.registration.account_id, event_id=rota.event.id)
    return len(fitting)


def states_of(actor: Actor, rota: Rota) -> dict[Duty, DutyState]:
    """Each place as this actor may know it. Only readers of limits learn that one is not allowed."""
    states, judges = {}, reads_limits(actor, rota.event)
    if judges:
        rota.read_limits([duty.registration_id for each in rota.shifts if each.all_content for duty in each.duties])
    for shift in rota.shifts:
        has_verdict = judges and bool(shift.duties) and not _is_at(actor, rota, shift)
        for duty in shift.duties:
            if has_verdict and not rota.allows(duty.registration_id, shift):
                states[duty] = DutyState.NOT_ALLOWED
            else:
                states[duty] = DutyState.WAITING if duty.waits else DutyState.SETTLED
    return states


def leave_shifts(registration: Registration) -> None:
    """Free the shifts of someone who has lost their place. The caller has locked the event."""
    session.execute(sa.delete(Duty).filter_by(registration_id=registration.id))


def _locked_rota(event: Event, shift: Shift) -> Rota:
    require_turned_on(lock(event), EventFeature.SHIFTS)
    rota = Rota(event)
    if shift not in rota.shifts:
        raise NotFound(_("That shift has been removed."))
    return rota


def _is_at(actor: Actor, rota: Rota, shift: Shift) -> bool:
    """Whether a verdict on this shift could show the actor a flag on themselves."""
    return rota.registration_id_of(actor) in rota.company_of(shift)


def _knows_company(rota: Rota, shift: Shift, registration: Registration) -> bool:
    """Whether they keep the rota and would join others. Being refused would then tell them who has flagged them."""
    has_others = bool(rota.company_of(shift) - {registration.id})
    return has_others and not roles_of(registration.account, rota.event).isdisjoint(ROTA_STAFF)


def _pencil_in(actor: Actor, rota: Rota, shift: Shift, registration: Registration) -> Duty:
    if not any(duty.waits for each in rota.shifts for duty in each.duties):
        tell_casters(rota.event, _l("A crew part waits for you to release it."), path="/shifts")
    return _add_duty(actor, shift, registration, is_checked=False)


def _add_duty(actor: Actor, shift: Shift, registration: Registration, *, is_checked: bool) -> Duty:
    duty = Duty(registration=registration, checked_content=shift.all_content if is_checked else None)
    shift.duties.append(duty)
    audit.record("shift.taken", actor.id, subject_id=registration.account_id, event_id=shift.event_id, shift=shift.id)
    session.flush()
    return duty


def remove_duty(actor: Actor, duty: Duty) -> None:
    shift = duty.shift
    whose = duty.registration.account_id
    audit.record("shift.left", actor.id, subject_id=whose, event_id=shift.event_id, shift=shift.id)
    shift.duties.remove(duty)
    session.flush()


def _log_refusal(actor: Actor, rota: Rota, shift: Shift, registration: Registration) -> None:
    text, about = describe_fault(rota, shift, registration)
    logged = sa.select(Case).filter_by(event_id=shift.event_id, kind=CaseKind.REFUSED_MOVE, text=text)
    if not has_rows(logged.filter_by(reporter_id=actor.id)):
        log_refused_move(actor, rota.event, text, about=about)
