"""Changing what one person pays, and correcting an entry of theirs."""

from typing import Any

import sqlalchemy as sa
from flask import url_for

from larp.database import fetch, session
from larp.events.models import Event
from larp.events.rights import BOOKKEEPERS
from larp.foundation.errors import Conflict
from larp.foundation.i18n import _
from larp.registration import cancellation_fees, discount_codes, instalments, money, payments, prices
from larp.registration.models import ErasedPayer, Payment, Registration, Status
from larp.registration.payment_mistakes import correct_payment, payer_of, require_correctable
from larp.registration.terms import terms_of
from larp.web.kit.access import staff
from larp.web.kit.fields import Form, choices
from larp.web.kit.identity import me
from larp.web.kit.pages import Response, done, page, pages, refusals_shown_on
from larp.web.registration.money_forms import CorrectionForm, FeeForm, PersonPriceForm

blueprint = pages("person_money", "/events/<slug:event>/payments")
bookkeeper = staff(*BOOKKEEPERS)


@blueprint.route("/people/<int:registration_id>/price", methods=["GET", "POST"])
@bookkeeper
def price(event: Event, registration_id: int) -> Response:
    registration, currency = fetch(Registration, registration_id, event_id=event.id), terms_of(event).currency
    code, is_own = discount_codes.code_of(registration), prices.has_own_price(registration)
    form = PersonPriceForm(
        price=money.format_for_input(registration.price or 0, currency) if is_own else "",
        reason=registration.price_reason if is_own else "",
        code=code.code if code else "",
        sponsorship=_typed(registration.sponsorship, currency),
        pay_by=registration.pay_by,
    )
    if form.validate_on_submit():
        with refusals_shown_on(form):
            own = form.price.amount(currency) if form.price.data else None
            prices.set_price(me(), registration, own, form.reason.data)
            discount_codes.use_code(me(), registration, form.code.data)
            prices.set_sponsorship(me(), registration, form.sponsorship.amount(currency))
            instalments.give_time(me(), registration, form.pay_by.data)
            return _back(event, registration, _("Saved."))
    return _edit_page(event, registration, form, _("What %(name)s pays", name=registration.name))


@blueprint.route("/people/<int:registration_id>/fee", methods=["GET", "POST"])
@bookkeeper
def fee(event: Event, registration_id: int) -> Response:
    registration = fetch(Registration, registration_id, event_id=event.id)
    if registration.status is Status.CONFIRMED:
        raise Conflict(_("%(name)s has a place, so there is no cancellation fee.", name=registration.name))
    return _change_fee(event, registration)


@blueprint.route("/erased/<int:erased_payer_id>/fee", methods=["GET", "POST"])
@bookkeeper
def fee_of_erased(event: Event, erased_payer_id: int) -> Response:
    return _change_fee(event, fetch(ErasedPayer, erased_payer_id, event_id=event.id))


@blueprint.route("/<int:payment_id>/correct", methods=["GET", "POST"])
@bookkeeper
def correct(event: Event, payment_id: int) -> Response:
    payment, currency = fetch(Payment, payment_id, event_id=event.id), terms_of(event).currency
    require_correctable(event, payment)
    payer = payer_of(payment)
    form = CorrectionForm(
        direction="out" if payment.amount < 0 else "in",
        amount=money.format_for_input(abs(payment.amount), currency),
        payer=payment.registration_id or 0,
        **{key: getattr(payment, key) for key in ("paid_on", "method", "note")},
    )
    erased = {0: payer.reference} if isinstance(payer, ErasedPayer) else {}
    form.payer.choices = choices(erased | _people(event, payment))
    if form.validate_on_submit():
        with refusals_shown_on(form):
            owner = fetch(Registration, form.payer.data, event_id=event.id) if form.payer.data else payer
            amount, day = form.signed_amount(currency), form.day(event)
            right = payments.NewPayment(owner, amount, day, form.method.data, form.note.data)
            correct_payment(me(), event, payment, right)
            return _back(event, owner, _("It is corrected. The earlier entry stays on record."))
    return _edit_page(event, payer, form, _("Correct an entry"))


def _change_fee(event: Event, payer: payments.Payer) -> Response:
    currency = terms_of(event).currency
    form = FeeForm(fee=_typed(payer.cancellation_fee, currency))
    if form.validate_on_submit():
        with refusals_shown_on(form):
            cancellation_fees.set_fee(me(), payer, form.fee.amount(currency))
            return _back(event, payer, _("Saved."))
    name = payer.name if isinstance(payer, Registration) else payer.reference
    return _edit_page(event, payer, form, _("What is kept from %(name)s", name=name))


def _people(event: Event, payment: Payment) -> dict[int, str]:
    known = (Registration.status != Status.DRAFT) | (Registration.id == payment.registration_id)
    people: sa.Select[int, str] = payments.payers(event, known).with_only_columns(Registration.id, Registration.name)
    return {person: f"{name} ({payments.reference_of(person)})" for person, name in session.execute(people)}


def _typed(amount: int, currency: money.Currency) -> str:
    return money.format_for_input(amount, currency) if amount else ""


def _edit_page(event: Event, payer: payments.Payer, form: Form, title: str) -> Response:
    endpoint, key = _page_of(payer)
    return page("prices/person_form.html", form=form, title=title, back=url_for(endpoint, event=event, **key))


def _back(event: Event, payer: payments.Payer, message: str) -> Response:
    endpoint, key = _page_of(payer)
    return done(message, endpoint, event=event, **key)


def _page_of(payer: payments.Payer) -> tuple[str, dict[str, Any]]:
    if isinstance(payer, Registration):
        return "places.person", {"registration_id": payer.id}
    return "payments.erased", {"erased_payer_id": payer.id}
