"""The schema of a C.O.R.E. pack."""

from functools import cached_property
from typing import Literal, get_args

from pydantic import Field

from rules import pack as common
from rules.errors import quoted
from rules.pack import Count, Data, Id, Named
from rules.words import say

Stage = Literal["childhood", "education", "passion", "career"]
STAGES: tuple[Stage, ...] = get_args(Stage)
STAGE_NAMES = {
    "childhood": say("Childhood"),
    "education": say("Education"),
    "passion": say("Passion"),
    "career": say("Career"),
}


class CoreNumbers(Data):
    """Prices, caps and allowances."""

    attribute_start: Count = 1
    cap: int = Field(default=5, ge=1, le=20)
    skill_points: int = Field(default=4, ge=0, le=100)
    rehearsal_points: int = Field(default=5, ge=0, le=100)
    most_goals: int = Field(default=3, ge=0, le=20)
    skill_price: int = Field(default=2, ge=1, le=100)
    attribute_price: int = Field(default=5, ge=1, le=100)
    episode_award: Count = 5
    episode_limit: Count = 5
    """The most story points that may go into a Star between one episode and the next."""


class CoreAttribute(Named):
    strengths: tuple[str, ...] = ()
    """Examples, for the builder and for suggested Stars."""
    weaknesses: tuple[str, ...] = ()


class CoreSkill(Named):
    descriptions: tuple[str, ...] = ()


class BackstoryEvent(Named):
    stage: Stage
    attributes: dict[Id, Count] = Field(default_factory=dict)
    skills: dict[Id, Count] = Field(default_factory=dict)

    @property
    def bonuses(self) -> dict[str, int]:
        return self.attributes | self.skills


class UseCost(Data):
    attribute: Id
    points: Count
    story_points: Count | None = None
    """What may be paid instead."""


class Talent(Named):
    price: int = Field(ge=1, le=100)
    skill_ranks: tuple[Count, ...] = ()
    """If given, the Talent is taken in a Skill and repeats: the rating that each rank needs."""
    bonus_dice: int = Field(default=0, ge=0, le=5)
    """How many d10 each rank adds to rolls of its Skill."""
    requires: dict[Id, Count] = Field(default_factory=dict)
    requires_talents: tuple[Id, ...] = ()
    excludes: tuple[Id, ...] = ()
    """Holds both ways."""
    use: UseCost | None = None


class CoreArchetype(common.Archetype):
    favours: tuple[Id, ...] = ()
    """Attributes, Skills, events and Talents that suggestions lean towards."""
    goals: tuple[str, ...] = ()


class CoreFaction(common.Faction):
    favours: tuple[Id, ...] = ()
    goals: tuple[str, ...] = ()


class CorePack(common.GenrePack):
    game: Literal["core"]
    numbers: CoreNumbers = Field(default_factory=CoreNumbers)
    attributes: tuple[CoreAttribute, ...] = Field(min_length=4, max_length=4)
    skills: tuple[CoreSkill, ...] = Field(min_length=1, max_length=60)
    events: tuple[BackstoryEvent, ...] = Field(max_length=400)
    talents: tuple[Talent, ...] = Field(default=(), max_length=200)
    archetypes: tuple[CoreArchetype, ...] = Field(default=(), max_length=40)
    factions: tuple[CoreFaction, ...] = Field(default=(), max_length=40)
    goals: tuple[str, ...] = ()
    """Examples that suit any Star."""

    @cached_property
    def traits(self) -> dict[str, CoreAttribute | CoreSkill]:
        return {each.id: each for each in self.attributes} | {each.id: each for each in self.skills}

    @cached_property
    def skill(self) -> dict[str, CoreSkill]:
        return {each.id: each for each in self.skills}

    @cached_property
    def event(self) -> dict[str, BackstoryEvent]:
        return {each.id: each for each in self.events}

    @cached_property
    def talent(self) -> dict[str, Talent]:
        return {each.id: each for each in self.talents}

    def events_of(self, stage: Stage) -> list[BackstoryEvent]:
        return [event for event in self.events if event.stage == stage]

    def name_of(self, trait: str) -> str:
        return self.traits[trait].name if trait in self.traits else quoted(trait)
