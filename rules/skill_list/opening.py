"""A skill list's character from a running campaign: its ranks, whatever they once cost."""

from rules.errors import parse
from rules.ledger import Entry, EntryKind, Sheet
from rules.opening import Ask, Opener, Opening, StatedSheet, column
from rules.skill_list import judging
from rules.skill_list.catalogue import Catalogue
from rules.skill_list.pack import SkillListPack
from rules.skill_list.sheet import ListCreation, ListOpening, SkillSheet, apply, blank_sheet
from rules.skill_list.wording import sentence
from rules.typed_lists import NameIndex
from rules.verdicts import RuleProblem


class ListOpener(Opener):
    columns = (column("concept", "Concept"),)

    def __init__(self, pack: SkillListPack, catalogue: Catalogue) -> None:
        self.pack, self.catalogue = pack, catalogue
        self.traits = NameIndex(pack.skills)
        self.held_title = sentence("skills")

    def open(self, stated: StatedSheet, ask: Ask) -> Opening:
        creation = stated.identity | stated.texts
        ranks = {key: rank for key, rank in stated.ratings.items() if rank}
        entry, chosen = Entry(EntryKind.OPENING, stated.balance, {"levels": ranks}), parse(ListCreation, creation)
        problems = judging.judge_creation(self.pack, self.catalogue, chosen).problems
        return Opening(creation, entry, (*problems, *self.judge(blank_sheet(self.catalogue, chosen), entry)))

    def judge(self, before: Sheet, entry: Entry) -> tuple[RuleProblem, ...]:
        own, skills = before.of_type(SkillSheet), self.catalogue.skills
        apply(after := own.copy(), entry)
        brought = (key for key in parse(ListOpening, entry.data).levels if key in after.ratings)
        broken = (judging.broken_rules(own, skills[key], after.ranks[key], after.ranks) for key in brought)
        return tuple(dict.fromkeys(problem for each in broken for problem in each))

    def state(self, sheet: Sheet) -> StatedSheet:
        own = sheet.of_type(SkillSheet)
        identity = {"name": own.creation.name, "archetype": own.class_id, "faction": own.creation.faction}
        texts = {"concept": own.creation.concept} if own.creation.concept else {}
        return StatedSheet({key: each for key, each in identity.items() if each}, own.ratings, [], texts, own.balance)

    def worth(self, sheet: Sheet) -> int:
        own = sheet.of_type(SkillSheet)
        bought = [key for key, rank in own.ratings.items() for _each in range(rank)]
        return judging.total(judging.prices_of(blank_sheet(self.catalogue, own.creation), bought))
