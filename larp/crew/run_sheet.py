"""Scenes, shifts and meals on one timeline: a table for each day, with a column for each place."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from datetime import datetime, timedelta
from itertools import pairwise
from typing import NamedTuple

from larp.accounts.models import Actor
from larp.casting.quotas import WRITERS
from larp.crew.models import Shift, ShiftKind
from larp.crew.rota import Rota
from larp.crew.times import Span, moment_of
from larp.events.models import Event
from larp.events.rights import GENERAL_STAFF, require, roles_of
from larp.foundation.i18n import _
from larp.foundation.text import fold
from larp.story.models import Scene
from larp.story.participants import list_characters
from larp.story.scenes import A_DAY

# A night belongs to the day on which it began, until this minute of the morning.
DAWN = 6 * 60
AN_HOUR = timedelta(hours=1)


@dataclass(eq=False)
class Entry:
    item: Shift | Scene
    title: str
    place: str
    span: Span
    # Whether this reader may know what it is, and who is in it.
    is_open: bool
    # A shift itself, or a scene's parts.
    shifts: list[Shift] = field(default_factory=list)

    @property
    def kind(self) -> str:
        return self.item.kind if isinstance(self.item, Shift) else "scene"


class Clash(NamedTuple):
    one: Entry
    other: Entry
    # The people, characters or place that both need.
    shared: list[str]


class Cell(NamedTuple):
    entry: Entry | None
    rows: int = 1
    # It began on the day before.
    continues: bool = False


class Line(NamedTuple):
    # On the event's clock.
    at: datetime
    cells: list[Cell]
    clocks_change: bool
    is_past_midnight: bool


class Day(NamedTuple):
    # Its first minute on the event's clock.
    minute: int
    # Each place, and how many columns it needs for what happens there at once.
    places: list[tuple[str, int]]
    lines: list[Line]


class RunSheet(NamedTuple):
    days: list[Day]
    clashes: list[Clash]
    # Those that still have free places.
    short: list[tuple[Entry, Shift]]


def run_sheet(actor: Actor, event: Event) -> RunSheet:
    """Staff who do not read the story get only the time and place of parts and unannounced scenes."""
    require(actor, event, *GENERAL_STAFF)
    rota = Rota(event)
    entries = sorted(_entries(rota, not roles_of(actor, event).isdisjoint(WRITERS)), key=lambda each: each.span)
    slots = [each.item for each in entries]
    numbers = {(minute - DAWN) // A_DAY for each in slots for minute in (each.starts, each.ends - 1)}
    days = [day for number in sorted(numbers) if (day := _day(event, number, entries))]
    short = [(entry, shift) for entry in entries if entry.is_open for shift in entry.shifts if shift.free > 0]
    return RunSheet(days, list(_clashes(rota, entries)), short)


def _entries(rota: Rota, reads_story: bool) -> Iterator[Entry]:
    for scene in rota.scenes:
        title = scene.title if reads_story or (scene.announced and scene.released) else _("A scene")
        parts = [shift for shift in rota.shifts if shift.scene is scene]
        yield Entry(scene, title, scene.place, rota.span(scene), reads_story, parts)
    for shift in rota.shifts:
        if shift.scene is None:
            is_open = reads_story or shift.kind is not ShiftKind.PART
            title = shift.name if is_open else str(shift.kind.label)
            yield Entry(shift, title, shift.place, rota.span(shift), is_open, [shift])


def _clashes(rota: Rota, entries: Sequence[Entry]) -> Iterator[Clash]:
    characters = list_characters(rota.event) if rota.scenes else {}
    people = {
        each: {duty.registration_id for shift in each.shifts for duty in shift.duties}
        | (rota.people_in(each.item) if isinstance(each.item, Scene) else set())
        for each in entries
    }
    running: list[Entry] = []
    for entry in entries:
        running = [each for each in running if each.span.end > entry.span.start]
        for other in (each for each in running if each.is_open and entry.is_open):
            shared = sorted(rota.people[each].name for each in people[entry] & people[other])
            if isinstance(entry.item, Scene) and isinstance(other.item, Scene):
                both = (characters.get(each) for each in entry.item.character_ids if each in other.item.character_ids)
                shared += [each.name for each in both if each and not each.cast]
                shared += [entry.place] if entry.place and fold(entry.place) == fold(other.place) else []
            if shared:
                yield Clash(other, entry, shared)
        running.append(entry)


def _day(event: Event, number: int, entries: Sequence[Entry]) -> Day | None:
    whole = Span(*(moment_of(event, each * A_DAY + DAWN) for each in (number, number + 1)))
    spans = {
        each: Span(max(each.span.start, whole.start), min(each.span.end, whole.end))
        for each in entries
        if each.span.overlaps(whole)
    }
    if not spans:
        return None
    places = _columns_by_place(spans)
    columns = [column for _name, theirs in places for column in theirs]
    marks = _marks(event, list(spans.values()))
    row_of, date = {mark: row for row, mark in enumerate(marks)}, event.local(whole.start).date()
    lines: list[Line] = []
    for before, mark in pairwise([marks[0], *marks[:-1]]):
        cells = []
        for column in columns:
            entry = next((each for each in column if spans[each].start <= mark < spans[each].end), None)
            if entry is None:
                cells.append(Cell(None))
            elif spans[entry].start == mark:
                cells.append(Cell(entry, row_of[spans[entry].end] - row_of[mark], entry.span.start < mark))
        at, earlier = event.local(mark), event.local(before)
        is_first_after_midnight = at.date() > date and (earlier.date() == date or not lines)
        lines.append(Line(at, cells, at.utcoffset() != earlier.utcoffset(), is_first_after_midnight))
    return Day(number * A_DAY, [(name, len(theirs)) for name, theirs in places], lines)


def _columns_by_place(spans: dict[Entry, Span]) -> list[tuple[str, list[list[Entry]]]]:
    places: dict[str, tuple[str, list[list[Entry]]]] = {}
    for entry, span in spans.items():
        _name, columns = places.setdefault(fold(entry.place), (entry.place, []))
        if column := next((each for each in columns if spans[each[-1]].end <= span.start), None):
            column.append(entry)
        else:
            columns.append([entry])
    return [places[key] for key in sorted(places, key=lambda key: (not key, key))]


def _marks(event: Event, spans: Sequence[Span]) -> list[datetime]:
    """Every start and end, and each full hour while something is on. A lull is one line."""
    marks = {moment for span in spans for moment in span}
    for span in spans:
        local = event.local(span.start)
        hour = span.start - timedelta(minutes=local.minute)
        while (hour := hour + AN_HOUR) < span.end:
            marks.add(hour)
    return sorted(marks)
