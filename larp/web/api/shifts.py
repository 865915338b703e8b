"""An event's shifts, and volunteering for one."""

from datetime import datetime

from pydantic import BaseModel

from larp.crew import duties
from larp.crew.models import Shift, ShiftKind
from larp.crew.offers import list_shifts
from larp.crew.times import span_of
from larp.database import Json, fetch, transaction
from larp.events.models import Event
from larp.foundation.errors import Conflict
from larp.web.kit.access import signed_in
from larp.web.kit.identity import me
from larp.web.kit.json_api import Listing, Window, api, listing

blueprint = api("shifts")


class ListedShift(BaseModel):
    id: int
    kind: ShiftKind
    name: str
    place: str
    starts_at: datetime
    ends_at: datetime
    places: int
    taken: int
    takes_volunteers: bool


@blueprint.get("/events/<slug:event>/shifts")
@signed_in
@blueprint.input(Window, location="query", arg_name="window")
@blueprint.output(Listing[ListedShift])
def index(event: Event, window: Window) -> Json:
    """List an event's shifts

    In order of time. Someone with a place gets those that take volunteers, and their own. Staff get the others too.
    """
    return listing(window, list_shifts(me(), event)[window.offset : window.stop], lambda each: _listed(event, each))


@blueprint.post("/shifts/<int:shift_id>/volunteers")
@signed_in
@blueprint.output(ListedShift, status_code=201)
def volunteer(shift_id: int) -> ListedShift:
    """Volunteer for a shift

    409 if it has no place for you, or if you are somewhere else at that time.
    """
    shift = fetch(Shift, shift_id)
    event = fetch(Event, shift.event_id)
    # The safety team's record of a refusal must outlast the refusal.
    with transaction():
        listed = _listed(event, shift) if duties.volunteer(me(), event, shift) else None
    if listed is None:
        raise Conflict(str(duties.NO_PLACE))
    return listed


@blueprint.delete("/shifts/<int:shift_id>/volunteers")
@signed_in
@blueprint.output({}, status_code=204)
def withdraw(shift_id: int) -> str:
    """Leave a shift"""
    shift = fetch(Shift, shift_id)
    duties.withdraw(me(), fetch(Event, shift.event_id), shift)
    return ""


def _listed(event: Event, shift: Shift) -> ListedShift:
    start, end = span_of(event, shift.slot)
    return ListedShift(
        id=shift.id,
        kind=shift.kind,
        name=shift.name,
        place=shift.slot.place,
        starts_at=start,
        ends_at=end,
        places=shift.places,
        taken=len(shift.duties),
        takes_volunteers=shift.takes_volunteers,
    )
