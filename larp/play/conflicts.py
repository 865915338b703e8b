"""C.O.R.E.'s conflicts."""

from collections.abc import Sequence
from dataclasses import dataclass

from larp.accounts.models import Actor
from larp.characters import reversals
from larp.characters.game_parts import table_of
from larp.characters.models import Character, LedgerEntry
from larp.characters.rule_refusals import bad_input_refused
from larp.database import add, lock, session
from larp.foundation.errors import Conflict
from larp.foundation.i18n import _, _en
from larp.play import rolls
from larp.play.energy import describe_record, take_damage
from larp.play.ledger_entries import record, require_player_or_director, sheet_as
from larp.play.models import Roll
from larp.play.rolls import RollTerms
from rules.core_rpg import conflicts, dice
from rules.core_rpg.conflicts import Approach
from rules.core_rpg.inputs import CoreHappening
from rules.core_rpg.sheet import StarSheet
from rules.odds import Die, read_dice, total
from rules.views import PointSource


@dataclass(frozen=True)
class ConflictRoll:
    """Opposed if it has a ``target`` or an ``opponent``."""

    approach: Approach
    story_change: str = "Minor"
    more_damage: int = 0
    # An opponent's Attribute and Skill together, as typed.
    opponent: int | None = None
    target: Character | None = None
    # What the target uses, if not the same.
    target_attribute: str = ""
    target_skill: str = ""
    helpers: Sequence[Character] = ()
    # The one Attribute or Skill that the helpers lend, if not the roll's Skill.
    help_trait: str = ""
    # Of other helpers.
    help_scores: Sequence[int] = ()
    scope: str = conflicts.USUAL_SCOPE


def work_out_terms(actor: Actor, star: Character, conflict: ConflictRoll) -> RollTerms:
    """Return a conflict's pool, dice and opposition, before any die is thrown."""
    require_player_or_director(actor, star)
    rolls.require_others(actor, star, conflict.target, conflict.helpers)
    sheet, approach = sheet_as(StarSheet, star), conflict.approach
    lent = conflict.help_trait or approach.skill
    with bad_input_refused():
        parts = conflicts.pool(sheet, approach)
        parts += [PointSource(each.name, sheet_as(StarSheet, each).energy(lent)) for each in conflict.helpers]
        parts += [PointSource(_en("A helper"), score) for score in conflict.help_scores]
        difficulty, count = _difficulty(conflict), conflicts.dice_count(sheet, approach)
        chance = table_of(star.genre).chance(total(parts), difficulty, count)
    opposed = conflict.target is not None or conflict.opponent is not None
    return RollTerms(approach.attribute, approach.skill, parts, difficulty, chance, opposed, conflict.target, count)


def roll(
    actor: Actor, star: Character, conflict: ConflictRoll, key: str, typed: str = "", die: Die = rolls.fair_die
) -> Roll:
    """Throw the dice or take those typed, and pay for what boosts them. The same ``key`` gives the same roll."""
    if earlier := rolls.earlier_roll(actor, star, key):
        return earlier
    terms, approach = work_out_terms(actor, star, conflict), conflict.approach
    with bad_input_refused():
        thrown = read_dice(typed, dice.SIDES) if typed else dice.throw(die, terms.dice_count)
        dice.resolve(terms.pool, terms.difficulty, thrown, terms.dice_count)
    if bought := [
        name for name, on in ((_en("Bonus die"), approach.bonus_die), (_en("Money Shot"), approach.money_shot)) if on
    ]:
        record(actor, star, StarSheet, key, lambda sheet: describe_record(sheet, approach.price, ", ".join(bought)))
    made = rolls.new_roll(actor, star, terms, thrown, key, by_hand=bool(typed))
    made.damage = conflicts.USUAL_DAMAGE + (0 if terms.opposed else conflict.more_damage)
    made.scope = conflict.scope
    return add(made)


def outcome_of(made: Roll) -> dice.ConflictOutcome:
    """Return a roll's outcome as the dice fell, before any story points."""
    return dice.resolve(made.pool, made.difficulty, made.dice, made.dice_count)


def is_rescued(made: Roll) -> bool:
    return made.rescue_id is not None and not reversals.reversed_among([session.get_one(LedgerEntry, made.rescue_id)])


def is_won(made: Roll) -> bool:
    return outcome_of(made).succeeded or is_rescued(made)


def take_damage_from(
    actor: Actor, made: Roll, star: Character, attribute: str, points: int, shaken_off: int, key: str
) -> LedgerEntry:
    """Record what a roll dealt to its loser, once."""
    return take_damage(actor, star, attribute, points, shaken_off, rolls.claim_harm_key(actor, made, star, key, is_won))


def rescue(actor: Actor, made: Roll, key: str) -> None:
    """Raise a failure to a success, at one story point for each point that it fell short. Safe to call twice."""
    star = lock(made.character)
    require_player_or_director(actor, star)
    sheet_as(StarSheet, star)
    if is_rescued(lock(made)):
        return
    if not (short := outcome_of(made).short):
        raise Conflict(_("That roll succeeded already."))
    if rolls.harm_from(made):
        raise Conflict(_("This roll's damage is already recorded. Undo that first."))
    price, title = CoreHappening(cost=short), _en("Raised a roll by %(points)s to succeed", points=short)
    key = f"{reversals.RESCUE}{made.id}:{key}"
    made.rescue_id = record(actor, star, StarSheet, key, lambda sheet: describe_record(sheet, price, title)).id


def _difficulty(conflict: ConflictRoll) -> int:
    if conflict.target:
        attribute = conflict.target_attribute or conflict.approach.attribute
        skill = conflict.target_skill or conflict.approach.skill
        return conflicts.opposed(sheet_as(StarSheet, conflict.target), attribute, skill)
    if conflict.opponent is not None:
        return conflicts.opposed_by(conflict.opponent)
    return conflicts.unopposed(conflict.story_change, conflict.more_damage)
