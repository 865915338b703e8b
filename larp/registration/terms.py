"""An event's terms: when its form is open, and how it is paid."""

import sqlalchemy as sa
from babel.numbers import get_currency_precision, is_currency

from larp import audit
from larp.accounts.models import Actor
from larp.database import has_rows, lock, session
from larp.events.models import Event, EventState
from larp.events.rights import BOOKKEEPERS, require
from larp.foundation import clock
from larp.foundation.errors import Conflict, Refused
from larp.foundation.i18n import _
from larp.registration import money
from larp.registration.books_models import BudgetLine, Checkout, CheckoutState, Expense
from larp.registration.form_models import PickedOption, Question, QuestionOption
from larp.registration.models import ErasedPayer, Payment, Registration, SignupTerms, TicketType


def terms_of(event: Event) -> SignupTerms:
    # Read afresh, so that whoever has waited for the event's lock sees a draw that was made meanwhile.
    return session.scalars(
        sa.select(SignupTerms).filter_by(event_id=event.id).execution_options(populate_existing=True)
    ).one()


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
        # Prices keep their figures: 50.00 euros become 50 yen, not 5,000.
        for row in _priced_rows(event):
            if row.price:
                row.price = money.check_range(row.price * new_unit // old_unit, terms.currency, field="currency")
        for line in session.scalars(sa.select(BudgetLine).filter_by(event_id=event.id)):
            line.amount = money.check_range(line.amount * new_unit // old_unit, terms.currency, field="currency")


def _priced_rows(event: Event) -> list[TicketType | Registration | QuestionOption | PickedOption]:
    return [
        *session.scalars(sa.select(TicketType).filter_by(event_id=event.id)),
        *session.scalars(sa.select(Registration).filter_by(event_id=event.id).where(Registration.price > 0)),
        *session.scalars(sa.select(QuestionOption).join(Question).filter_by(event_id=event.id)),
        *session.scalars(
            sa.select(PickedOption)
            .where(PickedOption.price > 0)
            .join(QuestionOption)
            .join(Question)
            .filter_by(event_id=event.id)
        ),
    ]
