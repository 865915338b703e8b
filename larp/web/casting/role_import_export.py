"""Roles in from sheets and documents, through the mapping screen, and out as a sheet."""

from collections import Counter
from collections.abc import Sequence

from flask import request
from wtforms import FileField

from larp.casting.content import topic_names
from larp.casting.quotas import WRITERS
from larp.database import lock
from larp.events.models import Event
from larp.foundation.errors import Conflict
from larp.foundation.i18n import _, _l
from larp.foundation.text import fingerprint
from larp.story.merging import compare_texts
from larp.transfer import tables
from larp.transfer.roles.differences import OUTCOMES, RoleDifferences, differences_in, notes_on
from larp.transfer.roles.exporting import role_table
from larp.transfer.roles.headers import IGNORE, TOPIC, fields_in
from larp.transfer.roles.importing import import_roles
from larp.transfer.roles.planning import RoleImportPlan, plan_import
from larp.transfer.roles.undoing import latest_import, undo_import
from larp.transfer.sheets import Corrections, File
from larp.web.kit.access import staff
from larp.web.kit.form import Form
from larp.web.kit.guards import limiter
from larp.web.kit.identity import me
from larp.web.kit.pages import Response, done, download, pages
from larp.web.transfer import mapping_screen
from larp.web.transfer.mapping_screen import MappedColumn, MappingQuestion, Preview, SheetKind

blueprint = pages("role_sheets", "/events/<slug:event>/roles/spreadsheet")

ROLES_SHOWN = 200


class RoleUploadForm(Form):
    file = FileField(_l("Files"), description=_l("CSV, TSV, XLSX, ODS, Word (.docx) or Markdown, up to 10 MB in all."))


@blueprint.route("", methods=["GET", "POST"])
@staff(*WRITERS)
@limiter.limit("30/10 minutes", key_func=lambda: str(me().id), methods=["POST"])
def index(event: Event) -> Response:
    return mapping_screen.upload(
        ROLES, event, RoleUploadForm(), "casting/role_sheets.html", latest=latest_import(event)
    )


@blueprint.route("/preview", methods=["GET", "POST"])
@staff(*WRITERS)
def preview(event: Event) -> Response:
    return mapping_screen.preview(ROLES, event)


@blueprint.post("/discard")
@staff(*WRITERS)
def discard(event: Event) -> Response:
    return mapping_screen.discard(ROLES, event)


@blueprint.post("/imports/<int:role_import_id>/undo")
@staff(*WRITERS)
def undo(event: Event, role_import_id: int) -> Response:
    if kept := undo_import(me(), event, role_import_id):
        message = _("Undone, apart from what has been changed or cast since: %(names)s.", names=", ".join(kept[:20]))
        return done(message, "roles.index", event=event, tone="warning")
    return done(_("The import is undone."), "roles.index", event=event)


@blueprint.get("/download")
@staff(*WRITERS)
def export(event: Event) -> Response:
    headers, rows = role_table(me(), event)
    if request.args.get("format") == "csv":
        return download(tables.write_csv(headers, rows), f"{event.slug}-roles.csv")
    return download(tables.write_xlsx(headers, rows, title=_("Roles")), f"{event.slug}-roles.xlsx")


def _preview(event: Event, files: Sequence[File], said: Corrections) -> Preview:
    plan = plan_import(me(), event, files, said)
    found = differences_in(plan)
    counts, touched = Counter(role.outcome for role in found), [role for role in found if role.outcome != "unchanged"]
    asked = sorted(plan.questions.asked.items(), key=lambda item: item[1].question)
    return Preview(
        plan.columns.table,
        _columns(plan),
        plan.problems,
        counts=[(counts[outcome], str(label)) for outcome, label in OUTCOMES.items()],
        questions=[MappingQuestion(key, each.text, each.options, each.chosen, each.question) for key, each in asked],
        context={
            "plan": plan,
            "notes": notes_on(plan),
            "touched": sorted(touched, key=lambda role: role.outcome == "new")[:ROLES_SHOWN],
            "touched_count": len(touched),
            "outcomes": OUTCOMES,
            "changes": _digest(found),
            "compared": compare_texts,
        },
    )


def _save(event: Event, files: Sequence[File], said: Corrections) -> str:
    plan = plan_import(me(), lock(event), files, said)
    found = differences_in(plan)
    if request.form.get("changes") != _digest(found):
        raise Conflict(_("The roles have changed since this preview, so nothing was imported yet. Check it again."))
    held = import_roles(me(), plan)
    counts = Counter(role.outcome for role in found)
    return " ".join(
        [_("Imported: %(new)s new, %(changed)s changed.", new=counts["new"], changed=counts["changed"]), *held]
    )


def _digest(found: Sequence[RoleDifferences]) -> str:
    return fingerprint([(role.title, role.outcome, role.differences) for role in found])


def _columns(plan: RoleImportPlan) -> list[MappedColumn]:
    columns, table = plan.columns, plan.columns.table
    choices = {
        _("The role"): list(fields_in(plan.event.genre).items()),
        _("The strength of a topic"): [(TOPIC + key, name) for key, name in topic_names(plan.event).items()],
    }
    return [
        MappedColumn(
            index,
            table.title(index),
            choice,
            choices,
            samples=table.samples(index),
            withheld=_("Not shown.") if choice == IGNORE and index in table.filled_columns else "",
            question=columns.questions.get(index, ""),
        )
        for index, choice in enumerate(columns.choices)
    ]


ROLES = SheetKind("role_sheets", "casting/role_preview.html", _preview, _save)
