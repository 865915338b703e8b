"""The schema of a C.O.R.E. pack, and the checks that a schema cannot make."""

from collections.abc import Iterator
from functools import cached_property, partial
from graphlib import CycleError, TopologicalSorter
from typing import Literal, get_args

from pydantic import Field

from rules import pack as common
from rules.errors import BadInput, quoted
from rules.pack import Count, Data, Id, Named
from rules.pack_checks import Check, common_checks, expect

Stage = Literal["childhood", "education", "passion", "career"]
STAGES: tuple[Stage, ...] = get_args(Stage)


class Numbers(Data):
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


class Attribute(Named):
    strengths: tuple[str, ...] = ()
    """Examples, for the builder and for suggested Stars."""
    weaknesses: tuple[str, ...] = ()


class Skill(Named):
    descriptions: tuple[str, ...] = ()


class Event(Named):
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


class Archetype(common.Archetype):
    favours: tuple[Id, ...] = ()
    """Attributes, Skills, events and Talents that suggestions lean towards."""
    goals: tuple[str, ...] = ()


class Faction(common.Faction):
    favours: tuple[Id, ...] = ()
    goals: tuple[str, ...] = ()


class CorePack(common.Pack):
    game: Literal["core"]
    numbers: Numbers = Field(default_factory=Numbers)
    attributes: tuple[Attribute, ...] = Field(min_length=4, max_length=4)
    skills: tuple[Skill, ...] = Field(min_length=1, max_length=60)
    events: tuple[Event, ...] = Field(max_length=400)
    talents: tuple[Talent, ...] = Field(default=(), max_length=200)
    archetypes: tuple[Archetype, ...] = Field(default=(), max_length=40)
    factions: tuple[Faction, ...] = Field(default=(), max_length=40)
    goals: tuple[str, ...] = ()
    """Examples that suit any Star."""

    @cached_property
    def traits(self) -> dict[str, Attribute | Skill]:
        return {each.id: each for each in self.attributes} | {each.id: each for each in self.skills}

    @cached_property
    def skill(self) -> dict[str, Skill]:
        return {each.id: each for each in self.skills}

    @cached_property
    def event(self) -> dict[str, Event]:
        return {each.id: each for each in self.events}

    @cached_property
    def talent(self) -> dict[str, Talent]:
        return {each.id: each for each in self.talents}

    def events_of(self, stage: Stage) -> list[Event]:
        return [event for event in self.events if event.stage == stage]

    def name_of(self, trait: str) -> str:
        return self.traits[trait].name if trait in self.traits else quoted(trait)


def check(pack: CorePack) -> None:
    for each in checks(pack):
        each()


def checks(pack: CorePack) -> Iterator[Check]:
    yield from common_checks(pack)
    attributes = {each.id for each in pack.attributes}
    yield partial(_check_skills, pack, attributes)
    yield from (partial(_check_stage, pack, stage) for stage in STAGES)
    for event in pack.events:
        yield partial(expect, f"events[{event.id}].attributes", event.attributes, attributes, "Attribute")
        yield partial(expect, f"events[{event.id}].skills", event.skills, pack.skill, "Skill")
    yield from (partial(_check_talent, pack, talent, attributes) for talent in pack.talents)
    yield partial(_check_loops, pack)
    known, kind = {*pack.traits, *pack.event, *pack.talent}, "trait, event or Talent"
    yield from (partial(expect, f"archetypes[{e.id}].favours", e.favours, known, kind) for e in pack.archetypes)
    yield from (partial(expect, f"factions[{e.id}].favours", e.favours, known, kind) for e in pack.factions)


def _check_skills(pack: CorePack, attributes: set[str]) -> None:
    if clash := attributes & pack.skill.keys():
        raise BadInput(f"skills[{min(clash)}]", "an Attribute has this id already")


def _check_stage(pack: CorePack, stage: Stage) -> None:
    if not pack.events_of(stage):
        raise BadInput("events", f"the {stage} stage needs at least one event")


def _check_loops(pack: CorePack) -> None:
    try:
        TopologicalSorter({each.id: each.requires_talents for each in pack.talents}).prepare()
    except CycleError as error:
        loop = error.args[1]
        raise BadInput("talents", f"these require one another in a loop: {' → '.join(loop)}") from None


def _check_talent(pack: CorePack, talent: Talent, attributes: set[str]) -> None:
    place = f"talents[{talent.id}]"
    expect(f"{place}.requires", talent.requires, pack.traits, "Attribute or Skill")
    expect(f"{place}.requires_talents", talent.requires_talents, pack.talent, "Talent")
    expect(f"{place}.excludes", talent.excludes, pack.talent, "Talent")
    expect(f"{place}.use.attribute", [talent.use.attribute] if talent.use else [], attributes, "Attribute")
    if max((0, *talent.skill_ranks, *talent.requires.values())) > pack.numbers.cap:
        raise BadInput(place, f"needs a rating above the cap of {pack.numbers.cap}, so nobody could take it")
    needed = {talent.id, *talent.requires_talents}
    if any(needed.intersection(pack.talent[each].excludes) for each in needed):
        raise BadInput(place, "excludes itself or a Talent that it requires, so nobody could take it")
