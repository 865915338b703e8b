"""A skill list's Genre: each method parses what it is given, and calls the rule that decides."""

from collections.abc import Mapping
from typing import Any

from rules.errors import parse, quoted
from rules.genre import Genre
from rules.ledger import Basket, Creation, Entry, EntryKind, Json, Purchase, Sheet
from rules.optional_parts import Feature
from rules.setting import with_background
from rules.skill_list import judging, views
from rules.skill_list import sheet as sheets
from rules.skill_list.builder import ListBuilder
from rules.skill_list.catalogue import Catalogue
from rules.skill_list.opening import ListOpener
from rules.skill_list.pack import SkillListPack
from rules.skill_list.sheet import ListCreation, SkillSheet
from rules.skill_list.suggest import ListSuggester
from rules.skill_list.workshop import WORKSHOP, checks
from rules.verdicts import CreationVerdict, ProblemCode, RuleProblem, SpendVerdict
from rules.views import CharacterKind, Offer, ReferenceSection, SheetView
from rules.words import say


class SkillListGenre(Genre):
    pack: SkillListPack
    schema = SkillListPack
    workshop = WORKSHOP
    features = frozenset({Feature.STORY_GRANTS})
    archetype_word = "class"
    currency = say("XP")
    character_kinds = (CharacterKind("lead", say("Player character")), CharacterKind("crew", say("Crew character")))

    def __init__(self, data: Mapping[str, Any]) -> None:
        super().__init__(data)
        self.catalogue = Catalogue(self.pack.skills, self.pack.archetypes)
        for check in checks(self.pack, self.catalogue):
            check()
        self.builder = ListBuilder(self.pack, self.catalogue)
        self.suggester = ListSuggester(self.pack, self.catalogue)
        self.opener = ListOpener(self.pack, self.catalogue)
        self.episode_award = self.pack.numbers.event_award

    def offers(self, sheet: Sheet, basket: Basket = ()) -> tuple[Offer, ...]:
        after = self.judge_spend(sheet, basket).after.of_type(SkillSheet)
        return judging.offers_for(after, after.balance)

    def judge_spend(self, sheet: Sheet, basket: Basket, montage: str = "", approved: bool = False) -> SpendVerdict:
        return judging.judge_spend(sheet.of_type(SkillSheet), sheets.read_basket(self.catalogue, basket), approved)

    def describe(self, purchase: Purchase) -> str:
        key = sheets.skill_in(self.catalogue, purchase)
        return self.catalogue.skills[key].name if key in self.catalogue.skills else quoted(key, "")

    def can_give(self, purchase: Purchase) -> bool:
        return True

    def price_list(self, archetype: str) -> dict[str, tuple[str, str]]:
        skills = self.catalogue.skills.items()
        return {key: (skill.name, views.ladder_in_words(skill.ladder(archetype))) for key, skill in skills}

    def start(self, creation: Creation) -> SkillSheet:
        chosen = parse(ListCreation, creation)
        return sheets.blank_sheet(self.catalogue, chosen).with_ranks(sheets.starting_skills(self.catalogue, chosen))

    def apply(self, sheet: Sheet, entry: Entry) -> None:
        sheets.apply(sheet.of_type(SkillSheet), entry)

    def judge_creation(self, creation: Creation) -> CreationVerdict:
        return judging.judge_creation(self.pack, self.catalogue, parse(ListCreation, creation))

    def judge_entry(self, sheet: Sheet, entry: Entry) -> tuple[RuleProblem, ...]:
        if entry.kind not in (EntryKind.GRANT, EntryKind.REVOKE):
            return super().judge_entry(sheet, entry)
        key = sheets.skill_in(self.catalogue, entry.data)
        if entry.kind is EntryKind.GRANT:
            return tuple(judging.problems_of(sheet.of_type(SkillSheet), [key]))
        return (
            ()
            if key in sheet.ratings
            else (
                RuleProblem(
                    ProblemCode.BAD_CHOICE,
                    say("The character does not have %(skill)s.", skill=self.describe(entry.data)),
                ),
            )
        )

    def view(self, sheet: Sheet) -> SheetView:
        return views.sheet_view(self.pack, sheet.of_type(SkillSheet))

    def reference(self) -> tuple[ReferenceSection, ...]:
        return with_background(self.pack, views.reference(self.pack, self.catalogue))

    def pack_json(self) -> Json:
        """With the skills also under ``qualities``, which programs read for any game."""
        pack = super().pack_json()
        ladders = (skill.ladders.values() for skill in self.catalogue.skills.values())
        points = (next((each.prices[0] for each in own if each.prices), 0) for own in ladders)
        return {
            "qualities": [{"points": first, **each} for first, each in zip(points, pack["skills"], strict=True)]
        } | pack
