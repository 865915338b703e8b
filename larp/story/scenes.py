"""The schedule of scenes, and its clashes."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from datetime import date, datetime, time, timedelta
from typing import NamedTuple

import sqlalchemy as sa

from larp.accounts.models import Actor
from larp.casting import content
from larp.casting.quotas import WRITERS
from larp.characters.access import DIRECTING
from larp.database import Base, count_rows, has_rows, lock, session
from larp.events.models import Event, EventFeature
from larp.events.rights import require
from larp.foundation.dates import weekday_and_date
from larp.foundation.errors import Conflict, Refused
from larp.foundation.i18n import _
from larp.foundation.text import fold, one_line
from larp.jobs import outbox
from larp.story import release_requests, revisions
from larp.story.models import Scene
from larp.story.participants import check_characters, crew_of
from larp.story.size_limits import LONGEST_NOTE, LONGEST_TITLE, check_text

A_DAY = 24 * 60
MOST_SCENES = 500
MOST_DAYS = 31
SCENE_MOVED = "story.scene_moved"


@dataclass(frozen=True)
class SceneDetails:
    title: str = ""
    place: str = ""
    starts: int = 0
    minutes: int = 60
    briefing: str = ""
    crew_notes: str = ""
    character_ids: list[int] = field(default_factory=list)
    crew_ids: list[int] = field(default_factory=list)
    content: dict[str, int] = field(default_factory=dict)
    announced: bool = False


class Overlap(NamedTuple):
    """Two scenes at once, and what both of them need."""

    one: Scene
    other: Scene
    place: str
    character_ids: list[int]
    crew_ids: list[int]


def scenes_of(actor: Actor, event: Event) -> Sequence[Scene]:
    require(actor, event, *WRITERS)
    return session.scalars(sa.select(Scene).filter_by(event_id=event.id).order_by(Scene.starts, Scene.id)).all()


def write_scene(
    actor: Actor, event: Event, details: SceneDetails, scene: Scene | None = None, version: int | None = None
) -> Scene:
    """Save a scene. It may overlap another: the schedule shows that, and refuses nothing. Its people hear of a move."""
    require(actor, event, *DIRECTING)
    lock(event)
    details = replace(details, character_ids=sorted(set(details.character_ids)), crew_ids=sorted(set(details.crew_ids)))
    if scene:
        details = revisions.merge_with_saved(scene, details, version)
    elif count_rows(sa.select(Scene).filter_by(event_id=event.id)) >= MOST_SCENES:
        raise Refused(_("An event has at most %(most)s scenes.", most=MOST_SCENES))
    details = _checked(event, details, revisions.details_of(scene, SceneDetails) if scene else SceneDetails())
    if scene and (scene.starts, scene.minutes, scene.place) != (details.starts, details.minutes, details.place):
        outbox.enqueue(SCENE_MOVED, event_id=event.id, scene_id=scene.id)
    earlier, scene = release_requests.reach_of(scene), scene or Scene(event_id=event.id)
    revisions.store(actor, scene, details)
    release_requests.vet_saved(actor, event, scene, earlier)
    return scene


def remove_scene(actor: Actor, event: Event, scene: Scene) -> None:
    require(actor, event, *DIRECTING)
    lock(event)
    parts = sa.select(Base.metadata.tables["shift"]).filter_by(scene_id=scene.id)
    if event.uses(EventFeature.SHIFTS) and has_rows(parts):
        raise Conflict(_("This scene has crew parts. Remove them first, under Shifts, so that their people are told."))
    session.delete(scene)


def overlaps(scenes: Iterable[Scene]) -> Iterator[Overlap]:
    """Yield the overlaps among scenes that are sorted by start. One may start as another ends."""
    running: list[Scene] = []
    for scene in scenes:
        running = [each for each in running if each.ends > scene.starts]
        for other in running:
            place = scene.place if fold(scene.place) == fold(other.place) else ""
            characters = sorted(set(scene.character_ids).intersection(other.character_ids))
            crew = sorted(set(scene.crew_ids).intersection(other.crew_ids))
            if place or characters or crew:
                yield Overlap(other, scene, place, characters, crew)
        running.append(scene)


def hours_of(event: Event) -> tuple[int, int]:
    """When the event starts and ends, as a scene's time is told."""
    midnight = datetime.combine(event.first_day, time())
    start, end = (event.local(each).replace(tzinfo=None) - midnight for each in (event.starts_at, event.ends_at))
    return start // timedelta(minutes=1), end // timedelta(minutes=1)


def is_outside(event: Event, scene: Scene) -> bool:
    start, end = hours_of(event)
    return scene.starts < start or scene.ends > end


def day_name(event: Event, minute: int) -> str:
    day: date = event.first_day + timedelta(days=minute // A_DAY)
    return weekday_and_date(day)


def hours(scene: Scene) -> str:
    return "–".join(f"{minute % A_DAY // 60:02}:{minute % 60:02}" for minute in (scene.starts, scene.ends))


def _checked(event: Event, details: SceneDetails, before: SceneDetails) -> SceneDetails:
    check_text("title", details.title, LONGEST_TITLE, required=True)
    check_text("place", details.place, LONGEST_TITLE)
    check_text("briefing", details.briefing, LONGEST_NOTE)
    check_text("crew_notes", details.crew_notes, LONGEST_NOTE)
    if not 0 <= details.starts < MOST_DAYS * A_DAY:
        raise Refused(_("Choose one of the event's first %(most)s days.", most=MOST_DAYS), field="day")
    if not 0 < details.minutes <= A_DAY:
        raise Refused(_("A scene lasts from a minute to a day."), field="minutes")
    check_characters(event, details.character_ids, "character_ids", before.character_ids)
    if not set(details.crew_ids) <= {*before.crew_ids, *crew_of(event)}:
        raise Refused(_("Choose among those who have a place as crew."), field="crew_ids")
    topics = content.check_content(event, details.content)
    return replace(details, title=one_line(details.title), place=one_line(details.place), content=topics)
