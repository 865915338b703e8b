"""Finishing a half-made Star: keep every choice that a legal sheet can keep, and draw the rest."""

from collections import Counter
from collections.abc import Collection, Iterator, Mapping, Sequence
from random import Random

from rules.core_rpg import creation, offers, purchases
from rules.core_rpg.inputs import Star, StarPurchase, level_of
from rules.core_rpg.pack import STAGES, BackstoryEvent, CoreArchetype, CoreFaction, CorePack
from rules.core_rpg.sheet import StarSheet, start
from rules.errors import BadInput
from rules.genre import MAX_BASKET
from rules.verdicts import ProblemCode

TRIES = 40


def suggest(pack: CorePack, partial: Star, seed: int | str, barred: Collection[str], *, story: bool) -> Star:
    """A complete, legal Star. None of the ``barred`` examples is drawn, and without ``story`` no goal is."""
    draw = _StarSuggestion(pack, partial, Random(f"star:{seed}"), barred)
    star = draw.made_legal(_choices(partial)) or draw.salvaged(partial)
    star = draw.with_words(draw.with_everything_spent(star), partial)
    return star if story else _changed(star, goals=partial.stated_goals[: pack.numbers.most_goals])


def without_examples(star: Star, barred: Collection[str]) -> Star:
    """The Star without the goals, strengths, weaknesses and descriptions that are among these examples."""
    phrases = {
        field: {trait: text for trait, text in getattr(star, field).items() if text not in barred}
        for field in ("strengths", "weaknesses", "descriptions")
    }
    return _changed(star, goals=tuple(each for each in star.goals if each not in barred), **phrases)


def any_legal_star(pack: CorePack) -> Star:
    star = _StarSuggestion(pack, Star(), Random(0)).made_legal(Star())
    if star is None:
        raise BadInput("events", f"no Backstory was found that keeps every rating within the cap of {pack.numbers.cap}")
    return star


def leanings(pack: CorePack, star: Star) -> list[CoreArchetype | CoreFaction]:
    chosen: list[CoreArchetype | CoreFaction] = [each for each in pack.archetypes if each.id == star.archetype]
    return chosen + [each for each in pack.factions if each.id == star.faction]


def _choices(star: Star) -> Star:
    return Star(backstory=star.backstory, skills=star.skills, talent=star.talent, rehearsal=star.rehearsal)


def _changed(star: Star, **fields: object) -> Star:
    return star.model_copy(update=fields)


def _with_point(star: Star, skill: str) -> Star:
    return _changed(star, skills=star.skills | {skill: star.skills.get(skill, 0) + 1})


def _rehearsing(star: Star, buy: StarPurchase) -> Star:
    return _changed(star, rehearsal=(*star.rehearsal, buy))


