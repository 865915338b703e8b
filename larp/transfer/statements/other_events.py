"""One bank account often serves all of a club's events and runs, and a transfer counts at only one of them."""

from collections import Counter, defaultdict
from collections.abc import Collection, Sequence
from datetime import date
from decimal import Decimal

import sqlalchemy as sa

from larp.database import session
from larp.events.models import Event
from larp.registration import payments
from larp.registration.models import Payment
from larp.registration.money import Currency
from larp.transfer.statement_models import LineState, StatementImport, StatementLine
from larp.transfer.statements.people import in_minor_units

# A line's day, amount and text digest.
Likeness = tuple[date, Decimal, str]


def used_up(event: Event, currency: Currency, lines: Sequence[StatementLine]) -> list[StatementLine]:
    """Those of other events' lines that are recorded in full, or whose money has moved here with its payer."""
    if not lines:
        return []
    theirs = (Payment.outside_key.startswith(key) for key in {each.statement.payment_key for each in lines})
    standing = sa.select(Payment.outside_key, Payment.amount, Payment.event_id).where(payments.is_not_undone())
    recorded, moved = Counter[str](), set()
    for outside_key, amount, event_id in session.execute(standing.where(sa.or_(*theirs))):
        recorded[key := (outside_key or "").rpartition(":")[0] + ":"] += abs(amount)
        if event_id == event.id:
            moved.add(key)
    return [
        each
        for each in lines
        if each.payment_key in moved
        or recorded[each.payment_key] >= (in_minor_units(each.value, each.currency, currency) or 1)
    ]


def withdraw_elsewhere(event: Event, recorded: Collection[Likeness]) -> None:
    """Lines that are now recorded in full here no longer wait at any other event."""
    if not recorded:
        return
    days = [day for day, _amount, _digest in recorded]
    waiting = sa.select(StatementLine).filter_by(state=LineState.OPEN).join(StatementImport)
    waiting = waiting.where(StatementImport.event_id != event.id, StatementLine.booked_on.between(min(days), max(days)))
    left = defaultdict[int, Counter[Likeness]](lambda: Counter(recorded))
    for line in session.scalars(waiting.order_by(StatementLine.id)).all():
        there, likeness = left[line.statement.event_id], (line.booked_on, line.value, line.text_digest)
        if there[likeness]:
            there[likeness] -= 1
            session.delete(line)
