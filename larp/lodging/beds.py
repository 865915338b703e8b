"""Giving people beds. Every way of getting one checks the flags."""

import enum
from collections import defaultdict
from collections.abc import Mapping
from dataclasses import replace

import sqlalchemy as sa
from sqlalchemy.orm import aliased

from larp.accounts.models import Actor
from larp.consent.cases import log_refused_move, tell_safety_team
from larp.consent.flags import kept_apart
from larp.database import fetch, lock, session
from larp.events.models import Event, Staff
from larp.events.rights import DESK, require
from larp.foundation.errors import Conflict
from larp.foundation.i18n import _
from larp.foundation.text import fold
from larp.lodging.auto_assign import Sleeper, Space, assign_rooms
from larp.lodging.models import Bed, BedWish, Room
from larp.lodging.rooms import rooms_of, sleepers_in
from larp.lodging.written_needs import BedNeed, list_written_needs
from larp.registration.history import log_act
from larp.registration.lookup import confirmed
from larp.registration.models import Registration, Status

# The safety team moves people when a new flag comes between two who share.
MOVERS = (Staff.ORGANISER, *DESK)


class BedResult(enum.Enum):
    MADE = enum.auto()
    # An answer, not an exception, so that the note to the safety team is kept.
    NOT_ALLOWED = enum.auto()


def room_of(registration: Registration) -> Room | None:
    return session.scalar(sa.select(Room).join(Bed).where(Bed.registration_id == registration.id))


def needs_a_bed() -> sa.ColumnElement[bool]:
    """Holds for a confirmed registration that wants a bed and has none."""
    has_one = sa.exists().where(Bed.registration_id == Registration.id).correlate(Registration)
    wants_none = sa.exists().where(BedWish.registration_id == Registration.id, ~BedWish.needs_bed)
    return (Registration.status == Status.CONFIRMED) & ~has_one & ~wants_none.correlate(Registration)


def give_bed(actor: Actor, registration: Registration, room: Room) -> BedResult:
    event = lock(registration.event)
    require(actor, event, *MOVERS)
    if lock(registration).status is not Status.CONFIRMED:
        raise Conflict(_("Only someone with a place can have a bed."))
    sleepers = sleepers_in(lock(room))
    if registration.id in sleepers:
        return BedResult.MADE
    if len(sleepers) >= room.beds:
        raise Conflict(_("%(room)s is full.", room=room.name))
    accounts = _accounts_of(sleepers | {registration.id})
    # A refusal would tell them that they are named in a flag.
    if sleepers and actor.id in accounts.values():
        raise Conflict(
            _("Nobody chooses by hand who shares with them. Use “Fill the beds”, or ask another organiser to do it.")
        )
    if clashing := sleepers & _apart(event)[registration.id]:
        text = _("A bed for %(name)s in %(room)s was refused.", name=registration.name, room=room.name)
        log_refused_move(actor, event, text, about=[accounts[each] for each in (registration.id, *clashing)])
        return BedResult.NOT_ALLOWED
    leave_bed(registration)
    _add_bed(actor, registration, room.id)
    return BedResult.MADE


def take_bed_away(actor: Actor, registration: Registration) -> None:
    require(actor, lock(registration.event), *MOVERS)
    leave_bed(registration)
    log_act("bed.removed", actor, registration)


def leave_bed(registration: Registration) -> None:
    session.execute(sa.delete(Bed).filter_by(registration_id=registration.id))


def fill_beds(actor: Actor, event: Event, read: Mapping[int, BedNeed] | None = None) -> tuple[int, int]:
    """Find beds for those who have none, moving nobody. Gives how many got one, and how many still need one.

    Someone who wrote of access needs is placed only if ``read`` says, by registration id, what they need of a bed.
    """
    require(actor, lock(event), Staff.ORGANISER)
    spaces = {
        room.id: Space(id=room.id, beds=room.beds, kind=room.kind, step_free=room.step_free, quiet=room.quiet)
        for room in rooms_of(event)
    }
    for bed in session.scalars(sa.select(Bed).join(Room).filter_by(event_id=event.id)):
        spaces[bed.room_id].sleepers.add(bed.registration_id)
    waiting = {
        each.id: each for each in session.scalars(confirmed(event).where(needs_a_bed()).order_by(Registration.id))
    }
    sleepers, read = _sleepers(event), read or {}
    unread = {each.id for each in list_written_needs(actor, event, needs_a_bed())} - read.keys()
    ready = [_add_need(sleepers[each], read.get(each, BedNeed.NOTHING)) for each in waiting if each not in unread]
    chosen = assign_rooms(ready, list(spaces.values()))
    for registration_id, room_id in chosen.items():
        _add_bed(actor, waiting[registration_id], room_id)
    return len(chosen), len(waiting) - len(chosen)


def report_clashes(event: Event) -> None:
    """Tell the safety team of two who share a room and must be kept apart."""
    other = aliased(Bed)
    sharing = sa.select(Bed.registration_id, other.registration_id, Room.name).join(Room, Room.id == Bed.room_id)
    sharing = sharing.join(other, other.room_id == Bed.room_id).where(Room.event_id == event.id)
    if not session.scalar(sharing.limit(1)) or not (pairs := kept_apart(event)):
        return
    among = Bed.registration_id.in_({first for first, _second in pairs})
    for first, second, room in session.execute(sharing.where(among)).all():
        if (first, second) in pairs:
            one, two = fetch(Registration, first), fetch(Registration, second)
            text = _(
                "%(one)s and %(other)s must be kept apart, and both sleep in %(room)s. Move one of them under Rooms.",
                one=one.name,
                other=two.name,
                room=room,
            )
            tell_safety_team(event, text, about=[one.account_id, two.account_id])


def _sleepers(event: Event) -> dict[int, Sleeper]:
    people = confirmed(event).with_only_columns(Registration.id, Registration.folded_name)
    rows = session.execute(people.add_columns(BedWish).outerjoin(BedWish)).all()
    by_name: dict[str, set[int]] = defaultdict(set)
    for registration_id, name, _wish in rows:
        by_name[name].add(registration_id)
    named = {
        registration_id: {each for name in (wish.share_with if wish else ()) for each in by_name.get(fold(name), ())}
        for registration_id, _name, wish in rows
    }
    apart = _apart(event)
    return {
        registration_id: Sleeper(
            id=registration_id,
            kind=wish and wish.kind,
            step_free=bool(wish and wish.step_free),
            quiet=bool(wish and wish.quiet),
            friends=frozenset(each for each in named[registration_id] if registration_id in named[each]),
            apart=frozenset(apart[registration_id]),
        )
        for registration_id, _name, wish in rows
    }


def _add_need(sleeper: Sleeper, need: BedNeed) -> Sleeper:
    return replace(
        sleeper, step_free=sleeper.step_free or BedNeed.STEP_FREE in need, quiet=sleeper.quiet or BedNeed.QUIET in need
    )


def _apart(event: Event) -> dict[int, set[int]]:
    apart: dict[int, set[int]] = defaultdict(set)
    for first, second in kept_apart(event):
        apart[first].add(second)
        apart[second].add(first)
    return apart


def _accounts_of(registration_ids: set[int]) -> dict[int, int]:
    query = sa.select(Registration.id, Registration.account_id).where(Registration.id.in_(registration_ids))
    return dict(iter(session.execute(query)))


def _add_bed(actor: Actor, registration: Registration, room_id: int) -> None:
    session.add(Bed(room_id=room_id, registration_id=registration.id))
    log_act("bed.given", actor, registration)
