"""What each field of a pack holds, read from the rules' own schema so that no effect can lack a form."""

import enum
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from functools import cache
from types import NoneType, UnionType
from typing import Annotated, Any, Literal, Union, get_args, get_origin

from pydantic import BaseModel
from pydantic.fields import FieldInfo
from pydantic_core import to_jsonable_python

from larp.database import Json
from rules.games import workshop_for

_QUALITY, _TRAIT = ("qualities",), ("attributes", "skills")
_SUGGESTIBLE = ("qualities", "calls", "quirks", "tropes")
# The lists that a field's ids come from. What is NEEDED comes along in a crossover.
NEEDED: dict[str, tuple[str, ...]] = {
    **dict.fromkeys(("Archetype.content", "Faction.content", "Themed.content"), ("ingredients",)),
    "ListedSkill.content": ("ingredients",),
    **dict.fromkeys(("MorraSkill.switch", "Quality.switch", "Magic.switch"), ("switches",)),
    **dict.fromkeys(
        ("MorraSkill.needs", "Requirements.qualities", "Requirements.any_of", "QualityGrant.quality"), _QUALITY
    ),
    **dict.fromkeys(("GrantChoice.among", "UpgradePath.steps", "MorraFaction.requires"), _QUALITY),
    **dict.fromkeys(("Requirements.ratings", "Quality.bonus", "Allotment.among", "QualityGrant.points"), _TRAIT),
    **dict.fromkeys(("MorraArchetype.bonus", "Consequence.attribute", "BackstoryEvent.attributes"), ("attributes",)),
    **dict.fromkeys(("Equipment.points", "BackstoryEvent.skills"), ("skills",)),
    "UseCost.attribute": ("attributes",),
    "Faction.names": ("name_styles",),
    **dict.fromkeys(("Quality.archetype", "ReadyCharacter.archetype"), ("archetypes",)),
    "ReadyCharacter.faction": ("factions",),
    "ReadyCharacter.level": ("support_levels",),
    "Magic.ecosystem": ("magic.ecosystems",),
    "MorraPack.budget": ("budgets",),
    "Talent.requires": _TRAIT,
    "Talent.requires_talents": ("talents",),
}
# A mere mention means nothing once its subject is gone, so it goes too.
MENTIONED: dict[str, tuple[str, ...]] = {
    **dict.fromkeys(("Quality.excludes", "Quality.includes", "Powers.never", "Discount.qualities"), _QUALITY),
    **dict.fromkeys(("Approval.qualities", "Approval.unless", "UpgradePath.needs_approval"), _QUALITY),
    **dict.fromkeys(("Hints.qualities", "MorraFaction.forbids", "ReadyCharacter.qualities"), _QUALITY),
    **dict.fromkeys(("Hints.never", "MorraPack.never_suggest"), _SUGGESTIBLE),
    **dict.fromkeys(("Hints.skills", "Quality.lifts", "ReadyCharacter.skills"), ("skills",)),
    **dict.fromkeys(("CoreArchetype.favours", "CoreFaction.favours"), (*_TRAIT, "events", "talents")),
    **dict.fromkeys(("Hints.always", "Quality.suggest_with"), _QUALITY),
    **dict.fromkeys(("SpecialItem.qualities", "SpecialItem.powers", "SpecialItem.granted_by"), _QUALITY),
    **dict.fromkeys(("Quality.used_with", "SpecialItem.skills"), ("skills",)),
    **dict.fromkeys(("Equipment.archetypes", "SpecialItem.archetypes"), ("archetypes",)),
    **dict.fromkeys(("Hints.attributes", "Defence.attributes", "Easing.attributes"), ("attributes",)),
    "Hints.schools": ("magic.schools",),
    "Talent.excludes": ("talents",),
    "ListedSkill.class_costs": ("archetypes",),
}


class ShapeKind(enum.StrEnum):
    ID = "id"
    TEXT = "text"
    NUMBER = "number"
    FLAG = "flag"
    CHOICE = "choice"
    PICKS = "picks"
    # A number for each of some ids.
    AMOUNTS = "amounts"
    LINES = "lines"
    NUMBERS = "numbers"
    # A text for each of the options, or of some ids.
    TEXTS = "texts"
    # Lines under names of the writer's own.
    LISTS = "lists"
    GROUP = "group"
    ROWS = "rows"


@dataclass(frozen=True)
class Shape:
    name: str
    # The model that declares it, and its name: "Quality.points".
    key: str
    kind: ShapeKind
    optional: bool = False
    default: Any = None
    options: tuple[str, ...] = ()
    refers: tuple[str, ...] = ()
    model: type[BaseModel] | None = None

    @property
    def parts(self) -> tuple["Shape", ...]:
        return shapes_of(self.model) if self.model else ()


