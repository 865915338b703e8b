"""Morra behind the interface: parses what it is given, and hands it to the rule that decides."""

from collections.abc import Mapping
from fractions import Fraction
from functools import cached_property
from random import Random
from typing import Any

from rules.background import with_background
from rules.errors import BadInput, parse, quoted
from rules.genre import Basket, Creation, Genre, Purchase, check_roll
from rules.hints import with_hints
from rules.limits import Limits, allows
from rules.morra import builder, display, harm, spending, table
from rules.morra.changes import change_budget, find_holding, lose, take
from rules.morra.creation import judge_creation, pools, try_creation
from rules.morra.details import detail_problems, school_problems
from rules.morra.finishing import cut_to_limits
from rules.morra.inputs import (
    BudgetChange,
    Details,
    Flaw,
    Happening,
    Pick,
    parse_basket,
    parse_creation,
    parse_purchase,
)
from rules.morra.offers import offers
from rules.morra.pack import MorraPack
from rules.morra.pack_checks import check_pack
from rules.morra.pick_form import fill_pick, pick_fields
from rules.morra.pick_rules import unknown
from rules.morra.primer import primer
from rules.morra.questions import late_fields
from rules.morra.reference import reference
from rules.morra.rulebook import Rulebook, kind_at
from rules.morra.sheet import POOLS, MorraSheet, Origin, blank_sheet
from rules.morra.suggest import companions_for, suggest
from rules.morra.supporting import outline_of, spend_starting_xp
from rules.morra.wording import describe
from rules.verdicts import Code, CreationVerdict, Entry, EntryKind, Json, Problem, Sheet, SpendVerdict
from rules.views import LEAD, Answers, Field, Lesson, Offer, ReadyView, ReferenceSection, SheetView, Step


