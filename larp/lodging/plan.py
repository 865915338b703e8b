"""Who sleeps where, as an organiser or the safety team may see it."""

from dataclasses import dataclass

import sqlalchemy as sa

from larp.accounts.models import Actor
from larp.database import session
from larp.events import rights
from larp.events.models import Event
from larp.events.rights import Privacy
from larp.lodging.beds import MOVERS
from larp.lodging.models import Bed, BedWish, Room
from larp.registration.models import Registration


@dataclass(frozen=True)
class Lodger:
    id: int
    name: str
    room: Room | None
    # Both are left out for those who may not read access needs.
    wish: BedWish | None
    access_needs: str

    @property
    def need_is_unmet(self) -> bool:
        return bool(self.room and self.wish and self.wish.step_free and not self.room.step_free)


def list_lodgers(actor: Actor, event: Event, *conditions: sa.ColumnElement[bool]) -> list[Lodger]:
    rights.require(actor, event, *MOVERS)
    may_read = Privacy.ACCESS in rights.readable_kinds(actor, event)
    query = (
        sa.select(Registration.id, Registration.name, Room, BedWish, Registration.access_needs)
        .outerjoin(Bed, Bed.registration_id == Registration.id)
        .outerjoin(Room, Room.id == Bed.room_id)
        .outerjoin(BedWish, BedWish.registration_id == Registration.id)
        .where(Registration.event_id == event.id, *conditions)
        .order_by(Registration.folded_name, Registration.id)
    )
    return [
        Lodger(registration_id, name, room, wish if may_read else None, needs if may_read else "")
        for registration_id, name, room, wish, needs in session.execute(query)
    ]


def beds_taken(event: Event) -> dict[int, int]:
    """Count the people in each room, by room id."""
    query = sa.select(Bed.room_id, sa.func.count()).join(Room).where(Room.event_id == event.id).group_by(Bed.room_id)
    return dict(iter(session.execute(query)))
