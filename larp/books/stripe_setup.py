"""Giving an event the club's Stripe key, and taking it away. Each function makes its own short transactions."""

import re
from contextlib import suppress

import sqlalchemy as sa

from larp import audit
from larp.accounts.models import Actor
from larp.books import card_sync
from larp.books.stripe_api import StripeApi, StripeFailed
from larp.database import has_rows, lock, session, transaction
from larp.events.models import Event
from larp.events.rights import BOOKKEEPERS, require, roles_of
from larp.foundation.errors import Conflict, Refused
from larp.foundation.i18n import _
from larp.foundation.settings import settings
from larp.registration.books_models import Checkout, StripeAccount, StripeTrouble
from larp.registration.models import Payment, TicketType
from larp.registration.payment_mistakes import undo_payments
from larp.registration.terms import terms_of
from larp.registration.ways_to_pay import announce_new_payee

_SECRET_KEY = re.compile(r"[sr]k_(live|test)_[0-9A-Za-z]{10,250}")
_SIGNING_SECRET = re.compile(r"whsec_[0-9A-Za-z+/=]{10,250}")


def webhook_url(event: Event) -> str:
    return f"{settings().base_url}/stripe/{event.id}"


def connect_stripe(actor: Actor, event: Event, secret_key: str, signing_secret: str = "") -> StripeAccount:
    """Check the key with Stripe and keep it. Without a signing secret, a webhook is made if Stripe can call us."""
    secret_key, signing_secret = secret_key.strip(), signing_secret.strip()
    with transaction():
        require(actor, event, *BOOKKEEPERS)
        live = _check_keys(event, secret_key, signing_secret)
        api, url, title = StripeApi(secret_key, terms_of(event).currency), webhook_url(event), event.name
        price = session.scalar(sa.select(sa.func.max(TicketType.price)).filter_by(event_id=event.id))
        old = card_sync.stripe_account_of(event)
        old_key, old_webhook = (old.secret_key, old.webhook_id) if old else ("", "")
        old_api = StripeApi(old_key, terms_of(event).currency) if old_key else api
    try:
        name = api.check_key()
        if price:
            # Only trying shows that the account may take payments, and in this currency.
            api.expire_session(api.open_session(price, title, "check", paid_url=url, back_url=url)[0])
    except StripeFailed as failure:
        raise Refused(failure.message, field="secret_key") from None
    webhook_id = ""
    if not signing_secret and url.startswith("https:"):
        webhook_id, signing_secret = _add_webhook(api, url, title)
    with transaction():
        account = card_sync.stripe_account_of(lock(event)) or StripeAccount(event_id=event.id)
        if live:
            _undo_test_payments(actor, event)
        account.secret_key, account.webhook_secret, account.webhook_id = secret_key, signing_secret, webhook_id
        account.name, account.live, account.offered, account.trouble = name, live, True, None
        # Whatever happened while there was no working key is read afresh.
        account.caught_up_at = None
        session.add(account)
        card_sync.queue_catch_up(event.id)
        audit.record("books.stripe-connected", actor.id, event_id=event.id, live=live)
        announce_new_payee(actor, event, _("Card payments go to the Stripe account “%(name)s”.", name=name or "?"))
    _remove_webhook(old_api, old_webhook)
    return account


def event_with_key(actor: Actor, event: Event) -> Event | None:
    """Return the latest of the campaign's other events that has a live key, and whose money the actor keeps."""
    with_keys = sa.select(Event).join(StripeAccount).where(StripeAccount.live, StripeAccount.secret_key != "")
    others = with_keys.where(Event.campaign_id == event.campaign_id, Event.id != event.id)
    found = session.scalars(others.order_by(Event.starts_at.desc())).all()
    return next((each for each in found if not roles_of(actor, each).isdisjoint(BOOKKEEPERS)), None)


