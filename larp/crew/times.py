"""From minutes on the event's clock to real moments, which is what clashes, lengths and calendars need."""

from datetime import UTC, datetime, time, timedelta
from typing import NamedTuple, Protocol
from zoneinfo import ZoneInfo

from larp.events.models import Event
from larp.story.scenes import day_name


class Timed(Protocol):
    @property
    def starts(self) -> int: ...

    @property
    def ends(self) -> int: ...


class Span(NamedTuple):
    """In UTC, since Python compares and subtracts two times of one zone by the clock's face."""

    start: datetime
    end: datetime

    def overlaps(self, other: "Span") -> bool:
        return self.start < other.end and other.start < self.end


def moment_of(event: Event, minute: int) -> datetime:
    """A time that the clocks show twice is the first. One that they skip comes as much later as they jump."""
    midnight = datetime.combine(event.first_day, time(), ZoneInfo(event.time_zone))
    return (midnight + timedelta(minutes=minute)).astimezone(UTC)


def span_of(event: Event, timed: Timed) -> Span:
    start, end = moment_of(event, timed.starts), moment_of(event, timed.ends)
    return Span(start, end if end > start else start + timedelta(minutes=timed.ends - timed.starts))


def hours_of(event: Event, span: Span) -> str:
    """Such as "22:00–02:00". Over a change of the clocks, each time names its zone."""
    start, end = map(event.local, span)
    pattern = "%H:%M" if start.utcoffset() == end.utcoffset() else "%H:%M %Z"
    return f"{start.strftime(pattern)}–{end.strftime(pattern)}"


def when(event: Event, timed: Timed) -> str:
    return f"{day_name(event, timed.starts)}, {hours_of(event, span_of(event, timed))}"
