"""Who has paid, who owes, and reminders."""

from flask import request

from larp.events.models import Event, Staff
from larp.foundation.i18n import ngettext
from larp.registration import payments
from larp.registration.models import Registration, Status
from larp.registration.terms import terms_of
from larp.web.kit.access import staff
from larp.web.kit.identity import me
from larp.web.kit.pages import Response, done, leaf_of, page, pages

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
    totals, payers = (
        payments.totals(event),
        payments.payers(event, payments.named_in(search) if search else views[show]),
    )
    leaf = leaf_of(payers, total=totals["people_owing"] if show == "owing" and not search else None)
    return page(
        "registration/payments.html",
        event=event,
        search=search,
        show=show,
        leaf=leaf,
        balances=payments.balances([each.id for each in leaf.items]),
        totals=totals,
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
