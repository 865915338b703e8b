"""What every game answers: what can be bought, what a history adds up to, and what a sheet shows.

A game implements the six abstract methods. Every other method answers for a game that lacks the thing, and the
optional parts are in ``optional_parts``. All of it is pure: the same input always gives the same answer. Creations and
purchases are plain JSON, and a method that takes one raises BadInput if it is malformed.
"""

from abc import ABC, abstractmethod
from collections.abc import Collection, Iterable, Mapping, Sequence
from typing import Any, ClassVar, Literal

from rules.content_limits import Limits, allows
from rules.errors import BadInput, parse
from rules.ledger import Basket, Creation, Entry, EntryKind, Json, Purchase, Sheet
from rules.names import make_name
from rules.opening import Opener
from rules.optional_parts import Builder, Feature, Suggester, TableRules, Workshop
from rules.pack import GenrePack, Named
from rules.setting import with_background
from rules.verdicts import CreationVerdict, ProblemCode, RuleProblem, SpendVerdict
from rules.views import LEAD, Answers, CharacterKind, Offer, ReadyView, ReferenceSection, SheetField, SheetView
from rules.words import joined, say, say_count

MAX_BASKET = 100


def check_basket_size(basket: object, place: str = "spend") -> None:
    if not isinstance(basket, list | tuple):
        raise BadInput(place, "must be a list of purchases")
    if len(basket) > MAX_BASKET:
        raise BadInput(
            place,
            say_count(
                "A basket holds at most %(num)s purchase; this has %(count)s. Split it up.",
                "A basket holds at most %(num)s purchases; this has %(count)s. Split it up.",
                MAX_BASKET,
                count=len(basket),
            ),
        )


