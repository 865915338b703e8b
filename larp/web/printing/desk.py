"""The staff's printing pages."""

from flask import request

from larp import print_runs
from larp.casting.changes import EmptyRoles
from larp.database import fetch
from larp.events.models import Event
from larp.foundation.errors import Conflict, NotFound
from larp.foundation.i18n import _, _l
from larp.foundation.text import fingerprint
from larp.printing import badges, copies, files
from larp.printing.access import PACKET_STAFF, PRINTERS, require_printer, staff_products
from larp.printing.models import Paper, Product
from larp.printing.selection import Selection, people
from larp.printing.setup import DECIDING, save_setup, setup_of
from larp.printing.staleness import Box, box_of
from larp.registration.models import Registration
from larp.web import jobs
from larp.web.kit.access import staff
from larp.web.kit.identity import me
from larp.web.kit.pages import ROWS_A_PAGE, Leaf, Response, done, leaf_number, page, pages, refusals_shown_on
from larp.web.printing.forms import SelectionForm, SetupForm

blueprint = pages("printing", "/events/<slug:event>/printing")

RUNS_SHOWN = 8
ABOUT = {
    Product.PACKETS: _l("Print on both sides, flipping on the long edge. Each packet starts on a new sheet."),
    Product.BADGES: _l(
        "90 × 60 mm, eight to a sheet, for crew too. A character's has a code for the table, which is no ticket."
    ),
    Product.LABELS: _l("For Avery L7163 on A4, or 5163 on Letter. Print at actual size."),
    Product.ITEM_CARDS: _l("One for each MacGuffin in the cast. They fit playing-card sleeves."),
    Product.BLANK_SHEET: _l("For walk-ins, and for characters made at the table."),
    Product.CALIBRATION_CARDS: _l("Only for players who asked for one. Hand each to its owner. Printing is logged."),
    Product.DOOR_LIST: _l("Everyone with a place, what they must settle, and a box to tick."),
    Product.KITCHEN_LIST: _l("Everyone's diet and allergies."),
    Product.MEDIC_LIST: _l("Health, allergies, access needs and emergency contacts. Printing is logged."),
}


@blueprint.get("")
@staff()
def index(event: Event) -> Response:
    products = staff_products(me(), event)
    box = box_of(event) if Product.PACKETS in products else None
    return page(
        "printing/index.html",
        event=event,
        box=box,
        badges=badges.box_of_badges(event) if Product.BADGES in products and badges.any_printed(event) else None,
        setup=setup_of(event),
        others={product: ABOUT[product] for product in products if product is not Product.PACKETS},
        ready=[run for run in files.ready_runs(me(), event) if run.product in products],
        history=copies.packet_runs(me(), event, RUNS_SHOWN) if box else [],
    )


@blueprint.route("/make/<product>", methods=["GET", "POST"])
@staff()
def make(event: Event, product: str) -> Response:
    if product not in PRINTERS:
        raise NotFound(_("“%(product)s” is not something that can be printed.", product=product))
    wanted = Product(product)
    require_printer(me(), event, wanted)
    form = SelectionForm(paper=setup_of(event).paper.value)
    form.offer_factions(event)
    if form.validate_on_submit():
        with refusals_shown_on(form):
            return _order(event, wanted, Paper(form.paper.data), form.selection())
    return page("printing/make.html", event=event, form=form, product=wanted, about=ABOUT[wanted])


@blueprint.get("/packets")
@staff(*PACKET_STAFF)
def packets(event: Event) -> Response:
    search = request.args.get("q", "")[:200]
    cast = people(event, Selection(search=search), cast_only=True)
    number = leaf_number(len(cast))
    leaf = Leaf(cast[(number - 1) * ROWS_A_PAGE : number * ROWS_A_PAGE], number, len(cast))
    return page("printing/packets.html", event=event, leaf=leaf, box=box_of(event), search=search)


@blueprint.post("/packets/<int:registration_id>")
@staff(*PACKET_STAFF)
def one_packet(event: Event, registration_id: int) -> Response:
    one = Selection(registration_id=fetch(Registration, registration_id, event_id=event.id).id)
    return _order(event, Product.PACKETS, None, one)


@blueprint.route("/pull", methods=["GET", "POST"])
@staff(*PACKET_STAFF)
def pull(event: Event) -> Response:
    box = box_of(event)
    if request.method == "GET":
        return page("printing/pull.html", event=event, **pull_list(event, box))
    if request.form.get("seen") != _seal(box):
        raise Conflict(_("The list has changed since you opened it. Look at it again."))
    copies.mark_pulled(me(), event, box)
    return done(_("Noted: those packets are out of the box."), "printing.index", event=event)


@blueprint.route("/setup", methods=["GET", "POST"])
@staff(*DECIDING)
def setup(event: Event) -> Response:
    form = SetupForm(obj=setup_of(event))
    if form.validate_on_submit():
        save_setup(me(), event, Paper(form.paper.data), form.parts.data or [], released=form.released.data)
        return done(_("Saved. Packets that are already printed stay good."), "printing.index", event=event)
    return page("printing/setup.html", event=event, form=form)


def pull_list(event: Event, box: Box) -> dict[str, object]:
    """For the macro of that name."""
    return {"old": copies.old_packets(me(), event, box), "seen": _seal(box)}


def _order(event: Event, product: Product, paper: Paper | None, selection: Selection) -> Response:
    """Start the job, or ask for the yes that it needs on a page that sends the same choices again."""
    try:
        job = print_runs.order(me(), event, product, paper, selection, allow_empty="allow_empty" in request.form)
    except EmptyRoles as refusal:
        sent = {
            name: request.form[name]
            for name in ("which", "faction", "search", "order", "paper")
            if name in request.form
        }
        return page("printing/empty_roles.html", event=event, why=refusal.message, sent=sent)
    return jobs.watch(event, job)


def _seal(box: Box) -> str:
    return fingerprint(sorted(box.to_pull))
