"""A rota from a sheet, through the mapping screen."""

from collections import Counter
from collections.abc import Sequence

from flask import request
from wtforms import FileField

from larp.events.models import Event, EventFeature, Staff
from larp.foundation.i18n import _, _l
from larp.transfer.rota.columns import CHOICES
from larp.transfer.rota.importing import import_rota, plan_import
from larp.transfer.sheets import Corrections, File
from larp.web.kit.access import staff
from larp.web.kit.form import Form
from larp.web.kit.guards import limiter
from larp.web.kit.identity import me
from larp.web.kit.pages import Response, created, done, pages
from larp.web.transfer import mapping_screen
from larp.web.transfer.mapping_screen import MappedColumn, MappingQuestion, Preview, SheetKind

blueprint = pages("rota_sheets", "/events/<slug:event>/shifts/import", feature=EventFeature.SHIFTS)
organisers = staff(Staff.ORGANISER)
OUTCOMES = {"new": _l("New"), "changed": _l("Changed"), "same": _l("Unchanged")}


class RotaUploadForm(Form):
    file = FileField(_l("Spreadsheet"), description=_l("CSV, TSV, XLSX or ODS, up to 10 MB and 1,000 shifts."))


@blueprint.route("", methods=["GET", "POST"])
@organisers
@limiter.limit("30/10 minutes", key_func=lambda: str(me().id), methods=["POST"])
def index(event: Event) -> Response:
    return mapping_screen.upload(ROTA, event, RotaUploadForm(), "crew/import.html")


@blueprint.route("/preview", methods=["GET", "POST"])
@organisers
def preview(event: Event) -> Response:
    return mapping_screen.preview(ROTA, event)


@blueprint.post("/discard")
@organisers
def discard(event: Event) -> Response:
    return mapping_screen.discard(ROTA, event)


def _preview(event: Event, files: Sequence[File], said: Corrections) -> Preview:
    plan = plan_import(me(), event, files[0], said)
    sheet, counts = plan.sheet, Counter(each.outcome for each in plan.changes)
    table, choices = sheet.table, {_("Rota"): list(CHOICES.items())}
    asked = sorted(sheet.questions.items(), key=lambda item: item[1].group)
    return Preview(
        table,
        [
            MappedColumn(index, table.title(index), held, choices, table.samples(index))
            for index, held in enumerate(sheet.columns)
        ],
        sheet.problems,
        counts=[(counts[outcome], str(label)) for outcome, label in OUTCOMES.items()],
        questions=[MappingQuestion(key, each.text, each.options, each.chosen, each.group) for key, each in asked],
        context={"plan": plan, "outcomes": OUTCOMES},
    )


def _save(event: Event, files: Sequence[File], said: Corrections) -> Response:
    if left_out := import_rota(me(), event, files[0], said, request.form.get("changes", "")):
        return created("crew/imported.html", event=event, left_out=left_out)
    return done(_("The rota is imported."), "shifts.index", event=event)


ROTA = SheetKind("rota_sheets", "crew/import_preview.html", _preview, _save)
