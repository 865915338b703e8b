"""Getting a place. Every way of getting one judges age, counts places and checks flags here."""

from collections.abc import Sequence
from datetime import date

import sqlalchemy as sa

from larp import audit
from larp.accounts.models import HOST, Actor
from larp.consent import flags
from larp.database import lock, session
from larp.events.models import Event, EventState, Staff
from larp.events.rights import require
from larp.foundation import clock
from larp.foundation.errors import Conflict
from larp.foundation.i18n import _
from larp.registration import mails, places
from larp.registration.confirming import confirm
from larp.registration.copying import copy_form_and_tickets
from larp.registration.history import log_act
from larp.registration.models import SIGNED_UP, Registration, Status
from larp.registration.place_models import PlaceHold
from larp.registration.standard_answers import check_birth_date
from larp.signup.cancelling import release_place
from larp.signup.waiting_list import has_open_offer, move_waiting_list

__all__ = [
    "accept_offer",
    "allocate_places",
    "check_birth_date",
    "confirm_places",
    "copy_form_and_tickets",
    "give_places",
    "move_waiting_list",
    "recheck_ages",
    "record_birth_date",
]


def give_places(actor: Actor, event: Event, registrations: Sequence[Registration]) -> None:
    """Make each person whom staff entered confirmed, waiting or too young, in order. Nobody is mailed.

    Someone whose age is unknown is confirmed, and held at the door. Whoever has a place or a turn already keeps it.
    """
    require(actor, event, Staff.ORGANISER, Staff.DOOR)
    allocate_places(actor, lock(event), registrations)


def allocate_places(actor: Actor, event: Event, registrations: Sequence[Registration]) -> None:
    """``give_places``, for a caller that has checked the actor's right and locked the event."""
    _turn_away(actor, [each for each in registrations if each.old_enough is False])
    # Those who already wait come first.
    move_waiting_list(event)
    settled = (Status.CONFIRMED, Status.OFFERED, Status.WAITING, Status.TOO_YOUNG)
    newcomers = [
        each
        for each in registrations
        if each.status not in settled or (each.status is Status.TOO_YOUNG and each.old_enough)
    ]
    theirs = places.live_holds(event).where(PlaceHold.account_id.in_([each.account_id for each in newcomers]))
    holds = {hold.account_id: hold for hold in session.scalars(theirs)}
    unlucky = [each for each in newcomers if not places.is_place_for(holds.get(each.account_id), each)]
    if unlucky:
        free = places.vacancies(event)
        for registration in unlucky:
            # Staff have entered them on another ticket than the one that is held.
            if (hold := holds.get(registration.account_id)) and hold.has_place:
                free.give_back(hold.ticket_type_id)
        unlucky = [each for each in unlucky if not free.take(each.ticket_type_id)]
    waiting = set(unlucky)
    confirm_places(actor, event, [each for each in newcomers if each not in waiting])
    turns = {account_id: hold.queue_number for account_id, hold in holds.items()}
    places.join_line(event, unlucky)
    for registration in unlucky:
        registration.queue_number = turns.get(registration.account_id, registration.queue_number)
    audit.record_for_each("place.waiting", actor.id, [each.account_id for each in unlucky], event_id=event.id)
    for registration in registrations:
        registration.submitted_at = registration.submitted_at or clock.now()


def accept_offer(actor: Actor, registration: Registration) -> None:
    """Accept an offered place. For the person themselves, or an organiser on their word."""
    event = lock(registration.event)
    if actor.id != registration.account_id:
        require(actor, event, Staff.ORGANISER)
    if lock(registration).status is Status.CONFIRMED:
        return
    if not has_open_offer(registration):
        raise Conflict(_("That offer has lapsed or been withdrawn."))
    if registration.old_enough is False:
        raise Conflict(_("Everyone must be %(age)s on the first day.", age=event.minimum_age))
    confirm_places(actor, event, [registration])
    mails.mail_status(registration)


def confirm_places(actor: Actor, event: Event, registrations: Sequence[Registration]) -> None:
    """Confirm people whose places have been counted out. Every way of getting a place ends here."""
    if registrations:
        confirm(actor, event, registrations)
        places.end_holds(event, [each.account_id for each in registrations])
        flags.match_newcomers(event, registrations)


def record_birth_date(actor: Actor, registration: Registration, born: date) -> None:
    """Settle or correct someone's age. It can cost them their place, or let them have one after all."""
    event = lock(registration.event)
    require(actor, event, Staff.ORGANISER)
    check_birth_date(born)
    lock(registration).born = born
    log_act("registration.birth-date-recorded", actor, registration)
    _judge_again(actor, event, [registration])


def recheck_ages(event: Event) -> None:
    """Judge everyone's age again, after the event's first day or minimum age has changed."""
    if lock(event).state in (EventState.DRAFT, EventState.OPEN):
        judged = Registration.status.in_([*SIGNED_UP, Status.TOO_YOUNG])
        everyone = sa.select(Registration).filter_by(event_id=event.id).where(judged).order_by(Registration.id)
        _judge_again(HOST, event, session.scalars(everyone).all())


def _judge_again(actor: Actor, event: Event, registrations: Sequence[Registration]) -> None:
    changed = [
        each
        for each in registrations
        if (each.status in SIGNED_UP and each.old_enough is False)
        or (each.status is Status.TOO_YOUNG and each.old_enough)
    ]
    allocate_places(actor, event, changed)
    for registration in changed:
        mails.mail_status(registration)


def _turn_away(actor: Actor, registrations: Sequence[Registration]) -> None:
    for registration in registrations:
        if registration.status in SIGNED_UP:
            release_place(registration, Status.TOO_YOUNG)
            log_act("place.too-young", actor, registration)
        elif registration.status is not Status.TOO_YOUNG:
            registration.status = Status.TOO_YOUNG
            log_act("place.too-young", actor, registration)
