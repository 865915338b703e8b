"""Who has paid, who owes, and reminders."""

from flask import request

from larp.events.models import Event, Staff
from larp.foundation.database import session
from larp.foundation.i18n import ngettext
from larp.registration import payments
from larp.registration.models import Registration, Status
from larp.registration.terms import terms_of
from larp.web.kit.access import staff
from larp.web.kit.identity import me
from larp.web.kit.pages import Leaf, Response, done, leaf_in, leaf_of, page, pages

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
    if show == "owing" and not search:
        leaf = _owing(event)
    else:
        leaf = leaf_of(payments.payers(event, payments.named_in(search) if search else views[show]))
    return page(
        "registration/payments.html",
        event=event,
        search=search,
        show=show,
        leaf=leaf,
        balances=payments.balances([each.id for each in leaf.items]),
        totals=payments.totals(event),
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


def _owing(event: Event) -> Leaf[Registration]:
    """The list that the page opens with. Finding the few who owe takes a look at everyone."""
    ids = leaf_in(payments.owing_ids(event))
    return Leaf(session.scalars(payments.payers(event, Registration.id.in_(ids.items))).all(), ids.number, ids.total)