class _StarSuggestion:
    def __init__(self, pack: CorePack, partial: Star, random: Random, barred: Collection[str] = ()) -> None:
        self.pack = pack
        self.barred = barred
        self.random = random
        self.leanings = leanings(pack, partial)
        self.favour = Counter(each for leaning in self.leanings for each in leaning.favours)

    def salvaged(self, partial: Star) -> Star:
        """Take the choices one at a time, dropping each that leaves no legal way to finish."""
        kept = Star()
        best = self.made_legal(kept) or any_legal_star(self.pack)

        def keep(wish: Star) -> bool:
            nonlocal kept, best
            if legal := self.made_legal(wish):
                kept, best = wish, legal
            return legal is not None

        for event in partial.backstory:
            keep(_changed(kept, backstory=(*kept.backstory, event)))
        for skill, points in partial.skills.items():
            for _ in range(min(points, self.pack.numbers.cap)):
                keep(_with_point(kept, skill))
        keep(_changed(kept, talent=partial.talent))
        dropped: list[StarPurchase] = []
        for buy in partial.rehearsal:
            if buy not in dropped and not keep(_rehearsing(kept, buy)):
                dropped.append(buy)
        return best

    def made_legal(self, wish: Star) -> Star | None:
        """The wish, with a whole Backstory and what its Talents need; None if no such sheet is found."""
        stages = {self.pack.event[each].stage for each in wish.backstory if each in self.pack.event}
        # Adding to a sheet can mend a prerequisite, but nothing else.
        hopeless = any(
            each.code is not ProblemCode.PREREQUISITE for each in creation.choice_problems(start(self.pack, wish))
        )
        if hopeless or len(stages) < len(wish.backstory):
            return None
        wish = self._with_required_talents(wish)
        for _ in range(TRIES if len(stages) < len(STAGES) else 1):
            star = self._with_required_levels(self._with_backstory(wish))
            if len(star.rehearsal) <= MAX_BASKET and not creation.problems(start(self.pack, star)):
                return star
        return None

    def _with_required_talents(self, star: Star) -> Star:
        held = [buy.talent for buy in star.purchases if buy.talent]
        for talent in held:
            for needed in self.pack.talent[talent].requires_talents:
                if needed not in held:
                    held.append(needed)
                    buy = self.random.choice(offers.ways_to_buy(self.pack, StarPurchase(talent=needed)))
                    star = _rehearsing(star, buy) if star.talent else _changed(star, talent=buy)
        return star

    def _shortfall(self, sheet: StarSheet) -> dict[str, int]:
        needs: dict[str, int] = {}
        for held in sheet.held:
            talent = self.pack.talent[held.talent]
            ranks = talent.skill_ranks[: sheet.ranks(held.talent, held.skill)]
            for trait, rating in (*talent.requires.items(), *((held.skill or "", rank) for rank in ranks)):
                needs[trait] = max(needs.get(trait, 0), rating - sheet.rating(trait))
        return needs

    def _with_backstory(self, star: Star) -> Star:
        chosen = {self.pack.event[each].stage: each for each in star.backstory}
        for stage in self.random.sample(STAGES, len(STAGES)):
            if stage not in chosen:
                sheet = start(self.pack, _changed(star, backstory=tuple(chosen.values())))
                short = self._shortfall(sheet)
                chosen[stage] = max((self._merit(sheet, short, each), each.id) for each in self.pack.events_of(stage))[
                    1
                ]
        return _changed(star, backstory=tuple(chosen[stage] for stage in STAGES))

    def _merit(self, sheet: StarSheet, short: Mapping[str, int], event: BackstoryEvent) -> tuple[bool, float]:
        bonuses = event.bonuses.items()
        fits = all(sheet.rating(trait) + points <= self.pack.numbers.cap for trait, points in bonuses)
        needed = sum(min(points, short.get(trait, 0)) for trait, points in bonuses)
        liked = 4 * self.favour[event.id] + sum(self.favour[trait] for trait in event.bonuses)
        return fits, (1 + liked + 30 * needed) * self.random.random()

    def _with_required_levels(self, star: Star) -> Star:
        for trait, levels in self._shortfall(start(self.pack, star)).items():
            for _ in range(levels):
                has_points = trait in self.pack.skill and creation.pools(self.pack, star)[0].left > 0
                star = _with_point(star, trait) if has_points else _rehearsing(star, level_of(trait))
        return star

    def with_everything_spent(self, star: Star) -> Star:
        pack = self.pack
        wares = [way for _, _, buy in offers.on_sale(pack) for way in offers.ways_to_buy(pack, buy)]
        levels = [buy for buy in wares if buy.trait in pack.skill]
        while creation.pools(pack, star)[0].left > 0 and (buy := self._pick(star, levels)) and buy.trait:
            star = _with_point(star, buy.trait)
        if not star.talent:
            star = self._with_free_talent(star, [buy for buy in wares if buy.talent])
        return self._rehearsed(star, wares)

    def _with_free_talent(self, star: Star, talents: Sequence[StarPurchase]) -> Star:
        if buy := self._pick(star, talents):
            return _changed(star, talent=buy)
        # None is open yet, but Rehearsal Points may reach one.
        return next(filter(None, (self.made_legal(_changed(star, talent=buy)) for buy in talents[:TRIES])), star)

    def _rehearsed(self, star: Star, wares: Sequence[StarPurchase]) -> Star:
        pack = self.pack
        while len(star.rehearsal) < MAX_BASKET:
            left = creation.pools(pack, star)[1].left
            change = [(buy, left - purchases.total(pack, [buy])) for buy in wares]
            thrifty = [buy for buy, rest in change if rest == 0 or rest >= pack.numbers.skill_price]
            buy = self._pick(star, thrifty) or self._pick(star, [buy for buy, rest in change if rest >= 0])
            if buy is None:
                break
            star = _rehearsing(star, buy)
        return star

    def _pick(self, star: Star, wares: Sequence[StarPurchase]) -> StarPurchase | None:
        sheet = start(self.pack, star)

        def merit(buy: StarPurchase) -> float:
            trained = sheet.rating(buy.trait or buy.skill or "") > 0
            return (1 + trained + 3 * self.favour[buy.trait or buy.talent or ""]) * self.random.random()

        return next((buy for buy in sorted(wares, key=merit, reverse=True) if not offers.locks(sheet, buy)), None)

    def with_words(self, star: Star, partial: Star) -> Star:
        pack, sheet = self.pack, start(self.pack, star)
        strengths = {each.id: each.strengths or (f"Known for {each.name}",) for each in pack.attributes}
        weaknesses = {each.id: each.weaknesses or (f"Too sure of their {each.name}",) for each in pack.attributes}
        descriptions = {
            each.id: each.descriptions or (f"{each.name} under pressure",)
            for each in pack.skills
            if sheet.rating(each.id) or partial.descriptions.get(each.id)
        }
        return _changed(
            star,
            strengths=self._phrases(partial.strengths, strengths),
            weaknesses=self._phrases(partial.weaknesses, weaknesses),
            descriptions=self._phrases(partial.descriptions, descriptions),
            goals=(partial.stated_goals or tuple(dict.fromkeys(self._goals())))[: pack.numbers.most_goals],
        )

    def _phrases(self, given: Mapping[str, str], examples: Mapping[str, Sequence[str]]) -> dict[str, str]:
        drawn = {trait: given.get(trait) or next(self._some(options, 1), "") for trait, options in examples.items()}
        return {trait: text for trait, text in drawn.items() if text}

    def _goals(self) -> Iterator[str]:
        for each in self.leanings:
            yield from self._some(each.goals, 1)
        yield from self._some(self.pack.goals or ("Settle an old score",), self.pack.numbers.most_goals)

    def _some(self, examples: Sequence[str], most: int) -> Iterator[str]:
        allowed = [each for each in examples if each not in self.barred]
        return iter(self.random.sample(allowed, min(len(allowed), most)))
