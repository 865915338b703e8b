"""A player paying by card, on Stripe's own page. Those that call Stripe make their own short transactions."""

from dataclasses import dataclass

import sqlalchemy as sa

from larp.accounts.models import Account
from larp.books import card_sync
from larp.books.stripe_api import StripeFailed
from larp.database import add, lock, session, transaction
from larp.events.rights import BOOKKEEPERS, roles_of
from larp.foundation.errors import Conflict, Forbidden
from larp.foundation.i18n import _
from larp.registration import payments
from larp.registration.books_models import Checkout, CheckoutState, StripeAccount, StripeTrouble
from larp.registration.models import Registration
from larp.registration.terms import terms_of


@dataclass(frozen=True)
class CardOffer:
    is_test: bool
    # Their last try, which may be on its way or have failed.
    latest: Checkout | None


def card_offer(registration: Registration) -> CardOffer | None:
    """Return None unless this player may pay by card."""
    if (account := _account_for(registration)) is None:
        return None
    tries = _checkouts_of(registration).where(Checkout.state != CheckoutState.EXPIRED).order_by(Checkout.id.desc())
    return CardOffer(not account.live, session.scalar(tries.limit(1)))


def start_checkout(player: Account, registration: Registration, amount: int) -> str:
    """Return the address of Stripe's page for the next payment or for all that is left. They have one at a time."""
    with transaction():
        _require_own(player, registration)
        account, event = _require_cards(registration), registration.event
        api, live, currency = card_sync.api_for(account), account.live, terms_of(event).currency
        title, reference = event.name, payments.reference_of(registration.id)
        urls = {"paid_url": card_sync.paid_url(event), "back_url": event.url("/me")}
        earlier = [(each.id, each.session_id, each.amount) for each in _unfinished(registration)]
    try:
        url = None
        for checkout_id, session_id, its_amount in earlier:
            if its_amount != amount:
                api.expire_session(session_id)
            report = card_sync.refresh_checkout(api, checkout_id)
            if report and report.state is CheckoutState.PAID:
                raise Conflict(_("Your earlier card payment has just arrived. Check what is left to pay."))
            url = url or (report and report.url)
        with transaction():
            _check_amount(registration, amount)
        if url:
            return url
        session_id, url = api.open_session(amount, title, reference, **urls)
    except StripeFailed as failure:
        raise _apology(failure) from None
    # A page whose address is never given out cannot be paid, so a refusal here needs no word to Stripe.
    with transaction():
        same_terms = terms_of(lock(event)).currency == currency and _require_cards(registration).live == live
        if not same_terms or {each.id for each in _unfinished(registration)} - {each[0] for each in earlier}:
            raise Conflict(_("This payment was begun in another tab at the same moment. Try once more."))
        _check_amount(registration, amount)
        payer = {"event_id": event.id, "registration_id": registration.id, "reference": reference}
        add(Checkout(**payer, session_id=session_id, live=live, amount=amount))
    return url


def finish_checkout(player: Account, registration: Registration) -> CheckoutState | None:
    """On return from Stripe: record what has happened, ahead of the webhook. Return their last try's state."""
    with transaction():
        _require_own(player, registration)
        if (account := card_sync.stripe_account_of(registration.event)) is None or not account.secret_key:
            return None
        api, waiting = card_sync.api_for(account), [each.id for each in _unfinished(registration)]
    try:
        for checkout_id in waiting:
            card_sync.refresh_checkout(api, checkout_id)
    except StripeFailed:
        return CheckoutState.OPEN
    latest = session.scalar(_checkouts_of(registration).order_by(Checkout.id.desc()).limit(1))
    return latest.state if latest else None


def _account_for(registration: Registration) -> StripeAccount | None:
    account = card_sync.stripe_account_of(registration.event)
    if not (account and account.secret_key and account.offered):
        return None
    # With a test key, a made-up card number would pay for a real place.
    may_test = account.live or not roles_of(registration.account, registration.event).isdisjoint(BOOKKEEPERS)
    return account if may_test else None


def _require_cards(registration: Registration) -> StripeAccount:
    if (account := _account_for(registration)) is None:
        raise Conflict(_("This event does not take cards at present. Your page shows how to pay."))
    return account


def _require_own(player: Account, registration: Registration) -> None:
    if player.id != registration.account_id:
        raise Forbidden(_("Only the player can pay for their place by card."))


def _check_amount(registration: Registration, amount: int) -> None:
    if any(each.state is CheckoutState.PROCESSING for each in _unfinished(registration)):
        raise Conflict(_("Your last payment is still on its way. Wait for it, so that you do not pay twice."))
    statement = payments.statement_of(registration)
    if not statement.next_payment or amount not in (statement.next_payment.amount, statement.balance.owed):
        raise Conflict(_("What you owe has changed since you opened that page. Nothing was charged."))


def _apology(failure: StripeFailed) -> Conflict:
    if failure.trouble is StripeTrouble.UNREACHABLE:
        return Conflict(_("Stripe cannot be reached just now. Nothing was charged. Try again in a few minutes."))
    if failure.code == "amount_too_small":
        return Conflict(_("Stripe takes no payment this small. Pay it another way, or ask the organisers."))
    return Conflict(_("Stripe refused to start the payment. Nothing was charged. Tell the organisers."))


def _checkouts_of(registration: Registration) -> sa.Select[Checkout]:
    return sa.select(Checkout).filter_by(registration_id=registration.id).execution_options(populate_existing=True)


def _unfinished(registration: Registration) -> list[Checkout]:
    return list(session.scalars(_checkouts_of(registration).where(Checkout.state.in_(card_sync.UNFINISHED))))