def reuse_key(actor: Actor, event: Event) -> StripeAccount:
    """``connect_stripe`` with the key of ``event_with_key``, since Stripe shows a key only once."""
    source = event_with_key(actor, event)
    if not (account := source and card_sync.stripe_account_of(source)):
        raise Conflict(_("No other event of yours in this campaign has a Stripe key. Give one here."))
    return connect_stripe(actor, event, account.secret_key)


def offer_cards(actor: Actor, event: Event, *, offered: bool) -> None:
    require(actor, event, *BOOKKEEPERS)
    if (account := card_sync.stripe_account_of(lock(event))) is None:
        raise Conflict(_("This event has no Stripe key. Give it one first."))
    account.offered = offered
    card_sync.queue_catch_up(event.id)
    audit.record("books.cards-offered", actor.id, event_id=event.id, offered=offered)


def disconnect_stripe(actor: Actor, event: Event) -> None:
    """Close open payment pages, read Stripe's last news, and forget the keys. Real payments stay in the books."""
    with transaction():
        require(actor, event, *BOOKKEEPERS)
        if (account := card_sync.stripe_account_of(lock(event))) is None:
            return
        account.offered = False
        event_id, key, webhook_id, currency = event.id, account.secret_key, account.webhook_id, terms_of(event).currency
    if key:
        card_sync.catch_up(event_id)
        with transaction():
            _check_nothing_is_on_its_way(event)
        _remove_webhook(StripeApi(key, currency), webhook_id)
    with transaction():
        _undo_test_payments(actor, lock(event))
        session.execute(sa.delete(StripeAccount).filter_by(event_id=event_id))
        audit.record("books.stripe-removed", actor.id, event_id=event_id)


def _check_keys(event: Event, secret_key: str, signing_secret: str) -> bool:
    """Refuse what can be refused without asking Stripe. Return whether the key is a live one."""
    if not (found := _SECRET_KEY.fullmatch(secret_key)):
        message = _("That is not a secret key, which starts with sk_ or rk_. The publishable key, pk_, is not needed.")
        raise Refused(message, field="secret_key")
    if signing_secret and not _SIGNING_SECRET.fullmatch(signing_secret):
        raise Refused(_("That is not a signing secret, which starts with whsec_."), field="signing_secret")
    if found[1] == "test" and has_rows(sa.select(Checkout).filter_by(event_id=event.id, live=True)):
        message = _("This event has real card payments, which a test key could not follow. Try it on another event.")
        raise Conflict(message, field="secret_key")
    return found[1] == "live"


def _check_nothing_is_on_its_way(event: Event) -> None:
    account = card_sync.stripe_account_of(event)
    unfinished = sa.select(Checkout).filter_by(event_id=event.id, live=True)
    # A key that Stripe no longer accepts would never learn how they end.
    can_follow = account and account.trouble in (None, StripeTrouble.UNREACHABLE)
    if can_follow and has_rows(unfinished.where(Checkout.state.in_(card_sync.UNFINISHED))):
        raise Conflict(
            _("Cards are no longer offered, but a payment may still be on its way. Remove the key once it has ended.")
        )


def _add_webhook(api: StripeApi, url: str, title: str) -> tuple[str, str]:
    try:
        return api.add_webhook(url, f"Dramatis: {title}")
    except StripeFailed as failure:
        if failure.trouble is StripeTrouble.UNREACHABLE:
            raise
        # The key may not make one, or the address is not public. Catching up records the payments all the same.
        return "", ""


def _remove_webhook(api: StripeApi, webhook_id: str) -> None:
    # A key that has expired cannot remove it. Stripe turns off a webhook that keeps being refused.
    if webhook_id:
        with suppress(StripeFailed):
            api.remove_webhook(webhook_id)


def _undo_test_payments(actor: Actor, event: Event) -> None:
    tests = sa.select(Payment).filter_by(event_id=event.id).where(Payment.outside_key.startswith(card_sync.TEST_KEYS))
    undo_payments(actor, event, session.scalars(tests).all())
    session.execute(sa.delete(Checkout).filter_by(event_id=event.id, live=False))
