"""Seeded casting problems of any size. Every player in them is invented."""

import random
from collections import Counter
from copy import deepcopy
from functools import cache
from itertools import accumulate, permutations, product
from typing import Any, Literal

Json = dict[str, Any]
Style = Literal["written", "open", "mixed"]

ARCHETYPES = ["soothsayer", "legionnaire", "merchant", "gladiator", "criminal", "clergy", "artisan", "bureaucrat"]
TOPICS = ["violence", "gore", "sexual-content", "romance", "drugs", "slavery", "torture", "profanity"]
PLAYERS_PER_FACTION = 25


def generate(players: int, style: Style, seed: int, spare: float = 0.04) -> Json:
    """An event with `spare` more seats than players, where a few roles, factions and Archetypes are most wanted."""
    rng = random.Random(seed)
    factions = [f"f{n}" for n in range(max(2, players // PLAYERS_PER_FACTION))]
    seats = round(players * (1 + spare))
    written = {"written": seats, "open": 0, "mixed": seats // 2}[style]
    roles = [_role(rng, n, rng.choice(factions), rng.choice(ARCHETYPES), 1) for n in range(written)]
    ring = rng.sample(roles, len(roles))
    for one, other in zip(ring, ring[1:] + ring[:1], strict=True):
        one.setdefault("ties", []).append(other["id"])
        other.setdefault("ties", []).append(one["id"])
    wanted = [role["id"] for role in roles]
    kinds = Counter((rng.choice(factions), rng.choice(ARCHETYPES)) for _ in range(seats - written))
    roles += [_role(rng, written + n, *kind, count) for n, (kind, count) in enumerate(sorted(kinds.items()))]
    sizes = Counter(role["faction"] for role in roles for _ in range(role["seats"]))
    people = [_player(rng, n, wanted, factions) for n in range(players)]
    for _ in range(round(players * 0.085)):
        one, other = rng.sample(people, 2)
        one["avoid"].append(other["id"])
        one, other = rng.sample(people, 2)
        one["with"].append(other["id"])
        other["with"].append(one["id"])
    return {
        "factions": [{"id": id_, "min": sizes[id_] * 3 // 4, "max": sizes[id_]} for id_ in factions],
        "archetypes": [{"id": ARCHETYPES[0], "max": players // 9}],
        "roles": roles,
        "players": people,
    }


def after_dropouts(data: Json, cast: dict[str, str], seed: int) -> Json:
    """The same event once cast, when a tenth are replaced by newcomers and a few have tightened their limits."""
    rng = random.Random(seed)
    players = []
    for player in data["players"]:
        if (luck := rng.random()) < 0.1:
            players.append(_player(rng, 0, [], [quota["id"] for quota in data["factions"]]) | {"id": player["id"]})
        else:
            players.append(player | {"current": cast.get(player["id"])} | ({"limits": {}} if luck > 0.97 else {}))
    return data | {"players": players}


def twisted(data: Json, twist: str, seed: int) -> Json:
    """The same event, made harder in one of the ways in TWISTS."""
    TWISTS[twist](random.Random(seed), data := deepcopy(data))
    return data


def _feuds(rng: random.Random, data: Json) -> None:
    for player in data["players"]:
        player["avoid"] += [other["id"] for other in rng.sample(data["players"], rng.choice([0, 1, 2]))]


def _couples(rng: random.Random, data: Json) -> None:
    _befriend(rng, data, 2)


def _parties(rng: random.Random, data: Json) -> None:
    _befriend(rng, data, 4)


def _befriend(rng: random.Random, data: Json, size: int) -> None:
    """Half the players come in groups, where each names all the others."""
    sociable = rng.sample(data["players"], len(data["players"]) // 2)
    for start in range(0, len(sociable), size):
        for one, other in permutations(sociable[start : start + size], 2):
            one["with"].append(other["id"])


def _tight(rng: random.Random, data: Json) -> None:
    """Every faction and Archetype takes an exact number."""
    seats = [role for role in data["roles"] for _ in range(role["seats"])]
    taken = rng.sample(seats, min(len(seats), len(data["players"])))
    for key in ("faction", "archetype"):
        counts = Counter(role[key] for role in taken)
        data[f"{key}s"] = [{"id": id_, "min": count, "max": count} for id_, count in counts.items()]


def _ties(rng: random.Random, data: Json) -> None:
    for role in data["roles"]:
        role["ties"] = [other["id"] for other in rng.sample(data["roles"], min(8, len(data["roles"])))]


def _weights(rng: random.Random, data: Json) -> None:
    for player in data["players"]:
        player["weight"] = rng.choice([1, 1, 1, 1.25, 1.5, 2, 3])


def _nested(rng: random.Random, data: Json) -> None:
    for player, key in product(data["players"], ("roles", "archetypes", "factions")):
        if player[key] and rng.random() < 0.5:
            player[key] = [player[key][:2], *player[key][2:]]


def _crowded(rng: random.Random, data: Json) -> None:
    """A sixth of the players cannot be cast."""
    for quota in data["factions"]:
        quota |= {"min": quota["max"] // 2, "max": quota["max"] * 4 // 5}


def _reshuffled(rng: random.Random, data: Json) -> None:
    """A recast of a cast that ignored every rule but the seats."""
    seats = [role["id"] for role in data["roles"] for _ in range(role["seats"])]
    for player, role in zip(data["players"], rng.sample(seats, len(seats)), strict=False):
        player["current"] = role


def _story(rng: random.Random, data: Json) -> None:
    """Most roles matter to the story, and half the players want some topics."""
    for role in data["roles"]:
        role["need"] = rng.choice(["essential", "wanted", "wanted", "optional"])
    for player in data["players"]:
        wanted = [topic for topic, limit in player["limits"].items() if limit == 3 and rng.random() < 0.5]
        player["wants"] = wanted if rng.random() < 0.5 else []


def _mingled(rng: random.Random, data: Json) -> None:
    """Those who are kept apart may share a faction."""
    data["apart"] = "ties"


TWISTS = {
    twist.__name__[1:]: twist
    for twist in (_feuds, _couples, _parties, _tight, _ties, _weights, _nested, _crowded, _reshuffled, _story, _mingled)
}


def _role(rng: random.Random, number: int, faction: str, archetype: str, seats: int) -> Json:
    content = {topic: rng.choice([1, 2, 2, 3]) for topic in rng.sample(TOPICS, rng.choice([0, 1, 1, 2]))}
    return {"id": f"r{number}", "faction": faction, "archetype": archetype, "seats": seats, "content": content}


def _player(rng: random.Random, number: int, roles: list[str], factions: list[str]) -> Json:
    archetypes = _favourites(rng, ARCHETYPES, 3)
    return {
        "id": f"p{number}",
        "roles": _favourites(rng, roles, rng.choice([0, 3, 5])),
        "archetypes": archetypes,
        "factions": _favourites(rng, factions, rng.choice([0, 2, 3])),
        "never": [rng.choice([a for a in ARCHETYPES if a not in archetypes])] if rng.random() < 0.2 else [],
        "limits": {topic: rng.choice([0, 1, 2, 2, 3, 3, 3]) for topic in TOPICS if rng.random() < 0.98},
        "avoid": [],
        "with": [],
    }


def _favourites(rng: random.Random, ids: list[str], count: int) -> list[str]:
    picked: dict[str, None] = {}
    while len(picked) < min(count, len(ids)):
        picked[rng.choices(ids, cum_weights=_popularity(len(ids)))[0]] = None
    return list(picked)


@cache
def _popularity(count: int) -> list[float]:
    return list(accumulate(rank**-0.8 for rank in range(1, count + 1)))
