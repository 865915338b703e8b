"""Reads a casting file. Checked by hand, since importing a validation library takes as long as a small solve."""

import json
from collections import Counter
from collections.abc import Callable, Collection, Iterator, Sequence
from difflib import get_close_matches
from enum import StrEnum
from functools import partial
from typing import TypeVar

from larp.casting.solver.problem import Apart, Need, Player, Problem, Quota, Role, Wishes, ranking

MOST_BYTES = 50_000_000
MOST_ITEMS = 10_000
MOST_FACTIONS = 1_000
MOST_FRIENDS = 50_000
MOST_WEIGHT = 1_000_000
MOST_SEATS = 1_000_000_000
TOP_LEVEL = 3

FILE_KEYS = ("factions", "archetypes", "roles", "players", "apart")
QUOTA_KEYS = ("id", "min", "max")
ROLE_KEYS = ("id", "faction", "archetype", "seats", "content", "ties", "need")
PLAYER_KEYS = (
    "id",
    "roles",
    "archetypes",
    "factions",
    "never",
    "limits",
    "wants",
    "avoid",
    "with",
    "locked",
    "current",
    "weight",
)

Item = TypeVar("Item", Quota, Role, Player)
Value = TypeVar("Value")
Word = TypeVar("Word", bound=StrEnum)


class MalformedProblem(ValueError):
    """The message gives the place in the file, then the cause."""

    def __init__(self, place: str, cause: str) -> None:
        super().__init__(f"{place}: {cause}")
        self.place = place
        self.cause = cause


def parse_problem(content: bytes) -> Problem:
    """Read the bytes of a casting file."""
    if len(content) > MOST_BYTES:
        raise MalformedProblem("the file", f"is larger than {MOST_BYTES // 1_000_000} MB")
    if not content.strip():
        raise MalformedProblem("the file", "is empty")
    try:
        data = json.loads(content, object_pairs_hook=_without_repeats)
    except MalformedProblem:
        raise
    except json.JSONDecodeError as error:
        raise MalformedProblem(f"line {error.lineno}, column {error.colno}", f"not JSON ({error.msg})") from None
    except UnicodeDecodeError as error:
        line = content.count(b"\n", 0, error.start) + 1
        raise MalformedProblem(f"line {line}", "not UTF-8 text; save the file as UTF-8") from None
    except RecursionError:
        raise MalformedProblem("the file", "is nested too deeply") from None
    except ValueError:
        raise MalformedProblem("the file", "has a number with too many digits") from None
    return read_problem(data)


def read_problem(data: object) -> Problem:
    """Check decoded JSON and make a problem of it. Raises MalformedProblem."""
    file = _Fields(data, "the file", FILE_KEYS)
    lists = {key: file.need(key, _list) for key in ("players", "roles")}
    lists |= {key: file.get(key, _list, list[object]()) for key in ("factions", "archetypes")}
    problem = Problem(
        factions=_items(lists["factions"], "factions", QUOTA_KEYS, _quota),
        archetypes=_items(lists["archetypes"], "archetypes", QUOTA_KEYS, _quota),
        roles=_items(lists["roles"], "roles", ROLE_KEYS, _role),
        players=_items(lists["players"], "players", PLAYER_KEYS, _player),
        apart=file.get("apart", partial(_one_of, Apart), Apart.FACTION),
    )
    if (factions := len({role.faction for role in problem.roles})) > MOST_FACTIONS:
        raise MalformedProblem("roles", f"they are in {factions:,} factions, and the limit is {MOST_FACTIONS:,}")
    _check_references(problem)
    if len(problem.friends) > MOST_FRIENDS:
        cause = f'{len(problem.friends):,} pairs name each other in "with", and the limit is {MOST_FRIENDS:,}'
        raise MalformedProblem("players", cause)
    return problem


def doubts(problem: Problem) -> Iterator[str]:
    """What is allowed but may be a slip of the keyboard."""
    factions = {role.faction for role in problem.roles} | {quota.id for quota in problem.factions}
    archetypes = {role.archetype for role in problem.roles} | {quota.id for quota in problem.archetypes}
    anything = factions | archetypes | set(problem.role)
    for index, player in enumerate(problem.players):
        place = _place("players", index, player.id)
        for key, ids, known, what in (
            ("factions", ranking(player.factions), factions, "faction"),
            ("archetypes", ranking(player.archetypes), archetypes, "Archetype"),
            ("never", player.never, anything, "role, faction or Archetype"),
        ):
            yield from (f"{place}.{key}: there is no {what} {_shown(id_)}" for id_ in ids if id_ not in known)
        if player.current is not None and player.current not in problem.role:
            yield f"{place}.current: there is no role {_shown(player.current)}, so this player counts as moved"


class _Fields:
    """A JSON object and its place in the file. A null is the same as a key left out."""

    def __init__(self, value: object, place: str, keys: Sequence[str]) -> None:
        self.values = _object(value, place)
        self.place = place
        for key in self.values:
            if key not in keys:
                _refuse_misspelling(key, place, keys)

    def get(self, key: str, read: Callable[[object, str], Value], default: Value) -> Value:
        return default if self.values.get(key) is None else self.need(key, read)

    def need(self, key: str, read: Callable[[object, str], Value]) -> Value:
        if self.values.get(key) is None:
            raise MalformedProblem(self.place, f'"{key}" is missing')
        return read(self.values[key], key if self.place == "the file" else f"{self.place}.{key}")


def _refuse_misspelling(key: str, place: str, keys: Sequence[str]) -> None:
    """Extra keys, such as a name, are ignored. But ignoring `avoids` would drop a safety rule in silence."""
    if meant := get_close_matches(key.strip().lower()[:50], keys, n=1, cutoff=0.8):
        raise MalformedProblem(place, f'{_shown(key)} is not a key; did you mean "{meant[0]}"?')


