"""Recording a statement's sure matches, keeping its other lines for the treasurer, and undoing it."""

from collections.abc import Sequence
from decimal import Decimal

import sqlalchemy as sa

from larp.accounts.models import Actor
from larp.database import Json, add, insert, lock, session
from larp.events.models import Event
from larp.events.rights import BOOKKEEPERS, require
from larp.events.runs import in_any_run
from larp.foundation import clock
from larp.foundation.errors import Refused
from larp.foundation.i18n import _
from larp.registration import payments
from larp.registration.models import Payment, PaymentMethod
from larp.registration.payment_mistakes import undo_payments
from larp.transfer.statement_models import LineState, StatementImport, StatementLine
from larp.transfer.statements.other_events import withdraw_elsewhere
from larp.transfer.statements.overlap import digests_of
from larp.transfer.statements.planning import LineOutcome, PlannedLine, StatementPlan
from larp.transfer.statements.sheet import remember_sheet

# Ends the outside key of a payment that was typed in, and then found in a statement.
BY_HAND = "hand"


def import_statement(actor: Actor, plan: StatementPlan, *, keep_unmatched: bool = True) -> StatementImport | None:
    """Carry out a plan that was made under the event's lock. Gives None if the statement holds nothing new."""
    event = plan.event
    require(actor, event, *BOOKKEEPERS)
    if plan.blocking:
        raise Refused(_("%(problem)s Nothing was recorded.", problem=plan.blocking[0]))
    if plan.sheet:
        remember_sheet(event, plan.sheet)
    new = {number: each for number, each in enumerate(plan.lines) if _is_new(each, keep_unmatched=keep_unmatched)}
    if not new:
        return None
    outdone = [each.twin.id for each in new.values() if each.twin]
    session.execute(sa.delete(StatementLine).where(StatementLine.id.in_(outdone)))
    days = [each.line.date for each in plan.lines]
    period = {"first_day": min(days), "last_day": max(days)}
    record = add(StatementImport(event_id=event.id, actor_id=actor.id, layout=plan.reading.layout, **period))
    insert(StatementLine, rows := [_columns(record, number, each) for number, each in new.items()])
    recorded = (each for each in rows if each["state"] is LineState.RECORDED)
    withdraw_elsewhere(event, [(each["booked_on"], Decimal(each["amount"]), each["text_digest"]) for each in recorded])
    sure = [
        payments.NewPayment(
            each.match.people[0].payer,
            int(each.line.amount.scaleb(plan.currency.exponent)),
            each.line.date,
            PaymentMethod.BANK,
            outside_key=f"{record.payment_key}{number}:0",
        )
        for number, each in new.items()
        if each.outcome is LineOutcome.MATCHED
    ]
    payments.record_payments(actor, event, sure)
    return record


def _is_new(planned: PlannedLine, *, keep_unmatched: bool) -> bool:
    """A line that still waits from an earlier statement is replaced only when more is now known of it."""
    if planned.outcome is LineOutcome.SUGGESTED:
        return not (planned.twin and planned.twin.payer_references)
    if planned.outcome is LineOutcome.UNMATCHED:
        return keep_unmatched and planned.line.amount > 0 and not planned.twin
    return planned.outcome is LineOutcome.MATCHED or planned.is_new_refund


def _columns(record: StatementImport, number: int, planned: PlannedLine) -> Json:
    line, people, is_sure = planned.line, planned.match.people, planned.outcome is LineOutcome.MATCHED
    owner = people[0].registration if is_sure else None
    columns = {
        "import_id": record.id,
        "number": number,
        "state": LineState.RECORDED if is_sure else LineState.OPEN,
        "booked_on": line.date,
        "valued_on": line.value_date,
        "amount": f"{line.amount:f}",
        "currency": line.currency,
        "clue": planned.match.clue,
        "payer_references": [each.reference for each in people],
        "registration_id": owner and owner.id,
    }
    written = {"payer": line.payer, "text": line.text, **digests_of(line)._asdict()}
    # A late payment must not bring back the name of someone who has erased their account.
    return columns | (dict.fromkeys(written, "") if is_sure and not owner else written)


def payments_under(event: Event, key: str) -> Sequence[Payment]:
    """The standing payments of a statement or a line, given its ``payment_key``. Some may be in another run now."""
    query = sa.select(Payment).where(_is_under(event, key), payments.is_not_undone())
    return session.scalars(query.order_by(Payment.id)).all()


def _is_under(event: Event, key: str) -> sa.ColumnElement[bool]:
    return in_any_run(Payment.event_id, event) & Payment.outside_key.startswith(key)


def take_back(actor: Actor, event: Event, key: str) -> list[Payment]:
    """Undo the payments under a key, but not those typed in. Gives those that stay, having been paid out or moved."""
    typed_in = sa.update(Payment).where(_is_under(event, key), Payment.outside_key.endswith(BY_HAND))
    session.execute(typed_in.values(outside_key=None))
    entries = payments_under(event, key)
    moved = [each for each in entries if each.event_id != event.id]
    return moved + undo_payments(actor, event, [each for each in entries if each.event_id == event.id])


def undo_statement(actor: Actor, event: Event, record: StatementImport) -> list[Payment]:
    """Take back all that came of a statement, so that it can be uploaded again. Gives what `take_back` does."""
    require(actor, lock(event), *BOOKKEEPERS)
    staying = take_back(actor, event, lock(record).payment_key)
    numbers = {line_number_of(each) for each in staying}
    session.execute(sa.delete(StatementLine).filter_by(import_id=record.id).where(StatementLine.number.not_in(numbers)))
    if not staying:
        record.undone_at = record.undone_at or clock.now()
    return staying


def line_number_of(payment: Payment) -> int:
    return int((payment.outside_key or "").split(":")[2])
