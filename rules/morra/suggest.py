"""Suggesting a character. Every step is put to the real rules, so a suggestion cannot drift from them."""

from collections.abc import Iterable, Sequence
from random import Random

from rules.errors import BadInput
from rules.morra.changes import unfold
from rules.morra.creation import faction_problems, motivations, pools, try_creation
from rules.morra.inputs import Creation, Details, Pick
from rules.morra.pack import Archetype, Faction, Quality
from rules.morra.rulebook import Rulebook, find
from rules.morra.sheet import MorraSheet, Origin
from rules.morra.sheet_rules import why_closed
from rules.morra.spending import Trial
from rules.morra.taste import Taste
from rules.verdicts import Json

ATTEMPTS = 6
ITEMS_CARRIED = 3


def suggest(book: Rulebook, partial: Creation, seed: int | str) -> Json:
    random = Random(f"character:{seed}")
    picks = [pick for pick in partial.qualities if pick.quality in book.qualities]
    archetype = book.archetypes.get(partial.archetype) or _archetype(book, picks, random)
    faction = book.factions.get(partial.faction) or _faction(book, partial, random)
    settled = {
        "genre": book.pack.id,
        "archetype": archetype.id,
        "faction": faction.id,
        "budget": partial.budget if partial.budget in book.budgets else book.pack.budget,
        "kind": partial.kind if partial.kind in book.kinds else "",
        "attributes": {trait: points for trait, points in partial.attributes.items() if trait in book.attributes},
        "skills": {trait: points for trait, points in partial.skills.items() if trait in book.skills},
        "qualities": tuple(picks),
    }
    taste = Taste(book, archetype, faction, random)
    build = _Build(taste, faction, partial.model_copy(update=settled))
    build.spend_quality_points()
    build.spend_rating_points()
    sheet = build.tried.after
    finished = sheet.creation.model_copy(update=_colour(sheet, taste, faction))
    written = finished.model_dump(mode="json", exclude_defaults=True)
    details = {key: written.pop(key) for key in Details.model_fields if key in written}
    return written | details


def _archetype(book: Rulebook, picks: list[Pick], random: Random) -> Archetype:
    implied = next(filter(None, (book.qualities[pick.quality].archetype for pick in picks)), None)
    return book.archetypes[implied] if implied else random.choice(book.pack.archetypes)


def _faction(book: Rulebook, partial: Creation, random: Random) -> Faction:
    """One that goes with the house and the Qualities already chosen."""
    tried = try_creation(book, partial)
    held, left = tried.after.held_ids, pools(tried)[-1].left

    def misfit(faction: Faction) -> tuple[bool, ...]:
        owed = [book.qualities[each].points for each in faction.requires if each not in held]
        needs = [book.qualities[each].points for each in faction.requires]
        beyond = max(needs, default=0) > tried.after.budget.ceiling or sum(needs) > tried.after.allowance["qualities"]
        clash = not held.isdisjoint(faction.forbids)
        return beyond, clash, sum(owed) > max(0, left), not find(faction.houses, partial.house)

    return min(random.sample(book.pack.factions, len(book.pack.factions)), key=misfit)


