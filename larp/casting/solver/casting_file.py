"""Reading a casting file."""

import json
from collections import Counter
from collections.abc import Collection, Iterator
from difflib import get_close_matches
from typing import Annotated

from pydantic import BaseModel, BeforeValidator, Field, StrictStr, ValidationError, model_validator
from pydantic_core import ErrorDetails, PydanticCustomError

from larp.casting.solver.problem import Apart, CastingProblem, Player, SolverNeed, SolverQuota, SolverRole, ranking

MOST_BYTES = 50_000_000
MOST_ITEMS = 10_000
MOST_FACTIONS = 1_000
MOST_FRIENDS = 50_000
MOST_WEIGHT = 1_000_000
MOST_SEATS = 1_000_000_000
TOP_LEVEL = 3

Id = Annotated[StrictStr, Field(min_length=1)]
Ids = Annotated[list[Id], Field(max_length=MOST_ITEMS)]
Count = Annotated[int, Field(ge=0, le=MOST_SEATS)]
Levels = dict[str, Annotated[int, Field(ge=0, le=TOP_LEVEL), BeforeValidator(lambda level: level or 0)]]
# A single wish is a list of equal wishes with one in it.
EqualWishes = Annotated[Ids, BeforeValidator(lambda wish: [wish] if isinstance(wish, str) else wish)]
Wishes = Annotated[list[EqualWishes], Field(max_length=MOST_ITEMS)]


class _Object(BaseModel):
    @model_validator(mode="before")
    @classmethod
    def _check_keys(cls, given: object) -> object:
        """A null counts as left out, and an extra key is ignored. But ignoring `avoids` would drop a safety rule."""
        if not isinstance(given, dict):
            raise PydanticCustomError("object_type", "Input should be an object")
        keys = [field.alias or name for name, field in cls.model_fields.items()]
        for key in sorted(given.keys() - keys):
            if meant := get_close_matches(key.strip().lower()[:50], keys, n=1, cutoff=0.8):
                raise PydanticCustomError("misspelt", f'{_shown(key)} is not a key; did you mean "{meant[0]}"?')
        return {key: value for key, value in given.items() if value is not None}


class _QuotaInFile(_Object):
    id: Id
    min: Count = 0
    max: Count | None = None


class _RoleInFile(_Object):
    id: Id
    faction: Id
    archetype: Id
    seats: Count = 1
    content: Levels = {}
    ties: Ids = []
    need: SolverNeed = SolverNeed.OPTIONAL


class _PlayerInFile(_Object):
    id: Id
    roles: Wishes = []
    archetypes: Wishes = []
    factions: Wishes = []
    never: Ids = []
    limits: Levels = {}
    wants: Ids = []
    avoid: Ids = []
    with_: Ids = Field([], alias="with")
    locked: Id | None = None
    current: Id | None = None
    weight: float = Field(1, strict=True, allow_inf_nan=False, ge=0, le=MOST_WEIGHT)


class _CastingFile(_Object):
    players: list[_PlayerInFile] = Field(max_length=MOST_ITEMS)
    roles: list[_RoleInFile] = Field(max_length=MOST_ITEMS)
    factions: list[_QuotaInFile] = Field([], max_length=MOST_ITEMS)
    archetypes: list[_QuotaInFile] = Field([], max_length=MOST_ITEMS)
    apart: Apart = Apart.FACTION


class MalformedProblem(ValueError):
    """The message gives the place in the file, then the cause."""

    def __init__(self, place: str, cause: str) -> None:
        super().__init__(f"{place}: {cause}")
        self.place = place
        self.cause = cause


def parse_problem(content: bytes) -> CastingProblem:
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


def read_problem(data: object) -> CastingProblem:
    """Check decoded JSON and make a problem of it. Raises MalformedProblem."""
    try:
        file = _CastingFile.model_validate(data)
    except ValidationError as error:
        raise _malformed(data, error.errors()[0]) from None
    problem = CastingProblem(
        factions=[SolverQuota(**dict(each)) for each in file.factions],
        archetypes=[SolverQuota(**dict(each)) for each in file.archetypes],
        roles=[SolverRole(**dict(each)) for each in file.roles],
        players=[Player(**dict(each)) for each in file.players],
        apart=file.apart,
    )
    _check_ids(problem)
    if (factions := len({role.faction for role in problem.roles})) > MOST_FACTIONS:
        raise MalformedProblem("roles", f"they are in {factions:,} factions, and the limit is {MOST_FACTIONS:,}")
    _check_references(problem)
    if len(problem.friends) > MOST_FRIENDS:
        cause = f'{len(problem.friends):,} pairs name each other in "with", and the limit is {MOST_FRIENDS:,}'
        raise MalformedProblem("players", cause)
    return problem


def doubts(problem: CastingProblem) -> Iterator[str]:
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


def _malformed(data: object, error: ErrorDetails) -> MalformedProblem:
    """pydantic's finding, with its place as the file's author would look for it."""
    place, value = "", data
    for step in error["loc"]:
        if isinstance(value, list) and isinstance(step, int):
            value = value[step]
            place = _place(place, step, value.get("id") if isinstance(value, dict) else None)
        elif isinstance(value, dict) and error["type"] == "missing" and value.get(step) is None:
            return MalformedProblem(place or "the file", f'"{step}" is missing')
        elif isinstance(value, dict):
            place, value = f"{place}.{step}".removeprefix("."), value[step]
    found = "" if error["type"] in ("misspelt", "too_long") else f", found {_shown(value)}"
    return MalformedProblem(place or "the file", error["msg"].removeprefix("Input ").removeprefix("List ") + found)


def _check_ids(problem: CastingProblem) -> None:
    for key in ("factions", "archetypes", "roles", "players"):
        first_at: dict[str, int] = {}
        for index, item in enumerate(getattr(problem, key)):
            if (first := first_at.setdefault(item.id, index)) != index:
                raise MalformedProblem(_place(key, index, item.id), f"duplicate id: {key}[{first}] has it too")


def _check_references(problem: CastingProblem) -> None:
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


def _place(key: str, index: int, id_: object) -> str:
    return f"{key}[{index}] ({_shown(id_)})" if isinstance(id_, str) else f"{key}[{index}]"


def _shown(value: object) -> str:
    if isinstance(value, dict | list | tuple):
        return "an object" if isinstance(value, dict) else "a list"
    text = json.dumps(value, ensure_ascii=False, default=str)
    return text if len(text) <= 60 else f"{text[:59]}…"
