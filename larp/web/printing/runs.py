"""A finished PDF, for whoever asked for it."""

from flask import send_file

from larp.events.models import Event
from larp.foundation.i18n import _
from larp.print_runs import font_warnings, left_out
from larp.printing import files, printed_copies
from larp.printing.access import PRINTERS
from larp.printing.models import Product
from larp.printing.staleness import packet_status
from larp.web.kit.access import signed_in, staff
from larp.web.kit.identity import me
from larp.web.kit.pages import Response, done, page, pages
from larp.web.printing.desk import pull_list

blueprint = pages("print_runs", "/events/<slug:event>/printing/runs/<int:run_id>")


@blueprint.get("")
@signed_in
def show(event: Event, run_id: int) -> Response:
    run = files.own_run(me(), event, run_id)
    print_status = packet_status(event) if run.product is Product.PACKETS else None
    return page(
        "printing/run.html",
        event=event,
        run=run,
        own=run.product not in PRINTERS,
        has_file=files.has_file(run),
        left_out=left_out(run),
        warnings=font_warnings(run),
        outdated=printed_copies.outdated_in(run, print_status) if print_status else 0,
        **pull_list(event, print_status) if print_status else {"old": []},
    )


@blueprint.get("/file")
@signed_in
def download(event: Event, run_id: int) -> Response:
    run, path = files.open_file(me(), event, run_id)
    response = send_file(path, as_attachment=True, download_name=f"{event.slug}-{run.product}.pdf", conditional=False)
    response.headers["Cache-Control"] = "no-store"
    return response


@blueprint.post("/delete")
@signed_in
def delete(event: Event, run_id: int) -> Response:
    files.delete_file(files.own_run(me(), event, run_id))
    return done(None, "print_runs.show", event=event, run_id=run_id)


@blueprint.post("/discard")
@staff(*PRINTERS[Product.BADGES])
def discard(event: Event, run_id: int) -> Response:
    printed_copies.discard(me(), event, run_id)
    return done(_("That PDF is deleted, and does not count as printed."), "printing.index", event=event)
