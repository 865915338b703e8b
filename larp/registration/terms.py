"""An event's terms: when its form is open, and how it is paid."""

from fractions import Fraction

import sqlalchemy as sa
from babel.numbers import get_currency_precision, is_currency

from larp import audit
from larp.accounts.models import Actor
from larp.database import Json, has_rows, lock, session
from larp.events.models import Event, EventState
from larp.events.rights import BOOKKEEPERS, require
from larp.foundation import clock
from larp.foundation.errors import Conflict, Refused
from larp.foundation.i18n import _
from larp.registration import money
from larp.registration.books_models import BudgetLine, Checkout, CheckoutState, Expense
from larp.registration.form_models import PickedOption, Question, QuestionOption
from larp.registration.models import ErasedPayer, Payment, Registration, SignupTerms, TicketType
from larp.registration.money_models import DiscountCode

# Read afresh, so that whoever has waited for the event's lock sees a draw that was made meanwhile.
_TERMS = sa.select(SignupTerms).filter_by(event_id=sa.bindparam("event")).execution_options(populate_existing=True)


def terms_of(event: Event) -> SignupTerms:
    return session.scalars(_TERMS, {"event": event.id}).one()


def is_upcoming(event: Event) -> bool:
    """Whether places still mean anything: the event is open, and has not ended."""
    return event.state is EventState.OPEN and clock.now() < event.ends_at


def takes_sign_ups(event: Event) -> bool:
    """Whether people may sign up, and edit their answers."""
    return is_upcoming(event) and (event.deadline is None or clock.now() < event.deadline)


def closed_error(event: Event) -> Conflict:
    if event.state is EventState.DRAFT:
        return Conflict(_("Sign-up for %(event)s has not opened yet.", event=event.name))
    return Conflict(_("Sign-up for %(event)s has closed. Ask the organisers if you need a change.", event=event.name))


def set_currency(actor: Actor, event: Event, currency: str) -> None:
    """Change the currency, unless money has moved in the old one. Prices keep their figures."""
    require(actor, event, *BOOKKEEPERS)
    terms, currency = terms_of(lock(event)), currency.strip().upper()
    if currency != terms.currency_code:
        _change_currency(event, terms, currency)
        audit.record("event.payment-terms", actor.id, event_id=event.id)


def set_reminder_days(actor: Actor, event: Event, days: int) -> None:
    require(actor, event, *BOOKKEEPERS)
    terms_of(lock(event)).remind_after_days = days


def _change_currency(event: Event, terms: SignupTerms, currency: str) -> None:
    if not is_currency(currency):
        raise Refused(_("“%(code)s” is not a currency's code, as EUR and USD are.", code=currency), field="currency")
    begun = sa.select(Checkout).where(Checkout.state != CheckoutState.EXPIRED)
    moved = begun, *map(sa.select, (Payment, ErasedPayer, Expense))
    if any(has_rows(each.filter_by(event_id=event.id)) for each in moved):
        raise Conflict(
            _("Payments are recorded in %(code)s, so it has to stay.", code=terms.currency_code), field="currency"
        )
    exponent = get_currency_precision(currency)
    old_unit, new_unit = 10**terms.currency_exponent, 10**exponent
    terms.currency_code, terms.currency_exponent = currency, exponent
    if old_unit != new_unit:
        _keep_figures(event, terms, Fraction(new_unit, old_unit))


def _keep_figures(event: Event, terms: SignupTerms, factor: Fraction) -> None:
    """50.00 euros become 50 yen, not 5,000."""

    def scaled(amount: int) -> int:
        return money.check_range(int(amount * factor), terms.currency, field="currency")

    def scaled_steps(stored: list[Json]) -> list[Json]:
        return [step | {"amount": scaled(step["amount"])} for step in stored]

    # Codes come first, since charges are posted when a price changes.
    for code in session.scalars(sa.select(DiscountCode).filter_by(event_id=event.id)):
        code.amount = scaled(code.amount)
    for line in session.scalars(sa.select(BudgetLine).filter_by(event_id=event.id)):
        line.amount = scaled(line.amount)
    terms.instalments, terms.cancellation_fees = scaled_steps(terms.instalments), scaled_steps(terms.cancellation_fees)
    for row in _priced_rows(event):
        if row.price:
            row.price = scaled(row.price)
        if isinstance(row, TicketType):
            row.later_prices = scaled_steps(row.later_prices)
        elif isinstance(row, Registration):
            row.sponsorship, row.cancellation_fee = scaled(row.sponsorship), scaled(row.cancellation_fee)
            row.agreed_fees = row.agreed_fees and scaled_steps(row.agreed_fees)


def _priced_rows(event: Event) -> list[TicketType | Registration | QuestionOption | PickedOption]:
    return [
        *session.scalars(sa.select(TicketType).filter_by(event_id=event.id)),
        *session.scalars(sa.select(Registration).filter_by(event_id=event.id)),
        *session.scalars(sa.select(QuestionOption).join(Question).filter_by(event_id=event.id)),
        *session.scalars(
            sa.select(PickedOption)
            .where(PickedOption.price > 0)
            .join(QuestionOption)
            .join(Question)
            .filter_by(event_id=event.id)
        ),
    ]
