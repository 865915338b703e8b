"""An event as a calendar file."""

from urllib.parse import urlsplit

from larp.events.models import Event
from larp.foundation.settings import settings


def calendar_file(event: Event) -> bytes:
    # Imported on use: it is slow to load, and seldom needed.
    import icalendar

    base_url = settings().base_url
    entry = icalendar.Event()
    entry.add("uid", f"{event.slug}@{urlsplit(base_url).hostname}")
    entry.add("dtstamp", event.created_at)
    entry.add("dtstart", event.starts_at)
    entry.add("dtend", event.ends_at)
    entry.add("summary", event.name)
    entry.add("location", event.venue)
    entry.add("url", f"{base_url}/events/{event.slug}")
    calendar = icalendar.Calendar()
    calendar.add("prodid", "-//Dramatis//EN")
    calendar.add("version", "2.0")
    calendar.add_component(entry)
    return bytes(calendar.to_ical())
