"""A house and a suggested character for each newcomer to an open seat."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from random import Random

import sqlalchemy as sa

import rules
from larp.casting.cast_changes import CastChange
from larp.casting.content import Content
from larp.casting.models import Group, Placement
from larp.casting.quotas import Bounds, Key, group_names, house_key, houses_of
from larp.casting.snapshot import Snapshot
from larp.characters.lifecycle import NewCharacter, create_characters
from larp.characters.models import Character
from larp.database import Json, session
from larp.events.models import Event
from larp.foundation.i18n import _, _en
from larp.jobs.progress import Progress

_PRONOUNS = ("she", "he", "they")


@dataclass(frozen=True)
class Suggestion:
    creation: Json
    companions: list[Json]


def names_in_use(event: Event) -> set[str]:
    return set(session.scalars(sa.select(Character.name).filter_by(campaign_id=event.campaign_id)))


def published_houses(event: Event) -> dict[int, Key]:
    """The house of each character in the published cast, by registration id."""
    query = sa.select(Placement.registration_id, Character.faction, Character.creation["house"].as_string())
    rows = session.execute(query.join(Placement.character).where(Placement.event_id == event.id))
    return {player: house_key(faction, house) for player, faction, house in rows if house}


class Houses:
    """Houses dealt to newcomers so as to meet the houses' quotas. Without quotas, the Genre picks."""

    def __init__(self, snapshot: Snapshot, changes: Sequence[CastChange], published: Mapping[int, Key]) -> None:
        self._snapshot = snapshot
        moving = {change.player: change.new_role for change in changes if change.moves}
        self._counts = Counter(house for player, house in published.items() if player not in moving)
        self.of: dict[int, str] = {}
        waiting = []
        for player, role in moving.items():
            if role and player in snapshot.entrants:
                part, brought = snapshot.parts[role], snapshot.entrants[player].brought
                if brought or part.written or part.house:
                    self._give(player, part.faction, brought.house if brought else part.house)
                else:
                    waiting.append((player, part.faction))
        Random(snapshot.seed).shuffle(waiting)
        # Those with the fewest houses open to them choose first, so that the others can fill the rest.
        open_to = {
            player: snapshot.genre.houses_within(faction, snapshot.entrants[player].limits)
            for player, faction in waiting
        }
        for player, faction in sorted(waiting, key=lambda each: len(open_to[each[0]])):
            self._give(player, faction, self._neediest(faction, open_to[player]))

    def warnings(self) -> list[str]:
        """The quotas that characters whose house is already settled keep from being met."""
        names = group_names(self._snapshot.genre)
        return [
            _("%(house)s would have %(count)s, which is outside its quota.", house=names[key], count=self._counts[key])
            for key, bounds in self._snapshot.quotas.items()
            if key[0] is Group.HOUSE and key in names and not bounds.hold(self._counts[key])
        ]

    def _give(self, player: int, faction: str, house: str) -> None:
        self.of[player] = house
        self._counts[house_key(faction, house)] += 1

    def _neediest(self, faction: str, allowed: Sequence[str]) -> str:
        keys = {house: house_key(faction, house) for house in houses_of(self._snapshot.genre, faction)}
        bounds = {house: self._snapshot.quotas.get(key, Bounds()) for house, key in keys.items()}
        if all(each == Bounds() for each in bounds.values()):
            return ""

        def need(house: str) -> tuple[bool, bool, int]:
            (least, most), count = bounds[house], self._counts[keys[house]]
            return most is not None and count >= most, count >= least, count

        return min(allowed, key=need, default="")


def suggest_characters(
    snapshot: Snapshot, changes: Sequence[CastChange], houses: Houses, taken: Iterable[str], progress: Progress
) -> dict[int, Suggestion]:
    """A character within their limits for each newcomer to an open seat, by registration id. Needs no database."""
    names, genre = set(taken), snapshot.genre
    found = {}
    for number, change in enumerate(changes):
        if not change.moves or change.new_role is None:
            continue
        part, entrant = snapshot.parts[change.new_role], snapshot.entrants[change.player]
        if part.written or entrant.brought:
            continue
        progress(90 * number // len(changes), _("Suggesting characters…"))
        seed = f"{snapshot.seed}:{entrant.id}:{part.id}"
        chosen = {"faction": part.faction, "archetype": part.archetype, "house": houses.of[entrant.id]}
        creation = genre.new_creation({key: value for key, value in chosen.items() if value}, seed, entrant.limits)
        if genre.has_sheets:
            creation["name"] = genre.suggest_name(creation, seed, entrant.pronouns, names)
        else:
            # Until its player names it. Never the player's own name, which would outlast their erasure.
            creation["name"] = part.own_name or part.archetype_name or _en("Guest")
        names.add(creation["name"])
        companions = suggest_companions(genre, creation, seed, entrant.limits, names)
        found[entrant.id] = Suggestion(creation, companions)
    return found


def suggest_companions(genre: rules.Genre, creation: Json, seed: str, limits: Content, names: set[str]) -> list[Json]:
    """Return a creation for each companion that the character is due. Their new names are added to ``names``."""
    companions = genre.suggester.suggest_companions(creation, seed, limits) if genre.suggester else []
    for companion in companions:
        own_seed = f"{seed}:{companion['kind']}"
        companion["name"] = genre.suggest_name(companion, own_seed, Random(own_seed).choice(_PRONOUNS), names)
        names.add(companion["name"])
    return companions


def create_companions(event: Event, suggested: Mapping[int, Suggestion]) -> None:
    """Store the suggested companions. Call it once their owners have been placed."""
    placed = sa.select(Placement.registration_id, Character.id, Character.player_id).join(Placement.character)
    wanted = [
        NewCharacter(companion, player_id, owner_id=owner_id)
        for key, owner_id, player_id in session.execute(placed.where(Placement.event_id == event.id))
        if key in suggested
        for companion in suggested[key].companions
    ]
    if wanted:
        create_characters(event.campaign, wanted)