def _items(values: list[object], key: str, keys: Sequence[str], read: Callable[[_Fields], Item]) -> tuple[Item, ...]:
    items: list[Item] = []
    first_at: dict[str, int] = {}
    for index, value in enumerate(values):
        place = _place(key, index, value.get("id") if isinstance(value, dict) else None)
        items.append(item := read(_Fields(value, place, keys)))
        if first_at.setdefault(item.id, index) != index:
            raise MalformedProblem(place, f"duplicate id: {key}[{first_at[item.id]}] has it too")
    return tuple(items)


def _quota(fields: _Fields) -> Quota:
    return Quota(fields.need("id", _id), fields.get("min", _count, 0), fields.get("max", _count, None))


def _role(fields: _Fields) -> Role:
    return Role(
        id=fields.need("id", _id),
        faction=fields.need("faction", _id),
        archetype=fields.need("archetype", _id),
        seats=fields.get("seats", _count, 1),
        content=fields.get("content", _levels, {}),
        ties=fields.get("ties", _ids, ()),
        need=fields.get("need", partial(_one_of, Need), Need.OPTIONAL),
    )


def _player(fields: _Fields) -> Player:
    return Player(
        id=fields.need("id", _id),
        roles=fields.get("roles", _wishes, ()),
        archetypes=fields.get("archetypes", _wishes, ()),
        factions=fields.get("factions", _wishes, ()),
        never=fields.get("never", _ids, ()),
        limits=fields.get("limits", _levels, {}),
        wants=fields.get("wants", _ids, ()),
        avoid=fields.get("avoid", _ids, ()),
        with_=fields.get("with", _ids, ()),
        locked=fields.get("locked", _id, None),
        current=fields.get("current", _id, None),
        weight=fields.get("weight", _weight, 1.0),
    )


def _check_references(problem: Problem) -> None:
    def check(place: str, ids: Collection[str], known: Collection[str], what: str) -> None:
        for id_ in ids:
            if id_ not in known:
                raise MalformedProblem(place, f"there is no {what} {_shown(id_)}")

    for index, role in enumerate(problem.roles):
        check(f"{_place('roles', index, role.id)}.ties", role.ties, problem.role, "role")
    for index, player in enumerate(problem.players):
        place = _place("players", index, player.id)
        check(f"{place}.roles", ranking(player.roles), problem.role, "role")
        check(f"{place}.locked", [] if player.locked is None else [player.locked], problem.role, "role")
        check(f"{place}.avoid", player.avoid, problem.player, "player")
        check(f"{place}.with", player.with_, problem.player, "player")


def _without_repeats(pairs: list[tuple[str, object]]) -> dict[str, object]:
    values = dict(pairs)
    if len(values) < len(pairs):
        [(key, _)] = Counter(key for key, _ in pairs).most_common(1)
        place = f"the item with id {_shown(values['id'])}" if "id" in values else "an object in the file"
        raise MalformedProblem(place, f"{_shown(key)} is given twice")
    return values


def _object(value: object, place: str) -> dict[str, object]:
    if not isinstance(value, dict):
        raise _expected("an object in { }", value, place)
    return value


def _list(value: object, place: str) -> list[object]:
    if not isinstance(value, list | tuple):
        raise _expected("a list in [ ]", value, place)
    if len(value) > MOST_ITEMS:
        raise MalformedProblem(place, f"there are {len(value):,}, and the limit is {MOST_ITEMS:,}")
    return list(value)


def _id(value: object, place: str) -> str:
    if not isinstance(value, str) or not value:
        raise _expected("an id in quotes", value, place)
    return value


def _ids(value: object, place: str) -> tuple[str, ...]:
    return tuple(_id(item, f"{place}[{index}]") for index, item in enumerate(_list(value, place)))


def _one_of(words: type[Word], value: object, place: str) -> Word:
    if value not in list(words):
        raise _expected(" or ".join(map(_shown, words)), value, place)
    return words(str(value))


def _wishes(value: object, place: str) -> Wishes:
    return tuple(
        _ids(wish, f"{place}[{index}]") if isinstance(wish, list | tuple) else _id(wish, f"{place}[{index}]")
        for index, wish in enumerate(_list(value, place))
    )


def _levels(value: object, place: str) -> dict[str, int]:
    levels = _object(value, place).items()
    return {topic: _whole(level, f"{place}.{topic}", TOP_LEVEL) for topic, level in levels if level is not None}


def _count(value: object, place: str) -> int:
    return _whole(value, place, MOST_SEATS)


def _whole(value: object, place: str, most: int) -> int:
    if isinstance(value, bool) or not isinstance(value, int | float) or not 0 <= value <= most or value % 1:
        raise _expected(f"a whole number from 0 to {most:,}", value, place)
    return int(value)


def _weight(value: object, place: str) -> float:
    if isinstance(value, bool) or not isinstance(value, int | float) or not 0 <= value <= MOST_WEIGHT:
        raise _expected(f"a number from 0 to {MOST_WEIGHT:,}", value, place)
    return value


def _expected(what: str, value: object, place: str) -> MalformedProblem:
    return MalformedProblem(place, f"expected {what}, found {_shown(value)}")


def _place(key: str, index: int, id_: object) -> str:
    return f"{key}[{index}] ({_shown(id_)})" if isinstance(id_, str) else f"{key}[{index}]"


def _shown(value: object) -> str:
    if isinstance(value, dict | list | tuple):
        return "an object" if isinstance(value, dict) else "a list"
    text = json.dumps(value, ensure_ascii=False, default=str)
    return text if len(text) <= 60 else f"{text[:59]}…"
