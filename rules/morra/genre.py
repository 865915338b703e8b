"""Morra's Genre: each method parses what it is given, and calls the rule that decides."""

from collections.abc import Mapping
from functools import cached_property
from typing import Any

from rules.content_limits import Limits, allows
from rules.errors import BadInput, parse
from rules.genre import Genre
from rules.ledger import Basket, Creation, Entry, EntryKind, Json, Purchase, Sheet
from rules.morra import builder, harm, spending, views
from rules.morra.changes import apply_purchases, change_budget, find_holding, remove_holding
from rules.morra.creation import judge_creation
from rules.morra.details import detail_problems, school_problems
from rules.morra.inputs import (
    BudgetChange,
    Flaw,
    MorraDetails,
    MorraHappening,
    QualityPick,
    parse_basket,
    parse_creation,
    parse_purchase,
)
from rules.morra.offers import offers
from rules.morra.opening import MorraOpener, MorraOpening, apply_opening
from rules.morra.optional_parts import MorraBuilder, MorraSuggester, MorraTable
from rules.morra.pack import MorraPack
from rules.morra.pack_checks import check_pack
from rules.morra.pick_form import fill_pick, pick_fields
from rules.morra.pick_rules import unknown
from rules.morra.questions import late_fields
from rules.morra.reference import reference
from rules.morra.rulebook import Rulebook, kind_at
from rules.morra.sheet import POOLS, MorraSheet, Origin, blank_sheet
from rules.morra.spells import ecosystem_of
from rules.morra.wording import describe
from rules.morra.workshop import WORKSHOP
from rules.optional_parts import Feature
from rules.setting import with_background
from rules.suggestion_hints import with_hints
from rules.verdicts import CreationVerdict, ProblemCode, RuleProblem, SpendVerdict
from rules.views import Answers, Offer, ReadyView, ReferenceSection, SheetField, SheetView
from rules.words import say

FEATURES = frozenset(
    {
        Feature.DETAILS,
        Feature.SPECIALIZATIONS,
        Feature.EQUIPMENT,
        Feature.FLAWS,
        Feature.STORY_GRANTS,
        Feature.DRAMATIC_MOMENTS,
        Feature.CONSEQUENCES,
        Feature.CALL_SHEETS,
    }
)