class MorraGenre(Genre):
    currency = display.CURRENCY

    def __init__(self, data: Mapping[str, Any]) -> None:
        pack = parse(MorraPack, data)
        check_pack(pack)
        super().__init__(pack)
        self.book = Rulebook(pack)
        self.episode_award = self.book.budgets[pack.budget].xp
        self.budgets = pack.budgets
        self.character_kinds = tuple(self.book.kinds.values())
        self._ready = {each.id: each for each in pack.supporting_cast if kind_at(each.level) in self.book.kinds}
        self.ready_characters = [ReadyView(r.id, r.name, r.summary, kind_at(r.level)) for r in self._ready.values()]
        self._buildable: dict[tuple[str, str], bool] = {}

    def judge_creation(self, creation: Creation) -> CreationVerdict:
        return judge_creation(self.book, parse_creation(creation))

    def steps(self, creation: Creation) -> tuple[Step, ...]:
        return builder.steps(self.book, parse_creation(creation))

    def fill(self, creation: Creation, answers: Answers) -> Json:
        # The Budget is written down, so that a later change to the pack's is a rise or a fall and not a rewrite.
        filled = {"genre": self.id, "budget": self.book.pack.budget, **creation}
        builder.fill(filled, (field for step in self.steps(creation) for field in step.fields), answers)
        left = self.book.factions.get(creation.get("faction") or "")
        if left and left.id != filled.get("faction") and any(each.id == filled.get("house") for each in left.houses):
            del filled["house"]
        parse_creation(filled)
        return filled

    def creation_offers(self, creation: Creation) -> tuple[Offer, ...]:
        tried = try_creation(self.book, parse_creation(creation))
        return offers(tried.after, tried.after, Origin.CREATION, {pool.id: pool.left for pool in pools(tried)})

    def purchase_fields(self, purchase: Purchase, sheet: Sheet | None = None) -> tuple[Field, ...]:
        if not isinstance(pick := parse_purchase(purchase), Pick):
            return ()
        formless = sheet and not pick.battle_form and all(f.id not in sheet.qualities for f in self.book.battle_forms)
        return tuple(field for field in pick_fields(self.book, pick) if not (formless and field.key == "battle_form"))

    def fill_purchase(self, purchase: Purchase, answers: Answers) -> Json:
        parsed = parse_purchase(purchase)
        filled = fill_pick(self.book, parsed, answers) if isinstance(parsed, Pick) else dict(purchase)
        parse_purchase(filled)
        return filled

    def suggest(self, partial: Creation, seed: int | str, limits: Limits = None, *, story: bool = True) -> Json:
        built = suggest(self._hinted, parse_creation(partial), seed, limits, story=story)
        creation = built.model_dump(mode="json", exclude_defaults=True)
        creation["name"] = creation.get("name") or self.suggest_name(creation, seed)
        return creation

    def suggest_companions(self, creation: Creation, seed: int | str, limits: Limits = None) -> list[Json]:
        starts = (each.model_dump(exclude_defaults=True) for each in companions_for(self.book, self.start(creation)))
        return [self.suggest(each, f"{seed}:{each['kind']}", limits) for each in starts]

    def build_supporting(self, partial: Creation, seed: int | str, ready: str = "") -> tuple[Json, list[Entry]]:
        if ready and ready not in self._ready:
            raise BadInput("", f"{self.name} has no ready Supporting Character {quoted(ready)}. Reload the page.")
        random, wanted = Random(f"supporting:{seed}"), self._ready[ready].qualities if ready else ()
        outline = outline_of(self._ready[ready]).model_dump(mode="json", exclude_defaults=True) if ready else partial
        # Chosen here, since a suggestion within no limits at all would never be a fighter.
        creation = self.suggest({"archetype": random.choice(self.archetypes).id, **outline}, seed, limits={})
        sheet = self.start(creation)
        sheet.balance = self.book.kinds[creation.get("kind", LEAD.id)].starting_award
        return creation, spend_starting_xp(self._hinted, sheet, wanted, random)

    def cut_to_limits(self, creation: Creation, limits: Limits) -> Json | None:
        whole = parse_creation(creation)
        cut = cut_to_limits(self._hinted, whole, limits)
        return None if cut == whole else cut.model_dump(mode="json", exclude_defaults=True)

    def houses_within(self, faction: str, limits: Limits) -> list[str]:
        houses = self._hinted.factions[faction].houses if faction in self.book.factions else ()
        return [each.id for each in houses if each.playable and allows(limits, each.content)]

    @cached_property
    def _hinted(self) -> Rulebook:
        """The rules, with all that suggestions read."""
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
            return self.judge_creation(self.suggest(bare, seed=0)).legal
        except BadInput:
            return False

    def start(self, creation: Creation) -> MorraSheet:
        sheet = blank_sheet(self.book, parse_creation(creation))
        take(sheet, sheet.creation.qualities, Origin.CREATION)
        return sheet

    def apply(self, sheet: Sheet, entry: Entry) -> None:
        sheet, data = _morra(sheet), entry.data
        sheet.balance += entry.amount
        match entry.kind:
            case EntryKind.SPEND:
                take(sheet, parse_basket(data["spend"]), Origin.XP)
            case EntryKind.ASSIGN:
                take(sheet, parse_basket(data["assign"]), Origin.BUDGET)
                for pool, points in data["points"].items():
                    sheet.unassigned[pool] = sheet.unassigned.get(pool, 0) - points
            case EntryKind.FLAW:
                sheet.flaws.append(parse(Flaw, data))
            case EntryKind.GRANT:
                take(sheet, [parse(Pick, data)], Origin.STORY)
            case EntryKind.REVOKE:
                lose(sheet, parse(Pick, data))
            case EntryKind.DETAILS:
                sheet.details = parse(Details, data)
            case EntryKind.PLAY:
                harm.apply(sheet, parse(Happening, data))
            case EntryKind.EPISODE:
                sheet.expended = ()
            case EntryKind.BUDGET if data["budget"] in self.book.budgets:
                change_budget(sheet, self.book.budgets[data["budget"]])

    def judge_spend(self, sheet: Sheet, basket: Basket, montage: str = "", approved: bool = False) -> SpendVerdict:
        return spending.judge_spend(_morra(sheet), parse_basket(basket), approved)

    def offers(self, sheet: Sheet, basket: Basket = ()) -> tuple[Offer, ...]:
        after = _morra(self.judge_spend(sheet, basket).after)
        return offers(_morra(sheet), after, Origin.XP, dict.fromkeys(POOLS, after.balance))

    def judge_assignment(self, sheet: Sheet, basket: Basket) -> SpendVerdict:
        return spending.judge_assignment(_morra(sheet), parse_basket(basket, "assign"))

    def assignment_offers(self, sheet: Sheet, basket: Basket = ()) -> tuple[Offer, ...]:
        after = _morra(self.judge_assignment(sheet, basket).after)
        return offers(_morra(sheet), after, Origin.BUDGET, after.unassigned)

    def judge_entry(self, sheet: Sheet, entry: Entry) -> tuple[Problem, ...]:
        sheet, book, data = _morra(sheet), self.book, entry.data
        match entry.kind:
            case EntryKind.FLAW if (attribute := parse(Flaw, data).attribute) not in book.attributes:
                return (unknown("Attribute", attribute, book, list(book.attributes)),)
            case EntryKind.BUDGET if (budget := parse(BudgetChange, data).budget) not in book.budgets:
                return (unknown("Budget", budget, book, list(book.budgets)),)
            case EntryKind.GRANT:
                parse_basket([data], "grant")
                return tuple(spending.trial(sheet, [parse(Pick, data)], Origin.STORY).problems)
            case EntryKind.REVOKE if not find_holding(sheet, pick := parse(Pick, data)):
                return (Problem(Code.UNKNOWN, f"{describe(book, pick)} is not held, so it cannot be lost."),)
            case EntryKind.DETAILS:
                details = parse(Details, data)
                return (*detail_problems(sheet, details, kept=sheet.details), *school_problems(sheet, details))
            case EntryKind.PLAY:
                return tuple(harm.problems(sheet, parse(Happening, data, "play")))
        return ()

    def detail_fields(self, sheet: Sheet) -> tuple[Field, ...]:
        return (*builder.detail_fields(_morra(sheet)), *late_fields(_morra(sheet)))

    def details_entry(self, sheet: Sheet, answers: Answers) -> Entry:
        details = _morra(sheet).details.model_dump(mode="json", include=set(Details.model_fields))
        builder.fill(details, self.detail_fields(sheet), answers)
        parse(Details, details)
        return Entry(EntryKind.DETAILS, 0, details)

    def episode_award_for(self, sheet: Sheet) -> int:
        return _morra(sheet).budget.xp

    def chance(self, pool: int, difficulty: int, dice: int = 1) -> Fraction:
        check_roll(pool, difficulty, dice)
        if dice != 1:
            raise BadInput("dice", "is only for C.O.R.E.; Morra always rolls 2d6. Leave it out.")
        return table.chance(pool, difficulty)

    def view(self, sheet: Sheet) -> SheetView:
        return display.view(_morra(sheet))

    def primer(self, sheet: Sheet) -> tuple[Lesson, ...]:
        return tuple(primer(_morra(sheet)))

    def describe(self, purchase: Purchase) -> str:
        return describe(self.book, parse_purchase(purchase))

    def reference(self) -> tuple[ReferenceSection, ...]:
        return with_background(self.pack, reference(self.book))


def _morra(sheet: Sheet) -> MorraSheet:
    if not isinstance(sheet, MorraSheet):
        raise BadInput("", "This sheet is for another game.")
    return sheet
