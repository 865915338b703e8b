"""Who has paid, who owes, and reminders."""

from flask import request

from larp.database import fetch
from larp.events.models import Event, Staff
from larp.foundation.i18n import _, ngettext
from larp.registration import payment_totals, payments
from larp.registration.models import ErasedPayer, Payment, Registration, Status
from larp.registration.payment_mistakes import undo_payment
from larp.registration.terms import terms_of
from larp.web.kit.access import staff
from larp.web.kit.identity import me
from larp.web.kit.pages import Response, done, page, pages, paginate, refusals_shown_on
from larp.web.registration.forms import AmountForm

blueprint = pages("payments", "/events/<slug:event>/payments")
organiser = staff(Staff.ORGANISER)


@blueprint.get("")
@organiser
def index(event: Event) -> Response:
    search, show = request.args.get("q", "").strip()[:500], request.args.get("show", "owing")
    views = {
        "owing": payments.owes_money(),
        "overpaid": payments.has_overpaid(),
        "all": (Registration.status == Status.CONFIRMED) | (payments.amount_paid() != 0),
    }
    show = show if show in views else "owing"
    paged = paginate(payments.payers(event, payments.named_in(search) if search else views[show]))
    return page(
        "registration/payments.html",
        event=event,
        search=search,
        show=show,
        paged=paged,
        balances=payments.balances([each.id for each in paged.items]),
        totals=payment_totals.totals(event),
        erased=payment_totals.erased_payers(event),
        currency=terms_of(event).currency,
        reference_of=payments.reference_of,
    )


@blueprint.post("/remind")
@organiser
def remind(event: Event) -> Response:
    message = ngettext(
        "%(num)s person is reminded. Nobody is reminded twice in a day.",
        "%(num)s people are reminded. Nobody is reminded twice in a day.",
        payments.remind(me(), event),
    )
    return done(message, "payments.index", event=event)


@blueprint.post("/<int:payment_id>/undo")
@organiser
def undo(event: Event, payment_id: int) -> Response:
    payment = fetch(Payment, payment_id, event_id=event.id)
    undo_payment(me(), event, payment)
    message = _("It is undone. Both entries stay on record.")
    if payment.registration_id:
        return done(message, "places.person", event=event, registration_id=payment.registration_id)
    return done(message, "payments.index", event=event)


@blueprint.route("/erased/<int:erased_payer_id>", methods=["GET", "POST"])
@organiser
def erased(event: Event, erased_payer_id: int) -> Response:
    payer, form = fetch(ErasedPayer, erased_payer_id, event_id=event.id), AmountForm()
    statement = payment_totals.statement_of_erased(event, payer)
    if form.validate_on_submit():
        with refusals_shown_on(form):
            payments.record_payment(me(), payer, form.signed_amount(statement.terms.currency))
            return done(_("It is recorded."), "payments.erased", event=event, erased_payer_id=payer.id)
    if request.method == "GET":
        form.suggest(statement)
    return page("registration/erased_payer.html", event=event, statement=statement, form=form)
