"""What an event spends, against its budget."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date

import sqlalchemy as sa

from larp import audit
from larp.accounts.models import Actor
from larp.database import add, count_rows, fetch, lock, session
from larp.events.models import Event
from larp.events.rights import BOOKKEEPERS, require
from larp.foundation.errors import Conflict, Refused
from larp.foundation.i18n import _
from larp.foundation.text import fold
from larp.registration import money
from larp.registration.books_models import BudgetLine, Checkout, Expense
from larp.registration.terms import terms_of

MOST_BUDGET_LINES = 100


@dataclass(frozen=True)
class Spending:
    """Each budget line with what is spent on it, what is spent outside them, and Stripe's fees."""

    lines: list[tuple[BudgetLine, int]]
    unplanned: int
    card_fees: int

    @property
    def budget(self) -> int:
        return sum(line.amount for line, _spent in self.lines)

    @property
    def spent(self) -> int:
        return sum(spent for _line, spent in self.lines) + self.unplanned + self.card_fees

    @property
    def expected(self) -> int:
        """What it will come to if every line uses its budget, and no more than it has already."""
        return self.spent + sum(max(0, line.amount - spent) for line, spent in self.lines)


def budget_of(event: Event) -> Sequence[BudgetLine]:
    return session.scalars(sa.select(BudgetLine).filter_by(event_id=event.id).order_by(BudgetLine.id)).all()


def copy_budget(source: Event, target: Event) -> None:
    session.add_all(BudgetLine(event_id=target.id, name=each.name, amount=each.amount) for each in budget_of(source))


def expenses_of(event: Event) -> sa.Select[Expense]:
    return sa.select(Expense).filter_by(event_id=event.id).order_by(Expense.spent_on.desc(), Expense.id.desc())


def spending_of(actor: Actor, event: Event) -> Spending:
    require(actor, event, *BOOKKEEPERS)
    sums = sa.select(Expense.budget_line_id, sa.func.sum(Expense.amount)).filter_by(event_id=event.id)
    spent = dict(session.execute(sums.group_by(Expense.budget_line_id)).all())
    fees = session.scalar(sa.select(sa.func.sum(Checkout.fee)).filter_by(event_id=event.id))
    return Spending([(line, spent.get(line.id, 0)) for line in budget_of(event)], spent.get(None, 0), fees or 0)


def save_budget_line(actor: Actor, event: Event, line: BudgetLine | None, *, name: str, amount: int) -> BudgetLine:
    """Change a line of the budget, or with None add one."""
    require(actor, event, *BOOKKEEPERS)
    money.check_range(amount, terms_of(lock(event)).currency, field="amount")
    if any(fold(each.name) == fold(name) for each in budget_of(event) if each is not line):
        raise Conflict(_("The budget already has a line called “%(name)s”.", name=name), field="name")
    if line is None:
        if count_rows(sa.select(BudgetLine).filter_by(event_id=event.id)) >= MOST_BUDGET_LINES:
            raise Refused(_("A budget can have %(most)s lines. Join some of them.", most=MOST_BUDGET_LINES))
        line = add(BudgetLine(event_id=event.id, name=name, amount=amount))
    line.name, line.amount = name, amount
    audit.record("books.budget-set", actor.id, event_id=event.id, line_id=line.id, amount=amount)
    return line


def save_expense(
    actor: Actor,
    event: Event,
    expense: Expense | None,
    *,
    description: str,
    amount: int,
    spent_on: date,
    budget_line_id: int | None = None,
) -> Expense:
    """Correct an expense, or with None add one."""
    require(actor, event, *BOOKKEEPERS)
    if not money.check_range(abs(amount), terms_of(lock(event)).currency, field="amount"):
        raise Refused(_("The amount must be more than 0."), field="amount")
    if budget_line_id:
        fetch(BudgetLine, budget_line_id, event_id=event.id)
    expense = expense or Expense(event_id=event.id)
    expense.description, expense.amount, expense.spent_on = description, amount, spent_on
    expense.budget_line_id = budget_line_id
    audit.record("books.expense-set", actor.id, event_id=event.id, expense_id=add(expense).id, amount=amount)
    return expense


def remove_expense(actor: Actor, event: Event, expense: Expense) -> None:
    require(actor, event, *BOOKKEEPERS)
    audit.record("books.expense-removed", actor.id, event_id=event.id, expense_id=expense.id, amount=expense.amount)
    session.delete(expense)


def remove_budget_line(actor: Actor, event: Event, line: BudgetLine) -> None:
    """Its expenses stay, outside the budget."""
    require(actor, event, *BOOKKEEPERS)
    audit.record("books.budget-removed", actor.id, event_id=event.id, line_id=line.id, amount=line.amount)
    session.delete(line)
