"""Props in from a sheet, through the mapping screen, and out as one."""

from collections.abc import Sequence

from wtforms import FileField

from larp.casting.quotas import WRITERS
from larp.characters.access import DIRECTING
from larp.database import lock
from larp.events.models import Event, EventFeature
from larp.foundation.i18n import _, _l
from larp.transfer import tables
from larp.transfer.prop_sheets import FIELDS, import_props, plan_import, prop_table
from larp.transfer.sheets import Corrections, File
from larp.web.kit.access import staff
from larp.web.kit.form import Form
from larp.web.kit.guards import limiter
from larp.web.kit.identity import me
from larp.web.kit.pages import Response, done, download, pages
from larp.web.transfer import mapping_screen
from larp.web.transfer.mapping_screen import MappedColumn, MappingQuestion, Preview, SheetKind

blueprint = pages("prop_sheets", "/events/<slug:event>/props/spreadsheet", feature=EventFeature.PROPS)


class PropUploadForm(Form):
    file = FileField(_l("Spreadsheet"), description=_l("CSV, TSV, XLSX or ODS, up to 10 MB."))


@blueprint.route("", methods=["GET", "POST"])
@staff(*DIRECTING)
@limiter.limit("30/10 minutes", key_func=lambda: str(me().id), methods=["POST"])
def index(event: Event) -> Response:
    return mapping_screen.upload(PROPS, event, PropUploadForm(), "props/import.html")


@blueprint.route("/preview", methods=["GET", "POST"])
@staff(*DIRECTING)
def preview(event: Event) -> Response:
    return mapping_screen.preview(PROPS, event)


@blueprint.post("/discard")
@staff(*DIRECTING)
def discard(event: Event) -> Response:
    return mapping_screen.discard(PROPS, event)


@blueprint.get("/download")
@staff(*WRITERS)
def export(event: Event) -> Response:
    headers, rows = prop_table(me(), event)
    return download(tables.write_xlsx(headers, rows, title=_("Props")), f"{event.slug}-props.xlsx")


def _preview(event: Event, files: Sequence[File], said: Corrections) -> Preview:
    plan = plan_import(me(), event, files[0], said)
    table, choices = plan.table, {_("Prop"): [(name, str(label)) for name, label in FIELDS.items()]}
    new = sum(prop is None for _details, prop in plan.changes)
    asked = _("Who are these people? Someone on the staff, or with a place, can bring a prop.")
    return Preview(
        table,
        [
            MappedColumn(index, table.title(index), name, choices, table.samples(index))
            for index, name in enumerate(plan.columns)
        ],
        plan.problems,
        counts=[(new, _("New")), (len(plan.changes) - new, _("Changed")), (plan.unchanged, _("Unchanged"))],
        questions=[
            MappingQuestion(name, name, each.options, each.chosen, asked) for name, each in plan.questions.items()
        ],
        context={"plan": plan},
    )


def _save(event: Event, files: Sequence[File], said: Corrections) -> Response:
    plan = plan_import(me(), lock(event), files[0], said)
    import_props(me(), plan)
    new = sum(prop is None for _details, prop in plan.changes)
    message = _("Imported: %(new)s new, %(changed)s changed.", new=new, changed=len(plan.changes) - new)
    return done(message, "props.index", event=event)


PROPS = SheetKind("prop_sheets", "props/preview.html", _preview, _save)
