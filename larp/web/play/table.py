"""One character at the table: rolling, a roll's result, a spell, and how the character stands."""

from itertools import groupby

from flask import request

from larp.characters import reversals
from larp.characters.access import DIRECTING, may_direct
from larp.characters.game_parts import require_feature
from larp.characters.models import LedgerEntry
from larp.characters.rule_refusals import bad_input_refused, require_playable, require_sheet
from larp.characters.sheets import sheet_of
from larp.database import fetch, session
from larp.events.rights import roles_of
from larp.foundation.errors import Refused
from larp.foundation.i18n import _
from larp.foundation.languages import (
    translate_notice,
)
from larp.play import call_sheets, conflicts, ledger_entries, rolls
from larp.play.models import CallSheet, Roll
from larp.web.kit.access import signed_in
from larp.web.kit.fields import OnceForm
from larp.web.kit.identity import me
from larp.web.kit.pages import Response, done, pages
from larp.web.kit.urls import id_in
from larp.web.play.forms import LARGEST
from larp.web.play.frame import get_table_character, table_page
from larp.web.play.rolling import conflict_page, moment_page
from rules import Feature, odds
from rules.core_rpg import energy
from rules.core_rpg.conflicts import OPPOSED, SCOPES, USUAL_DAMAGE, USUAL_SCOPE, story_change_at
from rules.core_rpg.sheet import StarSheet
from rules.morra import harm, spells
from rules.morra.defences import defence_against
from rules.morra.sheet import MorraSheet

blueprint = pages("table", "/characters/<int:character_id>/table")
blueprint.add_app_template_filter(odds.percent, "percent")
blueprint.add_app_template_filter(odds.exactly, "exactly")


@blueprint.route("", methods=["GET", "POST"])
@signed_in
def show(character_id: int) -> Response:
    character = get_table_character(character_id)
    require_sheet(character)
    if not character.playable:
        return done(None, "table.state", character_id=character.id)
    if character.genre.has(Feature.DRAMATIC_MOMENTS):
        return moment_page(character, ledger_entries.sheet_as(MorraSheet, character))
    require_feature(character.genre, Feature.CONFLICTS)
    return conflict_page(character, ledger_entries.sheet_as(StarSheet, character))


@blueprint.get("/rolls/<int:roll_id>")
@signed_in
def result(character_id: int, roll_id: int) -> Response:
    character = get_table_character(character_id)
    roll = rolls.roll_for(me(), character, roll_id)
    target = roll.target if roll.target and may_direct(me(), roll.target) else None
    shared = {"roll": roll, "target": target, "harm": rolls.harm_from(roll)}
    if character.genre.has(Feature.DRAMATIC_MOMENTS):
        outcome, call_sheet = call_sheets.outcome_of(roll), _directed(roll.call_sheet)
        return table_page("moment_result", character, outcome=outcome, call_sheet=call_sheet, **shared)
    require_feature(character.genre, Feature.CONFLICTS)
    context = {"outcome": conflicts.outcome_of(roll), "rescued": conflicts.is_rescued(roll), "form": OnceForm()}
    scope = SCOPES.get(roll.scope, SCOPES[USUAL_SCOPE])
    return table_page("conflict_result", character, scope=scope, terms=_same_terms(roll), **shared, **context)


def _same_terms(roll: Roll) -> dict[str, object]:
    """The answers to the conflict form that set this roll's Difficulty, where no target did."""
    if roll.opposed:
        return {} if roll.target_id else {"opponent": roll.difficulty - OPPOSED}
    more = roll.damage - USUAL_DAMAGE
    return {"story_change": story_change_at(roll.difficulty, more), "more_damage": more or None}


@blueprint.get("/state")
@signed_in
def state(character_id: int) -> Response:
    character = get_table_character(character_id)
    require_sheet(character)
    sheet, entries = sheet_of(character), ledger_entries.recent_entries(character)
    came_from = id_in(request.args.get("call_sheet"))
    context = {
        "sheet": sheet,
        "view": character.genre.view(sheet),
        "form": OnceForm(),
        "entries": entries,
        "undone": reversals.reversed_among(entries),
        "slips": {each.id for each in entries if ledger_entries.is_own_slip(me(), each)},
        "call_sheet": _directed(session.get(CallSheet, came_from) if came_from else None),
    }
    if character.genre.has(Feature.CONSEQUENCES):
        sheet = sheet.of_type(MorraSheet)
        left = [harm.specialization_name(sheet, *each) for each in harm.unspent(sheet)]
        defences = {each: defence_against(sheet, each) for each in sheet.book.attributes}
        context |= {"knocked_out": harm.knocked_out(sheet), "unspent": left, "defences": defences}
        return table_page("consequences", character, **context)
    require_feature(character.genre, Feature.ENERGY)
    return table_page("energy", character, weakness_cost=energy.WEAKNESS_COST, **context)


@blueprint.post("/undo/<int:entry_id>")
@signed_in
def undo(character_id: int, entry_id: int) -> Response:
    entry = fetch(LedgerEntry, entry_id, character_id=get_table_character(character_id).id)
    ledger_entries.undo(me(), entry)
    return done(_("Undone: %(entry)s", entry=translate_notice(entry.summary)), "table.state", character_id=character_id)


@blueprint.get("/spell")
@signed_in
def spell(character_id: int) -> Response:
    character = get_table_character(character_id)
    require_playable(character)
    sheet, picked = (
        ledger_entries.sheet_as(MorraSheet, character),
        [each for each in request.args.getlist("modifier") if each],
    )
    try:
        chosen = [(key, int(value)) for key, _colon, value in (each.partition(":") for each in picked)]
    except ValueError:
        raise Refused(_("Those are not this Genre's spell modifiers. Open the Spell tab again.")) from None
    in_school = request.args.get("school") != "out"
    helpers = min(max(request.args.get("helpers", 0, type=int), 0), LARGEST)
    with bad_input_refused():
        cast = spells.spell(sheet, in_school, chosen, helpers)
    modifiers = sheet.book.pack.magic.modifiers
    in_steps = sorted(modifiers, key=lambda each: [other.step for other in modifiers].index(each.step))
    steps = {
        step: [(each, spells.values_of(each)) for each in group] for step, group in groupby(in_steps, lambda m: m.step)
    }
    traits = {
        key: trait
        for key, trait in (("attribute", spells.ATTRIBUTE), ("skill", spells.SKILL))
        if trait in sheet.book.traits
    }
    return table_page(
        "spell",
        character,
        spell=cast,
        traits=traits,
        steps=steps,
        one_of=spells.ONE_OF,
        scope=spells.SCOPE,
        picked=picked,
        in_school=in_school,
        known=spells.schools_known(sheet),
        school_slots=spells.school_slots(sheet),
        group=sheet.book.pack.magic.helpers_per_point,
        helpers=helpers,
        most_helpers=LARGEST,
        backlash=spells.backlash_on(sheet, spells.SKILL),
    )


def _directed(call_sheet: CallSheet | None) -> CallSheet | None:
    return call_sheet if call_sheet and not roles_of(me(), call_sheet.event).isdisjoint(DIRECTING) else None
