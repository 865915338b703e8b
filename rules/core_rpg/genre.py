"""C.O.R.E.'s Genre: each method parses what it is given, and calls the rule that decides."""

from rules.core_rpg import builder, offers, purchases, spending, suggest, views
from rules.core_rpg import creation as creating
from rules.core_rpg import sheet as sheets
from rules.core_rpg.inputs import Star, StarDetails, StarPurchase, read_basket
from rules.core_rpg.opening import CoreOpener
from rules.core_rpg.optional_parts import CoreBuilder, CoreSuggester, CoreTable
from rules.core_rpg.pack import CorePack
from rules.core_rpg.pack_checks import check_pack
from rules.core_rpg.sheet import StarSheet
from rules.core_rpg.workshop import WORKSHOP
from rules.errors import parse
from rules.genre import Genre
from rules.ledger import Basket, Creation, Entry, EntryKind, Json, Purchase, Sheet
from rules.optional_parts import Feature
from rules.setting import with_background
from rules.verdicts import CreationVerdict, RuleProblem, SpendVerdict
from rules.views import Answers, CharacterKind, Offer, ReferenceSection, SheetField, SheetView
from rules.words import say, say_count


class CoreGenre(Genre):
    pack: CorePack
    schema = CorePack
    workshop = WORKSHOP
    table = CoreTable()
    safety_convention = "film-set"
    features = frozenset(
        {Feature.DETAILS, Feature.DESCRIPTIONS, Feature.GOALS, Feature.STORY_GRANTS, Feature.CONFLICTS, Feature.ENERGY}
    )
    qualities_key = "talents"
    currency = views.CURRENCY
    needs_montage = True
    character_kinds = (
        CharacterKind("lead", say("Star")),
        CharacterKind("extra", say("Extra"), say("Played by the Director or crew.")),
    )

    def __init__(self, data: Json) -> None:
        super().__init__(data)
        check_pack(self.pack)
        suggest.any_legal_star(self.pack)
        self.builder = CoreBuilder(self.pack)
        self.suggester = CoreSuggester(self.pack)
        self.opener = CoreOpener(self.pack)
        self.episode_award = self.pack.numbers.episode_award

    def in_currency(self, amount: int) -> str:
        return say_count("%(num)s story point", "%(num)s story points", amount)

    def judge_creation(self, creation: Creation) -> CreationVerdict:
        return creating.judge(self.pack, parse(Star, creation))

    def purchase_fields(self, purchase: Purchase, sheet: Sheet | None = None) -> tuple[SheetField, ...]:
        return builder.purchase_fields(self.pack, parse(StarPurchase, purchase))

    def fill_purchase(self, purchase: Purchase, answers: Answers) -> Json:
        fields = self.purchase_fields(purchase)
        return builder.filled(dict(purchase), fields, answers)

    def start(self, creation: Creation) -> StarSheet:
        return sheets.start(self.pack, parse(Star, creation))

    def apply(self, sheet: Sheet, entry: Entry) -> None:
        sheets.apply(sheet.of_type(StarSheet), entry)

    def judge_spend(self, sheet: Sheet, basket: Basket, montage: str = "", approved: bool = False) -> SpendVerdict:
        return spending.judge_spend(sheet.of_type(StarSheet), read_basket(basket), montage)

    def offers(self, sheet: Sheet, basket: Basket = ()) -> tuple[Offer, ...]:
        return offers.in_play(sheet.of_type(StarSheet), read_basket(basket))

    def judge_entry(self, sheet: Sheet, entry: Entry) -> tuple[RuleProblem, ...]:
        return spending.judge_entry(sheet.of_type(StarSheet), entry)

    def detail_fields(self, sheet: Sheet) -> tuple[SheetField, ...]:
        own = sheet.of_type(StarSheet)
        return builder.detail_fields(self.pack, own.star, own.details)

    def details_entry(self, sheet: Sheet, answers: Answers) -> Entry:
        written = builder.filled(sheet.of_type(StarSheet).details.to_json(), self.detail_fields(sheet), answers)
        return Entry(EntryKind.DETAILS, 0, parse(StarDetails, written).model_dump(mode="json"))

    def view(self, sheet: Sheet) -> SheetView:
        return views.sheet_view(sheet.of_type(StarSheet))

    def describe(self, purchase: Purchase) -> str:
        return purchases.describe(self.pack, parse(StarPurchase, purchase))

    def reference(self) -> tuple[ReferenceSection, ...]:
        return with_background(self.pack, views.reference(self.pack))

    def pack_json(self) -> Json:
        """With the Talents also under ``qualities``, which programs read for any game."""
        pack = super().pack_json()
        return {"qualities": [{"points": each["price"], **each} for each in pack["talents"]]} | pack
