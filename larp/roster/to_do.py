"""What is still to be done for people: the dashboard's list, and filters of the roster."""

from collections.abc import Callable
from dataclasses import dataclass

import sqlalchemy as sa

from larp.accounts.models import Account, Actor
from larp.casting.models import Placement, Role
from larp.characters.drafts import is_unfinished
from larp.characters.models import Character
from larp.consent.agreements import has_not_accepted
from larp.consent.calibration import is_uncalibrated
from larp.consent.self_only_checks import is_claimed
from larp.database import session
from larp.events.models import Event, Staff
from larp.events.rights import roles_of
from larp.foundation.i18n import _l
from larp.lodging.beds import needs_a_bed
from larp.lodging.models import Room
from larp.registration import payments
from larp.registration.models import Registration, Status, TicketType

Condition = sa.ColumnElement[bool]
_CONFIRMED = Registration.status == Status.CONFIRMED
_STORY = (Staff.ORGANISER, Staff.DIRECTOR, Staff.CASTER)


@dataclass(frozen=True)
class ToDo:
    key: str
    label: str
    readers: tuple[Staff, ...]
    condition: Callable[[Event], Condition]


def _uncast(event: Event) -> Condition:
    cast = sa.exists().where(Placement.registration_id == Registration.id).correlate(Registration)
    return (
        _CONFIRMED
        & Registration.ticket_type.has(TicketType.plays)
        & ~cast
        & sa.exists().where(Role.event_id == event.id)
    )


def _unbuilt(event: Event) -> Condition:
    theirs = sa.select(Placement.registration_id).filter_by(event_id=event.id).join(Character)
    return Registration.id.in_(theirs.where(is_unfinished(event)))


def _age_unknown(event: Event) -> Condition:
    return _CONFIRMED & Registration.born.is_(None) if event.minimum_age else sa.false()


def _bedless(event: Event) -> Condition:
    return sa.exists().where(Room.event_id == event.id) & needs_a_bed()


NEEDS = {
    need.key: need
    for need in (
        ToDo("unpaid", _l("Not paid"), (Staff.ORGANISER,), lambda _event: payments.owes_money()),
        ToDo("overpaid", _l("Due a refund"), (Staff.ORGANISER,), lambda _event: payments.has_overpaid()),
        ToDo(
            "unaccepted",
            _l("Agreement not accepted"),
            (Staff.ORGANISER, Staff.SAFETY),
            lambda event: _CONFIRMED & has_not_accepted(event),
        ),
        # That a form is unfinished gives away none of its answers.
        ToDo(
            "uncalibrated",
            _l("Limits not given"),
            (Staff.ORGANISER, Staff.CASTER, Staff.SAFETY),
            lambda event: _CONFIRMED & is_uncalibrated(event),
        ),
        ToDo(
            "unclaimed",
            _l("Account not claimed"),
            (Staff.ORGANISER,),
            lambda _event: _CONFIRMED & Registration.account_id.in_(sa.select(Account.id).where(~is_claimed())),
        ),
        ToDo("age-unknown", _l("Age unknown"), (Staff.ORGANISER,), _age_unknown),
        ToDo("uncast", _l("Not cast"), _STORY, _uncast),
        ToDo("unbuilt", _l("Character not built or not approved"), _STORY, _unbuilt),
        ToDo("bedless", _l("No bed"), (Staff.ORGANISER,), _bedless),
    )
}


def to_dos_for(actor: Actor, event: Event) -> list[ToDo]:
    held = roles_of(actor, event)
    needs = [need for need in NEEDS.values() if need.key != "unbuilt" or event.genre.has_sheets]
    return [need for need in needs if not held.isdisjoint(need.readers)]


def count_to_dos(actor: Actor, event: Event) -> list[tuple[ToDo, int]]:
    if not (needs := to_dos_for(actor, event)):
        return []
    counts = sa.select(*(sa.func.count().filter(need.condition(event)) for need in needs))
    found = session.execute(counts.select_from(Registration).where(Registration.event_id == event.id)).one()
    return list(zip(needs, found, strict=True))
