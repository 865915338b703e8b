"""Importing in the browser: upload, check the columns and the people, import, undo."""

from flask import flash
from wtforms import FileField

from larp.database import fetch
from larp.events.models import Event, Staff
from larp.foundation.i18n import _, _l, ngettext
from larp.transfer import invitations, undoing
from larp.transfer.models import Import
from larp.web.kit.access import staff
from larp.web.kit.fields import Form
from larp.web.kit.guards import limiter
from larp.web.kit.identity import me
from larp.web.kit.pages import Response, done, pages, paginate
from larp.web.transfer import mapping_screen
from larp.web.transfer.signups import SIGNUPS

blueprint = pages("imports", "/events/<slug:event>/import")
organisers = staff(Staff.ORGANISER)


class SignupUploadForm(Form):
    file = FileField(_l("Spreadsheet"), description=_l("CSV, TSV, XLSX or ODS, up to 10 MB and 20,000 rows."))


@blueprint.route("", methods=["GET", "POST"])
@organisers
@limiter.limit("30/10 minutes", key_func=lambda: str(me().id), methods=["POST"])
def index(event: Event) -> Response:
    history, undoable = paginate(undoing.history(event)), undoing.undoable(event)
    return mapping_screen.upload(
        SIGNUPS, event, SignupUploadForm(), "transfer/import.html", history=history, undoable=undoable
    )


@blueprint.route("/preview", methods=["GET", "POST"])
@organisers
def preview(event: Event) -> Response:
    return mapping_screen.preview(SIGNUPS, event)


@blueprint.post("/discard")
@organisers
def discard(event: Event) -> Response:
    return mapping_screen.discard(SIGNUPS, event)


@blueprint.post("/<int:import_id>/invite")
@organisers
def invite(event: Event, import_id: int) -> Response:
    invitations.invite(me(), fetch(Import, import_id, event_id=event.id))
    return done(_("The links are on their way."), "imports.index", event=event)


@blueprint.post("/<int:import_id>/undo")
@organisers
def undo(event: Event, import_id: int) -> Response:
    if left := undoing.undo(me(), fetch(Import, import_id, event_id=event.id)):
        message = ngettext(
            "%(num)s person stays, having since used their account here, paid or checked in: %(names)s.",
            "%(num)s people stay, having since used their accounts here, paid or checked in: %(names)s.",
            len(left),
            # The message travels in a cookie, which is small.
            names=", ".join(each.name[:40] for each in left[:10]) + ", …" * (len(left) > 10),
        )
        flash(message, "warning")
    return done(_("The import is undone."), "imports.index", event=event)
