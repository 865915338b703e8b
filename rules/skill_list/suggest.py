"""Making up a character from a skill list. It is given no flaw, and nothing that needs approval."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from random import Random

from rules.content_limits import Limits, allows
from rules.errors import parse
from rules.ids import loose_key
from rules.ledger import Creation, Json
from rules.names import make_name
from rules.optional_parts import Suggester
from rules.skill_list.catalogue import Catalogue
from rules.skill_list.judging import broken_rules, prices_of, problems_of, total
from rules.skill_list.pack import SkillListPack
from rules.skill_list.sheet import MOST_STARTING_PURCHASES, ListCreation, SkillSheet, blank_sheet, starting_skills

TRIES = 6
# How much likelier a skill is where the class gets it cheaply.
FAVOUR = 5
_STEM = 5


@dataclass(frozen=True)
class ListSuggester(Suggester):
    pack: SkillListPack
    catalogue: Catalogue

    def suggest(self, partial: Creation, seed: int | str, limits: Limits = None, *, story: bool = True) -> Json:
        random, result = Random(f"skills:{seed}"), {**partial, "genre": self.pack.id}
        chosen = parse(ListCreation, partial)
        given = {"archetype": self.catalogue.class_id(chosen.archetype), "faction": chosen.faction}
        for key, groups in (("archetype", self.pack.archetypes), ("faction", self.pack.factions)):
            if groups and all(each.id != given[key] for each in groups):
                result[key] = random.choice([each for each in groups if allows(limits, each.content)] or groups).id
        blank = blank_sheet(self.catalogue, parse(ListCreation, result))
        kept = self._legal_part(blank, starting_skills(self.catalogue, chosen))
        sheet, funds = blank.with_ranks(kept), self.pack.numbers.starting_points - total(prices_of(blank, kept))
        weights, room = self._weights(sheet, limits), MOST_STARTING_PURCHASES - len(kept)
        best: tuple[list[str], int] = ([], funds)
        for _try in range(TRIES):
            if best[1]:
                order = sorted(weights, key=lambda key: random.expovariate(weights[key]))
                best = min(best, _spend(sheet.copy(), order, funds, room), key=lambda tried: tried[1])
        name = chosen.name or make_name(self.pack, result, seed)
        return result | {"name": name, "purchases": [{"raise": key} for key in (*kept, *best[0])]}

    def cut_to_limits(self, creation: Creation, limits: Limits) -> Json | None:
        bought = starting_skills(self.catalogue, parse(ListCreation, creation))
        kept = [key for key in bought if allows(limits, self._content.get(key, {}))]
        return None if kept == bought else {**creation, "purchases": [{"raise": key} for key in kept]}

    def _legal_part(self, blank: SkillSheet, wanted: list[str]) -> list[str]:
        """What was chosen, less what breaks a rule."""

        def is_legal(bought: list[str]) -> bool:
            within = total(prices_of(blank, bought)) <= self.pack.numbers.starting_points
            return within and not problems_of(blank, bought)

        if is_legal(wanted):
            return wanted
        kept: list[str] = []
        # Twice, since a skill may stand before what it needs, or before the flaw that pays for it.
        for _round in range(2):
            for key in wanted:
                if kept.count(key) < wanted.count(key) and is_legal([*kept, key]):
                    kept.append(key)
        return kept

    def _weights(self, sheet: SkillSheet, limits: Limits) -> dict[str, int]:
        weights = {}
        for key, skill in self.catalogue.skills.items():
            own, usual = skill.ladder(sheet.class_id).price_of(1), skill.ladders[""].price_of(1)
            if own is not None and not skill.listed.approval and allows(limits, self._content[key]):
                weights[key] = FAVOUR if usual is None or own < usual else 1
        return weights

    @cached_property
    def _content(self) -> dict[str, dict[str, int]]:
        """Each skill's topics. A sheet marks none, so a skill whose words name a topic is taken to hold it."""
        stems = {each.id: _stems(each.name) for each in self.pack.ingredients}
        content = {}
        for each in self.pack.skills:
            words = _stems(f"{each.name} {each.category} {each.summary}")
            content[each.id] = {topic: 2 for topic, own in stems.items() if own & words} | each.content
        return content


def _stems(text: str) -> set[str]:
    return {word.removesuffix("s")[:_STEM] for word in loose_key(text).split("-") if len(word) > 3}


def _spend(sheet: SkillSheet, order: Sequence[str], funds: int, room: int) -> tuple[list[str], int]:
    """Buy a rank of each in turn, round after round, while any can be bought. Gives those and the points left."""
    bought: list[str] = []
    while True:
        before = len(bought)
        for key in order:
            if not funds or len(bought) == room:
                return bought, funds
            skill, rank = sheet.catalogue.skills[key], sheet.ranks[key] + 1
            price = skill.ladder(sheet.class_id).price_of(rank)
            if price and 0 < price <= funds and not any(broken_rules(sheet, skill, rank, sheet.ranks)):
                sheet.ranks[key], funds = rank, funds - price
                bought.append(key)
        if len(bought) == before:
            return bought, funds
