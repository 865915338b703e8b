"""The staff's printing pages."""

from flask import request

from larp import print_runs
from larp.casting.cast_changes import EmptyRoles
from larp.database import fetch
from larp.events.models import Event
from larp.foundation.errors import Conflict, NotFound
from larp.foundation.i18n import _, _l
from larp.foundation.text import fingerprint
from larp.printing import badge_codes, files, printed_copies, props
from larp.printing.access import PACKET_STAFF, PRINTERS, require_printer, staff_products
from larp.printing.models import Paper, Product
from larp.printing.selection import Selection, select_people
from larp.printing.setup import DECIDING, parts_at, save_setup, setup_of
from larp.printing.staleness import PrintStatus, packet_status
from larp.registration.models import Registration
from larp.web import jobs
from larp.web.kit.access import staff
from larp.web.kit.fields import choices
from larp.web.kit.identity import me
from larp.web.kit.pages import ROWS_A_PAGE, Paged, Response, done, page, page_number, pages, refusals_shown_on
from larp.web.printing.forms import SelectionForm, SetupForm

blueprint = pages("printing", "/events/<slug:event>/printing")

RUNS_SHOWN = 8
ABOUT = {
    Product.PACKETS: _l("Print on both sides, flipping on the long edge. Each packet starts on a new piece of paper."),
    Product.BADGES: _l("90 × 60 mm, eight to a page, for crew too. A badge is no ticket."),
    Product.LABELS: _l("For Avery L7163 on A4, or 5163 on Letter. Print at actual size."),
    Product.ITEM_CARDS: _l("One for each MacGuffin in the cast. They fit playing-card sleeves."),
    Product.BLANK_SHEET: _l("For walk-ins, and for characters made at the table."),
    Product.CALIBRATION_CARDS: _l("Only for players who asked for one. Hand each to its owner. Printing is logged."),
    Product.DOOR_LIST: _l("Everyone with a place, what they must settle, and a box to tick."),
    Product.KITCHEN_LIST: _l("Everyone's diet and allergies."),
    Product.MEDIC_LIST: _l("Health, allergies, access needs and emergency contacts. Printing is logged."),
    Product.PACKING_LIST: _l("Every prop, by who brings it, with whose envelope it goes into and a box to tick."),
    Product.PROP_LABELS: _l("A QR code for each prop that has a label. They fit the same sheets as envelope labels."),
}


@blueprint.get("")
@staff()
def index(event: Event) -> Response:
    products = staff_products(me(), event)
    print_status = packet_status(event) if Product.PACKETS in products else None
    badges, labels = (
        status_of(event) if product in products and badge_codes.any_printed(event, product) else None
        for product, status_of in ((Product.BADGES, badge_codes.badge_status), (Product.LABELS, props.label_status))
    )
    return page(
        "printing/index.html",
        event=event,
        print_status=print_status,
        badges=badges,
        labels=labels,
        setup=setup_of(event),
        others={product: ABOUT[product] for product in products if product is not Product.PACKETS},
        ready=[run for run in files.ready_runs(me(), event) if run.product in products],
        history=printed_copies.packet_runs(me(), event, RUNS_SHOWN) if print_status else [],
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
    cast = select_people(event, Selection(search=search), cast_only=True)
    number = page_number(len(cast))
    paged = Paged(cast[(number - 1) * ROWS_A_PAGE : number * ROWS_A_PAGE], number, len(cast))
    return page("printing/packets.html", event=event, paged=paged, print_status=packet_status(event), search=search)


@blueprint.post("/packets/<int:registration_id>")
@staff(*PACKET_STAFF)
def one_packet(event: Event, registration_id: int) -> Response:
    one = Selection(registration_id=fetch(Registration, registration_id, event_id=event.id).id)
    return _order(event, Product.PACKETS, None, one)


@blueprint.route("/pull", methods=["GET", "POST"])
@staff(*PACKET_STAFF)
def pull(event: Event) -> Response:
    print_status = packet_status(event)
    if request.method == "GET":
        return page("printing/pull.html", event=event, **pull_list(event, print_status))
    if request.form.get("seen") != _digest_of(print_status):
        raise Conflict(_("The list has changed since you opened it. Look at it again."))
    printed_copies.mark_pulled(me(), event, print_status)
    return done(_("Noted: those packets are out of the box."), "printing.index", event=event)


@blueprint.route("/setup", methods=["GET", "POST"])
@staff(*DECIDING)
def setup(event: Event) -> Response:
    form = SetupForm(obj=setup_of(event))
    form.parts.choices = choices({part.value: part.label for part in parts_at(event)})
    if form.validate_on_submit():
        save_setup(me(), event, Paper(form.paper.data), form.parts.data or [], released=form.released.data)
        return done(_("Saved. Packets that are already printed stay good."), "printing.index", event=event)
    return page("printing/setup.html", event=event, form=form)


def pull_list(event: Event, print_status: PrintStatus) -> dict[str, object]:
    """Return the arguments of the ``pull_list`` macro: the old packets to throw away."""
    return {"old": printed_copies.old_packets(me(), event, print_status), "seen": _digest_of(print_status)}


def _order(event: Event, product: Product, paper: Paper | None, selection: Selection) -> Response:
    """Start the job, or ask for the yes that it needs on a page that sends the same choices again."""
    try:
        job = print_runs.queue_print(me(), event, product, paper, selection, allow_empty="allow_empty" in request.form)
    except EmptyRoles as refusal:
        sent = {
            name: request.form[name]
            for name in ("which", "faction", "search", "order", "paper")
            if name in request.form
        }
        return page("printing/empty_roles.html", event=event, why=refusal.message, sent=sent)
    return jobs.redirect_to_job(event, job)


def _digest_of(print_status: PrintStatus) -> str:
    return fingerprint(sorted(print_status.to_pull))
