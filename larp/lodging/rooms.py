"""An event's rooms and tents."""

from collections.abc import Sequence
from dataclasses import asdict, dataclass, replace

import sqlalchemy as sa

from larp.accounts.models import Actor
from larp.database import has_rows, lock, session
from larp.events.models import Event, Staff
from larp.events.rights import require
from larp.foundation.errors import Conflict, Refused
from larp.foundation.i18n import _, ngettext
from larp.foundation.text import fold
from larp.lodging.models import Bed, Room, RoomKind

MOST_ROOMS = 2000
MOST_BEDS = 500


@dataclass(frozen=True, kw_only=True)
class RoomDetails:
    name: str
    kind: RoomKind
    beds: int
    step_free: bool = False
    quiet: bool = False
    note: str = ""


def rooms_of(event: Event) -> Sequence[Room]:
    return session.scalars(sa.select(Room).filter_by(event_id=event.id).order_by(Room.id)).all()


def has_rooms(event: Event) -> bool:
    return has_rows(sa.select(Room).filter_by(event_id=event.id))


def add_rooms(actor: Actor, event: Event, details: RoomDetails, count: int = 1) -> list[Room]:
    """Add rooms. More than one are numbered, going on from any that have this name already."""
    require(actor, event, Staff.ORGANISER)
    _check_beds(details.beds)
    taken = {fold(room.name) for room in rooms_of(lock(event))}
    if not 0 < count <= MOST_ROOMS - len(taken):
        raise Refused(_("An event has up to %(most)s rooms and tents.", most=MOST_ROOMS), field="count")
    if count == 1:
        _check_name(details.name, taken)
        names = [details.name]
    else:
        numbered = (f"{details.name} {number}" for number in range(1, count + len(taken) + 1))
        names = [name for name in numbered if fold(name) not in taken][:count]
    rooms = [Room(event_id=event.id, **asdict(replace(details, name=name))) for name in names]
    session.add_all(rooms)
    session.flush()
    return rooms


def edit_room(actor: Actor, event: Event, room: Room, details: RoomDetails) -> None:
    require(actor, event, Staff.ORGANISER)
    _check_beds(details.beds)
    _check_name(details.name, {fold(other.name) for other in rooms_of(lock(event)) if other is not room})
    if details.beds < (sleeping := len(sleepers_in(room))):
        raise Conflict(
            ngettext(
                "%(num)s person sleeps here. Move them first.",
                "%(num)s people sleep here. Move some of them first.",
                sleeping,
            ),
            field="beds",
        )
    for column, value in asdict(details).items():
        setattr(room, column, value)


def remove_room(actor: Actor, event: Event, room: Room) -> None:
    """Delete a room. Those who slept there need a bed again."""
    require(actor, lock(event), Staff.ORGANISER)
    session.delete(room)


def sleepers_in(room: Room) -> set[int]:
    return set(session.scalars(sa.select(Bed.registration_id).filter_by(room_id=room.id)))


def copy_rooms(source: Event, target: Event) -> None:
    fields = RoomDetails.__dataclass_fields__
    session.add_all(
        Room(event_id=target.id, **{key: getattr(room, key) for key in fields}) for room in rooms_of(source)
    )


def _check_beds(beds: int) -> None:
    if not 0 < beds <= MOST_BEDS:
        raise Refused(_("A room has from 1 to %(most)s beds.", most=MOST_BEDS), field="beds")


def _check_name(name: str, taken: set[str]) -> None:
    if fold(name) in taken:
        raise Refused(_("There is already one called “%(name)s”.", name=name), field="name")
