"""Keeping the ledger equal to what Stripe holds.

A webhook only says which checkout to look at. Its state is then read from Stripe whole, and the ledger gets the
difference from what it has, so it cannot matter how often, how late or in what order the news comes.
"""

from collections.abc import Sequence
from datetime import timedelta

import sqlalchemy as sa

from larp.accounts.models import HOST
from larp.books.stripe_api import FinishedSession, Movement, SessionReport, StripeApi, StripeFailed, read_webhook
from larp.database import LARGEST_ID, add, lock, session, transaction
from larp.events.models import Event
from larp.foundation import clock
from larp.jobs import outbox
from larp.jobs.models import Lane
from larp.registration import payments
from larp.registration.books_models import Checkout, CheckoutState, StripeAccount
from larp.registration.models import ErasedPayer, Payment, PaymentMethod, Registration
from larp.registration.price_steps import today_at
from larp.registration.terms import terms_of

CATCH_UP = "cards.catch-up"
# How the outside keys of Stripe's entries begin. The kind of entry and Stripe's id follow.
LIVE_KEYS, TEST_KEYS = "stripe:", "stripe-test:"
# Allows for a clock that differs from Stripe's, and for events that are listed late.
OVERLAP = timedelta(minutes=10)
STRIPE_KEEPS_EVENTS = timedelta(days=29)
# Card holders can dispute a payment for months after the event.
FOLLOWED_AFTER_EVENT = timedelta(days=180)
MOST_READINGS = 3
UNFINISHED = (CheckoutState.OPEN, CheckoutState.PROCESSING)


def stripe_account_of(event: Event) -> StripeAccount | None:
    return _account(event.id)


def receive_webhook(event_id: int, payload: bytes, signature: str) -> None:
    """Have the checkout that a signed event is about read again. One about anything else is ignored."""
    account = _account(event_id) if event_id <= LARGEST_ID else None
    if _mark_stale(event_id, _named_by(read_webhook(payload, signature, account.webhook_secret if account else ""))):
        queue_catch_up(event_id)


def queue_catch_up(event_id: int) -> None:
    # The quick lane holds the write lock while it works, and the mail lanes must not wait for Stripe.
    outbox.enqueue_once(CATCH_UP, Lane.LONG, event_id=event_id)


def queue_catch_ups() -> None:
    recent = Event.ends_at > clock.now() - FOLLOWED_AFTER_EVENT
    followed = sa.select(StripeAccount.event_id).join(Event).where(StripeAccount.secret_key != "", recent)
    for event_id in session.scalars(followed).all():
        queue_catch_up(event_id)


def catch_up(event_id: int) -> None:
    """Read all that has changed at Stripe, webhook or none. Trouble is kept on the account, for its page to show."""
    with transaction():
        if (account := _account(event_id)) is None or not account.secret_key:
            return
        api, since, started = api_for(account), account.caught_up_at, clock.now()
        event, live = session.get_one(Event, event_id), account.live
        address, created_at = paid_url(event), event.created_at
        same_key = sa.update(StripeAccount).filter_by(event_id=event_id, secret_key=account.secret_key)
    try:
        is_recent = since and since > started - STRIPE_KEEPS_EVENTS
        changed = _named_by(api.ids_with_news(since - OVERLAP)) if since and is_recent else sa.true()
        # Test payments are undone with their key, and must not come back with the next.
        finished = api.finished_sessions(address, created_at - OVERLAP) if live and not is_recent else []
        with transaction():
            if finished:
                _adopt(lock(event), finished)
            _mark_stale(event_id, changed)
            session.execute(same_key.values(caught_up_at=started, trouble=None))
            unwanted = _unwanted_checkouts(event_id)
            stale = session.scalars(sa.select(Checkout.id).filter_by(event_id=event_id, stale=True)).all()
        for _checkout_id, session_id in unwanted:
            api.expire_session(session_id)
        for checkout_id in sorted({*stale, *(each for each, _session_id in unwanted)}):
            if refresh_checkout(api, checkout_id) is None:
                with transaction():
                    _give_up_on(checkout_id)
    except StripeFailed as failure:
        with transaction():
            session.execute(same_key.values(trouble=failure.trouble))


def paid_url(event: Event) -> str:
    """Where Stripe sends a player who has paid."""
    return event.url("/me/card/back")


def api_for(account: StripeAccount) -> StripeApi:
    return StripeApi(account.secret_key, terms_of(session.get_one(Event, account.event_id)).currency)


def refresh_checkout(api: StripeApi, checkout_id: int) -> SessionReport | None:
    """Read one checkout from Stripe and record it. None if the key's account has no such session."""
    report = None
    for _reading in range(MOST_READINGS):
        with transaction():
            stored = sa.select(Checkout.session_id, Checkout.version, Checkout.event_id).filter_by(id=checkout_id)
            if (before := session.execute(stored).first()) is None:
                return None
        if (report := _report_on(api, before.session_id)) is None:
            return None
        with transaction():
            event = lock(session.get_one(Event, before.event_id))
            unchanged = sa.update(Checkout).filter_by(id=checkout_id, version=before.version)
            if session.scalar(unchanged.values(version=before.version + 1, stale=False).returning(Checkout.id)):
                _record(event, session.get_one(Checkout, checkout_id, populate_existing=True), report)
                break
    return report


