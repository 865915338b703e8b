"""An event's roles."""

from itertools import product

import sqlalchemy as sa

from larp.casting.models import Role
from larp.events.models import Event
from larp.foundation.database import session


def add_open_seats(event: Event) -> int:
    """Give every pairing of faction and Archetype that lacks one an open role, with no limit on its seats."""
    genre = event.genre
    open_roles = sa.select(Role.faction, Role.archetype).filter_by(event_id=event.id, character_id=None)
    present = {(faction, archetype) for faction, archetype in session.execute(open_roles)}
    pairings = product([each.id for each in genre.factions] or [""], [each.id for each in genre.archetypes] or [""])
    missing = [
        Role(event_id=event.id, faction=faction, archetype=archetype, content=genre.seat_content(faction, archetype))
        for faction, archetype in pairings
        if (faction, archetype) not in present
    ]
    session.add_all(missing)
    session.flush()
    return len(missing)
