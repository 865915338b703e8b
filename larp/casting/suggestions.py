"""A house and a suggested character for each newcomer to an open seat."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from random import Random

import sqlalchemy as sa

import rules
from larp.casting.changes import Change
from larp.casting.models import Group, Placement
from larp.casting.quotas import Bounds, Key, group_names, house_key, houses_of
from larp.casting.snapshot import Snapshot
from larp.characters.models import Character
from larp.events.models import Event
from larp.foundation.database import Json, session
from larp.foundation.i18n import _
from larp.foundation.progress import Progress


def names_in_use(event: Event) -> set[str]:
    return set(session.scalars(sa.select(Character.name).filter_by(campaign_id=event.campaign_id)))


def suggested(genre: rules.Genre, faction: str, archetype: str, house: str, seed: str) -> Json:
    chosen = {"faction": faction, "archetype": archetype, "house": house}
    return genre.suggest({key: value for key, value in chosen.items() if value}, seed)


def published_houses(event: Event) -> dict[int, Key]:
    """The house of each character in the published cast, by registration id."""
    query = sa.select(Placement.registration_id, Character.faction, Character.creation["house"].as_string())
    rows = session.execute(query.join(Placement.character).where(Placement.event_id == event.id))
    return {player: house_key(faction, house) for player, faction, house in rows if house}


class Houses:
    """Houses dealt to newcomers so as to meet the houses' quotas. Without quotas, the Genre picks."""

    def __init__(self, snapshot: Snapshot, changes: Sequence[Change], published: Mapping[int, Key]) -> None:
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
        for player, faction in waiting:
            self._give(player, faction, self._neediest(faction))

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

    def _neediest(self, faction: str) -> str:
        keys = {house: house_key(faction, house) for house in houses_of(self._snapshot.genre, faction)}
        bounds = {house: self._snapshot.quotas.get(key, Bounds()) for house, key in keys.items()}
        if all(each == Bounds() for each in bounds.values()):
            return ""

        def need(house: str) -> tuple[bool, bool, int]:
            (least, most), count = bounds[house], self._counts[keys[house]]
            return most is not None and count >= most, count >= least, count

        return min(keys, key=need)


def suggest_characters(
    snapshot: Snapshot, changes: Sequence[Change], houses: Houses, taken: Iterable[str], progress: Progress
) -> dict[int, Json]:
    """A legal, complete creation with a name of its own, by registration id. Needs no database."""
    names, genre = set(taken), snapshot.genre
    creations = {}
    for number, change in enumerate(changes):
        if not change.moves or change.new_role is None:
            continue
        part, entrant = snapshot.parts[change.new_role], snapshot.entrants[change.player]
        if part.written or entrant.brought:
            continue
        progress(90 * number // len(changes), _("Suggesting characters…"))
        seed = f"{snapshot.seed}:{entrant.id}:{part.id}"
        creation = suggested(genre, part.faction, part.archetype, houses.of[entrant.id], seed)
        creation["name"] = genre.suggest_name(creation, seed, entrant.pronouns, names)
        names.add(creation["name"])
        creations[entrant.id] = creation
    return creations
