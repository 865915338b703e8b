"""All that is wrong or doubtful in a pack that is still being written."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache
from typing import Any

from pydantic import ValidationError, create_model

from rules.core import pack as core
from rules.errors import BadInput, bad_input
from rules.genre import Genre
from rules.library import genre_from_pack
from rules.morra import pack_checks as morra
from rules.morra.pack import MorraPack
from rules.pack import Pack
from rules.verdicts import Json

SCHEMAS: dict[str, type[Pack]] = {"morra": MorraPack, "core": core.CorePack}
LEAST_CONTRAST = 4.5
Note = tuple[str, str]
"""A place in the pack, and what is amiss there."""


@dataclass(frozen=True)
class Review:
    faults: tuple[Note, ...]
    """Each stops the pack from being played."""
    advice: tuple[Note, ...] = ()
    genre: Genre | None = None
    """None while there are faults."""


def review(content: Json) -> Review:
    """``content`` has its base merged in, and names its game."""
    if faults := tuple((each.place, each.cause) for each in _faults(content)):
        return Review(faults)
    try:
        genre = genre_from_pack(content)
    except BadInput as error:
        return Review(((error.place, error.cause),))
    faults = (*_illegible(genre.accent), *_unbuildable(genre))
    return Review(faults, tuple(_advice(genre)), None if faults else genre)


@cache
def unfinished_schema(game: str) -> type[Pack]:
    """The game's schema, with lists that may still be empty."""
    schema = SCHEMAS[game]
    lists: dict[str, Any] = {
        name: (field.annotation, ())
        for name, field in schema.model_fields.items()
        if field.is_required() and getattr(field.annotation, "__origin__", None) is tuple
    }
    return create_model(schema.__name__, __base__=schema, **lists)


def _faults(content: Json) -> Iterator[BadInput]:
    try:
        pack = SCHEMAS[content["game"]].model_validate(content)
    except ValidationError as error:
        yield from (bad_input(fault, content) for fault in error.errors())
        try:
            pack = unfinished_schema(content["game"]).model_validate(content)
        except ValidationError:
            return
    assert isinstance(pack, MorraPack | core.CorePack)
    for check in morra.checks(pack) if isinstance(pack, MorraPack) else core.checks(pack):
        try:
            check()
        except BadInput as fault:
            yield fault


def _illegible(accent: str) -> Iterator[Note]:
    """By WCAG's measure of contrast."""
    shares = (value / 255 for value in bytes.fromhex(accent[1:]))
    red, green, blue = (each / 12.92 if each <= 0.04045 else ((each + 0.055) / 1.055) ** 2.4 for each in shares)
    if 1.05 / (0.2126 * red + 0.7152 * green + 0.0722 * blue + 0.05) < LEAST_CONTRAST:
        yield "accent", "is too pale for white text to be read on it; choose a darker colour"


def _unbuildable(genre: Genre) -> Iterator[Note]:
    for archetype in genre.archetypes if genre.factions else ():
        if not any(genre.can_build(faction.id, archetype.id) for faction in genre.factions):
            cause = "nobody can build it: every faction requires a Quality that it cannot take on the usual Budget"
            yield f"archetypes[{archetype.id}]", cause
    for faction in genre.factions if genre.archetypes else ():
        if not any(genre.can_build(faction.id, archetype.id) for archetype in genre.archetypes):
            yield f"factions[{faction.id}].requires", "no Archetype can take these on the usual Budget"


def _advice(genre: Genre) -> Iterator[Note]:
    pack = genre.pack
    if not pack.rating:
        yield "rating", "is not set, so each event's organiser must think of one"
    if not pack.ingredients:
        yield "ingredients", "there are none, so players would be asked about no limits"
    if not 0 < len(pack.pitch.split()) <= 500:
        yield "pitch", "should be there, in 500 words or fewer"
    if sum(len(each.text.split()) for each in pack.quick_reference) > 500:
        yield "quick_reference", "may not fit on its one page of the packet; aim for 450 words"
    for faction in pack.factions:
        if barred := [each.name for each in pack.archetypes if not genre.can_build(faction.id, each.id)]:
            yield f"factions[{faction.id}].requires", f"cannot be met by {', '.join(barred)}, so they get no seats here"
    if isinstance(pack, MorraPack):
        yield from _archetype_advice(pack)
        yield from _unreachable_qualities(pack)


def _archetype_advice(pack: MorraPack) -> Iterator[Note]:
    if len(pack.archetypes) < 5:
        yield "archetypes", "Morra suggests five or more"
    for archetype in pack.archetypes:
        if (points := sum(archetype.bonus.values())) != 2:
            yield f"archetypes[{archetype.id}].bonus", f"adds up to {points}, and Morra's usual is 2"


def _unreachable_qualities(pack: MorraPack) -> Iterator[Note]:
    by_id = {each.id: each for each in pack.qualities}
    granted = {other for each in pack.qualities for other in morra.granted_ids(each)}
    ceiling = next(each.ceiling for each in pack.budgets if each.id == pack.budget)
    reached: set[str] = set()
    while more := {
        key
        for key, each in by_id.items()
        if key not in reached
        and reached.issuperset(each.requires.qualities)
        and not (each.requires.any_of and reached.isdisjoint(each.requires.any_of))
    }:
        reached |= more
    for quality in pack.qualities:
        place, needed = f"qualities[{quality.id}]", [by_id[each] for each in quality.requires.qualities]
        together = {quality.id, *quality.requires.qualities}
        if quality.id not in reached:
            yield f"{place}.requires", "leads round in a loop, so none of these can be bought first"
        elif any(set(each.excludes) & (together - {each.id}) for each in (quality, *needed)):
            yield f"{place}.requires", "nobody can take it: it needs a Quality that is excluded"
        elif (
            len({each.archetype for each in (quality, *needed) if each is quality or each.id not in granted} - {None})
            > 1
        ):
            yield f"{place}.requires", "nobody can take it: it needs another Archetype's Quality"
        elif (quality.genre or quality.archetype) and quality.points > ceiling and quality.id not in granted:
            yield f"{place}.points", f"is above the usual Budget's ceiling of {ceiling}, so nobody can buy it yet"
