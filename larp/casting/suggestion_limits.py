"""Keeping a suggested character within its player's limits when those change after casting."""

from collections.abc import Collection

import sqlalchemy as sa

from larp.audit.models import AuditEntry
from larp.casting import cast_changes
from larp.casting.cast_check import is_published
from larp.casting.content import Content
from larp.casting.models import Placement
from larp.casting.publishing import placements_of
from larp.casting.suggested_characters import names_in_use, suggest_companions
from larp.characters import ledger, mails
from larp.characters.game_parts import suggester_of
from larp.characters.lifecycle import NewCharacter, create_characters
from larp.characters.models import Character, Standing
from larp.characters.sheets import creation_of, sheet_of
from larp.consent.calibration import limits_of
from larp.database import Json, session
from larp.events.models import Event

TRIES = 10


def refit_characters(event: Event, registration_ids: Collection[int], before: Content | None = None) -> None:
    """Replace whatever was suggested for these players and now goes past their limits. The event is locked.

    Only the player is told, and never why. A sheet that they built or brought is theirs and stays, but with their
    limits from ``before`` they hear if it has just gone past them.
    """
    if not registration_ids or not event.genre.suggester or cast_changes.is_over(event) or not is_published(event):
        return
    placed = session.scalars(placements_of(event).where(Placement.registration_id.in_(registration_ids))).all()
    if not (placed := [each for each in placed if not each.character.written]):
        return
    limits = limits_of(event, [each.registration_id for each in placed])
    for placement in placed:
        lead, allowed = placement.character_id, limits[placement.registration_id]
        family = (Character.id == lead) | (Character.owner_id == lead)
        for character in ledger.lock_all(family, Character.standing == Standing.ACTIVE):
            if not (cut := _cut(character, placement, allowed)):
                continue
            if not (placement.returning or _built_by_player(character)):
                _replace(character, cut, placement, allowed)
                mails.tell_of_replacement(character)
            elif before is not None and _cut(character, placement, before) != cut:
                mails.advise_checking_sheet(character)


def _cut(character: Character, placement: Placement, limits: Content) -> Json | None:
    """Its creation without what goes past the limits; None if nothing does. A role's own house is not made up."""
    creation = creation_of(character)
    fixed = {"house": creation["house"]} if placement.role.house and creation.get("house") else {}
    cut = suggester_of(character.genre).cut_to_limits(creation | dict.fromkeys(fixed, ""), limits)
    return cut and cut | fixed


def _built_by_player(character: Character) -> bool:
    acts = ("character.submit", "character.approve")
    logged = sa.select(AuditEntry.action, AuditEntry.detail).filter_by(subject_id=character.player_id)
    entries = session.execute(logged.where(AuditEntry.action.in_(acts)))
    return {action for action, detail in entries if detail.get("id") == character.id} == set(acts)


def _replace(character: Character, cut: Json, placement: Placement, limits: Content) -> None:
    """The ledger stands, so the new Qualities are not ones that have been bought since."""
    genre, old, event = character.genre, creation_of(character), placement.registration.event
    had = set(genre.start(old).qualities)
    gained = set(sheet_of(character).qualities) - had
    seed = f"{event.seed}:{character.id}"
    drawn = (genre.new_creation(cut, f"{seed}:{attempt}", limits) for attempt in range(TRIES))
    new = next((each for each in drawn if gained.isdisjoint(genre.start(each).qualities)), cut)
    names = names_in_use(event)
    if new.get("house") != old.get("house"):
        # The name says the house.
        new["name"] = character.name = genre.suggest_name(new, seed, placement.registration.pronouns, names)
    character.creation = new
    companions = [each for each in suggest_companions(genre, new, seed, limits, names) if each["kind"] not in had]
    if companions:
        wanted = [NewCharacter(each, character.player_id, owner_id=character.id) for each in companions]
        create_characters(event.campaign, wanted)
