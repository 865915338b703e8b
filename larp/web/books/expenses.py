"""Expenses, and the budget that they are set against."""

from flask import request
from wtforms import BooleanField, DateField, SelectField
from wtforms.validators import InputRequired

from larp.books import expenses
from larp.database import fetch
from larp.events.models import Event
from larp.events.rights import BOOKKEEPERS
from larp.foundation.i18n import _, _l
from larp.registration import money
from larp.registration.books_models import BudgetLine, Expense
from larp.registration.price_steps import today_at
from larp.registration.terms import terms_of
from larp.web.kit.access import staff
from larp.web.kit.fields import Form, TextField, choices
from larp.web.kit.identity import me
from larp.web.kit.pages import Response, done, page, pages, paginate, refusals_shown_on
from larp.web.registration.forms import AmountField

blueprint = pages("expenses", "/events/<slug:event>/payments/expenses")
bookkeeper = staff(*BOOKKEEPERS)


class ExpenseForm(Form):
    what = TextField(_l("What for"), required=True)
    amount = AmountField(_l("Amount"), required=True)
    spent_on = DateField(_l("Date"), [InputRequired()])
    line = SelectField(_l("Budget line"), coerce=int, default=0)
    came_back = BooleanField(_l("This money came in, such as a returned deposit or a grant"))


class BudgetLineForm(Form):
    name = TextField(_l("Name"), required=True, longest=60, description=_l("Such as Venue, Food or Props."))
    amount = AmountField(_l("Budget"), required=True)


@blueprint.route("", methods=["GET", "POST"])
@blueprint.route("/<int:expense_id>", methods=["GET", "POST"], endpoint="edit")
@bookkeeper
def index(event: Event, expense_id: int | None = None) -> Response:
    expense = None if expense_id is None else fetch(Expense, expense_id, event_id=event.id)
    currency, spending = terms_of(event).currency, expenses.spending_of(me(), event)
    lines = {line.id: line.name for line, _spent in spending.lines}
    form = _filled_in(expense, currency) if expense else ExpenseForm()
    form.line.choices = choices({0: _("Outside the budget"), **lines})
    if form.validate_on_submit():
        with refusals_shown_on(form):
            expenses.save_expense(
                me(),
                event,
                expense,
                description=form.what.data,
                amount=form.amount.amount(currency) * (-1 if form.came_back.data else 1),
                spent_on=form.spent_on.data or today_at(event),
                budget_line_id=form.line.data or None,
            )
            return done(_("The expense is saved."), "expenses.index", event=event)
    if expense:
        return page("books/edit.html", event=event, form=form, title=_("Correct an expense"), expense=expense)
    if request.method == "GET":
        form.spent_on.data = today_at(event)
    paged = paginate(expenses.expenses_of(event))
    return page(
        "books/expenses.html", event=event, form=form, spending=spending, lines=lines, paged=paged, currency=currency
    )


@blueprint.post("/<int:expense_id>/remove")
@bookkeeper
def remove(event: Event, expense_id: int) -> Response:
    expenses.remove_expense(me(), event, fetch(Expense, expense_id, event_id=event.id))
    return done(_("The expense is removed."), "expenses.index", event=event)


@blueprint.route("/budget", methods=["GET", "POST"])
@blueprint.route("/budget/<int:budget_line_id>", methods=["GET", "POST"])
@bookkeeper
def budget_line(event: Event, budget_line_id: int | None = None) -> Response:
    line = None if budget_line_id is None else fetch(BudgetLine, budget_line_id, event_id=event.id)
    currency = terms_of(event).currency
    stored = {"name": line.name, "amount": money.format_for_input(line.amount, currency)} if line else None
    form = BudgetLineForm(data=stored)
    if form.validate_on_submit():
        with refusals_shown_on(form):
            expenses.save_budget_line(me(), event, line, name=form.name.data, amount=form.amount.amount(currency))
            return done(_("The budget is saved."), "expenses.index", event=event)
    title = _("Change a budget line") if line else _("Add a budget line")
    return page("books/edit.html", event=event, form=form, title=title, line=line)


@blueprint.post("/budget/<int:budget_line_id>/remove")
@bookkeeper
def remove_budget_line(event: Event, budget_line_id: int) -> Response:
    expenses.remove_budget_line(me(), event, fetch(BudgetLine, budget_line_id, event_id=event.id))
    return done(_("The line is removed. Its expenses stay, outside the budget."), "expenses.index", event=event)


def _filled_in(expense: Expense, currency: money.Currency) -> ExpenseForm:
    return ExpenseForm(
        what=expense.description,
        amount=money.format_for_input(abs(expense.amount), currency),
        spent_on=expense.spent_on,
        line=expense.budget_line_id or 0,
        came_back=expense.amount < 0,
    )
