"""Why someone with a place cannot come in yet."""

from collections.abc import Collection
from datetime import date
from typing import Any, NamedTuple

import sqlalchemy as sa

from larp.accounts.models import Actor
from larp.checkin.acts import AT_THE_DOOR
from larp.checkin.models import Deferral, Hold
from larp.consent.agreements import has_not_accepted
from larp.database import add, lock, session
from larp.events.models import Event
from larp.events.rights import require
from larp.foundation.errors import Refused
from larp.foundation.i18n import _
from larp.foundation.text import one_line
from larp.registration.history import log_act
from larp.registration.models import Registration, Status, is_old_enough
from larp.registration.payments import amount_due_now, amount_paid

DEFERRABLE = (Hold.AGREEMENT, Hold.PAYMENT)
LONGEST_REASON = 300


def is_unsettled(event: Event, hold: Hold) -> sa.ColumnElement[bool]:
    """For a query on ``Registration``: the agreement or the payment is outstanding, deferred or not."""
    return has_not_accepted(event) if hold is Hold.AGREEMENT else amount_due_now(event) > amount_paid()


class Outstanding(NamedTuple):
    holds: list[Hold]
    # Put off at the door, and still not settled.
    deferred: list[Hold]
    # They owe money that is due, and have paid some.
    part_paid: bool


def outstanding(event: Event, only: Collection[int] | None = None) -> dict[int, Outstanding]:
    """What everyone with a place, or these people, have yet to settle, by registration id."""
    with_place = (Registration.event_id == event.id) & (Registration.status == Status.CONFIRMED)
    deferred = sa.exists().where(Deferral.registration_id == Registration.id).correlate(Registration)
    put_off = (deferred.where(Deferral.hold == hold).label(hold.name) for hold in DEFERRABLE)
    query: sa.Select[int, *tuple[Any, ...]] = sa.select(
        Registration.id,
        Registration.born,
        amount_due_now(event),
        amount_paid(),
        has_not_accepted(event).label("unsigned"),
        *put_off,
    ).where(with_place if only is None else Registration.id.in_(only))
    return {person: _outstanding(event, *facts) for person, *facts in session.execute(query)}


def reasons_for(event: Event) -> dict[int, list[Hold]]:
    """Everyone with a place who would be held, and why, by registration id."""
    return {person: each.holds for person, each in outstanding(event).items() if each.holds}


def reasons_of(registration: Registration) -> list[Hold]:
    return outstanding(registration.event, [registration.id])[registration.id].holds


def defer(actor: Actor, registration: Registration, hold: Hold, reason: str) -> None:
    """Let someone in before they have signed or paid. The organiser sees who allowed it, and why."""
    require(actor, registration.event, *AT_THE_DOOR)
    if hold not in DEFERRABLE:
        raise Refused(_("Only the agreement and a payment can wait. An organiser settles age, by recording the date."))
    reason = one_line(reason)
    if not 0 < len(reason) <= LONGEST_REASON:
        raise Refused(_("Say why it can wait, in up to %(most)s characters.", most=LONGEST_REASON), field="reason")
    if hold in reasons_of(lock(registration)):
        add(Deferral(registration_id=registration.id, hold=hold, reason=reason, by_id=actor.id))
        log_act("door.deferred", actor, registration, hold=hold)


def _outstanding(event: Event, born: date | None, due: int, paid: int, unsigned: bool, *put_off: bool) -> Outstanding:
    open_holds = [hold for hold, applies in zip(DEFERRABLE, (unsigned, due > paid), strict=True) if applies]
    deferred = [hold for hold, waits in zip(DEFERRABLE, put_off, strict=True) if waits and hold in open_holds]
    held = [hold for hold in open_holds if hold not in deferred]
    return Outstanding(held if is_old_enough(born, event) else [*held, Hold.AGE], deferred, 0 < paid < due)
