"""Sign-ups on the mapping screen."""

from collections.abc import Sequence
from functools import cache

from flask import request

from larp.events.models import Event
from larp.foundation.i18n import _
from larp.transfer.sheets import Corrections, File
from larp.transfer.signup_changes import ImportOutcome
from larp.transfer.signup_import import import_sheet
from larp.transfer.signup_plan import SignupImportPlan, plan_import
from larp.transfer.signup_sheet import read_sheet
from larp.web.kit.identity import me
from larp.web.transfer.labels import labelled
from larp.web.transfer.mapping_screen import MappedColumn, MappingQuestion, Preview, SheetKind

PEOPLE_SHOWN = 20
# Of each group. More faults than that are sooner mended in the file.
QUESTIONS_SHOWN = 50


def _preview(event: Event, files: Sequence[File], said: Corrections) -> Preview:
    plan = plan_import(me(), read_sheet(me(), event, files[0], said))
    lacks = set(plan.reading.lacks)
    return Preview(
        plan.sheet.table,
        _columns(plan),
        # What is asked at the top of the page is not listed again.
        [each for each in plan.problems if not (each.option and each in lacks and plan.reading.attendees)],
        questions=questions_about(plan),
        counts=[(plan.count(outcome), outcome.label) for outcome in ImportOutcome],
        asks_date_order=plan.reading.asks_date_order,
        context={"plan": plan, "people": plan.changes[:PEOPLE_SHOWN]},
    )


def _save(event: Event, files: Sequence[File], said: Corrections) -> str:
    sheet = read_sheet(me(), event, files[0], said)
    record = import_sheet(me(), sheet, skip_bad_rows="skip" in request.form, invite="invite" in request.form).record
    if record is None:
        return _("All that is in the file is here already. Nothing changed.")
    return _("Imported: %(added)s new, %(updated)s updated.", added=record.added, updated=record.updated)


def questions_about(plan: SignupImportPlan) -> list[MappingQuestion]:
    groups: dict[str, list[MappingQuestion]] = {}
    causes = {
        f"Row {each.row}": each.message
        for each in plan.problems
        if each.option and each.row > plan.sheet.table.header_row and each.blocks
    }
    for each in plan.sheet.answers.asked.values():
        typed = _("Their own address") if each.takes_address else ""
        question = MappingQuestion(
            each.key, each.label, each.options, each.chosen, each.group, typed, causes.get(each.key, "")
        )
        groups.setdefault(each.group, []).append(question)
    return [question for group in groups.values() for question in group[:QUESTIONS_SHOWN]]


def _columns(plan: SignupImportPlan) -> list[MappedColumn]:
    sheet, sound = plan.sheet, {change.person.row for change in plan.changes[:200]}
    # The cells of a row that could not be read may stand under the wrong headers.
    rows = [row for row in sheet.table.rows if row.number in sound]
    labels = cache(lambda choices: labelled(sheet.form, list(choices)))
    columns = []
    for index, target in enumerate(sheet.targets):
        samples, withheld = [], ""
        if sheet.may_show(index):
            samples = list(dict.fromkeys(filter(None, (row.cells[index] for row in rows))))[:2]
        elif index in sheet.columns.guarded or sheet.form.is_restricted(target):
            withheld = _("Private: the answers are not shown.")
        else:
            withheld = _("Answers are shown once you say what they are.")
        # One that an earlier file settled is not asked again.
        is_asked = index in sheet.columns.doubts and (index in sheet.columns.unsettled or index in sheet.corrected)
        question = sheet.columns.doubts[index].question if is_asked else ""
        choices = labels(tuple(sheet.choices(index)))
        columns.append(
            MappedColumn(index, sheet.table.title(index), sheet.choice(index), choices, samples, withheld, question)
        )
    return columns


SIGNUPS = SheetKind("imports", "transfer/signups.html", _preview, _save)
