"""An event's roster."""

import sqlalchemy as sa
from pydantic import BaseModel

from larp.casting.models import Placement
from larp.database import Json, session
from larp.events.models import Event
from larp.events.rights import READERS, Privacy
from larp.registration.models import Status
from larp.roster.filters import RosterFilter
from larp.roster.listing import Roster
from larp.web.kit.access import staff
from larp.web.kit.identity import me
from larp.web.kit.json_api import Listing, Window, api, listing

blueprint = api("roster")


class Person(BaseModel):
    id: int
    name: str
    pronouns: str
    status: Status
    faction: str | None
    archetype: str | None
    character: int | None
    checked_in: bool
    on_site: bool


@blueprint.get("/events/<slug:event>/roster")
@staff(*READERS[Privacy.CHARACTER])
@blueprint.input(Window, location="query", arg_name="window")
@blueprint.output(Listing[Person])
def roster(event: Event, window: Window) -> Json:
    """List an event's people

    Everyone who has finished signing up, by name. Faction, Archetype and character are ids, or null until cast.
    """
    people, view = Roster(me(), event), RosterFilter(column=tuple(Person.model_fields.keys() - {"id", "character"}))
    lines = people.lines(people.shown_columns(view), people.conditions(view), window=slice(window.offset, window.stop))
    shown = Placement.registration_id.in_([line.registration_id for line in lines])
    cast = dict(session.execute(sa.select(Placement.registration_id, Placement.character_id).where(shown)).all())
    return listing(
        window,
        lines,
        lambda line: Person(id=line.registration_id, character=cast.get(line.registration_id), **line.cells),
    )