class MorraGenre(Genre):
    pack: MorraPack
    schema = MorraPack
    workshop = WORKSHOP
    table = MorraTable()
    safety_convention = "film-set"
    currency = views.CURRENCY

    def __init__(self, data: Mapping[str, Any]) -> None:
        super().__init__(data)
        check_pack(pack := self.pack)
        self.book = Rulebook(pack)
        self.builder = MorraBuilder(self.book)
        self.suggester = MorraSuggester(self)
        self.opener = MorraOpener(self.book)
        self.episode_award = self.book.budgets[pack.budget].xp
        self.budgets = pack.budgets
        self.character_kinds = tuple(self.book.kinds.values())
        self.ready = {each.id: each for each in pack.supporting_cast if kind_at(each.level) in self.book.kinds}
        self.ready_characters = [ReadyView(r.id, r.name, r.summary, kind_at(r.level)) for r in self.ready.values()]
        self._buildable: dict[tuple[str, str], bool] = {}
        self.features = FEATURES
        if ecosystem_of(self.book):
            self.features |= {Feature.SPELLS}
        if any(kind.starting_award for kind in self.character_kinds):
            self.features |= {Feature.SUPPORTING_CHARACTERS}

    def judge_creation(self, creation: Creation) -> CreationVerdict:
        return judge_creation(self.book, parse_creation(creation))

    def purchase_fields(self, purchase: Purchase, sheet: Sheet | None = None) -> tuple[SheetField, ...]:
        if not isinstance(pick := parse_purchase(purchase), QualityPick):
            return ()
        formless = sheet and not pick.battle_form and all(f.id not in sheet.qualities for f in self.book.battle_forms)
        return tuple(field for field in pick_fields(self.book, pick) if not (formless and field.key == "battle_form"))

    def fill_purchase(self, purchase: Purchase, answers: Answers) -> Json:
        parsed = parse_purchase(purchase)
        filled = fill_pick(self.book, parsed, answers) if isinstance(parsed, QualityPick) else dict(purchase)
        parse_purchase(filled)
        return filled

    def houses_within(self, faction: str, limits: Limits) -> list[str]:
        houses = self.hinted.factions[faction].houses if faction in self.book.factions else ()
        return [each.id for each in houses if each.playable and allows(limits, each.content)]

    @cached_property
    def hinted(self) -> Rulebook:
        """The rulebook that suggestions read. A pack with no hints of its own gets a built-in pack's."""
        if self.pack.own_hints:
            return self.book
        return Rulebook(parse(MorraPack, with_hints(self.pack.model_dump(mode="json", exclude_defaults=True))))

    def can_build(self, faction: str, archetype: str) -> bool:
        if (faction, archetype) not in self._buildable:
            self._buildable[faction, archetype] = self._try_to_build(faction, archetype)
        return self._buildable[faction, archetype]

    def _try_to_build(self, faction: str, archetype: str) -> bool:
        bare, needs = {"faction": faction, "archetype": archetype}, self.book.factions[faction].requires
        if not needs or self.judge_creation(bare | {"qualities": [{"quality": each} for each in needs]}).legal:
            return True
        try:
            return self.judge_creation(self.new_creation(bare, seed=0)).legal
        except BadInput:
            return False

    def start(self, creation: Creation) -> MorraSheet:
        sheet = blank_sheet(self.book, parse_creation(creation))
        apply_purchases(sheet, sheet.creation.qualities, Origin.CREATION)
        return sheet

    def apply(self, sheet: Sheet, entry: Entry) -> None:
        sheet, data = sheet.of_type(MorraSheet), entry.data
        sheet.balance += entry.amount
        match entry.kind:
            case EntryKind.SPEND:
                apply_purchases(sheet, parse_basket(data["spend"]), Origin.XP)
            case EntryKind.ASSIGN:
                apply_purchases(sheet, parse_basket(data["assign"]), Origin.BUDGET)
                for pool, points in data["points"].items():
                    sheet.unassigned[pool] = sheet.unassigned.get(pool, 0) - points
            case EntryKind.OPENING:
                apply_opening(sheet, parse(MorraOpening, data, "opening"))
            case EntryKind.FLAW:
                sheet.flaws.append(parse(Flaw, data))
            case EntryKind.GRANT:
                apply_purchases(sheet, [parse(QualityPick, data)], Origin.STORY)
            case EntryKind.REVOKE:
                remove_holding(sheet, parse(QualityPick, data))
            case EntryKind.DETAILS:
                sheet.details = parse(MorraDetails, data)
            case EntryKind.PLAY:
                harm.apply(sheet, parse(MorraHappening, data))
            case EntryKind.EPISODE:
                sheet.expended = ()
            case EntryKind.BUDGET if data["budget"] in self.book.budgets:
                change_budget(sheet, self.book.budgets[data["budget"]])

    def judge_spend(self, sheet: Sheet, basket: Basket, montage: str = "", approved: bool = False) -> SpendVerdict:
        return spending.judge_spend(sheet.of_type(MorraSheet), parse_basket(basket), approved)

    def offers(self, sheet: Sheet, basket: Basket = ()) -> tuple[Offer, ...]:
        after = self.judge_spend(sheet, basket).after.of_type(MorraSheet)
        return offers(sheet.of_type(MorraSheet), after, Origin.XP, dict.fromkeys(POOLS, after.balance))

    def judge_assignment(self, sheet: Sheet, basket: Basket) -> SpendVerdict:
        return spending.judge_assignment(sheet.of_type(MorraSheet), parse_basket(basket, "assign"))

    def assignment_offers(self, sheet: Sheet, basket: Basket = ()) -> tuple[Offer, ...]:
        after = self.judge_assignment(sheet, basket).after.of_type(MorraSheet)
        return offers(sheet.of_type(MorraSheet), after, Origin.BUDGET, after.unassigned)

    def judge_entry(self, sheet: Sheet, entry: Entry) -> tuple[RuleProblem, ...]:
        sheet, book, data = sheet.of_type(MorraSheet), self.book, entry.data
        match entry.kind:
            case EntryKind.FLAW if (attribute := parse(Flaw, data).attribute) not in book.attributes:
                return (unknown(say("Attribute"), attribute, book, list(book.attributes)),)
            case EntryKind.BUDGET if (budget := parse(BudgetChange, data).budget) not in book.budgets:
                return (unknown(say("Budget"), budget, book, list(book.budgets)),)
            case EntryKind.GRANT:
                parse_basket([data], "grant")
                return tuple(spending.trial(sheet, [parse(QualityPick, data)], Origin.STORY).problems)
            case EntryKind.REVOKE if not find_holding(sheet, pick := parse(QualityPick, data)):
                return (
                    RuleProblem(
                        ProblemCode.UNKNOWN,
                        say("%(purchase)s is not held, so it cannot be lost.", purchase=describe(book, pick)),
                    ),
                )
            case EntryKind.DETAILS:
                details = parse(MorraDetails, data)
                return (*detail_problems(sheet, details, kept=sheet.details), *school_problems(sheet, details))
            case EntryKind.PLAY:
                return tuple(harm.problems(sheet, parse(MorraHappening, data, "play")))
        return ()

    def detail_fields(self, sheet: Sheet) -> tuple[SheetField, ...]:
        return (*builder.detail_fields(sheet.of_type(MorraSheet)), *late_fields(sheet.of_type(MorraSheet)))

    def details_entry(self, sheet: Sheet, answers: Answers) -> Entry:
        details = sheet.of_type(MorraSheet).details.model_dump(mode="json", include=set(MorraDetails.model_fields))
        builder.fill(details, self.detail_fields(sheet), answers)
        parse(MorraDetails, details)
        return Entry(EntryKind.DETAILS, 0, details)

    def episode_award_for(self, sheet: Sheet) -> int:
        return sheet.of_type(MorraSheet).budget.xp

    def view(self, sheet: Sheet) -> SheetView:
        return views.view(sheet.of_type(MorraSheet))

    def describe(self, purchase: Purchase) -> str:
        return describe(self.book, parse_purchase(purchase))

    def reference(self) -> tuple[ReferenceSection, ...]:
        return with_background(self.pack, reference(self.book))
