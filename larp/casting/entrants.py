"""The people to be cast, read set-wise, with all that casting knows of each."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import sqlalchemy as sa

from larp.casting.models import Placement, Preference, Reply
from larp.characters.models import LEAD, Character, Standing
from larp.consent.calibration import limits_of
from larp.events.models import Event
from larp.foundation.database import session
from larp.registration.lookup import confirmed_players
from larp.registration.models import Registration

# A second choice is a fair result. Anything further off is made up for at the next event.
POOR_REGRET = 2
OWED_WEIGHT = 2

Ranked = Sequence[Sequence[str]]


@dataclass(frozen=True)
class Brought:
    """The character that a returning player keeps."""

    id: int
    name: str
    faction: str
    archetype: str
    house: str


@dataclass(frozen=True)
class Entrant:
    """``id`` is the registration's. Wishes are best first, with equal ones grouped."""

    id: int
    account_id: int
    name: str
    folded_name: str
    pronouns: str
    roles: Ranked
    archetypes: Ranked
    factions: Ranked
    refused_roles: Sequence[int]
    refused_archetypes: Sequence[str]
    refused_factions: Sequence[str]
    limits: Mapping[str, int]
    weight: int
    brought: Brought | None


def entrants_of(event: Event) -> dict[int, Entrant]:
    """Every confirmed player who is not known to be too young."""
    query = (
        confirmed_players(event)
        .add_columns(Preference, Placement)
        .outerjoin(Preference, Preference.registration_id == Registration.id)
        .outerjoin(Placement, Placement.registration_id == Registration.id)
        .order_by(Registration.folded_name, Registration.id)
        .execution_options(populate_existing=True)
    )
    limits, owed, characters = limits_of(event), _fared_poorly(event), _characters_by_player(event)
    unstated = Preference(role_ranks={}, faction_ranks={}, refused_roles=[], wants_new_character=False)
    entrants = {}
    for registration, preference, placement in session.execute(query):
        if registration.old_enough is not False:
            stated = preference or unstated
            entrants[registration.id] = _entrant(
                registration,
                stated,
                placement,
                limits=limits.get(registration.id, {}),
                weight=stated.weight or (OWED_WEIGHT if registration.account_id in owed else 1),
                brought=_brought(characters[registration.account_id], stated, placement),
            )
    return entrants


def grouped(ranks: Mapping[str, int]) -> list[list[str]]:
    return [sorted(key for key in ranks if ranks[key] == rank) for rank in sorted(set(ranks.values()))]


def _entrant(
    registration: Registration,
    preference: Preference,
    placement: Placement | None,
    *,
    limits: Mapping[str, int],
    weight: int,
    brought: Brought | None,
) -> Entrant:
    turned_down = [placement.role_id] if placement and placement.reply is Reply.WANTS_ANOTHER else []
    return Entrant(
        id=registration.id,
        account_id=registration.account_id,
        name=registration.name,
        folded_name=registration.folded_name,
        pronouns=registration.pronouns,
        roles=grouped(preference.role_ranks),
        archetypes=[[archetype] for archetype in registration.wished_archetypes],
        factions=grouped({each: preference.faction_ranks.get(each, 1) for each in registration.wished_factions}),
        refused_roles=sorted({*preference.refused_roles, *turned_down}),
        refused_archetypes=sorted(registration.refused_archetypes),
        refused_factions=sorted(registration.refused_factions),
        limits=limits,
        weight=weight,
        brought=brought,
    )


def _brought(characters: Sequence[Brought], preference: Preference, placement: Placement | None) -> Brought | None:
    if placement is None:
        return None if preference.wants_new_character or not characters else characters[-1]
    if not placement.returning or placement.reply is Reply.WANTS_ANOTHER:
        return None
    return next((each for each in characters if each.id == placement.character_id), None)


def _characters_by_player(event: Event) -> defaultdict[int | None, list[Brought]]:
    """The approved, active characters of the event's players, the newest last."""
    house = Character.creation["house"].as_string()
    query = sa.select(Character.player_id, Character.id, Character.name, Character.faction, Character.archetype, house)
    query = query.where(
        Character.campaign_id == event.campaign_id,
        Character.standing == Standing.ACTIVE,
        Character.kind == LEAD,
        Character.creation.is_not(None),
        Character.player_id.in_(confirmed_players(event).with_only_columns(Registration.account_id)),
    )
    characters: defaultdict[int | None, list[Brought]] = defaultdict(list)
    for player_id, id_, name, faction, archetype, its_house in session.execute(query.order_by(Character.id)):
        characters[player_id].append(Brought(id_, name, faction, archetype, its_house or ""))
    return characters


def _fared_poorly(event: Event) -> set[int]:
    """The accounts that got a poor role, or none, at the campaign's last event with a published cast."""
    last = session.scalar(
        sa.select(Event)
        .where(Event.campaign_id == event.campaign_id, Event.starts_at < event.starts_at)
        .where(sa.exists().where(Placement.event_id == Event.id))
        .order_by(Event.starts_at.desc())
        .limit(1)
    )
    if last is None:
        return set()
    fared_well = sa.exists().where(Placement.registration_id == Registration.id, Placement.regret < POOR_REGRET)
    return set(session.scalars(confirmed_players(last).with_only_columns(Registration.account_id).where(~fared_well)))
