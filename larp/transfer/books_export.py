"""The books for an accountant: a row for each charge, payment and expense. Each column of money adds up to a figure."""

from collections.abc import Iterator
from datetime import date
from typing import NamedTuple

import sqlalchemy as sa

from larp import audit
from larp.accounts.models import Actor
from larp.books.entry_names import name_of_payment, stripe_id_of
from larp.database import session
from larp.events.models import Event, Staff
from larp.events.rights import BOOKKEEPERS, require, roles_of
from larp.foundation.errors import Refused
from larp.foundation.i18n import _
from larp.registration import money
from larp.registration.books_models import BudgetLine, Checkout, Expense
from larp.registration.models import ErasedPayer, Payment, Registration, TicketType
from larp.registration.money_models import Charge, ChargeKind
from larp.registration.payments import reference_of
from larp.registration.terms import terms_of
from larp.transfer.tables.writing import Cell, write_csv, write_xlsx


class BookEntry(NamedTuple):
    day: date
    number: str
    kind: str
    name: str = ""
    reference: str = ""
    # The payer's ticket type, or an expense's budget line.
    heading: str = ""
    description: str = ""
    method: str = ""
    charged: int | None = None
    received: int | None = None
    spent: int | None = None
    undoes: str = ""
    stripe_id: str = ""


def export_books(actor: Actor, event: Event, kind: str) -> bytes:
    """Return the books as a file of the kind ``csv`` or ``xlsx``."""
    require(actor, event, *BOOKKEEPERS)
    if kind not in ("csv", "xlsx"):
        raise Refused(_("The books come as CSV or as XLSX. Choose one of them."))
    currency = terms_of(event).currency
    headers = [_("Date"), _("Entry"), _("Kind"), _("Name"), _("Reference"), _("Ticket or budget line")]
    headers += [_("Description"), _("Method"), _("Charged"), _("Received"), _("Spent"), _("Undoes"), _("Stripe id")]
    entries = [*_ledger(event, names_options=Staff.ORGANISER in roles_of(actor, event)), *_expenses(event)]
    rows: list[list[Cell]] = [
        [*(money.as_decimal(cell, currency) if isinstance(cell, int) else cell for cell in entry), currency.code]
        for entry in sorted(entries, key=lambda entry: entry.day)
    ]
    audit.record("books.exported", actor.id, event_id=event.id)
    headers.append(_("Currency"))
    return write_csv(headers, rows) if kind == "csv" else write_xlsx(headers, rows, title=_("The books"))


def _ledger(event: Event, *, names_options: bool) -> Iterator[BookEntry]:
    # Read before the people, so that someone who signs up meanwhile is not missing from them.
    charges = session.scalars(sa.select(Charge).filter_by(event_id=event.id).order_by(Charge.id)).all()
    payments = session.scalars(sa.select(Payment).filter_by(event_id=event.id).order_by(Payment.id)).all()
    names = sa.select(TicketType.id, TicketType.name).filter_by(event_id=event.id)
    tickets: dict[int | None, str] = dict(session.execute(names).all())
    people = sa.select(Registration.id, Registration.name, Registration.ticket_type_id).filter_by(event_id=event.id)
    payers: dict[tuple[int | None, int | None], tuple[str, str, str]] = {
        (key, None): (name, reference_of(key), tickets.get(ticket, "")) for key, name, ticket in session.execute(people)
    }
    for erased in session.scalars(sa.select(ErasedPayer).filter_by(event_id=event.id)):
        payers[None, erased.id] = _("Erased account"), erased.reference, tickets.get(erased.ticket_type_id, "")
    for charge in charges:
        # Which option someone picked is an answer of theirs, and may tell of their diet or needs.
        label = charge.label if names_options or charge.kind is not ChargeKind.EXTRA else ""
        yield BookEntry(
            event.local(charge.created_at).date(),
            f"C{charge.id}",
            str(charge.kind.label),
            *payers.get((charge.registration_id, charge.erased_payer_id), ("", "", "")),
            description=tickets.get(charge.ticket_type_id, label),
            charged=charge.amount,
        )
    for payment in payments:
        yield BookEntry(
            payment.paid_on,
            f"P{payment.id}",
            name_of_payment(payment),
            *payers.get((payment.registration_id, payment.erased_payer_id), ("", "", "")),
            description=payment.note,
            method=str(payment.method.label),
            received=payment.amount,
            undoes=f"P{payment.reverses_id}" if payment.reverses_id else "",
            stripe_id=stripe_id_of(payment),
        )


def _expenses(event: Event) -> Iterator[BookEntry]:
    expenses = sa.select(Expense, BudgetLine.name).outerjoin(BudgetLine).where(Expense.event_id == event.id)
    for expense, line in session.execute(expenses.order_by(Expense.id)):
        yield BookEntry(
            expense.spent_on,
            f"E{expense.id}",
            _("Expense"),
            heading=line or "",
            description=expense.description,
            spent=expense.amount,
        )
    for paid in session.scalars(sa.select(Checkout).filter_by(event_id=event.id).where(Checkout.fee != 0)):
        yield BookEntry(
            paid.paid_on or event.local(paid.created_at).date(),
            f"F{paid.id}",
            _("Stripe's fees"),
            reference=paid.reference,
            spent=paid.fee,
            stripe_id=paid.payment_intent_id or "",
        )
