"""Importing in the browser: upload, check the columns and the people, import, undo."""

from dataclasses import dataclass

from flask import flash, redirect, request, url_for
from flask import session as cookie
from wtforms import FileField

from larp.events.models import Event, Staff
from larp.foundation.database import fetch
from larp.foundation.errors import Refused
from larp.foundation.i18n import _, _l, ngettext
from larp.foundation.text import fingerprint, one_line
from larp.transfer import invitations, undoing, uploads
from larp.transfer.changes import Outcome
from larp.transfer.importing import Result, import_sheet
from larp.transfer.mapping import Sheet, correct, open_sheet
from larp.transfer.models import Import
from larp.transfer.planning import Plan, plan_import
from larp.transfer.signups.dates import DateOrder
from larp.transfer.tables import MAX_BYTES, write_csv
from larp.web.kit.access import staff
from larp.web.kit.fields import Form
from larp.web.kit.guards import limiter
from larp.web.kit.identity import me
from larp.web.kit.pages import Response, done, download, leaf_of, page, pages, refusals_shown_on
from larp.web.transfer.labels import labelled

blueprint = pages("imports", "/events/<slug:event>/import")
organisers = staff(Staff.ORGANISER)

PEOPLE_SHOWN = 20
PROBLEMS_SHOWN = 200
_KEY = "upload_key"


class UploadForm(Form):
    file = FileField(_l("Spreadsheet"), description=_l("CSV, TSV, XLSX or ODS, up to 10 MB and 20,000 rows."))


@blueprint.route("", methods=["GET", "POST"])
@organisers
@limiter.limit("30/10 minutes", key_func=lambda: str(me().id), methods=["POST"])
def index(event: Event) -> Response:
    form = UploadForm()
    if form.validate_on_submit():
        with refusals_shown_on(form):
            if not (file := request.files.get("file")):
                raise Refused(_("Choose a file."), field="file")
            name, content = one_line((file.filename or "").replace("\0", ""))[:200], file.read(MAX_BYTES + 1)
            open_sheet(me(), event, name, content)
            cookie[_KEY] = uploads.hold(me(), event, name, content)
            return done(None, "imports.preview", event=event)
    history = leaf_of(undoing.history(event))
    return page("transfer/import.html", form=form, event=event, history=history, undoable=undoing.undoable(event))


@blueprint.route("/preview", methods=["GET", "POST"])
@organisers
def preview(event: Event) -> Response:
    held, form = uploads.held(me(), event, cookie.get(_KEY)), Form()
    # Choices made for one file must never be applied to another that was uploaded in a second tab.
    if held is None or request.form.get("upload", held.id, type=int) != held.id:
        flash(_("That file is no longer here. Upload it again."), "warning")
        return redirect(url_for("imports.index", event=event), 303)
    sheet = open_sheet(me(), event, held.name, held.content, tab=request.values.get("tab"))
    if form.validate_on_submit():
        with refusals_shown_on(form):
            sheet = _as_corrected(sheet)
            if "confirm" in request.form:
                result = _import(sheet)
                uploads.discard(me(), event)
                return done(_outcome(result), "imports.index", event=event)
    plan = plan_import(me(), sheet)
    if "problems" in request.form:
        rows = [(each.row, each.column, each.message) for each in plan.problems]
        return download(write_csv([_("Row"), _("Column"), _("Problem")], rows), "problems.csv")
    return page(
        "transfer/preview.html",
        form=form,
        event=event,
        upload_id=held.id,
        sheet=sheet,
        shown=_signature(sheet),
        plan=plan,
        columns=_columns(plan),
        people=plan.changes[:PEOPLE_SHOWN],
        problems=sorted(plan.problems, key=lambda problem: not problem.blocks)[:PROBLEMS_SHOWN],
        outcomes=Outcome,
    )


@blueprint.post("/discard")
@organisers
def discard(event: Event) -> Response:
    uploads.discard(me(), event)
    return done(_("Nothing was imported, and the file is deleted."), "imports.index", event=event)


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
            "%(num)s person stays, having claimed their account, paid or checked in: %(names)s.",
            "%(num)s people stay, having claimed their accounts, paid or checked in: %(names)s.",
            len(left),
            # The message travels in a cookie, which is small.
            names=", ".join(each.name[:40] for each in left[:10]) + ", …" * (len(left) > 10),
        )
        flash(message, "warning")
    return done(_("The import is undone."), "imports.index", event=event)


def _as_corrected(sheet: Sheet) -> Sheet:
    choices = {index: request.form.get(f"column-{index}", sheet.choice(index)) for index in range(len(sheet.targets))}
    return correct(sheet, choices, next((each for each in DateOrder if each == request.form.get("dates")), None))


def _signature(sheet: Sheet) -> str:
    return fingerprint([sheet.choice(index) for index in range(len(sheet.targets))])


def _import(sheet: Sheet) -> Result:
    if request.form.get("shown") != _signature(sheet):
        raise Refused(_("The columns have changed, so nothing was imported yet. Look at the preview, then import."))
    return import_sheet(me(), sheet, skip_bad_rows="skip" in request.form, invite="invite" in request.form)


def _outcome(result: Result) -> str:
    if result.record is None:
        return _("All that is in the file is here already. Nothing changed.")
    return _("Imported: %(added)s new, %(updated)s updated.", added=result.record.added, updated=result.record.updated)


@dataclass(frozen=True)
class _Column:
    index: int
    title: str
    choice: str
    choices: dict[str, list[tuple[str, str]]]
    restricted: bool
    samples: list[str] | None


def _columns(plan: Plan) -> list[_Column]:
    sheet, sound = plan.sheet, {change.person.row for change in plan.changes[:200]}
    # The cells of a row that could not be read may stand under the wrong headers.
    rows = [row for row in sheet.table.rows if row.number in sound]
    choices = {index in sheet.guarded: index for index in range(len(sheet.targets))}
    labels = {guarded: labelled(sheet.form, sheet.choices(index)) for guarded, index in choices.items()}
    return [
        _Column(
            index,
            sheet.table.title(index),
            sheet.choice(index),
            labels[index in sheet.guarded],
            index in sheet.guarded or sheet.form.is_restricted(target),
            list(dict.fromkeys(filter(None, (row.cells[index] for row in rows))))[:2]
            if sheet.may_show(index)
            else None,
        )
        for index, target in enumerate(sheet.targets)
    ]
