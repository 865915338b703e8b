"""The schema of a Morra pack. Its Qualities and its magic have a file each."""

from typing import Literal

from pydantic import Field

from rules import pack as common
from rules.morra.pack_magic import Magic
from rules.morra.pack_qualities import (
    Approval,
    Quality,
    UpgradePath,
)
from rules.pack import Count, Data, Id, Name, Named, Themed


class Budget(Named):
    attribute_points: Count
    skill_points: Count
    quality_points: Count
    ceiling: Count
    """The most list points that a bought Quality may have."""
    xp: Count
    """The usual award for one story."""


class MorraNumbers(Data):
    """Prices, caps and roundings."""

    attribute_start: Count = 1
    cap: int = Field(default=5, ge=1, le=20)
    """The highest base rating."""
    xp_per_level: Count = 3
    """Times the new base level."""
    xp_per_quality_point: Count = 5
    xp_per_flaw_point: Count = 2
    least_quality_points: Count = 1
    """No discount takes a price below this."""
    upgrade_credit: Literal["list", "none"] = "list"
    """What the replaced Quality is worth in an upgrade: its list points, or nothing."""
    least_upgrade_xp: Count = 5
    attribute_specializations: Literal["round-up", "round-down"] = "round-up"
    """How half an Attribute's final rating becomes its slots."""
    professional_specializations_above: Count = 2
    """A Skill has a slot for each point of its final rating above this."""
    script_armor_per_point: Count = 3
    equipment_points: Count = 2
    """The Wild Card points of an ordinary item, which a MacGuffin has too."""
    untrained_penalty: Count = 5


class Switch(Named):
    """A Director's choice. While it is off, the Skills and Qualities that name it are ``genre-limit``."""

    enabled: bool


class MorraAttribute(Named):
    specializations: tuple[str, ...] = ()


class MorraSkill(MorraAttribute):
    wildcard: bool = False
    """A Skill beyond the standard ones."""
    limit: Count | None = None
    """A base rating above this is ``genre-limit``, unless a Quality lifts it."""
    needs: Id | None = None
    """A Quality without which nothing may be put into this Skill (``genre-limit``)."""
    switch: Id | None = None


class Hints(Data):
    """What suggested characters lean towards. Never a rule."""

    attributes: tuple[Id, ...] = ()
    """Most favoured first."""
    skills: tuple[Id, ...] = ()
    """Most favoured first; five to seven is a good number."""
    qualities: tuple[Id, ...] = ()
    """An Archetype's own Qualities are favoured without being listed."""
    never: tuple[Id, ...] = ()
    """Qualities, Calls, Quirks and Tropes that would not fit, whether bought or granted."""
    always: tuple[Id, ...] = ()
    """Qualities that are bought first."""
    schools: tuple[Id, ...] = ()
    """For a caster, most favoured first."""


class MorraArchetype(common.Archetype):
    bonus: dict[Id, Count] = Field(default_factory=dict)
    """Added to base Attributes."""
    suggest: Hints = Hints()


class Consequence(Data):
    name: str
    attribute: Id
    points: Count


class MorraFaction(common.Faction):
    requires: tuple[Id, ...] = ()
    """Qualities that a member must hold at creation (``prerequisite``)."""
    forbids: tuple[Id, ...] = ()
    """Qualities that a member may not hold at creation (``conflict``)."""
    consequences: tuple[Consequence, ...] = ()
    """Standing Consequences that every member starts with."""
    suggest: Hints = Hints()


class Equipment(Named):
    """An ordinary item. It is free, and its points are Wild Card bonuses."""

    points: dict[Id, Count]
    """By Skill."""
    archetypes: tuple[Id, ...] = ()
    """Who would carry it, for suggestions; anyone where left out."""


class SpecialItem(Data):
    """A kind of thing that a suggested character's MacGuffin may be."""

    id: Id
    names: tuple[Name, ...] = Field(min_length=1)
    qualities: tuple[Id, ...]
    """The MacGuffin Qualities that it can be."""
    skills: tuple[Id, ...]
    """What it helps with. Its holder has the first."""
    powers: tuple[Id, ...] = ()
    """Qualities that it might hold."""
    granted_by: tuple[Id, ...] = ()
    """A Quality that any kind names here grants only such kinds."""
    archetypes: tuple[Id, ...] = ()
    """Who would own it; anyone where left out."""


class SupportLevel(Named):
    """How strong a Supporting Character is."""

    xp: Count
    most_xp: Count | None = None
    """The top of the usual range, where there is one."""


class ReadyCharacter(Named):
    """A Supporting Character for the Director. It is built around these choices, as far as the rules allow them."""

    level: Id
    archetype: Id | None = None
    faction: Id | None = None
    skills: tuple[Id, ...] = ()
    qualities: tuple[Id, ...] = ()
    """Those that do not fit its creation are bought with its XP, in this order."""


class MorraPack(common.GenrePack):
    game: Literal["morra"]
    budget: Id
    """The Genre's usual Budget."""
    budgets: tuple[Budget, ...]
    numbers: MorraNumbers = MorraNumbers()
    switches: tuple[Switch, ...] = ()
    attributes: tuple[MorraAttribute, ...] = Field(min_length=1, max_length=12)
    skills: tuple[MorraSkill, ...] = Field(min_length=1, max_length=80)
    archetypes: tuple[MorraArchetype, ...] = Field(min_length=1, max_length=40)
    factions: tuple[MorraFaction, ...] = Field(min_length=1, max_length=40)
    qualities: tuple[Quality, ...] = Field(default=(), max_length=600)
    upgrade_paths: tuple[UpgradePath, ...] = Field(default=(), max_length=100)
    approvals: tuple[Approval, ...] = ()
    calls: tuple[Themed, ...] = ()
    """Calls to Adventure."""
    quirks: tuple[Themed, ...] = ()
    tropes: tuple[Themed, ...] = ()
    """Background Tropes."""
    never_suggest: tuple[Id, ...] = ()
    """Qualities, Calls, Quirks and Tropes that do not fit this Genre's suggested characters."""
    equipment: tuple[Equipment, ...] = ()
    special_items: tuple[SpecialItem, ...] = Field(default=(), max_length=200)
    support_levels: tuple[SupportLevel, ...] = ()
    supporting_cast: tuple[ReadyCharacter, ...] = Field(default=(), max_length=100)
    magic: Magic = Magic()
