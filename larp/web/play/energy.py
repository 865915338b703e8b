"""Recording a Star's energy and story points."""

from flask import request

from larp.characters.models import Character
from larp.foundation.i18n import _
from larp.foundation.rule_words import colon, worded
from larp.play import conflicts, energy, rolls
from larp.play.ledger_entries import sheet_as
from larp.web.characters.frame import get_directed_character
from larp.web.kit.access import signed_in
from larp.web.kit.fields import choices
from larp.web.kit.identity import me
from larp.web.kit.pages import Response, done, pages, refusals_shown_on
from larp.web.play.forms import DamageForm, HealingForm, RestoreForm, RewardForm
from larp.web.play.frame import back_to_spent, get_table_character, recorded, roll_asked, table_page, tap_key
from rules.core_rpg.sheet import StarSheet

blueprint = pages("energy", "/characters/<int:character_id>/table/energy")


@blueprint.route("/damage", methods=["GET", "POST"])
@signed_in
def damage(character_id: int) -> Response:
    star, form = get_table_character(character_id), DamageForm(points=request.args.get("points", 1, type=int))
    _offer_attributes(form, star)
    if (cause := roll_asked()) and request.method == "GET" and rolls.harm_from(cause):
        return back_to_spent(cause)
    if form.validate_on_submit():
        with refusals_shown_on(form):
            dealt = star, form.attribute.data, form.points.data or 0, form.shaken_off.data or 0, tap_key()
            entry = conflicts.take_damage_from(me(), cause, *dealt) if cause else energy.take_damage(me(), *dealt)
            return recorded(star, entry)
    intro = _("Damage to an Attribute with no energy left incapacitates.")
    return table_page("ask", star, form=form, act=_("Take damage"), intro=intro)


@blueprint.route("/heal", methods=["GET", "POST"])
@signed_in
def heal(character_id: int) -> Response:
    star, form = get_table_character(character_id), HealingForm()
    new_scene = form.new_scene.data
    if not _offer_attributes(form, star).just_healed:
        del form.new_scene
    if form.validate_on_submit():
        with refusals_shown_on(form):
            return recorded(
                star, energy.heal(me(), star, form.attribute.data, form.reason.data, tap_key(), new_scene=new_scene)
            )
    intro = _("It refreshes one Attribute in full, once between two scenes.")
    return table_page("ask", star, form=form, act=_("Play a healing scene"), intro=intro)


@blueprint.route("/restore", methods=["GET", "POST"])
@signed_in
def restore(character_id: int) -> Response:
    star, form = get_directed_character(character_id), RestoreForm()
    _offer_attributes(form, star)
    if form.validate_on_submit():
        with refusals_shown_on(form):
            return recorded(star, energy.restore(me(), star, form.attribute.data, form.points.data or 0, tap_key()))
    return table_page(
        "ask", star, form=form, act=_("Give energy back"), intro=_("For broken sleep, a remedy or a triumph.")
    )


@blueprint.route("/reward", methods=["GET", "POST"])
@signed_in
def reward(character_id: int) -> Response:
    star, form = get_directed_character(character_id), RewardForm()
    if form.validate_on_submit():
        with refusals_shown_on(form):
            entry = energy.reward(me(), star, form.reason.data, form.points.data or 0, tap_key())
            return done(f"{worded(entry.reason)}{colon()}+{entry.amount}", "table.state", character_id=star.id)
    return table_page(
        "ask", star, form=form, act=_("Give story points"), intro=_("They can be spent at once, or kept.")
    )


@blueprint.post("/rest")
@signed_in
def rest(character_id: int) -> Response:
    star = get_table_character(character_id)
    return recorded(star, energy.rest(me(), star, tap_key()))


@blueprint.post("/weakness")
@signed_in
def weakness(character_id: int) -> Response:
    star = get_table_character(character_id)
    return recorded(star, energy.set_off_weakness(me(), star, tap_key()))


@blueprint.post("/talent")
@signed_in
def talent(character_id: int) -> Response:
    star, used, paying = (
        get_table_character(character_id),
        request.form.get("talent", ""),
        "story_points" in request.form,
    )
    return recorded(star, energy.use_talent(me(), star, used, tap_key(), with_story_points=paying))


@blueprint.post("/rescue/<int:roll_id>")
@signed_in
def rescue(character_id: int, roll_id: int) -> Response:
    conflicts.rescue(me(), rolls.roll_for(me(), get_table_character(character_id), roll_id), tap_key())
    return done(None, "table.result", character_id=character_id, roll_id=roll_id)


def _offer_attributes(form: RestoreForm | HealingForm, star: Character) -> StarSheet:
    sheet = sheet_as(StarSheet, star)
    names = {each.id: f"{each.name} {sheet.energy(each.id)}/{sheet.rating(each.id)}" for each in sheet.pack.attributes}
    form.attribute.choices = choices(names)
    form.attribute.data = form.attribute.data or request.args.get("attribute")
    return sheet
