"""Morra's Dramatic Moments."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from larp.accounts.models import Actor
from larp.characters.game_parts import table_of
from larp.characters.models import Character
from larp.characters.rule_refusals import bad_input_refused
from larp.database import add
from larp.foundation.errors import Refused
from larp.foundation.i18n import _, _en
from larp.play import call_sheets, rolls
from larp.play.ledger_entries import require_player_or_director, sheet_as
from larp.play.models import CallSheet, Roll
from larp.play.rolls import RollTerms
from rules.morra import table
from rules.morra.defences import defence_against
from rules.morra.pools import action_pool
from rules.morra.sheet import MorraSheet
from rules.morra.spells import backlash_on
from rules.odds import Die, read_dice, total
from rules.views import PointSource


@dataclass(frozen=True)
class DramaticMoment:
    attribute: str
    skill: str
    difficulty: int | None = None
    # The Difficulty was typed, and is someone's Script Armor.
    against_armor: bool = False
    # Their Script Armor takes the place of the Difficulty.
    target: Character | None = None
    items: Sequence[str] = ()
    wild_card: int = 0
    left_out: Sequence[str] = ()
    helpers: Sequence[Character] = ()
    # What the helpers use, if not the same.
    help_attribute: str = ""
    help_skill: str = ""
    # Of other helpers.
    help_pools: Sequence[int] = ()
    # A caster's roll of Magic that is no spell, or that Backlash does not bind.
    no_backlash: bool = False


def work_out_terms(actor: Actor, character: Character, moment: DramaticMoment) -> RollTerms:
    """Return a Dramatic Moment's pool and Difficulty, before any die is thrown."""
    require_player_or_director(actor, character)
    rolls.require_others(actor, character, moment.target, moment.helpers)
    sheet, target = sheet_as(MorraSheet, character), moment.target
    defence = defence_against(sheet_as(MorraSheet, target), moment.attribute, sheet) if target else []
    difficulty = total(defence) if target else moment.difficulty
    if difficulty is None:
        raise Refused(_("Give the Difficulty."), field="difficulty")
    with bad_input_refused():
        parts = action_pool(sheet, moment.attribute, moment.skill, moment.items, moment.wild_card, moment.left_out)
        traits = moment.help_attribute or moment.attribute, moment.help_skill or moment.skill
        helping = [(each.name, total(action_pool(sheet_as(MorraSheet, each), *traits))) for each in moment.helpers]
        for name, pool in [*helping, *((_en("A helper"), pool) for pool in moment.help_pools)]:
            parts.append(
                PointSource(_en("%(name)s, with a pool of %(pool)s", name=name, pool=pool), table.helper_bonus(pool))
            )
        chance = table_of(character.genre).chance(total(parts), difficulty)
    opposed, law = moment.against_armor or bool(target), backlash_on(sheet, moment.skill)
    factor = law.failure_factor if law and not moment.no_backlash else 1
    return RollTerms(
        moment.attribute,
        moment.skill,
        parts,
        difficulty,
        chance,
        opposed,
        target,
        defence=defence,
        failure_factor=factor,
    )


def roll(
    actor: Actor,
    character: Character,
    moment: DramaticMoment,
    key: str,
    typed: str = "",
    call_sheet: CallSheet | None = None,
    die: Die = rolls.fair_die,
) -> Roll:
    """Throw the dice, or take those that were typed. The same ``key`` gives the same roll."""
    if call_sheet:
        call_sheets.lock_for(actor, call_sheet)
    if earlier := rolls.earlier_roll(actor, character, key):
        return earlier
    if call_sheet:
        call_sheets.require_turn(call_sheet, character)
    terms = work_out_terms(actor, character, with_montage_difficulty(call_sheet, moment))
    with bad_input_refused():
        dice = read_dice(typed, table.SIDES) if typed else table.throw(die)
        table.resolve(terms.pool, terms.difficulty, dice)
    made = rolls.new_roll(actor, character, terms, dice, key, by_hand=bool(typed))
    if call_sheet:
        made.call_sheet_id, made.round_number = call_sheet.id, call_sheet.round_number
    return add(made)


def with_montage_difficulty(call_sheet: CallSheet | None, moment: DramaticMoment) -> DramaticMoment:
    """Return the moment with its Montage's Difficulty, if the Call Sheet is a Montage."""
    if call_sheet and call_sheet.montage:
        return replace(moment, difficulty=call_sheet.difficulty, against_armor=False, target=None)
    return moment
