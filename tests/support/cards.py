"""Paying by card at the stand-in for Stripe."""

from larp.accounts.models import HOST
from larp.books import card_payments, stripe_setup
from larp.database import session
from larp.registration import payments
from tests.support.stripe_stand_in import LIVE_KEY, SIGNING_SECRET


def connect(event, key=LIVE_KEY):
    session.commit()
    return stripe_setup.connect_stripe(HOST, event, key, SIGNING_SECRET)


def begin_paying(registration, amount=None):
    """Open Stripe's page for the next payment, and give its session's id."""
    amount = amount or payments.statement_of(registration).next_payment.amount
    session.commit()
    return card_payments.start_checkout(registration.account, registration, amount).rpartition("/")[2]