@cache
def shapes_of(model: type[BaseModel]) -> tuple[Shape, ...]:
    return tuple(_shape(model, name, field) for name, field in model.model_fields.items())


def model_at(game: str, path: str) -> type[BaseModel]:
    """The model of a group such as "numbers", or of a list's items. The pack's own for ""."""
    model: type[BaseModel] = workshop_for(game).schema
    for name in filter(None, path.split(".")):
        model = next(each.model for each in shapes_of(model) if each.name == name and each.model)
    return model


def items_at(content: Json, path: str) -> list[Json]:
    group, _dot, name = path.rpartition(".")
    return list((content.get(group, {}) if group else content).get(name, ()))


def with_items(content: Json, path: str, items: list[Json]) -> Json:
    group, _dot, name = path.rpartition(".")
    return content | ({group: content.get(group, {}) | {name: items}} if group else {name: items})


def name_of(item: Json) -> str:
    name = item.get("name") or item.get("title") or item.get("prompt")
    return str(name or item.get("id", "").replace("-", " ").capitalize())


def names_in(content: Json, paths: tuple[str, ...]) -> dict[str, str]:
    return {item["id"]: name_of(item) for path in paths for item in items_at(content, path)}


def needs_of(model: type[BaseModel], item: Json) -> Iterator[tuple[tuple[str, ...], str]]:
    """Each id that the item cannot do without, and the lists that it may be in."""
    for shape in shapes_of(model):
        if not (value := item.get(shape.name)):
            continue
        if shape.model:
            for row in value if shape.kind is ShapeKind.ROWS else [value]:
                yield from needs_of(shape.model, row)
        elif shape.key in NEEDED and value not in shape.options:
            yield from ((shape.refers, each) for each in ([value] if isinstance(value, str) else value))


def with_mentions(model: type[BaseModel], item: Json, keep: Callable[[tuple[str, ...], str], bool]) -> Json:
    """The item, with only those mentions that ``keep`` allows."""
    kept = dict(item)
    for shape in shapes_of(model):
        if not (value := item.get(shape.name)):
            continue
        if shape.model and shape.kind is ShapeKind.ROWS:
            kept[shape.name] = [with_mentions(shape.model, row, keep) for row in value]
        elif shape.model:
            kept[shape.name] = with_mentions(shape.model, value, keep)
        elif shape.key in MENTIONED and isinstance(value, dict):
            kept[shape.name] = {key: each for key, each in value.items() if keep(shape.refers, key)}
        elif shape.key in MENTIONED:
            kept[shape.name] = [each for each in value if keep(shape.refers, each)]
    return kept


def _shape(model: type[BaseModel], name: str, field: FieldInfo) -> Shape:
    owner = next(each for each in reversed(model.__mro__) if name in getattr(each, "model_fields", ()))
    key, annotation = f"{owner.__name__}.{name}", field.annotation
    union = get_args(annotation) if get_origin(annotation) in (Union, UnionType) else (annotation,)
    types = [_bare(each) for each in union if each is not NoneType]
    default = None if field.is_required() else to_jsonable_python(field.get_default(call_default_factory=True))
    options = tuple(option for each in types if get_origin(each) is Literal for option in get_args(each))
    shape = Shape(name, key, ShapeKind.TEXT, NoneType in union, default, options, (NEEDED | MENTIONED).get(key, ()))
    return replace(shape, kind=ShapeKind.ID) if name == "id" else _of_kind(shape, types[-1])


def _of_kind(shape: Shape, held: Any) -> Shape:
    inner = [_bare(each) for each in get_args(held)]
    if get_origin(held) is tuple:
        if issubclass(inner[0], BaseModel):
            return replace(shape, kind=ShapeKind.ROWS, model=inner[0])
        return replace(
            shape, kind=ShapeKind.PICKS if shape.refers else ShapeKind.NUMBERS if inner[0] is int else ShapeKind.LINES
        )
    if get_origin(held) is dict:
        if inner[1] is str:
            return replace(shape, kind=ShapeKind.TEXTS, options=get_args(inner[0]))
        return replace(shape, kind=ShapeKind.AMOUNTS if shape.refers else ShapeKind.LISTS)
    if shape.options or shape.refers:
        return replace(shape, kind=ShapeKind.CHOICE)
    if issubclass(held, BaseModel):
        return replace(shape, kind=ShapeKind.GROUP, model=held)
    return replace(
        shape, kind={bool: ShapeKind.FLAG, int: ShapeKind.NUMBER, float: ShapeKind.NUMBER, str: ShapeKind.TEXT}[held]
    )


def _bare(annotation: Any) -> Any:
    return get_args(annotation)[0] if get_origin(annotation) is Annotated else annotation
