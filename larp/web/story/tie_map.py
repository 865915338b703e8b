"""Where things go on the map of ties: characters stand round an oval, by faction, and ties cross it."""

from collections.abc import Sequence
from math import sqrt
from typing import NamedTuple

from larp.characters.models import Character
from larp.foundation.text import fold
from larp.ties.models import Tie

WIDTH, ROW, MARGIN = 800, 44, 16
# Half the oval's width. What is left at each side is for names.
REACH = 190


class Dot(NamedTuple):
    character: Character
    x: int
    y: int
    on_the_left: bool


class TieMap(NamedTuple):
    width: int
    height: int
    dots: list[Dot]
    # Each tie's SVG path.
    paths: dict[Tie, str]


def map_of(ties: Sequence[Tie]) -> TieMap:
    tied = {each for tie in ties for each in (tie.character, tie.other_character)}
    characters = sorted(tied, key=lambda each: (each.faction, fold(each.name), each.id))
    rows = (len(characters) + 1) // 2
    height = rows * ROW + 2 * MARGIN
    dots = {each.id: _dot(each, number, rows) for number, each in enumerate(characters)}
    paths = {}
    for tie in ties:
        one, other = dots[tie.character_id], dots[tie.other_character_id]
        paths[tie] = f"M{one.x} {one.y}Q{WIDTH // 2} {(one.y + other.y + height // 2) // 3} {other.x} {other.y}"
    return TieMap(WIDTH, height, list(dots.values()), paths)


def _dot(character: Character, number: int, rows: int) -> Dot:
    """Down the left side, then up the right."""
    on_the_left = number < rows
    row = number if on_the_left else 2 * rows - 1 - number
    from_middle = (2 * row + 1) / rows - 1
    out = round(REACH * sqrt(1 - 0.8 * from_middle**2))
    return Dot(character, WIDTH // 2 + (-out if on_the_left else out), MARGIN + row * ROW + ROW // 2, on_the_left)
