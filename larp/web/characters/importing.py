"""A running campaign's characters: in through the mapping screen, and out as a sheet."""

import re
from collections import Counter
from collections.abc import Sequence

from flask import flash, request
from wtforms import FileField

from larp.characters.access import DIRECTING, SEEING
from larp.characters.game_parts import opener_of
from larp.database import fetch, lock
from larp.events.models import Event
from larp.events.rights import Scope
from larp.foundation.errors import Conflict
from larp.foundation.i18n import _, _l, ngettext
from larp.foundation.text import fingerprint
from larp.transfer import tables
from larp.transfer.character_models import CharacterImport
from larp.transfer.characters import importing
from larp.transfer.characters.columns import IGNORE, PLAYER_FIELDS, choices_for
from larp.transfer.characters.exporting import character_table
from larp.transfer.characters.planning import (
    OUTCOMES,
    CharacterImportPlan,
    CharacterOutcome,
    Rulings,
    plan_import,
)
from larp.transfer.sheets import Corrections, File
from larp.web.kit.access import staff
from larp.web.kit.form import Form
from larp.web.kit.guards import limiter
from larp.web.kit.identity import me
from larp.web.kit.pages import Response, done, download, pages, paginate
from larp.web.transfer import mapping_screen
from larp.web.transfer.mapping_screen import MappedColumn, MappingQuestion, Preview, SheetKind
from larp.web.transfer.signups import questions_about

blueprint = pages("character_sheets")
AT = "/events/<slug:event>/characters/import"
CHARACTERS_SHOWN = 100
# Each has a field for every filled cell, and a form holds only so many.
MENDED_AT_ONCE = 20
_MENDED = re.compile(r"cell-(\d{1,6})-(\d{1,3})")


class CharacterUploadForm(Form):
    file = FileField(_l("Spreadsheet"), description=_l("CSV, TSV, XLSX or ODS, up to 10 MB and 5,000 rows."))


@blueprint.route(AT, methods=["GET", "POST"])
@staff(*DIRECTING)
@limiter.limit("30/10 minutes", key_func=lambda: str(me().id), methods=["POST"])
def index(event: Event) -> Response:
    context = {"history": paginate(importing.history(event)), "undoable": importing.undoable(event)}
    form, opener = CharacterUploadForm(), opener_of(event.genre)
    return mapping_screen.upload(CHARACTERS, event, form, "characters/import.html", opener=opener, **context)


@blueprint.route(f"{AT}/preview", methods=["GET", "POST"])
@staff(*DIRECTING)
def preview(event: Event) -> Response:
    return mapping_screen.preview(CHARACTERS, event)


@blueprint.post(f"{AT}/discard")
@staff(*DIRECTING)
def discard(event: Event) -> Response:
    return mapping_screen.discard(CHARACTERS, event)


@blueprint.post(f"{AT}/<int:character_import_id>/undo")
@staff(*DIRECTING)
def undo(event: Event, character_import_id: int) -> Response:
    undone = importing.undo(me(), fetch(CharacterImport, character_import_id, event_id=event.id))
    if left := undone.staying:
        message = ngettext(
            "%(num)s character stays, having been used since: %(names)s.",
            "%(num)s characters stay, having been used since: %(names)s.",
            len(left),
            # The message travels in a cookie, which is small.
            names=", ".join(each[:40] for each in left[:10]) + ", …" * (len(left) > 10),
        )
        flash(message, "warning")
    if undone.places_stay:
        flash(_("The players keep their places: over 14 days have passed, or sign-ups were imported since."), "warning")
    return done(_("The import is undone."), "character_sheets.index", event=event)


@blueprint.get("/events/<slug:event>/characters/download")
@blueprint.get("/campaigns/<slug:campaign>/characters/download")
@staff(*SEEING)
def export(**at: Scope) -> Response:
    [scope] = at.values()
    headers, rows = character_table(me(), scope)
    if request.args.get("format") == "csv":
        return download(tables.write_csv(headers, rows), f"{scope.slug}-characters.csv")
    return download(tables.write_xlsx(headers, rows, title=_("Characters")), f"{scope.slug}-characters.xlsx")


def _rulings() -> Rulings:
    posted = request.form
    mended = {
        (int(found[1]), int(found[2])): text.replace("\r\n", "\n").strip()
        for name, text in posted.items()
        if (found := _MENDED.fullmatch(name))
    }
    return Rulings("keep-all" in posted, posted.getlist("keep", int), mended)


def _preview(event: Event, files: Sequence[File], said: Corrections) -> Preview:
    rulings = _rulings()
    plan = plan_import(me(), event, files[0], said, rulings)
    counts, signups = Counter(each.outcome for each in plan.changes), plan.players.signups
    asked = sorted(plan.questions.asked.items(), key=lambda item: item[1].question)
    questions = [MappingQuestion(key, each.text, each.options, each.chosen, each.question) for key, each in asked]
    troubled = [each for each in plan.changes if each.broken or (each.read.faults and not each.read.row.spills)]
    to_mend = sorted(troubled, key=lambda each: each.read.kept and not each.read.faults)[:MENDED_AT_ONCE]
    cells = {(row.number, index): cell for row in plan.columns.table.rows for index, cell in enumerate(row.cells)}
    private = plan.columns.holding(IGNORE, "backstory", "secrets", "keep", *PLAYER_FIELDS)
    return Preview(
        plan.columns.table,
        _columns(plan),
        plan.problems,
        counts=[(counts[outcome], str(label)) for outcome, label in OUTCOMES.items()],
        questions=[*questions, *(questions_about(signups) if signups else ())],
        asks_date_order=bool(signups and signups.reading.asks_date_order),
        context={
            "plan": plan,
            "opener": opener_of(event.genre),
            "outcomes": OUTCOMES,
            "shown": plan.changes[:CHARACTERS_SHOWN],
            "troubled": troubled,
            "to_mend": sorted(to_mend, key=lambda each: each.read.row.number),
            "mendable": [index for index in range(len(plan.columns.choices)) if index not in private],
            "rulings": rulings,
            "mended": {place: text for place, text in rulings.mended.items() if text != cells.get(place)},
            "is_open": any(each.option != "--as-is" for each in plan.blocking),
            "changes": _digest(plan),
        },
    )


def _save(event: Event, files: Sequence[File], said: Corrections) -> str:
    plan = plan_import(me(), lock(event), files[0], said, _rulings())
    if request.form.get("changes") != _digest(plan):
        raise Conflict(_("The characters differ from the last preview, so nothing was imported yet. Check them again."))
    if importing.import_characters(me(), plan, invite="invite" in request.form) is None:
        return _("All that is in the file is here already. Nothing changed.")
    counts = Counter(each.outcome for each in plan.changes)
    new, corrected = counts[CharacterOutcome.NEW], counts[CharacterOutcome.CORRECTED]
    return _("Imported: %(new)s new, %(corrected)s corrected.", new=new, corrected=corrected)


def _digest(plan: CharacterImportPlan) -> str:
    return fingerprint([(each.outcome, each.stated and vars(each.stated)) for each in plan.changes])


def _columns(plan: CharacterImportPlan) -> list[MappedColumn]:
    columns, table = plan.columns, plan.columns.table
    choices = {heading: list(options.items()) for heading, options in choices_for(plan.event.genre).items()}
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


CHARACTERS = SheetKind("character_sheets", "characters/import_preview.html", _preview, _save)
