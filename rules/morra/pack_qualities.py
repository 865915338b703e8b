"""The schema of a Morra pack's Qualities: every effect that the engine knows, and their upgrades and approvals."""

from typing import Literal

from pydantic import Field

from rules import pack as common
from rules.pack import Count, Data, Id, Themed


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


class QualityQuestion(Data):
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


class QualityGrant(Data):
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
    asks: tuple[QualityQuestion, ...] = Field(default=(), max_length=10)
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

    grants: tuple[QualityGrant, ...] = ()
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
