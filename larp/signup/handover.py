"""Handing a ticket to someone else, by a link that its holder passes on.

The taker signs up like anyone, so their age, agreement, limits and flags are their own. No address is typed, so
nobody learns who has an account.
"""

import secrets

import sqlalchemy as sa

from larp.accounts.models import Account
from larp.database import add, lock, session
from larp.events.models import Event
from larp.foundation.errors import Conflict, Forbidden, NotFound
from larp.foundation.i18n import _
from larp.registration import mails, payments
from larp.registration.history import log_act
from larp.registration.lookup import find_registration
from larp.registration.models import Handover, PassedTicket, Registration, Status
from larp.registration.terms import terms_of
from larp.signup.cancelling import may_withdraw, release_place
from larp.signup.giving_places import confirm_places
from larp.signup.waiting_list import move_waiting_list


def may_hand_over(registration: Registration) -> bool:
    """Whether the holder may pass this ticket on. One that only an organiser can give, only they can move."""
    return (
        registration.status is Status.CONFIRMED
        and registration.ticket_type.listed
        and terms_of(registration.event).handovers
        and may_withdraw(registration)
    )


def outgoing(giver: Registration) -> Handover | None:
    return session.scalar(sa.select(Handover).filter_by(giver_id=giver.id))


def incoming(taker: Registration) -> Handover | None:
    """The ticket that this person is taking over, for as long as it is to be had."""
    if taker.id is None or taker.status is Status.CONFIRMED:
        return None
    found = session.scalar(sa.select(Handover).filter_by(taker_id=taker.id).execution_options(populate_existing=True))
    return found if found and may_hand_over(found.giver) else None


def start(account: Account, giver: Registration) -> Handover:
    _enter(account, giver)
    if not may_hand_over(giver):
        raise Conflict(_("This ticket cannot be handed over. Ask the organisers."))
    if (handover := outgoing(giver)) is None:
        handover = add(Handover(giver_id=giver.id, token=secrets.token_urlsafe(16)))
        log_act("place.handover-started", account, giver)
    return handover


def withdraw(account: Account, giver: Registration) -> None:
    _enter(account, giver)
    if handover := outgoing(giver):
        session.delete(handover)
        log_act("place.handover-withdrawn", account, giver)


def find(event: Event, token: str) -> Handover:
    handover = session.scalar(sa.select(Handover).filter_by(token=token).execution_options(populate_existing=True))
    if handover is None or handover.giver.event_id != event.id or not may_hand_over(handover.giver):
        raise NotFound(_("This ticket has been taken, or its holder is keeping it. Ask them for a new link."))
    return handover


def claim(account: Account, event: Event, token: str) -> Registration:
    """Set out to take the ticket. It changes hands only when the taker finishes signing up."""
    handover = find(lock(event), token)
    ticket = handover.giver.ticket_type
    taker = find_registration(account, event) or add(
        Registration(event=event, account=account, name=account.name, ticket_type=ticket)
    )
    if lock(taker).status is Status.CONFIRMED:
        raise Conflict(_("You have a place already. This link is for someone who has none."))
    if taker.status is Status.TOO_YOUNG or (taker.status is Status.CANCELLED and taker.removed):
        raise Conflict(_("You cannot take this ticket over. Ask the organisers."))
    if handover.taker_id not in (None, taker.id):
        raise Conflict(
            _("Someone else has started to take this ticket. Its holder can stop that, and make a new link.")
        )
    session.execute(sa.update(Handover).filter_by(taker_id=taker.id).values(taker_id=None))
    handover.taker_id = taker.id
    if taker.status is Status.CANCELLED:
        taker.status, taker.offer_expires_at, taker.price = Status.DRAFT, None, None
    return taker


def complete(handover: Handover, taker: Registration) -> None:
    """Move the place to the taker, without its ever being free. The caller has locked and checked."""
    giver = lock(handover.giver)
    payments.transfer_payments(giver, taker)
    taker.ticket_type, taker.price, taker.price_is_old = giver.ticket_type, giver.price, giver.price_is_old
    taker.discount_code_id, giver.discount_code_id, taker.price_reason = giver.discount_code_id, None, ""
    release_place(giver, Status.CANCELLED)
    add(PassedTicket(giver_id=giver.id, taker_id=taker.id))
    log_act("place.handed-over", giver.account, giver)
    log_act("place.taken-over", taker.account, taker)
    confirm_places(taker.account, taker.event, [taker])
    # The taker may have held an offer of their own.
    move_waiting_list(taker.event)
    mails.handed_over(giver, taker)


def _enter(account: Account, giver: Registration) -> None:
    if account.id != giver.account_id:
        raise Forbidden(_("Only its holder can hand a ticket over."))
    lock(giver.event)
    lock(giver)