class _Build:
    """A creation that is legal at every step, while points are added to it."""

    def __init__(self, taste: Taste, faction: Faction, wanted: Creation) -> None:
        self.book = taste.book
        self.taste = taste
        self.faction = faction
        self.tried = try_creation(self.book, wanted)
        if not self._keep_whole(wanted):
            self._keep_what_fits(wanted)

    @property
    def creation(self) -> Creation:
        return self.tried.after.creation

    @property
    def left(self) -> int:
        return self.tried.after.allowance["qualities"] - self.tried.cost

    def _try(self, **changes: object) -> Trial:
        return try_creation(self.book, self.creation.model_copy(update=changes))

    def _accept(self, tried: Trial) -> bool:
        legal = not (tried.problems or any(faction_problems(tried.after)) or any(p.left < 0 for p in pools(tried)))
        if legal:
            self.tried = tried
        return legal

    def _keep_whole(self, wanted: Creation) -> bool:
        sheet = self.tried.after
        owed = [Pick(quality=each) for each in self.faction.requires if each not in sheet.held_ids]
        for _ in range(ATTEMPTS if wanted.qualities else 1):
            if self._accept(self._try(qualities=self._completed([*owed, *wanted.qualities], sheet, ()))):
                return True
        return False

    def _completed(self, picks: Sequence[Pick], sheet: MorraSheet, beside: Sequence[Pick]) -> tuple[Pick, ...]:
        others = [each for pick in beside for each in unfold(self.book, pick, Origin.CREATION)]
        new = (each for pick in picks for each in unfold(self.book, pick, Origin.CREATION))
        # A default label is not yet a choice, and must not stand in its own way.
        others += [each for each in new if each.label == each.pick.label]
        return tuple(self.taste.complete(pick, sheet, others) for pick in picks)

    def _keep_what_fits(self, wanted: Creation) -> None:
        """Start again from nothing, and bring back as much as the rules allow, with whatever it needs."""
        self.tried = self._try(attributes={}, skills={}, qualities=())
        kept = {pick.quality: pick for pick in wanted.qualities}
        owed = [kept.get(each) or Pick(quality=each) for each in self.faction.requires]
        if not self._add(*owed) and not self._add(*(Pick(quality=each.quality) for each in owed)):
            needs = self.book.quality_names(self.faction.requires)
            raise BadInput("faction", f"{self.faction.name} needs {needs}, which this character's Budget cannot buy.")
        waiting = [pick for pick in wanted.qualities if pick not in owed]
        # Twice, as a pick may rest on a later one's discount.
        for _ in range(2):
            waiting = [pick for pick in waiting if not self._add(pick)]
        for skill, points in wanted.skills.items():
            if points > self._room(skill):
                any(self._add(Pick(quality=each.id)) for each in self._openers(skill))
        self._assign("attributes", wanted.attributes)
        self._assign("skills", wanted.skills)

    def _openers(self, skill: str) -> list[Quality]:
        """The Qualities that would let more be put into a Skill, cheapest first."""
        book, archetype = self.book, self.creation.archetype
        if not why_closed(self.tried.after, book.skills[skill]):
            return [] if self.tried.after.limit(skill) is None else book.lifters(skill, archetype)
        needed = book.skills[skill].needs
        found = (each for each in book.pack.qualities if needed in (each.id, *(one.quality for one in each.grants)))
        return sorted(found, key=lambda each: each.points)

    def _add(self, *picks: Pick) -> bool:
        """Add picks with their choices and prerequisites, if the result is legal."""
        sheet, held = self.tried.after, self.creation.qualities
        needed = [Pick(quality=each) for each in self._prerequisites([pick.quality for pick in picks])]
        tried = self._try(qualities=held + self._completed([*needed, *picks], sheet, held))
        if tried.problems and (ratings := _ratings_needed(tried.after)):
            tried = self._try(qualities=tried.after.creation.qualities, **ratings)
        return self._accept(tried)

    def _prerequisites(self, qualities: list[str]) -> list[str]:
        book, sheet = self.book, self.tried.after
        found = list(qualities)
        for quality in found:
            needs = book.qualities[quality].requires
            wanted = list(needs.qualities)
            if not any(each in found or sheet.serves(each) for each in needs.any_of):
                allowed = [each for each in needs.any_of if each not in self.faction.forbids]
                wanted += sorted(allowed, key=lambda each: book.qualities[each].points)[:1]
            found += [each for each in wanted if each not in found and not sheet.serves(each)]
        return found[len(qualities) :]

    def spend_quality_points(self) -> None:
        start, best = self.tried, self.tried
        qualities = [each for each in self.book.pack.qualities if each.archetype in (None, self.creation.archetype)]
        fitting = [each for each in qualities if self.taste.suits(each)]
        for attempt in range(ATTEMPTS):
            self.tried = start
            for quality in self.taste.qualities(fitting if attempt < ATTEMPTS - 2 else qualities):
                if not self.left:
                    return
                if quality.points <= min(self.left, start.after.budget.ceiling) and self._is_fresh(quality):
                    self._add(Pick(quality=quality.id))
            best = max(best, self.tried, key=lambda tried: tried.cost)
            if not self.left:
                return
        self.tried = best

    def _is_fresh(self, quality: Quality) -> bool:
        """Not held, and not a second step of the same ladder: nobody is both poor and rich."""
        held, upgrades = self.tried.after.held_ids, self.book.upgrades
        brings = [quality.id, *(grant.quality for grant in quality.grants)]
        brings = [each for each in brings if not self.book.qualities[each].allotment or each == quality.id]
        ladder = any((one, other) in upgrades or (other, one) in upgrades for one in brings for other in held)
        return not ladder and quality.id not in held and quality.id not in self.faction.forbids

    def _room(self, trait: str) -> int:
        """The most creation points that a trait may take."""
        sheet, skill = self.tried.after, self.book.guarded_skills.get(trait)
        if skill and why_closed(sheet, skill):
            return 0
        limit, cap = sheet.limit(trait), self.book.numbers.cap
        return max(0, (cap if limit is None else min(cap, limit)) - sheet.free(trait))

    def _assign(self, pool: str, wanted: dict[str, int]) -> None:
        assigned: dict[str, int] = dict(getattr(self.creation, pool))
        for trait, points in wanted.items():
            left = self.tried.after.allowance[pool] - sum(assigned.values())
            now = assigned.get(trait, 0)
            assigned[trait] = max(now, min(points, self._room(trait), now + left))
        self.tried = self._try(**{pool: assigned})

    def spend_rating_points(self) -> None:
        for holding in self.tried.after.held:
            if holding.quality.specialization_factor > 1 and holding.chosen in self.book.skills:
                # Twice no slots is none, so the Skill is brought up to its first one.
                short = self.book.numbers.professional_specializations_above + 1
                short -= self.tried.after.ratings.get(holding.chosen, 0)
                self._assign("skills", {holding.chosen: self.creation.skills.get(holding.chosen, 0) + short})
        shared = {}
        for pool, traits in (("attributes", list(self.book.attributes)), ("skills", list(self.book.skills))):
            assigned: dict[str, int] = getattr(self.creation, pool)
            left = self.tried.after.allowance[pool] - sum(assigned.values())
            shared[pool] = self.taste.share(left, {trait: self._room(trait) for trait in traits}, assigned)
        self.tried = self._try(**shared)


