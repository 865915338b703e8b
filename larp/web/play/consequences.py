"""Recording Morra's Consequences, and what becomes of them."""

from flask import request

from larp.characters import character_search
from larp.characters.access import character_for
from larp.characters.models import LEAD, Character, Standing
from larp.characters.rule_refusals import bad_input_refused, require_playable
from larp.database import session
from larp.foundation.i18n import _
from larp.foundation.languages import (
    translate_notice,
)
from larp.play import call_sheets, collateral_damage, consequences, rolls
from larp.play.ledger_entries import sheet_as
from larp.web.characters.frame import get_directed_character
from larp.web.kit.access import signed_in
from larp.web.kit.fields import choices
from larp.web.kit.identity import me
from larp.web.kit.pages import Response, done, pages, refusals_shown_on
from larp.web.kit.urls import id_in
from larp.web.play.forms import CollateralForm, ConsequenceForm, ConversionForm, DeathForm, rated
from larp.web.play.frame import (
    back_to_spent,
    back_to_state,
    directed_event,
    get_table_character,
    recorded,
    roll_asked,
    table_page,
    tap_key,
)
from larp.web.play.rolling import MOST_MATCHES
from rules.morra import harm
from rules.morra.sheet import MorraSheet

blueprint = pages("consequences", "/characters/<int:character_id>/table/consequences")


@blueprint.route("", methods=["GET", "POST"])
@signed_in
def suffer(character_id: int) -> Response:
    character, asked = get_table_character(character_id), request.args
    require_playable(character)
    if (cause := roll_asked()) and request.method == "GET" and rolls.harm_from(cause):
        return back_to_spent(cause)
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
            preview = translate_notice(consequences.preview_blow(sheet, blow).summary)
        elif form.validate_on_submit():
            return recorded(character, consequences.take_consequence(me(), character, blow, tap_key(), cause))
    return table_page("suffer", character, form=form, preview=preview, halved_by=harm.halved_by(sheet, blow.attribute))


@blueprint.route("/collateral", methods=["GET", "POST"])
@signed_in
def share(character_id: int) -> Response:
    character, name, preview = get_directed_character(character_id), request.args.get("name", ""), ""
    require_playable(character)
    sheet = sheet_as(MorraSheet, character)
    burden = harm.find(sheet, name)
    over = min(harm.excess(sheet, burden.attribute), burden.points) if burden else 0
    form = CollateralForm(points=max(over, 1))
    leads = [character_for(me(), id_in(each)) for each in (form.leads.data or ())[: rolls.MOST_HELPERS + 2]]
    form.leads.choices = choices({str(each.id): each.name for each in _leads_near(character, leads, form.search.data)})
    with refusals_shown_on(form):
        if "record" in request.form and form.validate_on_submit():
            collateral_damage.share_out(me(), character, name, leads, form.points.data or 1, tap_key())
            return back_to_state(character, _("It is shared out, and in each ledger."))
        if leads and (form.points.data or 0) > 0:
            preview = collateral_damage.preview_shares(me(), character, name, leads, form.points.data or 1)
    return table_page("collateral", character, form=form, name=name, over=over, preview=preview)


def _leads_near(character: Character, chosen: list[Character], search: str) -> list[Character]:
    """Those who are chosen, in an act with the character, or found by the search."""
    near = list(chosen)
    if event := directed_event(character):
        near += call_sheets.cast_beside(me(), event, character)
        if search:
            found = character_search.find_characters(me(), event, search, standing=Standing.ACTIVE).filter_by(kind=LEAD)
            near += session.scalars(found.limit(MOST_MATCHES))
    leads = {each for each in near if each.playable and each.kind == LEAD and each is not character}
    return sorted(leads, key=lambda each: (each.name, each.id))


@blueprint.post("/recover")
@signed_in
def recover(character_id: int) -> Response:
    character, name, points = (
        get_table_character(character_id),
        request.form.get("name", ""),
        request.form.get("points", 1, type=int),
    )
    return recorded(character, consequences.recover(me(), character, name, points, tap_key()))


@blueprint.route("/flaw", methods=["GET", "POST"])
@signed_in
def make_flaw(character_id: int) -> Response:
    character, name = get_table_character(character_id), request.args.get("name", "")
    form = ConversionForm(flaw=name)
    if form.validate_on_submit():
        with refusals_shown_on(form):
            return recorded(character, consequences.make_flaw(me(), character, name, form.flaw.data, tap_key()))
    intro = _("It stops counting towards Knocked Out. Its penalty stays until it is bought off with XP.")
    return table_page("ask", character, form=form, act=_("Make it a Flaw"), intro=intro)


@blueprint.post("/new-story")
@signed_in
def begin_story(character_id: int) -> Response:
    character = get_directed_character(character_id)
    return recorded(character, consequences.begin_story(me(), character, tap_key()))


@blueprint.route("/death", methods=["GET", "POST"])
@signed_in
def final_death(character_id: int) -> Response:
    character, form = get_directed_character(character_id), DeathForm()
    if form.validate_on_submit():
        with refusals_shown_on(form):
            consequences.final_death(me(), character, form.carry_percent.data or 0, form.reason.data)
            return done(_("It is in the ledger."), "table.state", character_id=character.id)
    intro = _("Agree it with the player first. The sheet closes, and they are told by mail.")
    return table_page("ask", character, form=form, act=_("Final Death"), intro=intro)


@blueprint.post("/death/undo")
@signed_in
def undo_death(character_id: int) -> Response:
    consequences.undo_death(me(), get_directed_character(character_id))
    return done(_("The sheet is open again."), "table.state", character_id=character_id)
