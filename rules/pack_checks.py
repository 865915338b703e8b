"""Checks that a schema cannot make: ids that repeat or lead nowhere. For every game."""

from collections.abc import Callable, Collection, Iterable, Iterator
from difflib import get_close_matches
from functools import partial

from pydantic import BaseModel

from rules.errors import BadInput, quoted
from rules.names import PART, options_for
from rules.pack import GenrePack
from rules.words import say

Check = Callable[[], None]
"""Raises BadInput for the first fault in one part of a pack."""


def nearest(unknown: str, known: Iterable[str]) -> str:
    """Return a question that offers the nearest id, or nothing."""
    close = get_close_matches(unknown[:60].casefold().replace(" ", "-"), list(known), n=1, cutoff=0.7)
    return say("Did you mean %(id)s?", id=quoted(close[0])) if close else ""


def did_you_mean(unknown: str, known: Iterable[str]) -> str:
    return f" {question}" if (question := nearest(unknown, known)) else ""


def expect(place: str, ids: Iterable[str | None], known: Collection[str], kind: str) -> None:
    for each in ids:
        if each is not None and each not in known:
            raise BadInput(place, f"the pack has no {kind} {quoted(each)}.{did_you_mean(each, known)}")


def common_checks(pack: GenrePack) -> Iterator[Check]:
    yield partial(_check_ids, pack)
    topics = {ingredient.id for ingredient in pack.ingredients}
    styles = {style.id for style in pack.name_styles}
    for archetype in pack.archetypes:
        yield partial(expect, f"archetypes[{archetype.id}].content", archetype.content, topics, "ingredient")
    for faction in pack.factions:
        yield partial(expect, f"factions[{faction.id}].content", faction.content, topics, "ingredient")
        yield partial(expect, f"factions[{faction.id}].names", faction.names, styles, "name style")
    yield partial(_check_names, pack)


def _check_ids(pack: GenrePack) -> None:
    for place, ids in _id_lists(pack, ""):
        if len(set(ids)) < len(ids):
            raise BadInput(place, f"{quoted(next(each for each in ids if ids.count(each) > 1))} is there twice")


def _check_names(pack: GenrePack) -> None:
    for style in pack.name_styles:
        for part in PART.findall(" ".join(style.feminine + style.masculine + style.neutral)):
            if part != "house" and not options_for(pack, style, part):
                raise BadInput(f"name_styles[{style.id}]", f"no style has the part {quoted(part)}")


def _id_lists(model: BaseModel, place: str) -> Iterator[tuple[str, list[str]]]:
    for name, value in model.__dict__.items():
        if isinstance(value, BaseModel):
            yield from _id_lists(value, f"{place}{name}.")
        elif isinstance(value, tuple) and value and hasattr(value[0], "id"):
            yield place + name, [item.id for item in value]
            for item in value:
                yield from _id_lists(item, f"{place}{name}[{item.id}].")
