"""Morra's Call Sheets, and the Montages that are played on them."""

from collections.abc import Sequence
from dataclasses import dataclass

import sqlalchemy as sa

from larp.accounts.models import Actor
from larp.characters.access import DIRECTING, is_in_scope
from larp.characters.game_parts import require_feature
from larp.characters.models import Character
from larp.characters.rule_refusals import bad_input_refused, checked_key, require_playable
from larp.characters.sheets import sheets_of
from larp.database import add, lock, session
from larp.events.models import Event
from larp.events.rights import require
from larp.foundation.errors import Conflict, NotFound, Refused
from larp.foundation.i18n import _
from larp.play.ledger_entries import sheet_as
from larp.play.models import ActStage, CallSheet, Montage, Roll, Turn
from rules import Feature
from rules.morra import harm, pools, table
from rules.morra.sheet import MorraSheet
from rules.odds import total

LARGEST_CAST = 40
MOST_ACTS = 500


@dataclass(frozen=True)
class CalledCharacter:
    turn: Turn
    place: table.CallSheetPlace
    # None until an Attribute and a Skill of the Genre are chosen.
    pool: int | None
    traits: str
    knocked_out: bool

    @property
    def can_act(self) -> bool:
        return self.turn.character.playable and not self.knocked_out


def start(
    actor: Actor,
    event: Event,
    name: str,
    key: str,
    montage: Montage | None = None,
    difficulty: int | None = None,
    goal: int | None = None,
    cast: Sequence[int] = (),
    *,
    setup: str = "",
    conflict: str = "",
) -> CallSheet:
    """Add an act to the story. With no notes for its first two scenes, it opens at its Resolution.

    ``cast`` is characters' ids; their pools are chosen later. The same ``key`` gives the same Call Sheet.
    """
    require(actor, event, *DIRECTING)
    require_feature(event.genre, Feature.CALL_SHEETS)
    check_terms(name, montage, difficulty, goal)
    if earlier := session.scalar(sa.select(CallSheet).filter_by(event_id=lock(event).id, key=checked_key(key))):
        return earlier
    terms = {"montage": montage, "difficulty": difficulty, "goal": goal} if montage else {}
    if len(story := of_event(actor, event)) >= MOST_ACTS:
        raise Refused(_("An event holds up to %(most)s acts. Delete some that are over.", most=MOST_ACTS))
    position = story[-1].position + 1 if story else 1
    stage = ActStage.SETUP if setup or conflict else ActStage.RESOLUTION
    scenes = {"stage": stage, "setup": setup, "conflict": conflict}
    made = add(CallSheet(event_id=event.id, key=key, name=name, position=position, **scenes, **terms))
    characters = session.scalars(
        sa.select(Character).where(is_in_scope(event), Character.id.in_(cast)).order_by(Character.id)
    )
    playing = [each for each in characters if each.playable]
    _check_size(len(playing))
    session.add_all(
        Turn(call_sheet_id=made.id, character_id=c.id, attribute="", skill="", wild_card=0) for c in playing
    )
    return made


def check_terms(name: str, montage: Montage | None, difficulty: int | None, goal: int | None) -> None:
    if not name.strip():
        raise Refused(_("Name the act."), field="name")
    if montage and (difficulty is None or not goal):
        raise Refused(_("A Montage needs its Difficulty, and the Victory Points that end it."), field="montage")


def of_event(actor: Actor, event: Event) -> list[CallSheet]:
    """The event's acts, in the story's order."""
    require(actor, event, *DIRECTING)
    require_feature(event.genre, Feature.CALL_SHEETS)
    acts = sa.select(CallSheet).filter_by(event_id=event.id).order_by(CallSheet.position, CallSheet.id)
    return list(session.scalars(acts))


def cast_beside(actor: Actor, event: Event, character: Character) -> list[Character]:
    """The others in the acts that a character is in, and that are not over."""
    require(actor, event, *DIRECTING)
    open_acts = sa.select(CallSheet.id).filter_by(event_id=event.id).where(CallSheet.stage != ActStage.OVER)
    own = sa.select(Turn.call_sheet_id).where(Turn.character_id == character.id, Turn.call_sheet_id.in_(open_acts))
    others = sa.select(Turn).where(Turn.call_sheet_id.in_(own), Turn.character_id != character.id)
    return [turn.character for turn in session.scalars(others)]


def lock_for(actor: Actor, call_sheet: CallSheet) -> None:
    require(actor, call_sheet.event, *DIRECTING)
    lock(call_sheet)


def turn_of(call_sheet: CallSheet, character_id: int) -> Turn | None:
    return session.scalar(sa.select(Turn).filter_by(call_sheet_id=call_sheet.id, character_id=character_id))


def add_character(
    actor: Actor, call_sheet: CallSheet, character: Character, attribute: str, skill: str, wild_card: int
) -> None:
    """Put a character on the Call Sheet, or change the pool that they mean to roll."""
    lock_for(actor, call_sheet)
    if not session.scalar(sa.select(Character.id).where(is_in_scope(call_sheet.event), Character.id == character.id)):
        raise NotFound(_("That character does not appear in this event."))
    require_playable(character)
    with bad_input_refused():
        pools.action_pool(sheet_as(MorraSheet, character), attribute, skill)
    if (turn := turn_of(call_sheet, character.id)) is None:
        _check_size(len(_turns(call_sheet)) + 1)
        turn = Turn(call_sheet_id=call_sheet.id, character_id=character.id)
    turn.attribute, turn.skill, turn.wild_card = attribute, skill, wild_card
    add(turn)


