"""Each person's own schedule: their scenes, their shifts and parts, and the meals."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from urllib.parse import urlsplit

import icalendar
import sqlalchemy as sa

from larp.accounts.models import Actor
from larp.casting.models import Placement
from larp.casting.quotas import WRITERS
from larp.consent.self_only_checks import require_own
from larp.crew.models import Shift, ShiftKind
from larp.crew.rota import Rota
from larp.crew.times import Span, span_of
from larp.database import session
from larp.events.models import Event, EventFeature
from larp.events.rights import require
from larp.foundation import clock
from larp.foundation.i18n import _
from larp.registration.models import Registration
from larp.story.models import Scene
from larp.story.reading import Reader, ScheduledScene, stories_of, withheld_among


@dataclass
class Appointment:
    key: str
    title: str
    place: str
    # The minute on the event's clock, which names its day.
    starts: int
    span: Span
    text: str = ""
    content: Mapping[str, int] = field(default_factory=dict)
    # False for a meal, and for an announced scene that they are not in.
    is_called: bool = True
    shift: Shift | None = None
    # A part that waits for a caster, is past their limits, or is in a scene that is withheld.
    is_on_hold: bool = False
    clashes: bool = False


def own_schedule(actor: Actor, registration: Registration) -> list[Appointment]:
    require_own(actor, registration)
    return _schedules(Rota(registration.event), [registration], for_players=True)[registration]


def crew_schedules(actor: Actor, event: Event) -> dict[Registration, list[Appointment]]:
    """For printing: the schedule of everyone who is on a shift, by name. A part that is on hold is left out."""
    require(actor, event, *WRITERS)
    rota = Rota(event)
    crew = {duty.registration for shift in rota.shifts for duty in shift.duties if duty.is_told}
    found = _schedules(rota, sorted(crew, key=lambda each: (each.folded_name, each.id)), for_players=False)
    return {person: [each for each in theirs if not each.is_on_hold] for person, theirs in found.items()}


def calls_of(
    event: Event, people: Sequence[Registration], *, for_players: bool = True
) -> dict[int, list[ScheduledScene]]:
    """The scenes on each one's schedule, by registration id."""
    cast = sa.select(Placement.registration_id, Placement.character_id).where(
        Placement.registration_id.in_([each.id for each in people])
    )
    characters = dict(session.execute(cast).all())
    readers = [Reader(each.id, characters.get(each.id)) for each in people]
    return {key: story.calls for key, story in stories_of(event, readers, for_players=for_players).items()}


def calendar_of(event: Event, registration: Registration, appointments: Sequence[Appointment]) -> bytes:
    """A calendar file. Importing a later one updates the entries of an earlier one."""
    calendar, now = icalendar.Calendar(), clock.now()
    calendar.add("prodid", "-//Dramatis//EN")
    calendar.add("version", "2.0")
    for each in appointments:
        entry = icalendar.Event()
        entry.add("uid", f"{event.slug}-{registration.id}-{each.key}@{urlsplit(event.url()).hostname}")
        entry.add("sequence", max(0, int((now - event.created_at).total_seconds())))
        entry.add("dtstamp", now)
        entry.add("dtstart", each.span.start)
        entry.add("dtend", each.span.end)
        entry.add("summary", _("On hold: %(name)s", name=each.title) if each.is_on_hold else each.title)
        entry.add("location", each.place)
        entry.add("description", each.text)
        entry.add("url", event.url("/me/schedule"))
        calendar.add_component(entry)
    return bytes(calendar.to_ical())


def _schedules(
    rota: Rota, people: Sequence[Registration], *, for_players: bool
) -> dict[Registration, list[Appointment]]:
    event, calls = rota.event, calls_of(rota.event, people, for_players=for_players)
    shifts = rota.shifts if event.uses(EventFeature.SHIFTS) else []
    if any(shift.all_content for shift in shifts):
        rota.read_limits([each.id for each in people])
    held = {shift.scene for shift in shifts if shift.scene and any(shift.duty_of(each.id) for each in people)}
    withheld, found = withheld_among(event, held, for_players=for_players), {}
    for person in people:
        on_shifts = [each for shift in shifts if (each := _on_shift(rota, shift, person, withheld))]
        # A part stands for its scene.
        played = {each.shift.scene for each in on_shifts if each.shift and not each.is_on_hold}
        in_scenes = [_in_scene(event, call) for call in calls[person.id] if call.scene not in played]
        found[person] = sorted([*in_scenes, *on_shifts], key=lambda each: each.span)
        called = [each for each in found[person] if each.is_called and not each.is_on_hold]
        for each in called:
            each.clashes = any(other is not each and other.span.overlaps(each.span) for other in called)
    return found


def _in_scene(event: Event, call: ScheduledScene) -> Appointment:
    scene = call.scene
    span = span_of(event, scene)
    return Appointment(
        f"scene-{scene.id}", scene.title, scene.place, scene.starts, span, call.text, scene.content, call.called
    )


def _on_shift(rota: Rota, shift: Shift, person: Registration, withheld: set[Scene]) -> Appointment | None:
    duty = shift.duty_of(person.id)
    if shift.kind is not ShiftKind.MEAL and not (duty and duty.is_told):
        return None
    slot, scene = shift.slot, shift.scene
    found = Appointment(f"shift-{shift.id}", shift.name, slot.place, slot.starts, rota.span(shift), shift=shift)
    found.is_called, found.is_on_hold = (
        duty is not None,
        duty is not None and (scene in withheld or not rota.is_shown(duty)),
    )
    if not found.is_on_hold:
        of_scene = [scene.briefing, scene.crew_notes] if scene and scene.released else []
        found.text, found.content = "\n\n".join(filter(None, [shift.brief, *of_scene])), shift.all_content
    return found
