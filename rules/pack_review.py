"""The faults in a draft pack, and advice on it, for the Genre workshop."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache
from typing import Any

from pydantic import ValidationError, create_model

from rules.errors import BadInput, bad_input
from rules.games import genre_from_pack, workshop_for
from rules.genre import Genre
from rules.ledger import Json
from rules.optional_parts import Note
from rules.pack import GenrePack

LEAST_CONTRAST = 4.5


@dataclass(frozen=True)
class PackReview:
    faults: tuple[Note, ...]
    """Each stops the pack from being played."""
    advice: tuple[Note, ...] = ()
    genre: Genre | None = None
    """None while there are faults."""


def review(content: Json) -> PackReview:
    """The faults in a draft, advice on it, and its Genre if it has no faults. ``content`` has its base merged in."""
    if faults := tuple((each.place, each.cause) for each in _faults(content)):
        return PackReview(faults)
    try:
        genre = genre_from_pack(content)
    except BadInput as error:
        return PackReview(((error.place, error.cause),))
    faults = (*_illegible(genre.accent), *_unbuildable(genre))
    return PackReview(faults, tuple(_advice(genre)), None if faults else genre)


@cache
def unfinished_schema(game: str) -> type[GenrePack]:
    """The game's schema, with lists that may still be empty."""
    schema = workshop_for(game).schema
    lists: dict[str, Any] = {
        name: (field.annotation, ())
        for name, field in schema.model_fields.items()
        if field.is_required() and getattr(field.annotation, "__origin__", None) is tuple
    }
    return create_model(schema.__name__, __base__=schema, **lists)


def _faults(content: Json) -> Iterator[BadInput]:
    workshop = workshop_for(content["game"])
    try:
        pack = workshop.schema.model_validate(content)
    except ValidationError as error:
        yield from (bad_input(fault, content) for fault in error.errors())
        try:
            pack = unfinished_schema(content["game"]).model_validate(content)
        except ValidationError:
            return
    for check in workshop.checks(pack):
        try:
            check()
        except BadInput as fault:
            yield fault


def _illegible(accent: str) -> Iterator[Note]:
    """A fault if white text on the accent has less contrast than WCAG asks for."""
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
    yield from workshop_for(pack.game).advice(pack)
