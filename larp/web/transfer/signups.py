"""Sign-ups on the mapping screen."""

from collections.abc import Sequence

from flask import request

from larp.events.models import Event
from larp.foundation.i18n import _
from larp.transfer.changes import Outcome
from larp.transfer.importing import import_sheet
from larp.transfer.mapping import read_sheet
from larp.transfer.planning import Plan, plan_import
from larp.transfer.sheets import Corrections, File
from larp.web.kit.identity import me
from larp.web.transfer.labels import labelled
from larp.web.transfer.screen import Column, Preview, SheetKind

PEOPLE_SHOWN = 20


def _preview(event: Event, files: Sequence[File], said: Corrections) -> Preview:
    plan = plan_import(me(), read_sheet(me(), event, files[0], said))
    return Preview(
        plan.sheet.table,
        _columns(plan),
        plan.problems,
        counts=[(plan.count(outcome), outcome.label) for outcome in Outcome],
        asks_date_order=plan.reading.asks_date_order,
        context={"plan": plan, "people": plan.changes[:PEOPLE_SHOWN]},
    )


def _save(event: Event, files: Sequence[File], said: Corrections) -> str:
    sheet = read_sheet(me(), event, files[0], said)
    record = import_sheet(me(), sheet, skip_bad_rows="skip" in request.form, invite="invite" in request.form).record
    if record is None:
        return _("All that is in the file is here already. Nothing changed.")
    return _("Imported: %(added)s new, %(updated)s updated.", added=record.added, updated=record.updated)


def _columns(plan: Plan) -> list[Column]:
    sheet, sound = plan.sheet, {change.person.row for change in plan.changes[:200]}
    # The cells of a row that could not be read may stand under the wrong headers.
    rows = [row for row in sheet.table.rows if row.number in sound]
    kinds = {index in sheet.guarded: index for index in range(len(sheet.targets))}
    labels = {guarded: labelled(sheet.form, sheet.choices(index)) for guarded, index in kinds.items()}
    columns = []
    for index, target in enumerate(sheet.targets):
        samples, withheld = [], ""
        if sheet.may_show(index):
            samples = list(dict.fromkeys(filter(None, (row.cells[index] for row in rows))))[:2]
        elif index in sheet.guarded or sheet.form.is_restricted(target):
            withheld = _("Private: the answers are not shown.")
        else:
            withheld = _("Answers are shown once you say what they are.")
        choices = labels[index in sheet.guarded]
        columns.append(Column(index, sheet.table.title(index), sheet.choice(index), choices, samples, withheld))
    return columns


SIGNUPS = SheetKind("imports", "transfer/signups.html", _preview, _save)
