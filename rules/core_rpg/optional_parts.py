"""C.O.R.E.'s builder, suggester and table rules: each parses what it is given, and calls the rule that decides."""

from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property

from rules.content_limits import Limits, barred_examples
from rules.core_rpg import builder, offers, suggest
from rules.core_rpg.dice import chance
from rules.core_rpg.inputs import Star, StarDetails
from rules.core_rpg.pack import CorePack
from rules.core_rpg.primer import first_roll
from rules.core_rpg.sheet import StarSheet
from rules.errors import parse
from rules.ledger import Creation, Json, Sheet
from rules.names import make_name
from rules.odds import check_roll
from rules.optional_parts import Builder, Suggester, TableRules
from rules.suggestion_hints import with_hints
from rules.views import Answers, BuilderStep, Lesson, Offer


@dataclass(frozen=True)
class CoreBuilder(Builder):
    pack: CorePack

    def steps(self, creation: Creation) -> tuple[BuilderStep, ...]:
        return builder.steps(self.pack, parse(Star, creation))

    def fill(self, creation: Creation, answers: Answers) -> Json:
        star = parse(Star, creation)
        result = builder.fill(self.pack, dict(creation), star, answers)
        parse(Star, result)  # so that an answer that is too long is refused before it is stored
        return result

    def offers(self, creation: Creation) -> tuple[Offer, ...]:
        return offers.at_creation(self.pack, parse(Star, creation))


@dataclass(frozen=True)
class CoreSuggester(Suggester):
    pack: CorePack

    def suggest(self, partial: Creation, seed: int | str, limits: Limits = None, *, story: bool = True) -> Json:
        star = parse(Star, partial)
        redrawn = {"backstory", "skills", "talent", "rehearsal", "history", *StarDetails.model_fields}
        kept = {key: value for key, value in partial.items() if key not in redrawn}
        name = star.name or make_name(self.pack, star.to_json(), seed)
        drawn = suggest.suggest(self.pack, star, seed, barred_examples(self._hinted, limits), story=story)
        return kept | {"genre": self.pack.id, "name": name} | drawn.to_json()

    def cut_to_limits(self, creation: Creation, limits: Limits) -> Json | None:
        star = parse(Star, creation)
        cut = suggest.without_examples(star, barred_examples(self._hinted, limits))
        kept = {key: value for key, value in creation.items() if key not in StarDetails.model_fields}
        return None if cut == star else kept | cut.to_json()

    @cached_property
    def _hinted(self) -> CorePack:
        return (
            self.pack if self.pack.own_hints else parse(CorePack, with_hints(self.pack.model_dump(exclude_unset=True)))
        )


class CoreTable(TableRules):
    def chance(self, pool: int, difficulty: int, dice: int = 1) -> Fraction:
        check_roll(pool, difficulty, dice)
        return chance(pool, difficulty, dice)

    def primer(self, sheet: Sheet) -> tuple[Lesson, ...]:
        return (first_roll(sheet.of_type(StarSheet)),)
