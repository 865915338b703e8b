"""A story's acts, each played in three scenes: the Setup, the Conflict, and the Resolution on its Call Sheet."""

import secrets

from larp.accounts.models import Actor
from larp.characters import ledger
from larp.characters.models import Character
from larp.characters.sheets import sheets_of
from larp.database import lock
from larp.foundation.errors import Conflict
from larp.foundation.i18n import _
from larp.play import call_sheets, consequences
from larp.play.models import ActStage, CallSheet, Montage
from rules.morra import harm
from rules.morra.sheet import MorraSheet


def rewrite(
    actor: Actor,
    act: CallSheet,
    name: str,
    setup: str,
    conflict: str,
    montage: Montage | None,
    difficulty: int | None,
    goal: int | None,
) -> None:
    """Change an act's name, notes and terms. Rolls already made keep the Difficulty that they had."""
    call_sheets.lock_for(actor, act)
    call_sheets.check_terms(name, montage, difficulty, goal)
    act.name, act.setup, act.conflict = name, setup, conflict
    act.montage, act.difficulty, act.goal = (montage, difficulty, goal) if montage else (None, None, None)


def number_of(actor: Actor, act: CallSheet) -> int:
    return call_sheets.of_event(actor, act.event).index(act) + 1


def renumber(actor: Actor, act: CallSheet, number: int) -> None:
    """Move an act to another place in the story. The others close up."""
    story = [each for each in call_sheets.of_event(actor, lock(act.event)) if each is not act]
    story.insert(max(number, 1) - 1, act)
    for position, each in enumerate(story, 1):
        each.position = position


def move_on(actor: Actor, act: CallSheet, leaving: ActStage, to: ActStage) -> list[str]:
    """Go to another of the act's scenes, or end it. Gives what its end changed on sheets. Safe to call twice."""
    call_sheets.lock_for(actor, act)
    if act.stage is to:
        return []
    if act.stage is not leaving:
        raise Conflict(_("This act has moved on since you opened the page. Reload it to see where it stands."))
    act.stage = to
    return _shed_consequences(actor, act) if to is ActStage.OVER else []


def _shed_consequences(actor: Actor, act: CallSheet) -> list[str]:
    cast = ledger.lock_all(Character.id.in_([each.place.key for each in call_sheets.turn_order(actor, act)]))
    sheets, said = sheets_of(cast), []
    for character in cast:
        if character.playable:
            for quality, name, points in list(harm.shed_after_act(sheets[character.id].of_type(MorraSheet))):
                entry = consequences.recover(actor, character, name, points, secrets.token_hex(16))
                said.append(f"{character.name}, {quality}: {entry.summary}")
    return said
