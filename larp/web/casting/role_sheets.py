"""Roles as a spreadsheet."""

from flask import request
from wtforms import BooleanField, FileField
from wtforms.validators import DataRequired

from larp.casting.quotas import WRITERS
from larp.events.models import Event
from larp.foundation.i18n import _, _l
from larp.transfer import role_sheets, tables
from larp.web.kit.access import staff
from larp.web.kit.fields import Form
from larp.web.kit.identity import me
from larp.web.kit.pages import Response, download, page, pages, refusals_shown_on

blueprint = pages("role_sheets", "/events/<slug:event>/roles/spreadsheet")


class SheetForm(Form):
    file = FileField(_l("File"), [DataRequired()], description=_l("CSV, TSV, XLSX or ODS, up to 10 MB."))
    dry_run = BooleanField(_l("Only check it, and change nothing"))


@blueprint.route("", methods=["GET", "POST"])
@staff(*WRITERS)
def index(event: Event) -> Response:
    form, report = SheetForm(), None
    if form.validate_on_submit():
        with refusals_shown_on(form):
            data = request.files["file"].read(tables.MAX_BYTES + 1)
            report = role_sheets.import_roles(me(), event, data, dry_run=form.dry_run.data)
    return page("casting/role_sheets.html", event=event, form=form, report=report)


@blueprint.get("/download")
@staff(*WRITERS)
def export(event: Event) -> Response:
    headers, rows = role_sheets.role_table(me(), event)
    if request.args.get("format") == "csv":
        return download(tables.write_csv(headers, rows), f"{event.slug}-roles.csv")
    return download(tables.write_xlsx(headers, rows, title=_("Roles")), f"{event.slug}-roles.xlsx")
