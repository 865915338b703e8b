"""Morra's builder, suggester and table rules: each parses what it is given, and calls the rule that decides."""

from dataclasses import dataclass
from fractions import Fraction
from random import Random
from typing import TYPE_CHECKING

from rules.content_limits import Limits
from rules.errors import BadInput, quoted
from rules.ledger import Creation, Entry, Json, Sheet
from rules.morra import builder, table
from rules.morra.creation import pools, try_creation
from rules.morra.inputs import (
    parse_creation,
)
from rules.morra.offers import offers
from rules.morra.primer import primer
from rules.morra.rulebook import Rulebook
from rules.morra.sheet import MorraSheet, Origin
from rules.morra.suggest import companions_for, suggest
from rules.morra.suggest_details import cut_to_limits
from rules.morra.supporting import outline_of, spend_starting_xp
from rules.odds import check_roll
from rules.optional_parts import Builder, Suggester, TableRules
from rules.views import LEAD, Answers, BuilderStep, Lesson, Offer
from rules.words import say

if TYPE_CHECKING:
    from rules.morra.genre import MorraGenre


@dataclass(frozen=True)
class MorraBuilder(Builder):
    book: Rulebook

    def steps(self, creation: Creation) -> tuple[BuilderStep, ...]:
        return builder.steps(self.book, parse_creation(creation))

    def fill(self, creation: Creation, answers: Answers) -> Json:
        # The Budget is written down, so that a later change to the pack's is a rise or a fall and not a rewrite.
        filled = {"genre": self.book.pack.id, "budget": self.book.pack.budget, **creation}
        builder.fill(filled, (field for step in self.steps(creation) for field in step.fields), answers)
        left = self.book.factions.get(creation.get("faction") or "")
        if left and left.id != filled.get("faction") and any(each.id == filled.get("house") for each in left.houses):
            del filled["house"]
        parse_creation(filled)
        return filled

    def offers(self, creation: Creation) -> tuple[Offer, ...]:
        tried = try_creation(self.book, parse_creation(creation))
        return offers(tried.after, tried.after, Origin.CREATION, {pool.id: pool.left for pool in pools(tried)})


@dataclass(frozen=True)
class MorraSuggester(Suggester):
    genre: "MorraGenre"

    def suggest(self, partial: Creation, seed: int | str, limits: Limits = None, *, story: bool = True) -> Json:
        built = suggest(self.genre.hinted, parse_creation(partial), seed, limits, story=story)
        creation = built.model_dump(mode="json", exclude_defaults=True)
        creation["name"] = creation.get("name") or self.genre.suggest_name(creation, seed)
        return creation

    def suggest_companions(self, creation: Creation, seed: int | str, limits: Limits = None) -> list[Json]:
        starts = (
            each.model_dump(exclude_defaults=True)
            for each in companions_for(self.genre.book, self.genre.start(creation))
        )
        return [self.suggest(each, f"{seed}:{each['kind']}", limits) for each in starts]

    def build_supporting(self, partial: Creation, seed: int | str, ready: str = "") -> tuple[Json, list[Entry]]:
        if ready and ready not in self.genre.ready:
            raise BadInput(
                "",
                say(
                    "%(game)s has no ready Supporting Character %(ready)s. Reload the page.",
                    game=self.genre.name,
                    ready=quoted(ready),
                ),
            )
        random, wanted = Random(f"supporting:{seed}"), self.genre.ready[ready].qualities if ready else ()
        outline = (
            outline_of(self.genre.ready[ready]).model_dump(mode="json", exclude_defaults=True) if ready else partial
        )
        # Chosen here, since a suggestion within no limits at all would never be a fighter.
        creation = self.suggest({"archetype": random.choice(self.genre.archetypes).id, **outline}, seed, limits={})
        sheet = self.genre.start(creation)
        sheet.balance = self.genre.book.kinds[creation.get("kind", LEAD.id)].starting_award
        return creation, spend_starting_xp(self.genre.hinted, sheet, wanted, random)

    def cut_to_limits(self, creation: Creation, limits: Limits) -> Json | None:
        whole = parse_creation(creation)
        cut = cut_to_limits(self.genre.hinted, whole, limits)
        return None if cut == whole else cut.model_dump(mode="json", exclude_defaults=True)


class MorraTable(TableRules):
    def chance(self, pool: int, difficulty: int, dice: int = 1) -> Fraction:
        check_roll(pool, difficulty, dice)
        if dice != 1:
            raise BadInput("dice", "is only for C.O.R.E.; Morra always rolls 2d6. Leave it out.")
        return table.chance(pool, difficulty)

    def primer(self, sheet: Sheet) -> tuple[Lesson, ...]:
        return tuple(primer(sheet.of_type(MorraSheet)))
