"""Caps that several ticket types share. ``signup.managing_places`` also moves the waiting list after a change."""

from collections.abc import Collection

from larp import audit
from larp.accounts.models import Actor
from larp.database import lock, session
from larp.events.models import Event, Staff
from larp.events.rights import require
from larp.foundation.errors import Conflict, Refused
from larp.foundation.i18n import _, ngettext
from larp.foundation.text import fold
from larp.registration.models import TicketType
from larp.registration.place_models import SharedCap
from larp.registration.places import shared_caps_of, vacancies

MOST_SHARED_CAPS = 30


def save_cap(
    actor: Actor, event: Event, cap: SharedCap | None, *, name: str, capacity: int, ticket_type_ids: Collection[int]
) -> SharedCap:
    """Change a shared cap, or add one. Refuse one that would take someone's place."""
    require(actor, event, Staff.ORGANISER)
    others, taken = [each for each in shared_caps_of(lock(event)) if each is not cap], vacancies(event).taken
    ids = sorted(set(ticket_type_ids))
    if len(others) >= MOST_SHARED_CAPS:
        raise Refused(_("An event has at most %(most)s shared caps.", most=MOST_SHARED_CAPS))
    if any(fold(each.name) == fold(name) for each in others):
        raise Refused(_("Another shared cap has that name."), field="name")
    if len(ids) < 2 or not taken.keys() >= set(ids):
        raise Refused(_("Tick at least two of this event's ticket types."), field="ticket_type_ids")
    if capacity < 1:
        raise Refused(_("A shared cap has at least one place."), field="capacity")
    is_unchanged = cap is not None and (cap.capacity, cap.ticket_type_ids) == (capacity, ids)
    if capacity < (used := sum(taken[each] for each in ids)) and not is_unchanged:
        raise Conflict(
            ngettext(
                "%(num)s of these places is taken, held or on offer.",
                "%(num)s of these places are taken, held or on offer.",
                used,
            ),
            field="capacity",
        )
    cap = cap or SharedCap(event_id=event.id)
    cap.name, cap.capacity, cap.ticket_type_ids = name, capacity, ids
    session.add(cap)
    audit.record("event.cap-saved", actor.id, event_id=event.id, capacity=capacity)
    return cap


def remove_cap(actor: Actor, event: Event, cap: SharedCap) -> None:
    require(actor, lock(event), Staff.ORGANISER)
    session.delete(cap)
    audit.record("event.cap-removed", actor.id, event_id=event.id)


def leave_caps(event: Event, ticket: TicketType) -> None:
    """Take a ticket type that is being removed out of its caps. A cap goes with its last type."""
    for cap in shared_caps_of(event):
        cap.ticket_type_ids = [each for each in cap.ticket_type_ids if each != ticket.id]
        if not cap.ticket_type_ids:
            session.delete(cap)
