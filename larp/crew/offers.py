"""The shifts that someone may know of, and those that they could volunteer for. No flag changes either list."""

from typing import NamedTuple

from larp.accounts.models import Account
from larp.casting.cast_changes import is_over
from larp.casting.quotas import WRITERS
from larp.crew.duties import place_of
from larp.crew.models import Shift, ShiftKind
from larp.crew.rota import Rota
from larp.events.models import Event, EventFeature
from larp.events.rights import is_general_staff, roles_of
from larp.foundation import clock


class ShiftOffer(NamedTuple):
    shift: Shift
    is_theirs: bool
    is_busy: bool
    is_past_limits: bool


def list_shifts(account: Account, event: Event) -> list[Shift]:
    """Shifts and parts, in order of time. Only writers know of a part that takes no volunteers and is not theirs."""
    is_staff, is_writer = is_general_staff(account, event), not roles_of(account, event).isdisjoint(WRITERS)
    if not is_staff:
        place_of(account, event)
    if not event.uses(EventFeature.SHIFTS):
        return []
    rota = Rota(event)
    own = rota.registration_id_of(account) or 0
    return [
        shift
        for shift in rota.shifts
        if shift.kind is not ShiftKind.MEAL
        and (shift.takes_volunteers or is_writer or (is_staff and shift.kind is ShiftKind.WORK) or _holds(own, shift))
    ]


def offers_to(account: Account, event: Event) -> list[ShiftOffer]:
    """The shifts still to come that take volunteers and have room, and those of them that are theirs."""
    own, rota = place_of(account, event).id, Rota(event)
    return [
        ShiftOffer(shift, _holds(own, shift), rota.is_busy(own, shift), rota.is_past_limits(own, shift))
        for shift in ([] if is_over(event) else rota.shifts)
        if shift.takes_volunteers and rota.span(shift).end > clock.now() and (shift.free > 0 or _holds(own, shift))
    ]


def _holds(registration_id: int, shift: Shift) -> bool:
    duty = shift.duty_of(registration_id)
    return duty is not None and duty.is_told