class Genre(ABC):
    """A checked pack with its game's engine. It never changes, so threads can share it."""

    schema: ClassVar[type[GenrePack]] = GenrePack
    workshop: ClassVar[Workshop | None] = None
    builder: Builder | None = None
    suggester: Suggester | None = None
    opener: Opener | None = None
    table: TableRules | None = None
    features: frozenset[Feature] = frozenset()
    has_sheets: ClassVar[bool] = True
    """False where a character is only a name and a story: no page or packet shows a sheet, a balance or the rules."""
    own_groups: ClassVar[frozenset[str]] = frozenset()
    """Those of "faction" and "archetype" that no rule depends on, and so are the organiser's to name or leave out."""
    archetype_word: ClassVar[Literal["archetype", "class", "kind"]] = "archetype"
    """What the game calls its ``archetypes``."""
    safety_convention: ClassVar[Literal["cut-and-brake", "film-set"]] = "cut-and-brake"
    """The safety words that an event starts with."""

    currency: str
    """What purchases are paid in, such as XP."""
    episode_award: int = 0
    """The usual award for one story."""
    needs_montage: bool = False
    """Whether a spend must come with the text of a Training Montage."""
    qualities_key: str = "qualities"
    """What a checked character file's report calls the list of things held."""
    budgets: Sequence[Named] = ()
    character_kinds: Sequence[CharacterKind] = (LEAD,)
    ready_characters: Sequence[ReadyView] = ()

    def __init__(self, data: Mapping[str, Any]) -> None:
        self.pack = pack = parse(self.schema, data)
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

    def in_currency(self, amount: int) -> str:
        """Return an amount with its unit, such as "3 XP"."""
        return joined(" ", (str(amount), self.currency))

    def has(self, feature: Feature | str) -> bool:
        """Whether the game has this mechanic. Templates give its name, and a misspelt one raises."""
        return Feature(feature) in self.features

    # What can be bought

    @abstractmethod
    def offers(self, sheet: Sheet, basket: Basket = ()) -> tuple[Offer, ...]:
        """What could be added to this basket, priced in the currency."""

    @abstractmethod
    def judge_spend(self, sheet: Sheet, basket: Basket, montage: str = "", approved: bool = False) -> SpendVerdict:
        """Price and judge a basket, all or nothing. ``sheet`` is left as it was."""

    @abstractmethod
    def describe(self, purchase: Purchase) -> str:
        """A purchase in a few words, without a sheet: "Fighting +1", "Literacy (Greek)"."""

    def can_give(self, purchase: Purchase) -> bool:
        """Whether the Director can give this through story. A level of a rating is only ever bought."""
        return "quality" in purchase or "talent" in purchase

    def price_list(self, archetype: str) -> dict[str, tuple[str, str]]:
        """The name and price of each thing that is open to an Archetype, under a key that outlasts a new version.

        Levels are left out, as their price follows from the rating.
        """
        return {
            repr(sorted(offer.purchase.items())): (offer.name, str(offer.price))
            for offer in self.offers(self.start({"archetype": archetype}))
            if "raise" not in offer.purchase and all(why.code != ProblemCode.WRONG_ARCHETYPE for why in offer.locked)
        }

    def purchase_fields(self, purchase: Purchase, sheet: Sheet | None = None) -> tuple[SheetField, ...]:
        """What a purchase asks for, with its grants' questions. Ask again after each answer: one may lead to more.

        Given the sheet that results, it leaves out what that sheet has no use for.
        """
        return ()

    def fill_purchase(self, purchase: Purchase, answers: Answers) -> Json:
        """A new purchase, with the answers to some of its ``purchase_fields``."""
        return dict(purchase)

    def judge_assignment(self, sheet: Sheet, basket: Basket) -> SpendVerdict:
        """As ``judge_spend``, but paid for with the creation points of a risen Budget."""
        raise BadInput("assign", say("%(game)s has no Budgets.", game=self.name))

    def assignment_offers(self, sheet: Sheet, basket: Basket = ()) -> tuple[Offer, ...]:
        """As ``offers``, for ``judge_assignment``."""
        return ()

    # What a history adds up to

    @abstractmethod
    def start(self, creation: Creation) -> Sheet:
        """The sheet before any entry. The creation need not be legal or finished."""

    @abstractmethod
    def apply(self, sheet: Sheet, entry: Entry) -> None:
        """Change ``sheet`` in place by one stored entry, its balance included, without judging it."""

    def replay(self, creation: Creation, entries: Iterable[Entry] = ()) -> Sheet:
        """The sheet after these entries. Each keeps the price it was stored with, whatever the pack now says."""
        sheet = self.start(creation)
        for entry in unreversed(entries):
            self.apply(sheet, entry)
        return sheet

    def judge_creation(self, creation: Creation) -> CreationVerdict:
        """The rules that a creation breaks, and what is unfinished in it."""
        return CreationVerdict()

    def judge_entry(self, sheet: Sheet, entry: Entry) -> tuple[RuleProblem, ...]:
        """What is wrong with a flaw, grant, revoke, details, budget or play entry, before it is stored."""
        return (
            RuleProblem(ProblemCode.UNKNOWN, say("%(game)s has no %(kind)s entries.", game=self.name, kind=entry.kind)),
        )

    def episode_award_for(self, sheet: Sheet) -> int:
        """The usual award, for a character whose Budget may not be the Genre's."""
        return self.episode_award

    # What a sheet shows

    @abstractmethod
    def view(self, sheet: Sheet) -> SheetView:
        """The sheet as plain data, for pages and packets."""

    def detail_fields(self, sheet: Sheet) -> tuple[SheetField, ...]:
        """What a player may change for free in play, such as specializations or goals."""
        return ()

    def details_entry(self, sheet: Sheet, answers: Answers) -> Entry:
        """The entry that records answers to ``detail_fields``."""
        return Entry(EntryKind.DETAILS)

    def reference(self) -> tuple[ReferenceSection, ...]:
        """The public rules reference."""
        return with_background(self.pack, ())

    def pack_json(self) -> Json:
        """The whole pack, with its defaults filled in."""
        return self.pack.model_dump(mode="json")

    # Casting

    def new_creation(self, chosen: Creation, seed: int | str, limits: Limits = None, *, story: bool = True) -> Json:
        """A creation around ``chosen``: a suggested one where the game suggests, and otherwise just that, named."""
        if self.suggester:
            return self.suggester.suggest(chosen, seed, limits, story=story)
        return {**chosen, "genre": self.id, "name": chosen.get("name") or self.suggest_name(chosen, seed)}

    def seat_content(self, faction: str | None, archetype: str | None) -> dict[str, int]:
        """An open seat's default content: for each topic, the stronger of its faction's and its Archetype's."""
        contents = [each.content for each in self.factions if each.id == faction]
        contents += [each.content for each in self.archetypes if each.id == archetype]
        return {topic: max(other.get(topic, 0) for other in contents) for content in contents for topic in content}

    def houses_within(self, faction: str, limits: Limits) -> list[str]:
        """The ids of the faction's playable houses that keep within the limits."""
        houses = (house for each in self.factions if each.id == faction for house in each.houses)
        return [each.id for each in houses if each.playable and allows(limits, each.content)]

    def can_build(self, faction: str, archetype: str) -> bool:
        """Whether a legal Lead of this faction and Archetype can be built on the usual Budget."""
        return True

    def suggest_name(self, creation: Creation, seed: int | str, pronouns: str = "", taken: Collection[str] = ()) -> str:
        """A name that suits the faction, house and pronouns, and is not in ``taken`` (best a set)."""
        return make_name(self.pack, creation, seed, pronouns, taken)


def unreversed(entries: Iterable[Entry]) -> list[Entry]:
    """The entries that count: a reversal and what it reverses cancel out."""
    ledger = list(entries)
    reversed_ids = {entry.data["reverses"] for entry in ledger if entry.kind is EntryKind.REVERSAL}
    return [entry for entry in ledger if entry.kind is not EntryKind.REVERSAL and entry.id not in reversed_ids]
