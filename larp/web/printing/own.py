"""A player's own packet and calibration card."""

from flask import request
from markupsafe import Markup

from larp import print_runs
from larp.events.models import Event
from larp.printing.access import own_products
from larp.printing.models import Paper, Product
from larp.printing.selection import Selection
from larp.printing.setup import setup_of
from larp.registration.models import Registration
from larp.web import jobs
from larp.web.kit.access import signed_in
from larp.web.kit.identity import me
from larp.web.kit.pages import Response, fragment, pages

blueprint = pages("own_prints", "/events/<slug:event>/me")


def printing_card(registration: Registration) -> Markup | None:
    if not (products := own_products(registration)):
        return None
    event = registration.event
    return fragment("printing/own.html", event=event, products=products, papers=Paper, usual=setup_of(event).paper)


@blueprint.post("/packet")
@signed_in
def packet(event: Event) -> Response:
    return _order(event, Product.OWN_PACKET)


@blueprint.post("/calibration-card")
@signed_in
def card(event: Event) -> Response:
    return _order(event, Product.OWN_CARD)


def _order(event: Event, product: Product) -> Response:
    paper = Paper.named(asked) if (asked := request.form.get("paper")) else None
    return jobs.redirect_to_job(event, print_runs.queue_print(me(), event, product, paper, Selection()))
