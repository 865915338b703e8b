"""An event's figures, and the people behind each. Both come from one query, so a list adds up to its figure."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

import sqlalchemy as sa

from larp.accounts.models import Actor
from larp.database import count_rows, session
from larp.events.models import Event
from larp.events.rights import BOOKKEEPERS, require
from larp.registration import payments
from larp.registration.books_models import Checkout
from larp.registration.instalments import plan_of
from larp.registration.models import ErasedPayer, Payment, PaymentMethod, Registration, Status
from larp.registration.money_models import Charge

# For erased people whose ticket type has gone.
NO_TICKET = 0


class Figures(NamedTuple):
    """What is expected is what is received, plus what is outstanding, less what is owed back."""

    expected: int = 0
    received: int = 0
    outstanding: int = 0
    owed_back: int = 0
    # The part of what is outstanding that has fallen due.
    due_now: int = 0


@dataclass(frozen=True)
class PayerFilter:
    """Whom to list. ``figure`` names one of ``Figures``, or is empty for everyone. A search overrules it."""

    figure: str = ""
    ticket_type_id: int | None = None
    method: PaymentMethod | None = None
    search: str = ""


class Books:
    """The money of everyone at an event, those who erased their accounts included."""

    def __init__(self, actor: Actor, event: Event) -> None:
        require(actor, event, *BOOKKEEPERS)
        self.event = event
        # Otherwise each person's sums would be worked out again for every use of them.
        self._payers = _payers_at(event).cte("payers").prefix_with("MATERIALIZED")
        due, paid = self._payers.c.due, self._payers.c.paid
        due_now = plan_of(event).due_now_of(due, self._payers.c.pay_by)
        amounts = due, paid, _excess(due, paid), _excess(paid, due), _excess(due_now, paid)
        self._figures = dict(zip(Figures._fields, amounts, strict=True))

    def by_ticket_type(self) -> dict[int, Figures]:
        ticket, sums = self._payers.c.ticket_type_id, map(sa.func.sum, self._figures.values())
        rows = session.execute(sa.select(ticket, *sums).group_by(ticket).order_by(ticket))
        return {row[0]: Figures(*map(int, row[1:])) for row in rows if any(row[1:])}

    def by_method(self) -> dict[PaymentMethod, int]:
        """What has been received, less what was paid back, by each method that has been used."""
        sums = sa.select(Payment.method, sa.func.sum(Payment.amount)).filter_by(event_id=self.event.id)
        found = dict(session.execute(sums.group_by(Payment.method)).all())
        return {each: found[each] for each in PaymentMethod if each in found and each is not PaymentMethod.HANDOVER}

    def count(self, chosen: PayerFilter) -> int:
        return count_rows(self._listed(chosen))

    def sum_of(self, chosen: PayerFilter) -> int:
        """The figure that leads to this list."""
        listed = self._listed(chosen).subquery().c
        return int(
            session.scalar(sa.select(sa.func.sum(listed.by_method if chosen.method else listed[chosen.figure]))) or 0
        )

    def payers(self, chosen: PayerFilter, window: slice = slice(None)) -> Sequence[sa.Row[*tuple[Any, ...]]]:
        """Rows with who each is and their ``Figures``, by name. Those who are erased come last."""
        who = self._payers.c
        by_name = self._listed(chosen).order_by(who.folded_name.nulls_last(), who.registration_id, who.erased_payer_id)
        return session.execute(by_name.slice(window.start, window.stop)).all()

    def disputed(self) -> Sequence[Checkout]:
        return session.scalars(sa.select(Checkout).filter_by(event_id=self.event.id, disputed=True)).all()

    def _listed(self, chosen: PayerFilter) -> sa.Select[*tuple[Any, ...]]:
        who = self._payers.c
        query = sa.select(self._payers, *(amount.label(name) for name, amount in self._figures.items()))
        if chosen.search:
            named = sa.select(Registration.id).filter_by(event_id=self.event.id).where(payments.named_in(chosen.search))
            typed = sa.literal("".join(chosen.search.split()).upper(), sa.Text)
            return query.where(who.registration_id.in_(named) | typed.contains(who.erased_reference))
        if chosen.ticket_type_id is not None:
            query = query.where(who.ticket_type_id == chosen.ticket_type_id)
        if chosen.method:
            theirs = (Payment.registration_id == who.registration_id) | (Payment.erased_payer_id == who.erased_payer_id)
            paid = (
                sa.select(sa.func.sum(Payment.amount)).where(theirs, Payment.method == chosen.method).scalar_subquery()
            )
            return query.add_columns(paid.label("by_method")).where(paid != 0)
        if chosen.figure:
            return query.where(self._figures[chosen.figure] != 0)
        return query.where((who.status == Status.CONFIRMED) | (who.paid != 0) | (who.due != 0))


def add_up(parts: dict[int, Figures]) -> Figures:
    return Figures(*map(sum, zip(*parts.values(), strict=True)))


def _payers_at(event: Event) -> sa.CompoundSelect[*tuple[Any, ...]]:
    people = sa.select(
        Registration.id.label("registration_id"),
        sa.null().cast(sa.Integer).label("erased_payer_id"),
        sa.null().cast(sa.Text).label("erased_reference"),
        *(Registration.name, Registration.folded_name, Registration.status, Registration.reminded_at),
        Registration.ticket_type_id,
        payments.amount_due().label("due"),
        payments.amount_paid().label("paid"),
        Registration.pay_by,
    )
    sums = (
        sa.select(sa.func.coalesce(sa.func.sum(entry.amount), 0)).where(entry.erased_payer_id == ErasedPayer.id)
        for entry in (Charge, Payment)
    )
    erased = sa.select(
        *(sa.null(), ErasedPayer.id, ErasedPayer.reference, sa.null(), sa.null(), sa.null(), sa.null()),
        sa.func.coalesce(ErasedPayer.ticket_type_id, NO_TICKET),
        *(each.scalar_subquery() for each in sums),
        sa.null(),
    )
    return sa.union_all(people.where(Registration.event_id == event.id), erased.where(ErasedPayer.event_id == event.id))


def _excess(amount: sa.ColumnElement[int], over: sa.ColumnElement[int]) -> sa.ColumnElement[int]:
    return sa.case((amount > over, amount - over), else_=0)
