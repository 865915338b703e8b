"""The pages on which a player chooses a class and spends the starting points."""

from dataclasses import dataclass

from rules.answers import answer_to, put
from rules.errors import parse
from rules.ledger import Creation, Json
from rules.optional_parts import Builder
from rules.skill_list.catalogue import Catalogue
from rules.skill_list.judging import judge_creation, offers_for
from rules.skill_list.pack import SkillListPack
from rules.skill_list.sheet import ListCreation, blank_sheet, starting_skills
from rules.views import Answers, BuilderStep, FieldOption, Offer, SheetField
from rules.words import say


@dataclass(frozen=True)
class ListBuilder(Builder):
    pack: SkillListPack
    catalogue: Catalogue

    def steps(self, creation: Creation) -> tuple[BuilderStep, ...]:
        chosen = parse(ListCreation, creation)
        (pool,) = judge_creation(self.pack, self.catalogue, chosen).points
        skills = SheetField("purchases", say("Skills"), "purchases")
        return (
            BuilderStep("concept", say("Character"), say("Who will you play?"), self._fields(chosen)),
            BuilderStep(
                "skills",
                say("Skills"),
                say("Spend your starting points. A negative price pays you, and points that you leave are lost."),
                (skills,),
                pool,
            ),
        )

    def fill(self, creation: Creation, answers: Answers) -> Json:
        result = dict(creation)
        for field in self._fields(parse(ListCreation, creation)):
            if field.key in answers:
                put(result, field.key, answer_to(field, answers[field.key]))
        parse(ListCreation, result)  # so that an answer that is too long is refused before it is stored
        return result

    def offers(self, creation: Creation) -> tuple[Offer, ...]:
        chosen = parse(ListCreation, creation)
        (pool,) = judge_creation(self.pack, self.catalogue, chosen).points
        sheet = blank_sheet(self.catalogue, chosen).with_ranks(starting_skills(self.catalogue, chosen))
        return offers_for(sheet, pool.left, "purchases")

    def _fields(self, chosen: ListCreation) -> tuple[SheetField, ...]:
        classes = tuple(FieldOption(each.id, each.name, each.summary) for each in self.pack.archetypes)
        factions = tuple(FieldOption(each.id, each.name, each.summary) for each in self.pack.factions)
        own_class, hint = self.catalogue.class_id(chosen.archetype), say("It sets what each skill costs.")
        groups = (
            SheetField("archetype", say("Class"), "choice", own_class, hint, classes, least=1),
            SheetField("faction", say("Faction"), "choice", chosen.faction, options=factions),
        )
        return (
            SheetField("name", say("Name"), "text", chosen.name),
            *(each for each in groups if each.options),
            SheetField("concept", say("Concept"), "text", chosen.concept, say("One line, if you like.")),
        )
