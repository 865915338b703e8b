"""The interface that both games present. All of it is pure: the same input always gives the same answer.

A *creation* is a character file without its ``history``, and may be half made. A *purchase* is one item of a basket.
Both are plain JSON, and any method that takes one raises BadInput if it is malformed.
"""

from abc import ABC, abstractmethod
from collections.abc import Collection, Iterable, Mapping, Sequence
from fractions import Fraction
from typing import Any

from rules.errors import BadInput
from rules.limits import Limits, allows
from rules.names import make_name
from rules.pack import Named, Pack
from rules.verdicts import Code, CreationVerdict, Entry, EntryKind, Json, Problem, Sheet, SpendVerdict
from rules.views import LEAD, Answers, CharacterKind, Field, Lesson, Offer, ReadyView, ReferenceSection, SheetView, Step

Creation = Mapping[str, Any]
Purchase = Mapping[str, Any]
Basket = Sequence[Purchase]

MAX_BASKET = 100
MAX_ROLL = 1_000
MAX_DICE = 100


def check_basket_size(basket: object, place: str = "spend") -> None:
    if not isinstance(basket, list | tuple):
        raise BadInput(place, "must be a list of purchases")
    if len(basket) > MAX_BASKET:
        raise BadInput(place, f"A basket holds at most {MAX_BASKET} purchases; this has {len(basket)}. Split it up.")


def check_roll(pool: int, difficulty: int, dice: int) -> None:
    for place, number in (("pool", pool), ("difficulty", difficulty)):
        if abs(number) > MAX_ROLL:
            raise BadInput(place, f"must be from -{MAX_ROLL:,} to {MAX_ROLL:,}")
    if not 1 <= dice <= MAX_DICE:
        raise BadInput("dice", f"must be from 1 to {MAX_DICE}")


