"""An event whose place costs 185 EUR, and shorthands for its dates and money."""

from datetime import timedelta

from larp.accounts.models import HOST
from larp.books.figures import Books, add_up
from larp.foundation import clock
from larp.registration import instalments, payments, tickets
from larp.registration.price_steps import PriceStep, today_at
from tests.support import make


def priced_event():
    """It begins in 100 days."""
    event = make.event(starts_at=clock.now() + timedelta(days=100))
    tickets.tickets_of(event)[0].price = 18500
    return event


def day(event, from_today):
    return today_at(event) + timedelta(days=from_today)


def ask_in_parts(event):
    """60 within ten days, 50 more in 30 days, and the rest in 60."""
    steps = [PriceStep(None, 6000), PriceStep(day(event, 30), 5000)]
    instalments.set_plan(HOST, event, steps, rest_due_on=day(event, 60), days_to_pay=10)


def due(*people):
    return [payments.balance_of(each).due for each in people]


def totals(event):
    """The four figures at the top of the books."""
    figures = add_up(Books(HOST, event).by_ticket_type())
    return dict(zip(("due", "paid", "owed", "overpaid"), figures, strict=False))