def remove_character(actor: Actor, call_sheet: CallSheet, character_id: int) -> None:
    lock_for(actor, call_sheet)
    session.execute(sa.delete(Turn).filter_by(call_sheet_id=call_sheet.id, character_id=character_id))


def turn_order(actor: Actor, call_sheet: CallSheet) -> list[CalledCharacter]:
    """List the characters in the order of their turns, from their sheets as they are now."""
    require(actor, call_sheet.event, *DIRECTING)
    turns = _turns(call_sheet)
    sheets = sheets_of(turn.character for turn in turns)
    called = {t.character_id: _called(t, sheets[t.character_id].of_type(MorraSheet)) for t in turns}
    return [called[place.key] for place in table.call_order(each.place for each in called.values())]


def delay_turn(actor: Actor, call_sheet: CallSheet, character_id: int, after_id: int) -> None:
    """Go after another, for the rest of the scene. Safe to call twice."""
    lock_for(actor, call_sheet)
    called = {each.place.key: each for each in turn_order(actor, call_sheet)}
    keys = list(called)
    if character_id in keys and after_id in keys[: keys.index(character_id)]:
        return
    with bad_input_refused():
        place = table.hold([each.place for each in called.values()], character_id, after_id)
    turn = called[character_id].turn
    turn.held, turn.frozen_count = place.held, place.count


def next_round(actor: Actor, call_sheet: CallSheet, ending: int) -> None:
    """End round ``ending`` and start the next. Naming the round keeps a double tap from skipping one."""
    lock_for(actor, call_sheet)
    if call_sheet.round_number == ending:
        call_sheet.round_number += 1


def delete(actor: Actor, call_sheet: CallSheet) -> None:
    """Delete an act. Its rolls stay with their characters."""
    lock_for(actor, call_sheet)
    session.delete(call_sheet)


def strike_roll(actor: Actor, call_sheet: CallSheet, roll_id: int) -> None:
    """Take a mistaken roll out of the scene, with its Victory Points."""
    lock_for(actor, call_sheet)
    session.execute(sa.update(Roll).filter_by(id=roll_id, call_sheet_id=call_sheet.id).values(call_sheet_id=None))


def rolls_in(call_sheet: CallSheet) -> list[tuple[Roll, table.MomentOutcome]]:
    made = session.scalars(sa.select(Roll).filter_by(call_sheet_id=call_sheet.id).order_by(Roll.id))
    return [(each, outcome_of(each)) for each in made]


def outcome_of(made: Roll) -> table.MomentOutcome:
    return table.resolve(made.pool, made.difficulty, made.dice, made.failure_factor)


def tally(call_sheet: CallSheet, rolled: Sequence[tuple[Roll, table.MomentOutcome]]) -> table.MontageTally | None:
    if not call_sheet.goal:
        return None
    scored = ((each.character_id, outcome) for each, outcome in rolled)
    return table.tally(scored, call_sheet.goal, race=call_sheet.montage is Montage.MOSAIC)


def require_turn(call_sheet: CallSheet, character: Character) -> None:
    rolled = rolls_in(call_sheet)
    if call_sheet.stage is ActStage.OVER:
        raise Conflict(_("This act is over. Open it again on its page, or roll without it."))
    if turn_of(call_sheet, character.id) is None:
        raise Conflict(_("%(name)s is not on this Call Sheet.", name=character.name))
    if (score := tally(call_sheet, rolled)) and score.winner:
        raise Conflict(_("This Montage has its Victory Points, so it is over."))
    if any((each.character_id, each.round_number) == (character.id, call_sheet.round_number) for each, _out in rolled):
        raise Conflict(_("%(name)s has rolled in this round. Start the next on the Call Sheet.", name=character.name))


def _turns(call_sheet: CallSheet) -> Sequence[Turn]:
    return session.scalars(sa.select(Turn).filter_by(call_sheet_id=call_sheet.id)).all()


def _check_size(cast: int) -> None:
    if cast > LARGEST_CAST:
        raise Refused(_("A Call Sheet holds up to %(most)s characters. Split the scene.", most=LARGEST_CAST))


def _called(turn: Turn, sheet: MorraSheet) -> CalledCharacter:
    pool, traits, book = None, "", sheet.book
    if turn.attribute in book.attributes and turn.skill in book.skills:
        pool = total(pools.action_pool(sheet, turn.attribute, turn.skill, wild_card=turn.wild_card))
        traits = f"{book.trait_name(turn.attribute)} + {book.trait_name(turn.skill)}"
    count = (pool or 0) + pools.call_sheet_bonus(sheet) if turn.frozen_count is None else turn.frozen_count
    place = table.CallSheetPlace(turn.character_id, count, turn.held)
    return CalledCharacter(turn, place, pool, traits, bool(harm.knocked_out(sheet)))
