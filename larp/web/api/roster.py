"""An event's roster."""

from pydantic import BaseModel

from larp.events.models import Event
from larp.events.rights import READERS, Privacy
from larp.foundation.database import Json
from larp.registration.models import Status
from larp.roster.listing import Line, Roster
from larp.roster.view import View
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
    checked_in: bool
    on_site: bool


@blueprint.get("/events/<slug:event>/roster")
@staff(*READERS[Privacy.CHARACTER])
@blueprint.input(Window, location="query", arg_name="window")
@blueprint.output(Listing[Person])
def roster(event: Event, window: Window) -> Json:
    """List an event's people

    Everyone who has finished signing up, by name. Faction and Archetype are ids, or null until the cast is published.
    """
    people, view = Roster(me(), event), View(column=tuple(Person.model_fields.keys() - {"id"}))
    lines = people.lines(people.shown_columns(view), people.conditions(view), window=slice(window.offset, window.stop))
    return listing(window, lines, _person)


def _person(line: Line) -> Person:
    return Person(id=line.registration_id, **line.cells)
