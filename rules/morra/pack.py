"""The schema of a Morra pack: the whole vocabulary of effects that the engine knows."""

from typing import Literal

from pydantic import Field

from rules import pack as common
from rules.pack import Count, Data, Id, Name, Named, Themed


class Budget(Named):
    attribute_points: Count
    skill_points: Count
    quality_points: Count
    ceiling: Count
    """The most list points that a bought Quality may have."""
    xp: Count
    """The usual award for one story."""


class Numbers(Data):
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


class Attribute(Named):
    specializations: tuple[str, ...] = ()


class Skill(Attribute):
    wildcard: bool = False
    """A Skill beyond the standard ones."""
    limit: Count | None = None
    """A base rating above this is ``genre-limit``, unless a Quality lifts it."""
    needs: Id | None = None
    """A Quality without which nothing may be put into this Skill (``genre-limit``)."""
    switch: Id | None = None


class Requirements(Data):
    qualities: tuple[Id, ...] = ()
    """All of these."""
    any_of: tuple[Id, ...] = ()
    """At least one of these."""
    ratings: dict[Id, Count] = Field(default_factory=dict)
    """Final ratings."""

    def __bool__(self) -> bool:
        return bool(self.qualities or self.any_of or self.ratings)


class Label(Data):
    prompt: str
    """What the player is asked for: "Language", "Item"."""
    default: str | None = None
    """Stands in for a missing label. Without one, unlabelled copies are never duplicates."""
    examples: tuple[str, ...] = ()
    """Labels for suggested characters."""


class Ask(Data):
    """Something that a Quality's holder settles. It changes no number, and leaving it open is only a warning."""

    id: Id
    prompt: common.Name
    options: tuple[common.Name, ...] = ()
    """A closed list."""
    examples: tuple[common.Name, ...] = ()
    """Where there are no options: ideas for players, and answers for suggested characters."""
    house_answers: bool = False
    """The character's house, if they have one, stands in for a missing answer."""


class Defence(Data):
    """A standing bonus against attacks, which adds to Script Armor."""

    attributes: tuple[Id, ...]
    bonus: Count
    unless_shared: bool = False
    """It does not count against an attacker who holds the same Quality."""


class Easing(Data):
    """The Flaws that a Quality would weaken: on any Attribute and of any condition, unless it says."""

    attributes: tuple[Id, ...] = ()
    condition: Literal["wound", "taboo", "trigger"] | None = None


class Allotment(Data):
    """Points that the player shares out, in a pick's ``points``."""

    points: Count
    among: Literal["attributes", "skills"] | tuple[Id, ...]
    most: Count | None = None
    """The most in any one trait."""
    wild_card: bool = False
    """True for an item, such as a MacGuffin: its points are shown beside a rating, never in it."""


class Grant(Data):
    quality: Id
    points: dict[Id, Count] | None = None
    """Fixes the granted Quality's points, whatever its own allotment."""
    label: str | None = None
    """The label, where the player gives none."""


class GrantChoice(Data):
    count: int = Field(default=1, ge=1)
    """Exactly this many."""
    among: tuple[Id, ...]


class Powers(Data):
    """Qualities of the player's choice that an item holds. They must meet prerequisites and the ceiling."""

    count: Count
    """At most this many."""
    total_points: Count | None = None
    each_points: Count | None = None
    never: tuple[Id, ...] = ()


class Discount(Data):
    qualities: tuple[Id, ...]
    points_off: Count = 0
    halve: bool = False
    """Half the points, rounded up."""


class Companion(Data):
    """The Quality brings a Supporting Character."""

    creation_share: float = Field(gt=0, le=1)
    """Of the Budget's creation points, rounded up."""
    xp_share: float = Field(ge=0, le=1)
    """Of what the owner earns, fractions carried."""


class Mastery(Data):
    difficulty: Count
    """The hardest spell that can be cast."""
    schools: Count | None = None
    """How many schools are known; all where left out."""


