"""Giving an event Supporting Characters that are ready to play."""

import secrets

import sqlalchemy as sa

from larp.accounts.models import Actor
from larp.characters import ledger, lifecycle
from larp.characters.access import DIRECTING, is_in_scope, may_direct, require_director
from larp.characters.game_parts import suggester_of
from larp.characters.models import Character, Standing
from larp.characters.rule_refusals import bad_input_refused
from larp.database import Json, lock, session
from larp.events.models import Event
from larp.events.rights import require
from larp.foundation.errors import NotFound, Refused
from larp.foundation.i18n import _, _en
from rules import CharacterKind, Genre


def kinds_in(genre: Genre) -> list[CharacterKind]:
    """List the Genre's levels of Supporting Character. A game without them gives its extras no sheets."""
    return [kind for kind in genre.character_kinds if kind.starting_award]


def create_supporting(actor: Actor, event: Event, choices: Json, ready: str = "") -> Character:
    """An approved character with its XP spent: one of the Genre's ``ready`` ones, or one built around ``choices``."""
    require(actor, event, *DIRECTING)
    genre = event.genre
    if not ready and all(kind.id != choices.get("kind") for kind in kinds_in(genre)):
        raise Refused(_("Choose how great a challenge it is."), field="kind")
    with bad_input_refused():
        creation, entries = suggester_of(genre).build_supporting(choices, secrets.token_hex(8), ready)
    creation["name"] = _unused(creation["name"], lock(event))
    character = lifecycle.create_character(event.campaign, creation)
    lines = []
    for entry in entries:
        summary = ", ".join(map(genre.describe, entry.data.get("spend", ()))) or _en("Details")
        lines.append(ledger.NewEntry(character, entry.kind, summary, entry.amount, entry.data, _en("Ready to play")))
    ledger.append(actor.id, lines)
    lifecycle.add_to_event([character], event)
    return character


def cast_of(actor: Actor, event: Event) -> tuple[list[Character], list[Character]]:
    """The active Supporting Characters in the event, and those of other events that the actor directs."""
    require(actor, event, *DIRECTING)
    kinds = [kind.id for kind in kinds_in(event.genre)]
    everyone = sa.select(Character).filter_by(campaign_id=event.campaign_id, standing=Standing.ACTIVE)
    everyone = everyone.where(Character.kind.in_(kinds), Character.creation.is_not(None)).order_by(Character.name)
    elsewhere = [each for each in session.scalars(everyone.where(~is_in_scope(event))) if may_direct(actor, each)]
    return list(session.scalars(everyone.where(is_in_scope(event)))), elsewhere


def bring_in(actor: Actor, event: Event, character: Character) -> None:
    """Let a Supporting Character of another event appear in this one, as it stands. Safe to call twice."""
    require_director(actor, character)
    here, elsewhere = cast_of(actor, lock(event))
    if character not in here + elsewhere:
        raise NotFound(_("That is not one of this campaign's active Supporting Characters."))
    lifecycle.add_to_event([character], event)


def _unused(name: str, event: Event) -> str:
    """The name, with a number if the event already has someone of it."""
    taken = set(session.scalars(sa.select(Character.name).where(is_in_scope(event))))
    return next(each for each in (name, *(f"{name} {n}" for n in range(2, len(taken) + 2))) if each not in taken)
