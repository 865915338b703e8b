"""C.O.R.E. behind the interface that both games present."""

from fractions import Fraction
from functools import cached_property

from rules.background import with_background
from rules.core import creation as creating
from rules.core import forms, growth, offers, purchases, suggest, views
from rules.core import sheet as sheets
from rules.core.dice import chance
from rules.core.pack import CorePack, check
from rules.core.primer import first_roll
from rules.core.sheet import StarSheet
from rules.core.star import Buy, Details, Star, read_basket
from rules.errors import parse
from rules.genre import Basket, Creation, Genre, Purchase, check_roll
from rules.hints import with_hints
from rules.limits import Limits, barred_examples
from rules.verdicts import CreationVerdict, Entry, EntryKind, Json, Problem, Sheet, SpendVerdict
from rules.views import Answers, CharacterKind, Field, Lesson, Offer, ReferenceSection, SheetView, Step


class CoreGenre(Genre):
    pack: CorePack
    currency = views.CURRENCY
    needs_montage = True
    character_kinds = (
        CharacterKind("lead", "Star"),
        CharacterKind("extra", "Extra", "Played by the Director or crew."),
    )

    def __init__(self, data: Json) -> None:
        pack = parse(CorePack, data)
        check(pack)
        suggest.any_legal_star(pack)
        super().__init__(pack)
        self.episode_award = pack.numbers.episode_award

    def judge_creation(self, creation: Creation) -> CreationVerdict:
        return creating.judge(self.pack, parse(Star, creation))

    def steps(self, creation: Creation) -> tuple[Step, ...]:
        return forms.steps(self.pack, parse(Star, creation))

    def fill(self, creation: Creation, answers: Answers) -> Json:
        star = parse(Star, creation)
        result = forms.fill(self.pack, dict(creation), star, answers)
        parse(Star, result)  # so that an answer that is too long is refused before it is stored
        return result

    def creation_offers(self, creation: Creation) -> tuple[Offer, ...]:
        return offers.at_creation(self.pack, parse(Star, creation))

    def purchase_fields(self, purchase: Purchase, sheet: Sheet | None = None) -> tuple[Field, ...]:
        return forms.purchase_fields(self.pack, parse(Buy, purchase))

    def fill_purchase(self, purchase: Purchase, answers: Answers) -> Json:
        fields = self.purchase_fields(purchase)
        return forms.filled(dict(purchase), fields, answers)

    def suggest(self, partial: Creation, seed: int | str, limits: Limits = None, *, story: bool = True) -> Json:
        star = parse(Star, partial)
        redrawn = {"backstory", "skills", "talent", "rehearsal", "history", *Details.model_fields}
        kept = {key: value for key, value in partial.items() if key not in redrawn}
        name = star.name or self.suggest_name(star.to_json(), seed)
        drawn = suggest.suggest(self.pack, star, seed, barred_examples(self._hinted, limits), story=story)
        return kept | {"genre": self.id, "name": name} | drawn.to_json()

    def cut_to_limits(self, creation: Creation, limits: Limits) -> Json | None:
        star = parse(Star, creation)
        cut = suggest.without_words(star, barred_examples(self._hinted, limits))
        kept = {key: value for key, value in creation.items() if key not in Details.model_fields}
        return None if cut == star else kept | cut.to_json()

    @cached_property
    def _hinted(self) -> CorePack:
        return (
            self.pack if self.pack.own_hints else parse(CorePack, with_hints(self.pack.model_dump(exclude_unset=True)))
        )

    def start(self, creation: Creation) -> StarSheet:
        return sheets.start(self.pack, parse(Star, creation))

    def apply(self, sheet: Sheet, entry: Entry) -> None:
        sheets.apply(_own(sheet), entry)

    def judge_spend(self, sheet: Sheet, basket: Basket, montage: str = "", approved: bool = False) -> SpendVerdict:
        return growth.judge_spend(_own(sheet), read_basket(basket), montage)

    def offers(self, sheet: Sheet, basket: Basket = ()) -> tuple[Offer, ...]:
        return offers.in_play(_own(sheet), read_basket(basket))

    def judge_entry(self, sheet: Sheet, entry: Entry) -> tuple[Problem, ...]:
        return growth.judge_entry(_own(sheet), entry)

    def detail_fields(self, sheet: Sheet) -> tuple[Field, ...]:
        return forms.detail_fields(self.pack, _own(sheet).star, _own(sheet).details)

    def details_entry(self, sheet: Sheet, answers: Answers) -> Entry:
        written = forms.filled(_own(sheet).details.to_json(), self.detail_fields(sheet), answers)
        return Entry(EntryKind.DETAILS, 0, parse(Details, written).model_dump(mode="json"))

    def chance(self, pool: int, difficulty: int, dice: int = 1) -> Fraction:
        check_roll(pool, difficulty, dice)
        return chance(pool, difficulty, dice)

    def view(self, sheet: Sheet) -> SheetView:
        return views.sheet_view(_own(sheet))

    def primer(self, sheet: Sheet) -> tuple[Lesson, ...]:
        return (first_roll(_own(sheet)),)

    def describe(self, purchase: Purchase) -> str:
        return purchases.describe(self.pack, parse(Buy, purchase))

    def reference(self) -> tuple[ReferenceSection, ...]:
        return with_background(self.pack, views.reference(self.pack))


def _own(sheet: Sheet) -> StarSheet:
    if not isinstance(sheet, StarSheet):
        raise TypeError("This sheet belongs to another game.")
    return sheet