def _give_up_on(checkout_id: int) -> None:
    """It belongs to an earlier key's account. Left unfinished, it would keep its player from paying."""
    lost = sa.update(Checkout).filter_by(id=checkout_id)
    session.execute(lost.values(stale=False))
    session.execute(lost.where(Checkout.state.in_(UNFINISHED)).values(state=CheckoutState.EXPIRED))


def _adopt(event: Event, finished: Sequence[FinishedSession]) -> None:
    """Take up the checkouts that a restore from a backup has lost, or that were given up under another key."""
    given_up = sa.update(Checkout).filter_by(event_id=event.id, state=CheckoutState.EXPIRED)
    ids = [each.session_id for each in finished]
    session.execute(given_up.where(Checkout.session_id.in_(ids)).values(state=CheckoutState.OPEN))
    known = set(session.scalars(sa.select(Checkout.session_id)))
    people = session.execute(sa.select(Registration.id, Registration.created_at).filter_by(event_id=event.id))
    by_reference = {payments.reference_of(person.id): person for person in people}
    for each in finished:
        if each.session_id not in known:
            # The reference of someone whom the restore has lost may since have gone to a newcomer.
            person = by_reference.get(each.reference)
            payer_id = person.id if person and person.created_at.replace(microsecond=0) <= each.opened_at else None
            payer = {"event_id": event.id, "registration_id": payer_id, "reference": each.reference}
            add(Checkout(**payer, session_id=each.session_id, live=True, amount=each.amount))


def _report_on(api: StripeApi, session_id: str) -> SessionReport | None:
    try:
        return api.report_on(session_id)
    except StripeFailed as failure:
        if failure.code == "resource_missing":
            return None
        raise


def _record(event: Event, checkout: Checkout, report: SessionReport) -> None:
    checkout.state, checkout.payment_intent_id = report.state, report.payment_intent_id
    checkout.fee, checkout.disputed = report.fee, report.disputed
    for movement in report.movements:
        if change := movement.amount - checkout.recorded.get(movement.stripe_id, 0):
            _add_entry(event, checkout, movement, change)
            checkout.recorded = checkout.recorded | {movement.stripe_id: movement.amount}


def _add_entry(event: Event, checkout: Checkout, movement: Movement, change: int) -> None:
    """Money that Stripe has moved is recorded even where a typed entry would be refused, as below a balance of 0."""
    prefix = LIVE_KEYS if checkout.live else TEST_KEYS
    key, day = f"{prefix}{movement.kind}:{movement.stripe_id}", event.local(movement.at).date()
    if movement.stripe_id in checkout.recorded:
        day = today_at(event)
        key = f"{prefix}{movement.kind}{'-returned' * (change > 0)}:{movement.stripe_id}:{checkout.version}"
    payer = lock(_payer_of(event, checkout, f"{prefix}payment:{checkout.payment_intent_id}"))
    checkout.paid_on = checkout.paid_on or day
    add(Payment(**payments.NewPayment(payer, change, day, PaymentMethod.CARD, outside_key=key).columns(HOST)))
    payments.log_payment("payment.refunded" if change < 0 else "payment.recorded", HOST, payer, change)


def _payer_of(event: Event, checkout: Checkout, payment_key: str) -> payments.Payer:
    """Whoever has the payment in the ledger, since a treasurer may have moved it. Before that, whoever began it."""
    # They may have moved to another run, with their money.
    events = sa.select(Event.id).filter_by(campaign_id=event.campaign_id)
    paid = session.scalar(sa.select(Payment).filter_by(outside_key=payment_key).where(Payment.event_id.in_(events)))
    if registration_id := (paid or checkout).registration_id:
        return session.get_one(Registration, registration_id)
    if paid:
        return session.get_one(ErasedPayer, paid.erased_payer_id)
    erased = {"event_id": event.id, "reference": checkout.reference}
    return session.scalar(sa.select(ErasedPayer).filter_by(**erased)) or add(ErasedPayer(**erased))


def _unwanted_checkouts(event_id: int) -> Sequence[tuple[int, str]]:
    """Open payment pages for more than is still owed, as after a transfer or a cancellation. With cards off, all."""
    owed = sa.select(payments.amount_due() - payments.amount_paid()).where(Registration.id == Checkout.registration_id)
    is_off = sa.exists().where(StripeAccount.event_id == event_id, ~StripeAccount.offered)
    unwanted = is_off | (Checkout.amount > sa.func.coalesce(owed.scalar_subquery(), 0))
    open_ones = sa.select(Checkout.id, Checkout.session_id).filter_by(event_id=event_id, state=CheckoutState.OPEN)
    return session.execute(open_ones.where(unwanted)).all()


def _named_by(stripe_ids: set[str]) -> sa.ColumnElement[bool]:
    return Checkout.session_id.in_(stripe_ids) | Checkout.payment_intent_id.in_(stripe_ids)


def _mark_stale(event_id: int, which: sa.ColumnElement[bool]) -> bool:
    theirs = sa.update(Checkout).filter_by(event_id=event_id).where(which, Checkout.state != CheckoutState.EXPIRED)
    return bool(session.scalars(theirs.values(stale=True, version=Checkout.version + 1).returning(Checkout.id)).all())


def _account(event_id: int) -> StripeAccount | None:
    return session.scalar(
        sa.select(StripeAccount).filter_by(event_id=event_id).execution_options(populate_existing=True)
    )
