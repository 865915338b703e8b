"""The players to be cast, with their wishes, limits and returning characters, read in a few queries."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

import sqlalchemy as sa

from larp.casting.models import Placement, Preference, Role, RoleReply
from larp.characters.models import LEAD, Character, Standing
from larp.consent.calibration import answers_of
from larp.consent.limits import Answers, limits_from, side_keys, topic_of
from larp.database import session
from larp.events.models import Event
from larp.registration.lookup import confirmed_players
from larp.registration.models import Registration, is_old_enough

# A second choice is a fair result. Anything further off is made up for at the next event.
POOR_REGRET = 2
OWED_WEIGHT = 2

Ranked = Sequence[Sequence[str]]
# Columns, because mapped rows are slow to build. A preference's and a placement's are None without one.
_READ = (
    *(Registration.id, Registration.account_id, Registration.name, Registration.folded_name, Registration.pronouns),
    *(Registration.born, Registration.wished_archetypes, Registration.wished_factions),
    *(Registration.refused_archetypes, Registration.refused_factions),
    *(Preference.role_ranks, Preference.faction_ranks, Preference.refused_roles),
    *(Preference.wants_new_character, Preference.weight),
    *(Placement.role_id, Placement.character_id, Placement.returning, Placement.reply),
)
_Row = sa.Row[*tuple[Any, ...]]


@dataclass(frozen=True)
class ReturningCharacter:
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
    # The topics, and sides of topics, that they answered with "Want it".
    wants: Sequence[str]
    weight: int
    brought: ReturningCharacter | None


def entrants_of(event: Event) -> dict[int, Entrant]:
    """Every confirmed player who is not known to be too young."""
    query = (
        confirmed_players(event)
        .with_only_columns(*_READ)
        .outerjoin(Preference, Preference.registration_id == Registration.id)
        .outerjoin(Placement, Placement.registration_id == Registration.id)
        .order_by(Registration.folded_name, Registration.id)
    )
    answers, owed, characters = answers_of(event), _fared_poorly(event), _characters_by_player(event)
    return {
        row.id: _entrant(
            row,
            answers=answers.get(row.id, {}),
            weight=row.weight or (OWED_WEIGHT if row.account_id in owed else 1),
            brought=_brought(characters[row.account_id], row),
        )
        for row in session.execute(query).all()
        if is_old_enough(row.born, event) is not False
    }


def group_by_rank(ranks: Mapping[str, int]) -> list[list[str]]:
    return [sorted(key for key in ranks if ranks[key] == rank) for rank in sorted(set(ranks.values()))]


def _entrant(row: _Row, *, answers: Answers, weight: int, brought: ReturningCharacter | None) -> Entrant:
    turned_down = [row.role_id] if row.reply is RoleReply.WANTS_ANOTHER else []
    faction_ranks = row.faction_ranks or {}
    return Entrant(
        id=row.id,
        account_id=row.account_id,
        name=row.name,
        folded_name=row.folded_name,
        pronouns=row.pronouns,
        roles=group_by_rank(row.role_ranks or {}),
        archetypes=[[archetype] for archetype in row.wished_archetypes],
        factions=group_by_rank({each: faction_ranks.get(each, 1) for each in row.wished_factions}),
        refused_roles=sorted({*(row.refused_roles or ()), *turned_down}),
        refused_archetypes=sorted(row.refused_archetypes),
        refused_factions=sorted(row.refused_factions),
        limits=limits_from(answers),
        wants=_wants(answers),
        weight=weight,
        brought=brought,
    )


def _wants(answers: Answers) -> list[str]:
    """A topic that a role has as a whole meets a want for any of its sides."""
    topics = {topic_of(key) for key, answer in answers.items() if answer == "want"}
    sides = [key for topic in topics for key in side_keys(topic) if answers.get(key, answers.get(topic)) == "want"]
    return sorted({*sides, *map(topic_of, sides)})


def _brought(characters: Sequence[ReturningCharacter], row: _Row) -> ReturningCharacter | None:
    if row.role_id is None:
        return None if row.wants_new_character or not characters else characters[-1]
    if not row.returning or row.reply is RoleReply.WANTS_ANOTHER:
        return None
    return next((each for each in characters if each.id == row.character_id), None)


def _characters_by_player(event: Event) -> defaultdict[int | None, list[ReturningCharacter]]:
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
    if not event.genre.has_sheets:
        # With nothing earned to carry on, a player whose character has no role here is cast afresh.
        alike = (Role.faction == Character.faction) & (Role.archetype == Character.archetype)
        its_role = (Role.character_id == Character.id) | (Role.character_id.is_(None) & ~Character.written & alike)
        query = query.where(sa.exists().where(Role.event_id == event.id, its_role))
    characters: defaultdict[int | None, list[ReturningCharacter]] = defaultdict(list)
    for player_id, id_, name, faction, archetype, its_house in session.execute(query.order_by(Character.id)):
        characters[player_id].append(ReturningCharacter(id_, name, faction, archetype, its_house or ""))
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
