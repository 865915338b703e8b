"""A skill list in from a spreadsheet, through the mapping screen, and out again."""

from collections import Counter
from collections.abc import Iterator, Sequence

from flask import request
from wtforms import FileField, IntegerField
from wtforms.validators import NumberRange, Optional

import rules
from larp.characters.access import DIRECTING
from larp.database import lock
from larp.events.models import Campaign, Staff
from larp.events.rights import roles_of
from larp.foundation.errors import Conflict, NotFound, Refused
from larp.foundation.i18n import _, _l
from larp.foundation.text import fingerprint
from larp.genres import drafts
from larp.genres.models import GenreDraft
from larp.genres.sources import key_of
from larp.transfer import skill_list_import as importing
from larp.transfer import tables
from larp.transfer.sheets import Corrections, File
from larp.transfer.skill_lists import FIELDS, list_table
from larp.web.genres.drafts import heavy
from larp.web.genres.frame import draft_in, url_values
from larp.web.kit.access import staff
from larp.web.kit.fields import Form, TextField
from larp.web.kit.identity import me
from larp.web.kit.pages import Response, done, download, pages
from larp.web.transfer import mapping_screen
from larp.web.transfer.mapping_screen import MappedColumn, MappingQuestion, Preview, SheetKind
from rules.character_files import MAX_AWARD
from rules.games import workshop_for

blueprint = pages("skill_sheets", "/campaigns/<slug:campaign>/genres/skill-list")

CHANGES_SHOWN = 100
OUTCOMES = {"new": _l("New"), "changed": _l("Changed"), "removed": _l("Removed")}


class ListUploadForm(Form):
    file = FileField(_l("Spreadsheet"), description=_l("CSV, TSV, XLSX or ODS, with up to 1,000 skills."))


class NewListForm(Form):
    """What a sheet has no column for."""

    name = TextField(_l("Name of the game"), longest=100, required=True)
    starting_points = IntegerField(
        _l("Starting points"),
        [Optional(), NumberRange(0, MAX_AWARD)],
        description=_l("What a new character spends on skills."),
    )
    event_award = IntegerField(_l("XP for each event"), [Optional(), NumberRange(0, MAX_AWARD)])


@blueprint.route("", methods=["GET", "POST"])
@staff(*DIRECTING)
@heavy
def index(campaign: Campaign) -> Response:
    return mapping_screen.upload(SKILLS, campaign, ListUploadForm(), "genres/skill_sheets.html")


@blueprint.route("/preview", methods=["GET", "POST"])
@staff(*DIRECTING)
def preview(campaign: Campaign) -> Response:
    return mapping_screen.preview(SKILLS, campaign)


@blueprint.post("/discard")
@staff(*DIRECTING)
def discard(campaign: Campaign) -> Response:
    return mapping_screen.discard(SKILLS, campaign)


@blueprint.get("/download")
@staff(*DIRECTING)
def export(campaign: Campaign) -> Response:
    """The draft that ``draft`` names, or else the example."""
    content = rules.builtin_pack(importing.example_id())
    if (draft_id := request.args.get("draft", type=int)) is not None:
        draft = draft_in(campaign, draft_id)
        if not workshop_for(draft.game).spreadsheet:
            raise NotFound(_("This Genre is not a skill list."))
        content = draft.content
    headers, rows = list_table(content)
    if request.args.get("format") == "csv":
        return download(tables.write_csv(headers, rows), f"{content['id']}.csv")
    return download(tables.write_xlsx(headers, rows, title=_("Skills")), f"{content['id']}.xlsx")


def _preview(campaign: Campaign, files: Sequence[File], said: Corrections) -> Preview:
    plan = importing.plan_list(me(), campaign, files[0], said)
    table, changes = plan.found.table, plan.changes
    counts = Counter(each.outcome for each in changes)
    choices = {_("The skill"): [(key, str(label)) for key, label in FIELDS.items()]}
    new_list = NewListForm()
    if "name" not in request.form:
        new_list.name.data = plan.base["name"]
    elif "confirm" in request.form:
        new_list.validate()
    return Preview(
        table,
        [
            MappedColumn(at, table.title(at), field, choices, table.samples(at))
            for at, field in enumerate(plan.found.fields)
        ],
        plan.found.problems,
        counts=[(counts[outcome], str(label)) for outcome, label in OUTCOMES.items()],
        questions=list(_questions(plan)),
        context={
            "plan": plan,
            "changes": changes[:CHANGES_SHOWN],
            "change_count": len(changes),
            "outcomes": OUTCOMES,
            "new_list": new_list,
        },
    )


def _questions(plan: importing.ListPlan) -> Iterator[MappingQuestion]:
    if plan.lists:
        options = {str(each.id): each.name for each in plan.lists} | {importing.NEW_LIST: _("None: it is a new list")}
        chosen = str(plan.draft.id) if plan.draft else importing.NEW_LIST
        yield MappingQuestion(importing.TARGET, _("The list"), options, chosen, _("Which list does this file replace?"))
    group = _("These skills are not in the file. If one has a new name, choose it, and characters keep their ranks.")
    for each in plan.renamings:
        options = {importing.REMOVED: _("It is removed")} | {name: name for name in each.candidates}
        yield MappingQuestion(f"skill:{each.key}", each.name, options, each.answer, group)


def _save(campaign: Campaign, files: Sequence[File], said: Corrections) -> Response:
    plan, form = importing.plan_list(me(), lock(campaign), files[0], said), NewListForm()
    if not (plan.draft or plan.found.blocked or form.validate()):
        raise Refused(_("Nothing is saved yet. Check the name and the points, below."))
    numbers = {name: form[name].data or 0 for name in ("starting_points", "event_award")}
    draft = importing.save_list(me(), plan, request.form.get("changes", ""), form.name.data, numbers)
    if request.form["confirm"] != "publish":
        return done(_("The skills are in the draft."), "genres.show", tone="success", **url_values(draft))
    return _publish(campaign, draft, files[0])


def _publish(campaign: Campaign, draft: GenreDraft, file: File) -> Response:
    """Publish the draft, and lead on to playing it."""
    try:
        edition = drafts.publish(me(), draft, _("From %(file)s", file=file.name), fingerprint(draft.content))
        if importing.play_if_unused(me(), campaign, edition):
            said = _("The campaign now plays %(name)s, version %(version)s.", name=draft.name, version=edition.version)
            following = "campaign.add_event" if Staff.ORGANISER in roles_of(me(), campaign) else "genres.index"
            return done(said, following, tone="success", campaign=campaign)
    except Conflict as conflict:
        said = _("The list is saved. %(reason)s", reason=conflict.message)
        return done(said, "genres.show", tone="warning", **url_values(draft))
    said = _("Version %(version)s is published. No campaign plays it yet.", version=edition.version)
    return done(said, "genre_moves.move", tone="success", campaign=campaign, to=key_of(edition))


SKILLS = SheetKind("skill_sheets", "genres/skill_preview.html", _preview, _save)
