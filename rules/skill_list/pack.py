"""A skill list's pack. Each skill keeps its cells as they were typed, so that the list downloads as it came."""

from typing import Annotated

from pydantic import Field

from rules.pack import Archetype, Data, GenrePack, Id, Named, Strength

MOST_SKILLS = 1_000
MOST_CLASSES = 40
MOST_RANKS = 1_000
HIGHEST_PRICE = 100_000
LONGEST_CELL = 2_000

ListId = Annotated[str, Field(pattern=r"^([a-z0-9]|[^\x00-\x7f])+(-([a-z0-9]|[^\x00-\x7f])+)*$", max_length=200)]
"""As ``Id``, in any script."""
Cell = Annotated[str, Field(max_length=LONGEST_CELL, coerce_numbers_to_str=True)]


class ListedSkill(Named):
    id: ListId
    category: str = Field(default="", max_length=100)
    cost: Cell = ""
    """One price for every rank, or a price for each: "2, 4, 6". A negative one pays."""
    ranks: Cell = ""
    """With one price, how often it can be bought. Once, if empty."""
    class_costs: dict[ListId, Cell] = Field(default={})
    """By class, in place of ``cost``. "-" bars the skill."""
    requires: Cell = ""
    """Names of skills: "Great Weapon or Bow, Toughness 2"."""
    excludes: Cell = ""
    approval: bool = False
    """Buying it needs the Director's approval."""
    content: dict[Id, Strength] = Field(default={})
    """It is suggested only within the player's limits."""


class CharacterClass(Archetype):
    id: ListId


class ListNumbers(Data):
    starting_points: int = Field(default=0, ge=0, le=HIGHEST_PRICE)
    event_award: int = Field(default=0, ge=0, le=HIGHEST_PRICE)


class SkillListPack(GenrePack):
    id: str = Field(min_length=1, max_length=255)
    """For a sheet, the file's name less its ending."""
    archetypes: tuple[CharacterClass, ...] = Field(default=(), max_length=MOST_CLASSES)
    skills: tuple[ListedSkill, ...] = Field(min_length=1, max_length=MOST_SKILLS)
    numbers: ListNumbers = Field(default_factory=ListNumbers)