class Quality(Themed):
    points: int = Field(ge=1, le=100)
    archetype: Id | None = None
    """The only Archetype that may buy it."""
    genre: bool = False
    """True for a Genre's own Quality that anyone may buy."""
    switch: Id | None = None
    left_to_director: str = ""
    """A condition or choice that is shown to the player, and not enforced."""

    choice: Literal["skill", "attribute"] | None = None
    """The pick must name one."""
    label: Label | None = None
    asks: tuple[Ask, ...] = Field(default=(), max_length=10)
    repeats: bool = False
    """May be held again with another choice or label."""

    requires: Requirements = Requirements()
    excludes: tuple[Id, ...] = ()
    """Holds both ways, so one side is enough."""
    includes: tuple[Id, ...] = ()
    """Buying one of these while holding this is ``duplicate``."""

    bonus: dict[Id, Count] = Field(default_factory=dict)
    """Fixed bonuses, by trait."""
    choice_bonus: Count = 0
    """A bonus to the chosen Skill or Attribute."""
    allotment: Allotment | None = None
    stacks: bool = False
    """Exempt from the rule that two Qualities may not raise one Attribute."""
    specialization_factor: int = Field(default=1, ge=1, le=5)
    """Multiplies the chosen trait's specialization slots."""
    lifts: tuple[Id, ...] = ()
    """Skills whose limit no longer applies."""
    removes_untrained_penalty: bool = False
    halves_consequences: bool = False
    """The chosen Attribute takes half of a roll's Consequences, rounded up."""
    prevents_knock_out: bool = False
    """Consequences on the chosen Attribute never Knock the character Out."""
    call_sheet_bonus: Count = 0
    """Added to the Action Pool for the order of a Call Sheet, and not for the roll."""
    defence: Defence | None = None
    eases_flaws: Easing | None = None
    """Buying it with such a Flaw needs approval, as does buying any bonus to a Flaw's Attribute."""

    grants: tuple[Grant, ...] = ()
    grant_choice: GrantChoice | None = None
    powers: Powers | None = None

    discounts: tuple[Discount, ...] = ()
    battle_form_discount: Count = 0
    """Points off any other Quality bought with ``"battle_form": true``, which needs a Quality that has this."""
    companion: Companion | None = None
    mastery: Mastery | None = None

    suggest: bool = True
    """False keeps it out of suggested characters."""
    used_with: tuple[Id, ...] = ()
    """Skills, of which a suggested holder has at least one."""
    suggest_with: tuple[Id, ...] = ()
    """Qualities that a suggested holder has too."""


class UpgradePath(Data):
    id: Id
    steps: tuple[Id, ...] = Field(min_length=2, max_length=20)
    """Lowest first. A later step also serves as a prerequisite in place of an earlier one."""
    needs_approval: tuple[Id, ...] = ()
    """Steps that it takes approval to upgrade to."""
    enabled: bool = True


class Approval(Data):
    """Qualities that wait for the Director when bought with XP."""

    id: Id
    reason: str
    """Completes "Flight needs the Director's approval: ...", as in "it is metahuman"."""
    qualities: tuple[Id, ...]
    unless: tuple[Id, ...] = ()
    """Holding any of these after the spend waives it."""
    however_gained: bool = False
    """Also when it is granted by a purchase, or paid for with the points of a risen Budget."""
    shown_at_creation: bool = False
    """A new character who has one is legal, and the Director is asked to judge it."""
    enabled: bool = True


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


class Archetype(common.Archetype):
    bonus: dict[Id, Count] = Field(default_factory=dict)
    """Added to base Attributes."""
    suggest: Hints = Hints()


class Consequence(Data):
    name: str
    attribute: Id
    points: Count


class Faction(common.Faction):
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


class Ecosystem(Named):
    in_school: Count
    """The base Difficulty of a spell from a school that the caster knows."""
    out_of_school: Count


class SpellModifier(Named):
    step: str
    """Preparation, Scope or Laws."""
    least: int = Field(ge=-1000, le=1000)
    most: int | None = Field(default=None, ge=-1000, le=1000)
    """Set where the Director picks from a range."""


class Law(Named):
    failure_factor: int = Field(default=1, ge=1, le=10)
    """Multiplies the Consequences of a failed spell."""


class Magic(Data):
    switch: Id | None = None
    """While this is off, the reference leaves magic out."""
    ecosystem: Id | None = None
    """The Genre's own, from ``ecosystems``."""
    ecosystems: tuple[Ecosystem, ...] = ()
    schools: tuple[Named, ...] = ()
    laws: tuple[Law, ...] = ()
    modifiers: tuple[SpellModifier, ...] = ()
    helpers_per_point: Count = 0
    """Each so many who join the caster take 1 off the Difficulty. 0 where casting in a group has no such rule."""


class MorraPack(common.Pack):
    game: Literal["morra"]
    budget: Id
    """The Genre's usual Budget."""
    budgets: tuple[Budget, ...]
    numbers: Numbers = Numbers()
    switches: tuple[Switch, ...] = ()
    attributes: tuple[Attribute, ...] = Field(min_length=1, max_length=12)
    skills: tuple[Skill, ...] = Field(min_length=1, max_length=80)
    archetypes: tuple[Archetype, ...] = Field(min_length=1, max_length=40)
    factions: tuple[Faction, ...] = Field(min_length=1, max_length=40)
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
