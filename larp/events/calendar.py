"""An event as a calendar file."""

from urllib.parse import urlsplit

import icalendar

from larp.events.models import Event

# The columns of an event that its calendar file shows.
IN_CALENDAR = ("name", "venue", "starts_at", "ends_at")


def calendar_file(event: Event) -> bytes:
    entry = icalendar.Event()
    entry.add("uid", f"{event.slug}@{urlsplit(event.url()).hostname}")
    entry.add("sequence", event.calendar_sequence)
    # RFC 5545, 3.8.7.2: in a file with no METHOD, this is when the entry was last revised.
    entry.add("dtstamp", event.calendar_changed_at or event.created_at)
    entry.add("last-modified", event.calendar_changed_at or event.created_at)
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
