"""The next event's rota."""

from collections.abc import Sequence
from typing import Any

from larp.accounts.models import HOST
from larp.crew import duties
from larp.crew.models import ShiftKind
from larp.crew.rota import Rota
from larp.crew.shifts import ShiftDetails, add_shift
from larp.events.features import turn_feature
from larp.events.models import Event, EventFeature
from larp.registration.models import Registration
from larp.story.scenes import A_DAY

# Name, place, day, first hour, hours, places and brief.
WORK = [
    ("Door", "Gatehouse", 0, 16, 3, 2, "Scan each ticket, then hand over the packet."),
    ("Washing up", "Kitchen", 0, 22, 1, 4, "Aprons are behind the door."),
    ("Fire watch", "Courtyard", 0, 23, 3, 2, "Keep the braziers fed, and a bucket by each."),
    ("Cooking the feast", "Kitchen", 1, 15, 3, 5, "The cook has the list of allergies."),
    ("Clearing the villa", "Courtyard", 2, 12, 2, 6, "Leave it as the senator would have wished."),
]
MEALS = [("Breakfast", 1, 8), ("Lunch", 1, 13), ("The feast", 1, 18), ("Breakfast", 2, 9)]


def plan_rota(event: Event, everyone: Sequence[Registration]) -> None:
    """One shift has exactly one free place. Nobody is on it or busy then, so that any player can take it."""
    turn_feature(HOST, event, EventFeature.SHIFTS)
    add_shift(HOST, event, ShiftDetails(name="Lighting the lamps", place="Atrium", **_hours(0, 19, 1)))
    for name, day, hour in MEALS:
        add_shift(HOST, event, ShiftDetails(ShiftKind.MEAL, name, place="Triclinium", **_hours(day, hour, 1)))
    for name, place, day, hour, hours, places, brief in WORK:
        add_shift(
            HOST, event, ShiftDetails(name=name, place=place, places=places, brief=brief, **_hours(day, hour, hours))
        )
    scene = next(each for each in Rota(event).scenes if each.place == "Courtyard")
    brief = "Hold the line at the baker's door. Shove nobody without a nod from them first."
    guards = ShiftDetails(
        ShiftKind.PART, "A guard of the watch", scene.id, places=2, brief=brief, content={"violence:by-me": 2}
    )
    add_shift(HOST, event, guards)
    rota, helpers = Rota(event), list(everyone[:40])
    for shift in rota.shifts:
        # The last stays empty, and any other is full or lacks two.
        wanted = 0 if shift is rota.shifts[-1] or shift.places == 1 else max(shift.places - 2, min(shift.places, 2))
        fit = [each for each in helpers if not rota.is_busy(each.id, shift) and rota.allows(each.id, shift)]
        for helper in fit[:wanted]:
            if duties.take_own_place(rota, shift, helper):
                helpers.remove(helper)
        if shift.free == 1 < shift.places:
            shift.places += 1


def _hours(day: int, hour: int, hours: int) -> dict[str, Any]:
    return {"starts": day * A_DAY + hour * 60, "ends": day * A_DAY + (hour + hours) * 60}
