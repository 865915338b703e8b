"""Plain data for pages and packets, the same for every game. Nothing here needs a rule worked out."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Literal

from rules.ledger import Json
from rules.verdicts import Pool, RuleProblem
from rules.words import say

Answers = Mapping[str, Sequence[str]]
"""A submitted form: each Field's key, with the texts sent for it. A key that is left out is not changed."""


@dataclass(frozen=True, slots=True)
class Fact:
    label: str
    value: str
    detail: str = ""


@dataclass(frozen=True, slots=True)
class PointSource:
    """Where some points came from."""

    name: str
    points: int


@dataclass(frozen=True, slots=True)
class RatingView:
    id: str
    name: str
    rating: int
    """The final rating."""
    base: int
    sources: tuple[PointSource, ...] = ()
    """They add up to ``rating``."""
    wild_cards: tuple[PointSource, ...] = ()
    """Bonuses from items: shown beside the rating, never part of it."""
    specializations: tuple[str, ...] = ()
    slots: int = 0
    script_armor: int | None = None
    descriptions: tuple[Fact, ...] = ()
    """C.O.R.E.'s strength, weakness or description."""


@dataclass(frozen=True, slots=True)
class HeldView:
    """A Quality or Talent on a sheet."""

    id: str
    name: str
    points: int
    summary: str
    purchase: Json
    """Names this one in a ``revoke`` entry."""
    choices: str = ""
    """In words: "Stunts +2", "Greek"."""
    origin: str = ""
    """In words: "Creation", "Granted by Noxii"."""
    left_to_director: str = ""


@dataclass(frozen=True, slots=True)
class ItemView:
    name: str
    kind: str
    """The word "Equipment", or the rank of a MacGuffin."""
    bonuses: tuple[PointSource, ...] = ()
    detail: str = ""


@dataclass(frozen=True, slots=True)
class BurdenView:
    name: str
    kind: str
    """The word "Consequence" or "Flaw"."""
    attribute: str
    """The Attribute's name."""
    points: int
    condition: str = ""
    """In words: "Wound: until it is stitched"."""


@dataclass(frozen=True, slots=True)
class SheetView:
    name: str
    facts: tuple[Fact, ...]
    """The head of the sheet: Genre, Budget, Archetype, faction, house, Call, Quirk, Trope; or the Backstory."""
    attributes: tuple[RatingView, ...]
    skills: tuple[RatingView, ...]
    """Every Skill of the Genre, those at 0 too."""
    held_title: str
    """Qualities, or Talents."""
    held: tuple[HeldView, ...]
    balance: int
    currency: str
    ratings: dict[str, int]
    qualities: list[str]
    items: tuple[ItemView, ...] = ()
    burdens: tuple[BurdenView, ...] = ()
    states: tuple[str, ...] = ()
    """What play has left, in sentences: Knocked Out, specializations spent, energy lost."""
    goals: tuple[str, ...] = ()
    notes: tuple[str, ...] = ()
    """Reminders for the foot of the sheet, such as the untrained penalty."""
    warnings: tuple[str, ...] = ()
    """What the player has yet to fill in."""
    unassigned: tuple[Pool, ...] = ()
    """Creation points from a risen Budget, while any are left."""


@dataclass(frozen=True, slots=True)
class FieldOption:
    id: str
    name: str
    summary: str = ""


@dataclass(frozen=True, slots=True)
class SheetField:
    """One question of a form. Send its answer back under ``key``.

    - ``choice``: one of ``options``. ``choices``: from ``least`` to ``most`` of them.
    - ``text``: a line. ``texts``: up to ``most`` lines. For both, ``options`` are only suggestions.
    - ``number``: from ``least`` to ``most``. ``flag``: any text but "" is yes.
    - ``purchases``: the list under ``key`` in the creation, picked from ``creation_offers`` whose ``field`` is this
      key. The caller adds to and removes from that list itself. ``purchase``: the same, for one and not a list.

    Send a hidden "" with check boxes, so that none ticked is an answer too.
    """

    key: str
    name: str
    kind: Literal["choice", "choices", "text", "texts", "number", "flag", "purchase", "purchases"]
    value: str | int | bool | tuple[str, ...] = ""
    hint: str = ""
    options: tuple[FieldOption, ...] = ()
    least: int = 0
    most: int = 1
    own: bool = False
    """For ``choice``: the player may type one of their own instead. The last text that is not blank counts."""
    group: str = ""
    """A heading that neighbouring fields share."""


@dataclass(frozen=True, slots=True)
class BuilderStep:
    """One page of the builder."""

    id: str
    name: str
    hint: str
    fields: tuple[SheetField, ...]
    pool: Pool | None = None


@dataclass(frozen=True, slots=True)
class Offer:
    """Something that could go into the basket next."""

    purchase: Json
    """Add this to the basket, then ask its ``Genre.purchase_fields``."""
    name: str
    summary: str
    group: str
    """Attributes, Skills, General Qualities, Upgrades, Flaws and so on."""
    price: int
    """After discount: in the currency, or at creation in points."""
    list_price: int
    affordable: bool
    """With the rest of the basket paid for."""
    locked: tuple[RuleProblem, ...] = ()
    """Why it cannot be taken now, whatever is chosen for it; the price apart."""
    approvals: tuple[str, ...] = ()
    aliases: tuple[str, ...] = ()
    field: str = ""
    """At creation, the key of the Field that it goes into."""


@dataclass(frozen=True, slots=True)
class ReferenceEntry:
    id: str
    name: str
    summary: str
    facts: tuple[Fact, ...] = ()
    aliases: tuple[str, ...] = ()


@dataclass(frozen=True, slots=True)
class ReferenceSection:
    id: str
    name: str
    entries: tuple[ReferenceEntry, ...]


@dataclass(frozen=True, slots=True)
class Lesson:
    """Part of the rules, explained with one character's own numbers."""

    title: str
    steps: tuple[Fact, ...]
    own_page: bool = False
    """It starts a page, which the lessons after it share."""


@dataclass(frozen=True, slots=True)
class CharacterKind:
    """A Lead, a Supporting Character or a companion. A creation names one in ``kind``; a Lead need not."""

    id: str
    name: str
    summary: str = ""
    starting_award: int = 0
    """To enter in the ledger once the character is approved."""
    owner_quality: str | None = None
    """For a companion: the Quality that its owner must hold."""
    xp_share: float = 0

    def earned(self, owner_earned: int) -> int:
        """A companion's total earnings, given its owner's total since it joined. Totals carry the fractions."""
        return int(owner_earned * self.xp_share + 1e-9)


@dataclass(frozen=True, slots=True)
class ReadyView:
    """A Supporting Character that the Genre has ready for the Director."""

    id: str
    name: str
    summary: str
    kind: str


LEAD = CharacterKind("lead", say("Lead Character"))
