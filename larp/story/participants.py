"""The characters and crew that an event's story can be written for."""

from collections.abc import Collection, Iterable
from typing import NamedTuple

import sqlalchemy as sa

from larp.casting.models import Placement, Role
from larp.characters.models import Character
from larp.database import session
from larp.events.models import Event
from larp.foundation.errors import Refused
from larp.foundation.i18n import _
from larp.foundation.text import fold
from larp.registration.lookup import confirmed
from larp.registration.models import Registration, TicketType


class StoryCharacter(NamedTuple):
    """A character, as writers choose one."""

    id: int
    name: str
    faction: str
    # Whether someone plays it in the published cast.
    cast: bool


def list_characters(event: Event, also: Collection[int] = ()) -> dict[int, StoryCharacter]:
    """The written roles' characters and the published cast's, by name. ``also`` adds some that may have left."""
    placed, written = _parts_in(event)
    query = sa.select(Character.id, Character.name, Character.faction, placed)
    rows = session.execute(query.where(placed | written | Character.id.in_(also)).order_by(Character.id))
    return {row[0]: StoryCharacter(*row) for row in sorted(rows, key=lambda row: fold(row[1]))}


def crew_of(event: Event) -> dict[int, str]:
    """The names of those who have a place and are not cast, by registration id."""
    crew = confirmed(event).where(~Registration.ticket_type.has(TicketType.plays)).order_by(Registration.folded_name)
    return dict(session.execute(crew.with_only_columns(Registration.id, Registration.name)).all())


def check_characters(event: Event, chosen: Iterable[int], field: str, already: Iterable[int] = ()) -> None:
    added = set(chosen) - set(already)
    known = sa.select(Character.id).where(Character.id.in_(added), sa.or_(*_parts_in(event)))
    if added and added != set(session.scalars(known)):
        raise Refused(_("Choose among this event's written roles and its published cast."), field=field)


def _parts_in(event: Event) -> list[sa.ColumnElement[bool]]:
    """Whether a character is in the published cast, and whether it is a written role's."""
    holders: tuple[type[Placement | Role], ...] = (Placement, Role)
    return [Character.id.in_(sa.select(each.character_id).filter_by(event_id=event.id)) for each in holders]
