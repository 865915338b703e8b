"""Planning shifts, crew parts and meals."""

from collections.abc import Mapping
from dataclasses import asdict, dataclass, field, fields, replace

import sqlalchemy as sa

from larp import audit
from larp.accounts.models import Actor
from larp.casting.content import check_content
from larp.casting.content_requests import reads_limits
from larp.characters.access import DIRECTING
from larp.crew import duties, mails
from larp.crew.models import Shift, ShiftKind
from larp.crew.rechecking import queue_check
from larp.crew.rota import Rota
from larp.database import add, count_rows, fetch, lock, session
from larp.events.features import require_turned_on
from larp.events.models import Event, EventFeature
from larp.events.rights import require
from larp.foundation.errors import Conflict, Refused
from larp.foundation.i18n import _
from larp.foundation.text import one_line
from larp.story.models import Scene
from larp.story.scenes import A_DAY, MOST_DAYS
from larp.story.size_limits import LONGEST_NOTE, LONGEST_TITLE, check_text

MOST_SHIFTS = 1_000
MOST_PLACES = 500
MOST_DAYS_BEFORE = 7


@dataclass(frozen=True)
class ShiftDetails:
    kind: ShiftKind = ShiftKind.WORK
    name: str = ""
    scene_id: int | None = None
    place: str = ""
    starts: int = 0
    ends: int = 60
    places: int = 1
    takes_volunteers: bool = True
    brief: str = ""
    content: dict[str, int] = field(default_factory=dict)


def details_of(shift: Shift) -> ShiftDetails:
    own = ShiftDetails(**{each.name: getattr(shift, each.name) for each in fields(ShiftDetails)})
    return replace(own, place=shift.slot.place, starts=shift.slot.starts, ends=shift.slot.ends)


def add_shift(actor: Actor, event: Event, details: ShiftDetails) -> Shift:
    _begin(actor, event)
    if count_rows(sa.select(Shift).filter_by(event_id=event.id)) >= MOST_SHIFTS:
        raise Refused(_("An event has at most %(most)s shifts, parts and meals.", most=MOST_SHIFTS))
    return add(Shift(event_id=event.id, **asdict(checked(event, details))))


def edit_shifts(actor: Actor, event: Event, edits: Mapping[Shift, ShiftDetails]) -> None:
    """Save shifts together, and tell the people of those that move. Refuse what would put someone in two places."""
    _begin(actor, event)
    rota, earlier = Rota(event), {shift: details_of(shift) for shift in edits}
    for shift, details in edits.items():
        _store(event, shift, details)
    news: list[mails.News] = []
    for shift, before in earlier.items():
        told, slot = [each for each in shift.duties if each.is_told], shift.slot
        is_retimed = (slot.starts, slot.ends) != (before.starts, before.ends)
        busy = rota.busy_during(shift) if is_retimed else ()
        if names := ", ".join(each.registration.name for each in shift.duties if each.registration_id in busy):
            raise Conflict(_("That would put %(names)s in two places at once. Take them off first.", names=names))
        if is_retimed or slot.place != before.place:
            news += [(each.registration, mails.MOVED, shift) for each in told]
        if reads_limits(actor, event):
            duties.release_fitting(actor, rota, told)
        if shift.content != before.content:
            audit.record("safety.part_changed", actor.id, event_id=event.id)
    mails.tell_people(event, news)
    queue_check(event)


def _store(event: Event, shift: Shift, details: ShiftDetails) -> None:
    details = checked(event, replace(details, kind=shift.kind))
    if details.places < len(shift.duties):
        raise Conflict(_("More people than that are on it. Take someone off first."), field="places")
    if shift.duties and details.scene_id not in (None, shift.scene_id):
        message = _("Its people have not been checked for that scene. Take them off, move it, and add them again.")
        raise Conflict(message, field="scene_id")
    for name, value in asdict(details).items():
        setattr(shift, name, value)
    shift.scene = session.get(Scene, details.scene_id) if details.scene_id else None


def remove_shift(actor: Actor, event: Event, shift: Shift) -> None:
    _begin(actor, event)
    mails.tell_people(event, [(each.registration, mails.REMOVED, shift) for each in shift.duties if each.is_told])
    session.delete(shift)


def copy_shifts(source: Event, target: Event) -> None:
    """Copy the rota without its people. The target already has copies of the source's scenes."""

    def key(scene: Scene) -> tuple[object, ...]:
        return scene.title, scene.place, scene.starts, scene.minutes

    scenes = {key(each): each.id for each in Rota(target).scenes}
    for shift in Rota(source).shifts:
        details = replace(details_of(shift), scene_id=scenes.get(key(shift.scene)) if shift.scene else None)
        # A scene that one run has for itself is not copied, but what it asked of this part still holds.
        content = shift.content if details.scene_id else shift.all_content
        session.add(Shift(event_id=target.id, **asdict(replace(details, content=content))))


def checked(event: Event, details: ShiftDetails) -> ShiftDetails:
    """Return the details as they are stored, or refuse them."""
    check_text("name", details.name, LONGEST_TITLE, required=True)
    check_text("place", details.place, LONGEST_TITLE)
    check_text("brief", details.brief, LONGEST_NOTE)
    if details.kind is not ShiftKind.PART:
        details = replace(details, scene_id=None, content={})
    if details.scene_id:
        scene = fetch(Scene, details.scene_id, event_id=event.id)
        details = replace(details, place=scene.place, starts=scene.starts, ends=scene.ends)
    if not -MOST_DAYS_BEFORE * A_DAY <= details.starts < MOST_DAYS * A_DAY:
        raise Refused(_("That day is too far from the event."), field="day")
    if not 0 < details.ends - details.starts <= A_DAY:
        raise Refused(_("A shift lasts from a minute to a day."), field="until")
    if details.kind is ShiftKind.MEAL:
        details = replace(details, places=0, takes_volunteers=False)
    elif not 1 <= details.places <= MOST_PLACES:
        raise Refused(_("A shift has from 1 to %(most)s places.", most=MOST_PLACES), field="places")
    topics = check_content(event, details.content)
    return replace(details, name=one_line(details.name), place=one_line(details.place), content=topics)


def _begin(actor: Actor, event: Event) -> None:
    require(actor, lock(event), *DIRECTING)
    require_turned_on(event, EventFeature.SHIFTS)
