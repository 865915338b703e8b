"""Telling people that their schedule has changed. No mail gives a brief, or a reason."""

from collections.abc import Iterable

from larp import mail
from larp.accounts.writing_to import writing_to
from larp.crew.models import Shift
from larp.crew.times import when
from larp.events.models import Event, EventState, Staff
from larp.events.rights import accounts_with_role
from larp.foundation.i18n import _
from larp.registration.models import Registration
from larp.story.models import Scene

ADDED, REMOVED, MOVED = "added", "removed", "moved"
News = tuple[Registration, str, Shift | Scene]


def tell_people(event: Event, news: Iterable[News]) -> None:
    """Send each person one mail with all of their news."""
    by_person: dict[Registration, list[tuple[str, Shift | Scene]]] = {}
    for registration, what, item in news if event.state is EventState.OPEN else ():
        by_person.setdefault(registration, []).append((what, item))
    drafts = []
    for registration, theirs in by_person.items():
        with writing_to(registration.account, event) as reader:
            lines = [_line(event, what, item) for what, item in theirs]
            subject = _("%(event)s: your schedule has changed", event=event.name)
            drafts.append(draft := reader.draft(subject, *lines, event.url("/me/schedule")))
        if any(isinstance(item, Scene) for _what, item in theirs):
            # The event's mail log would show a writer which scenes a limit or a flag withholds.
            draft.event_id = None
    mail.queue_all(drafts)


def tell_organisers_of_gap(event: Event, shift: Shift) -> None:
    for organiser in accounts_with_role(event, Staff.ORGANISER):
        with writing_to(organiser, event) as reader:
            reader.send(
                _("%(event)s: a shift has a free place again", event=event.name),
                _("Someone has left “%(name)s”, %(when)s.", name=shift.name, when=when(event, shift.slot)),
                event.url(f"/shifts/{shift.id}"),
            )


def _line(event: Event, what: str, item: Shift | Scene) -> str:
    name, slot = (item.name, item.slot) if isinstance(item, Shift) else (item.title, item)
    at = " · ".join(filter(None, (when(event, slot), slot.place)))
    if what == ADDED:
        return _("You are on “%(name)s”: %(when)s.", name=name, when=at)
    if what == REMOVED:
        return _("You are no longer on “%(name)s”: %(when)s.", name=name, when=at)
    return _("“%(name)s” has moved to %(when)s.", name=name, when=at)