class Genre(ABC):
    """A checked pack with its game's engine. It never changes, so threads can share it."""

    currency: str
    """XP, or story points."""
    episode_award: int
    """The usual award for one story."""
    needs_montage: bool = False
    """Whether a spend must come with the text of a Training Montage."""
    budgets: Sequence[Named] = ()
    character_kinds: Sequence[CharacterKind] = (LEAD,)
    ready_characters: Sequence[ReadyView] = ()

    def __init__(self, pack: Pack) -> None:
        self.pack = pack
        self.id = pack.id
        self.name = pack.name
        self.version = pack.version
        self.game = pack.game
        self.pitch = pack.pitch
        self.rating = pack.rating
        self.minimum_age = pack.minimum_age
        self.accent = pack.accent
        self.credit = pack.credit
        self.notices = pack.notices
        self.ingredients = pack.ingredients
        self.archetypes = pack.archetypes
        self.factions = pack.factions
        self.quick_reference = pack.quick_reference

    def seat_content(self, faction: str | None, archetype: str | None) -> dict[str, int]:
        """An open seat's default content: for each topic, the stronger of its faction's and its Archetype's."""
        contents = [each.content for each in self.factions if each.id == faction]
        contents += [each.content for each in self.archetypes if each.id == archetype]
        return {topic: max(other.get(topic, 0) for other in contents) for content in contents for topic in content}

    # Building a character

    @abstractmethod
    def judge_creation(self, creation: Creation) -> CreationVerdict: ...

    @abstractmethod
    def steps(self, creation: Creation) -> tuple[Step, ...]:
        """The builder's pages in the book's order, with what has been chosen so far."""

    @abstractmethod
    def fill(self, creation: Creation, answers: Answers) -> Json:
        """A new creation, with the answers to some of the fields of ``steps``."""

    @abstractmethod
    def creation_offers(self, creation: Creation) -> tuple[Offer, ...]:
        """What could be added to the creation's ``purchase`` and ``purchases`` fields, priced in creation points."""

    @abstractmethod
    def purchase_fields(self, purchase: Purchase, sheet: Sheet | None = None) -> tuple[Field, ...]:
        """What a purchase asks for, with its grants' questions. Ask again after each answer: one may lead to more.

        Given the sheet that results, it leaves out what that sheet has no use for.
        """

    @abstractmethod
    def fill_purchase(self, purchase: Purchase, answers: Answers) -> Json:
        """A new purchase, with the answers to some of its ``purchase_fields``."""

    @abstractmethod
    def suggest(self, partial: Creation, seed: int | str, limits: Limits = None, *, story: bool = True) -> Json:
        """A legal, complete creation that keeps what ``partial`` chose, except what no legal sheet could keep.

        What it adds keeps within ``limits``. Without ``story`` it adds no house, motivation, goal or companion.
        It is given a name if it has none. Among many characters, name each with ``suggest_name`` and ``taken``.
        """

    def suggest_companions(self, creation: Creation, seed: int | str, limits: Limits = None) -> list[Json]:
        """A suggestion for each companion that the creation gives."""
        return []

    def build_supporting(self, partial: Creation, seed: int | str, ready: str = "") -> tuple[Json, list[Entry]]:
        """A suggested creation, and the entries that spend its kind's starting award.

        It is built around ``partial``, or is the one of ``ready_characters`` whose id is ``ready``.
        """
        raise BadInput("", f"{self.name} has no Supporting Characters.")

    def cut_to_limits(self, creation: Creation, limits: Limits) -> Json | None:
        """The creation without what goes past the limits, for ``suggest`` to finish. None if nothing does."""
        return None

    def houses_within(self, faction: str, limits: Limits) -> list[str]:
        """The ids of the faction's playable houses that keep within the limits."""
        houses = (house for each in self.factions if each.id == faction for house in each.houses)
        return [each.id for each in houses if each.playable and allows(limits, each.content)]

    def can_build(self, faction: str, archetype: str) -> bool:
        """Whether a legal Lead of this faction and Archetype can be suggested, on the usual Budget."""
        return True

    def suggest_name(self, creation: Creation, seed: int | str, pronouns: str = "", taken: Collection[str] = ()) -> str:
        """A name that suits the faction, house and pronouns, and is not in ``taken`` (best a set)."""
        return make_name(self.pack, creation.get("faction"), creation.get("house"), seed, pronouns, taken)

    # The ledger

    @abstractmethod
    def start(self, creation: Creation) -> Sheet:
        """The sheet before any entry. The creation need not be legal or finished."""

    @abstractmethod
    def apply(self, sheet: Sheet, entry: Entry) -> None:
        """Change ``sheet`` in place by one stored entry, its balance included, without judging it."""

    def replay(self, creation: Creation, entries: Iterable[Entry] = ()) -> Sheet:
        """The sheet after these entries. Each keeps the price it was stored with, whatever the pack now says."""
        sheet = self.start(creation)
        for entry in standing(entries):
            self.apply(sheet, entry)
        return sheet

    @abstractmethod
    def judge_spend(self, sheet: Sheet, basket: Basket, montage: str = "", approved: bool = False) -> SpendVerdict:
        """Price and judge a basket, all or nothing. ``sheet`` is left as it was."""

    @abstractmethod
    def offers(self, sheet: Sheet, basket: Basket = ()) -> tuple[Offer, ...]:
        """What could be added to this basket, priced in the currency."""

    def judge_assignment(self, sheet: Sheet, basket: Basket) -> SpendVerdict:
        """As ``judge_spend``, but paid for with the creation points of a risen Budget."""
        raise BadInput("assign", f"{self.name} has no Budgets.")

    def assignment_offers(self, sheet: Sheet, basket: Basket = ()) -> tuple[Offer, ...]:
        """As ``offers``, for ``judge_assignment``."""
        return ()

    @abstractmethod
    def judge_entry(self, sheet: Sheet, entry: Entry) -> tuple[Problem, ...]:
        """What is wrong with a flaw, grant, revoke, details, budget or play entry, before it is stored."""

    @abstractmethod
    def detail_fields(self, sheet: Sheet) -> tuple[Field, ...]:
        """What a player may change for free in play: specializations and equipment, or descriptions and goals."""

    @abstractmethod
    def details_entry(self, sheet: Sheet, answers: Answers) -> Entry:
        """The entry that records answers to ``detail_fields``."""

    def episode_award_for(self, sheet: Sheet) -> int:
        """The usual award, for a character whose Budget may not be the Genre's."""
        return self.episode_award

    def judge_reversal(self, creation: Creation, entries: Sequence[Entry], entry_id: int) -> tuple[Problem, ...]:
        """Why an entry cannot be reversed: the later purchases that depend on it. Empty when it can."""
        live = standing(entries)
        place = next((index for index, entry in enumerate(live) if entry.id == entry_id), None)
        if place is None:
            return (Problem(Code.UNKNOWN, "That entry is a reversal, is already reversed, or is not in this ledger."),)
        without = self.replay(creation, live[:place])
        kept = self.replay(creation, live[: place + 1])
        problems: list[Problem] = []
        for entry in live[place + 1 :]:
            problems += self._dependence(kept, without, entry)
            self.apply(kept, entry)
            self.apply(without, entry)
        if without.balance < min(0, kept.balance):
            message = f"It is spent: the balance would be {without.balance} {self.currency}. Reverse a spend first."
            problems.append(Problem(Code.INSUFFICIENT, message))
        return tuple(problems)

    def _dependence(self, kept: Sheet, without: Sheet, entry: Entry) -> list[Problem]:
        """A later purchase depends on an entry if, without it, it breaks a new rule or has another price."""
        if entry.kind is EntryKind.SPEND:
            basket, montage = entry.data["spend"], entry.data.get("montage", "")
            was, now = (self.judge_spend(sheet, basket, montage, approved=True) for sheet in (kept, without))
        elif entry.kind is EntryKind.ASSIGN:
            was, now = (self.judge_assignment(sheet, entry.data["assign"]) for sheet in (kept, without))
        elif entry.kind is EntryKind.PLAY:
            before = {problem.code for problem in self.judge_entry(kept, entry)} | {Code.INSUFFICIENT}
            lead = "Something later at the table depends on it, so undo that first."
            new = (each for each in self.judge_entry(without, entry) if each.code not in before)
            return [Problem(each.code, f"{lead} {each.message}") for each in new]
        else:
            return []
        bought = ", ".join(price.name for price in was.prices)
        lead = f"A later purchase depends on it ({bought}), so reverse that first."
        known = {problem.code for problem in was.problems} | {Code.INSUFFICIENT}
        found = [Problem(each.code, f"{lead} {each.message}") for each in now.problems if each.code not in known]
        if not found and now.cost != was.cost:
            return [Problem(Code.PREREQUISITE, f"{lead} Its price would have been {now.cost}, not {was.cost}.")]
        return found

    # At the table

    @abstractmethod
    def chance(self, pool: int, difficulty: int, dice: int = 1) -> Fraction:
        """The exact chance of meeting a Difficulty. ``pool`` is all that is added to the dice."""

    # Showing it

    @abstractmethod
    def view(self, sheet: Sheet) -> SheetView: ...

    def primer(self, sheet: Sheet) -> tuple[Lesson, ...]:
        """How to play this sheet, for someone who has never read the rules."""
        return ()

    @abstractmethod
    def describe(self, purchase: Purchase) -> str:
        """A purchase in a few words, without a sheet: "Fighting +1", "Literacy (Greek)"."""

    @abstractmethod
    def reference(self) -> tuple[ReferenceSection, ...]:
        """The public rules reference."""


def standing(entries: Iterable[Entry]) -> list[Entry]:
    """The entries that count: a reversal and what it reverses cancel out."""
    ledger = list(entries)
    reversed_ids = {entry.data["reverses"] for entry in ledger if entry.kind is EntryKind.REVERSAL}
    return [entry for entry in ledger if entry.kind is not EntryKind.REVERSAL and entry.id not in reversed_ids]
