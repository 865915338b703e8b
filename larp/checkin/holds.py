"""Why someone with a place cannot come in yet."""

import functools
from datetime import date
from typing import Any

import sqlalchemy as sa

from larp.accounts.models import Actor
from larp.checkin.acts import AT_THE_DOOR
from larp.checkin.models import Deferral, Hold
from larp.consent.agreements import unaccepted
from larp.events.models import Event
from larp.events.rights import require
from larp.foundation.database import add, lock, session
from larp.foundation.errors import Refused
from larp.foundation.i18n import _
from larp.foundation.lookups import rows
from larp.foundation.text import one_line
from larp.registration.history import log_act
from larp.registration.models import Registration, Status, is_old_enough
from larp.registration.payments import owes_money

DEFERRABLE = (Hold.AGREEMENT, Hold.PAYMENT)
LONGEST_REASON = 300


def unsettled(event: Event, hold: Hold) -> sa.ColumnElement[bool]:
    """For a query on ``Registration``: the agreement or the payment is outstanding, deferred or not."""
    return unaccepted(event) if hold is Hold.AGREEMENT else owes_money()


def reasons_for(event: Event) -> dict[int, list[Hold]]:
    """Everyone with a place who would be held, and why, by registration id."""
    query = _holds_at(event.id).where(Registration.event_id == event.id, Registration.status == Status.CONFIRMED)
    return {person: reasons for person, *facts in rows(query) if (reasons := _reasons(event, *facts))}


def reasons_of(registration: Registration) -> list[Hold]:
    [(_person, *facts)] = rows(_holds_of_one(registration.event_id), person=registration.id)
    return _reasons(registration.event, *facts)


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


def _reasons(event: Event, born: date | None, *outstanding: bool) -> list[Hold]:
    reasons = [hold for hold, applies in zip(DEFERRABLE, outstanding, strict=True) if applies]
    return reasons if is_old_enough(born, event) else [*reasons, Hold.AGE]


def _holds_at(event_id: int) -> sa.Select[int, *tuple[Any, ...]]:
    event = session.get_one(Event, event_id)
    deferred = sa.exists().where(Deferral.registration_id == Registration.id).correlate(Registration)
    held = (unsettled(event, hold) & ~deferred.where(Deferral.hold == hold) for hold in DEFERRABLE)
    return sa.select(Registration.id, Registration.born, *held)


# Building this query costs more than the rest of a scan.
@functools.lru_cache(maxsize=32)
def _holds_of_one(event_id: int) -> sa.Select[int, *tuple[Any, ...]]:
    return _holds_at(event_id).where(Registration.id == sa.bindparam("person"))
