"""Who has paid, who owes, and reminders."""

from flask import request

from larp.database import fetch
from larp.events.models import Event
from larp.events.rights import BOOKKEEPERS
from larp.foundation.i18n import _, ngettext
from larp.registration import erased_payers, payments, reminders
from larp.registration.models import ErasedPayer, Payment
from larp.registration.payment_mistakes import undo_payment
from larp.web.books.overview import books_page
from larp.web.kit.access import staff
from larp.web.kit.identity import me
from larp.web.kit.pages import Response, done, page, pages, refusals_shown_on
from larp.web.registration.money_forms import AmountForm

blueprint = pages("payments", "/events/<slug:event>/payments")
bookkeeper = staff(*BOOKKEEPERS)


@blueprint.get("")
@bookkeeper
def index(event: Event) -> Response:
    return books_page(event)


@blueprint.post("/remind")
@bookkeeper
def remind(event: Event) -> Response:
    message = ngettext(
        "%(num)s person is reminded. Nobody is reminded twice in a day.",
        "%(num)s people are reminded. Nobody is reminded twice in a day.",
        reminders.remind(me(), event),
    )
    return done(message, "payments.index", event=event)


@blueprint.post("/<int:payment_id>/undo")
@bookkeeper
def undo(event: Event, payment_id: int) -> Response:
    payment = fetch(Payment, payment_id, event_id=event.id)
    undo_payment(me(), event, payment)
    message = _("It is undone. Both entries stay on record.")
    if payment.registration_id:
        return done(message, "places.person", event=event, registration_id=payment.registration_id)
    return done(message, "payments.index", event=event)


@blueprint.route("/erased/<int:erased_payer_id>", methods=["GET", "POST"])
@bookkeeper
def erased(event: Event, erased_payer_id: int) -> Response:
    payer, form = fetch(ErasedPayer, erased_payer_id, event_id=event.id), AmountForm()
    statement = erased_payers.statement_of_erased(event, payer)
    if form.validate_on_submit():
        with refusals_shown_on(form):
            amount = form.signed_amount(statement.terms.currency)
            payments.record_payment(me(), payer, amount, paid_on=form.day(event), method=form.method.data)
            return done(_("It is recorded."), "payments.erased", event=event, erased_payer_id=payer.id)
    if request.method == "GET":
        form.suggest(event, statement)
    return page("registration/erased_payer.html", event=event, payer=payer, statement=statement, form=form)
