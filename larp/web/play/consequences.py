"""Recording Morra's Consequences, and what becomes of them."""

from flask import request

from larp.characters.refusals import bad_input_refused, require_playable
from larp.foundation.i18n import _
from larp.play import consequences
from larp.play.records import sheet_as
from larp.web.characters.frame import directed
from larp.web.kit.access import signed_in
from larp.web.kit.fields import choices
from larp.web.kit.identity import me
from larp.web.kit.pages import Response, done, pages, refusals_shown_on
from larp.web.play.forms import ConsequenceForm, ConversionForm, DeathForm, rated
from larp.web.play.frame import recorded, seated, table_page, tap_key
from rules.morra import harm
from rules.morra.sheet import MorraSheet

blueprint = pages("consequences", "/characters/<int:character_id>/table/consequences")


@blueprint.route("", methods=["GET", "POST"])
@signed_in
def suffer(character_id: int) -> Response:
    character, asked = seated(character_id), request.args
    require_playable(character)
    sheet, preview = sheet_as(MorraSheet, character), ""
    attribute = asked.get("attribute") or next(iter(sheet.book.attributes))
    form = ConsequenceForm(attribute=attribute, points=asked.get("points", 1, type=int))
    form.attribute.choices = rated(character.genre.view(sheet).attributes)
    # From a roll, only its own Attribute and Skill soften it.
    traits = {attribute, asked["skill"]} if "skill" in asked else set(sheet.book.traits)
    left = harm.unspent(sheet)
    form.spent.choices = choices(
        {
            f"{trait}:{left[:place].count((trait, name))}:{name}": harm.specialization_name(sheet, trait, name)
            for place, (trait, name) in enumerate(left)
            if trait in traits
        }
    )
    # A second tap finds its specializations spent. The rules check them.
    form.spent.validate_choice = False
    spent = [(each.partition(":")[0], each.split(":", 2)[-1]) for each in form.spent.data or ()]
    name, points = form.name.data or _("The Consequence"), form.points.data or 1
    blow = consequences.Blow(
        name, form.attribute.data, points, form.condition.data, form.note.data, spent, form.shielded.data
    )
    with refusals_shown_on(form), bad_input_refused():
        if "record" not in request.form:
            preview = consequences.landing(sheet, blow).summary
        elif form.validate_on_submit():
            return recorded(character, consequences.suffer(me(), character, blow, tap_key()))
    return table_page("suffer", character, form=form, preview=preview, halved_by=harm.halved_by(sheet, blow.attribute))


@blueprint.post("/recover")
@signed_in
def recover(character_id: int) -> Response:
    character, name, points = (
        seated(character_id),
        request.form.get("name", ""),
        request.form.get("points", 1, type=int),
    )
    return recorded(character, consequences.recover(me(), character, name, points, tap_key()))


@blueprint.route("/flaw", methods=["GET", "POST"])
@signed_in
def make_flaw(character_id: int) -> Response:
    character, name = seated(character_id), request.args.get("name", "")
    form = ConversionForm(flaw=name)
    if form.validate_on_submit():
        with refusals_shown_on(form):
            return recorded(character, consequences.make_flaw(me(), character, name, form.flaw.data, tap_key()))
    intro = _("It stops counting towards Knocked Out. Its penalty stays until it is bought off with XP.")
    return table_page("ask", character, form=form, act=_("Make it a Flaw"), intro=intro)


@blueprint.post("/new-story")
@signed_in
def begin_story(character_id: int) -> Response:
    character = directed(character_id)
    return recorded(character, consequences.begin_story(me(), character, tap_key()))


@blueprint.route("/death", methods=["GET", "POST"])
@signed_in
def final_death(character_id: int) -> Response:
    character, form = directed(character_id), DeathForm()
    if form.validate_on_submit():
        with refusals_shown_on(form):
            consequences.final_death(me(), character, form.carry_percent.data or 0, form.reason.data)
            return done(_("It is in the ledger."), "table.state", character_id=character.id)
    intro = _("Agree it with the player first. The sheet closes, and they are told by mail.")
    return table_page("ask", character, form=form, act=_("Final Death"), intro=intro)


@blueprint.post("/death/undo")
@signed_in
def undo_death(character_id: int) -> Response:
    consequences.undo_death(me(), directed(character_id))
    return done(_("The sheet is open again."), "table.state", character_id=character_id)
