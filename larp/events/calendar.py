"""An event as a calendar file."""

from urllib.parse import urlsplit

from larp.events.models import Event


def calendar_file(event: Event) -> bytes:
    # Imported on use: it is slow to load, and seldom needed.
    import icalendar

    entry = icalendar.Event()
    entry.add("uid", f"{event.slug}@{urlsplit(event.url()).hostname}")
    entry.add("dtstamp", event.created_at)
    entry.add("dtstart", event.starts_at)
    entry.add("dtend", event.ends_at)
    entry.add("summary", event.name)
    entry.add("location", event.venue)
    entry.add("url", event.url())
    calendar = icalendar.Calendar()
    calendar.add("prodid", "-//Dramatis//EN")
    calendar.add("version", "2.0")
    calendar.add_component(entry)
    return bytes(calendar.to_ical())
