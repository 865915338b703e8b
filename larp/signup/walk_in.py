"""Someone turns up without a place."""

from collections.abc import Sequence
from datetime import date

import sqlalchemy as sa

from larp.accounts import links
from larp.accounts.addresses import get_or_create_account, normalise_name
from larp.accounts.models import Actor
from larp.accounts.unproven_addresses import withhold_event
from larp.checkin import acts
from larp.database import add, lock, session
from larp.events.models import Event, Staff
from larp.events.rights import require, roles_of
from larp.foundation.errors import Conflict, Refused
from larp.foundation.i18n import _, _l
from larp.foundation.text import fold
from larp.registration import mails
from larp.registration.history import log_act
from larp.registration.lookup import confirmed, find_any_registration, name_matches
from larp.registration.models import Registration, Status, TicketType
from larp.signup.giving_places import accept_offer, check_birth_date, give_places


def tickets_on_sale(actor: Actor, event: Event) -> Sequence[TicketType]:
    tickets = session.scalars(sa.select(TicketType).filter_by(event_id=event.id).order_by(TicketType.id)).all()
    return tickets if Staff.ORGANISER in roles_of(actor, event) else [each for each in tickets if each.on_sale]


def walk_in(
    actor: Actor,
    event: Event,
    name: str,
    email: str,
    ticket: TicketType,
    born: date | None = None,
    *,
    namesake: bool = False,
) -> Registration:
    """Give them a place if there is one, else a turn for one. Their holds are then settled like anyone's.

    Someone with the name of a person who has a place is added only as a ``namesake``.
    """
    acts.lock_door(actor, event)
    if ticket not in tickets_on_sale(actor, event):
        raise Refused(_("Only an organiser can give that ticket."), field="ticket")
    if born:
        require(actor, event, Staff.ORGANISER)
        check_birth_date(born)
    name = normalise_name(name)
    account = get_or_create_account(email, name)
    if not namesake:
        _check_not_listed(event, account.id, name)
    if registration := find_any_registration(account, event):
        _check_same_person(actor, lock(registration), name)
        if registration.status is Status.CONFIRMED:
            return registration
        if registration.status in (Status.DRAFT, Status.CANCELLED):
            registration.ticket_type, registration.price = ticket, None
    else:
        withhold_event(event.id, [account.id])
        registration = add(Registration(event=event, account=account, name=name, ticket_type=ticket))
    registration.born = born or registration.born
    if registration.status is Status.OFFERED:
        accept_offer(actor, registration)
        return registration
    give_places(actor, event, [registration])
    log_act("door.walked-in", actor, registration)
    if not account.claimed:
        subject = _l("%(event)s: your account", event=event.name)
        why = _l("You were signed up for %(event)s at the door.", event=event.name)
        links.mail_claim_link(account, subject, why, f"/events/{event.slug}/me", event=event)
    mails.mail_status(registration)
    return registration


def _check_not_listed(event: Event, account_id: int, name: str) -> None:
    alike = session.scalars(confirmed(event).where(name_matches(name))).all()
    same = [each for each in alike if _letters(each.name) == _letters(name)]
    if same and account_id not in (each.account_id for each in same):
        message = _(
            "%(name)s has a place already. Find them under People in the scanner, or tick this.", name=same[0].name
        )
        raise Conflict(message, field="namesake")


def _letters(name: str) -> list[str]:
    """The same for any order of a name's words, with any punctuation."""
    return sorted(filter(str.isalnum, fold(name)))


def _check_same_person(actor: Actor, registration: Registration, name: str) -> None:
    # One answer for all of these: the door may not learn whose address it is, or why they have no place.
    for_organiser = (
        registration.status is Status.OFFERED or registration.removed or registration.folded_name != fold(name)
    )
    if for_organiser and Staff.ORGANISER not in roles_of(actor, registration.event):
        raise Conflict(_("Only an organiser can give this person a place. Ask one to come to the door."))
    if registration.folded_name != fold(name):
        message = _(
            "%(name)s has signed up with that address. Use that name, or another address.", name=registration.name
        )
        raise Conflict(message, field="email")