def _ratings_needed(sheet: MorraSheet) -> dict[str, dict[str, int]]:
    """The creation's ratings, raised to meet its Qualities' prerequisites; empty if they already do."""
    ratings, short = sheet.ratings, dict[str, int]()
    for holding in sheet.holdings:
        for trait, needed in holding.quality.requires.ratings.items():
            short[trait] = max(short.get(trait, 0), needed - ratings.get(trait, 0))
    raised = {"attributes": dict(sheet.creation.attributes), "skills": dict(sheet.creation.skills)}
    for trait, points in short.items():
        pool = raised["attributes" if trait in sheet.book.attributes else "skills"]
        pool[trait] = pool.get(trait, 0) + points
    return raised if any(short.values()) else {}


def _colour(sheet: MorraSheet, taste: Taste, faction: Faction) -> dict[str, object]:
    """Everything that costs nothing: house, motivations, specializations and equipment."""
    book, creation, random = sheet.book, sheet.creation, taste.random
    colour: dict[str, object] = {}
    closed = (house for each in book.pack.factions for house in each.houses if not house.playable)
    if not creation.house or find(closed, creation.house):
        colour["house"] = random.choice([house.id for house in faction.houses if house.playable] or [""])
    for key, (_, things) in motivations(book).items():
        if things and not getattr(creation, key):
            colour[key] = random.choice([each for each in things if each.id not in taste.never] or things).id
    colour["specializations"] = {
        trait: _specializations(creation.specializations.get(trait, ()), book, trait, slots, random)
        for trait, slots in sheet.slots().items()
    }
    kept = tuple(item for item in creation.equipment if item in book.equipment)
    colour["equipment"] = kept if kept or creation.own_equipment else _equipment(sheet, taste)
    return colour


def _specializations(kept: Iterable[str], book: Rulebook, trait: str, slots: int, random: Random) -> tuple[str, ...]:
    about = book.traits[trait]
    usual = random.sample(about.specializations, len(about.specializations))
    # A rating can outrun the pack's list; the player renames these.
    spare = [f"{about.name} {number + 1}" for number in range(slots)]
    return tuple(each for each in dict.fromkeys([*kept, *usual, *spare]) if each)[:slots]


def _equipment(sheet: MorraSheet, taste: Taste) -> tuple[str, ...]:
    """A few things that help with different Skills that the character has."""
    ratings, carried, helped = sheet.ratings, list[str](), set[str]()
    weights = {
        item.id: rating * (3.0 if item.archetypes else 1.0)
        for item in sheet.book.pack.equipment
        if (not item.archetypes or taste.archetype.id in item.archetypes)
        and (rating := min((ratings.get(skill, 0) for skill in item.points), default=0))
    }
    for item in map(sheet.book.equipment.__getitem__, taste.shuffled(weights)):
        if len(carried) < ITEMS_CARRIED and helped.isdisjoint(item.points):
            carried.append(item.id)
            helped.update(item.points)
    return tuple(carried)
