"""Marking registrations as confirmed. The caller has locked the event and counted the places."""

from collections.abc import Sequence

from larp import audit
from larp.accounts.models import Actor
from larp.events.models import Event
from larp.foundation import clock
from larp.registration import codes, extras, mails
from larp.registration.models import CodeKind, Registration, Status


def confirm(actor: Actor, event: Event, registrations: Sequence[Registration]) -> None:
    """Give these people places that have been counted out for them, with their extras and ticket codes."""
    if not registrations:
        return
    for registration in extras.drop_sold_out_picks(event, registrations):
        mails.extra_sold_out(registration)
    for registration in registrations:
        registration.status, registration.offer_expires_at = Status.CONFIRMED, None
        registration.confirmed_at, registration.reminded_at = clock.now(), None
        registration.submitted_at = registration.submitted_at or registration.confirmed_at
    codes.issue([registration.id for registration in registrations], CodeKind.TICKET)
    audit.record_for_each("place.confirmed", actor.id, [each.account_id for each in registrations], event_id=event.id)
