"""Spending a suggested character's creation points. Each step is judged by the same rules as a player's."""

from collections.abc import Sequence

from rules.errors import BadInput
from rules.morra.changes import holdings_from
from rules.morra.creation import faction_problems, pools, try_creation
from rules.morra.inputs import MorraCreation, QualityPick
from rules.morra.pack import MorraFaction
from rules.morra.pack_qualities import Quality
from rules.morra.sheet import MorraSheet, Origin
from rules.morra.sheet_rules import why_closed
from rules.morra.spending import Trial
from rules.morra.suggest_preferences import Preferences
from rules.morra.table import HIT

ATTEMPTS = 6
# What a Skill gains in favour once a Quality depends on it.
LEANT_ON = 8.0
# The least rating in the Skill that an Archetype favours most.
EXPERT = 3


class LegalBuild:
    """A creation that is legal at every step, while points are added to it."""

    def __init__(self, preferences: Preferences, faction: MorraFaction, wanted: MorraCreation) -> None:
        self.book = preferences.book
        self.preferences = preferences
        self.faction = faction
        self.tried = try_creation(self.book, wanted)
        if not self._keep_whole(wanted):
            self._keep_what_fits(wanted)

    @property
    def creation(self) -> MorraCreation:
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

    def _keep_whole(self, wanted: MorraCreation) -> bool:
        sheet = self.tried.after
        owed = [QualityPick(quality=each) for each in self.faction.requires if each not in sheet.held_ids]
        for _ in range(ATTEMPTS if wanted.qualities else 1):
            if self._accept(self._try(qualities=self._completed([*owed, *wanted.qualities], sheet, ()))):
                return True
        return False

    def _completed(
        self, picks: Sequence[QualityPick], sheet: MorraSheet, beside: Sequence[QualityPick]
    ) -> tuple[QualityPick, ...]:
        others = [each for pick in beside for each in holdings_from(self.book, pick, Origin.CREATION)]
        new = (each for pick in picks for each in holdings_from(self.book, pick, Origin.CREATION))
        # A default label is not yet a choice, and must not stand in its own way.
        others += [each for each in new if each.label == each.pick.label]
        return tuple(self.preferences.complete(pick, sheet, others) for pick in picks)

    def _keep_what_fits(self, wanted: MorraCreation) -> None:
        """Start again from nothing, and bring back as much as the rules allow, with whatever it needs."""
        self.tried = self._try(attributes={}, skills={}, qualities=())
        kept = {pick.quality: pick for pick in wanted.qualities}
        owed = [kept.get(each) or QualityPick(quality=each) for each in self.faction.requires]
        if not self._add(*owed) and not self._add(*(QualityPick(quality=each.quality) for each in owed)):
            needs = self.book.quality_names(self.faction.requires)
            raise BadInput("faction", f"{self.faction.name} needs {needs}, which this character's Budget cannot buy.")
        waiting = [pick for pick in wanted.qualities if pick not in owed]
        # Twice, as a pick may rest on a later one's discount.
        for _ in range(2):
            waiting = [pick for pick in waiting if not self._add(pick)]
        for skill, points in wanted.skills.items():
            if points > self._room(skill):
                any(self._add(QualityPick(quality=each.id)) for each in self._qualities_that_unlock(skill))
        self._assign("attributes", wanted.attributes)
        self._assign("skills", wanted.skills)

    def _qualities_that_unlock(self, skill: str) -> list[Quality]:
        """The Qualities that would let more be put into a Skill, cheapest first."""
        book, archetype = self.book, self.creation.archetype
        if not why_closed(self.tried.after, book.skills[skill]):
            return [] if self.tried.after.limit(skill) is None else book.lifters(skill, archetype)
        needed = book.skills[skill].needs
        found = (each for each in book.pack.qualities if needed in (each.id, *(one.quality for one in each.grants)))
        return sorted(found, key=lambda each: each.points)

    def _add(self, *picks: QualityPick) -> bool:
        """Add picks with their choices and prerequisites, if the result is legal."""
        sheet, held = self.tried.after, self.creation.qualities
        needed = [QualityPick(quality=each) for each in self._prerequisites([pick.quality for pick in picks])]
        tried = self._try(qualities=held + self._completed([*needed, *picks], sheet, held))
        if tried.problems and (ratings := _ratings_needed(tried.after)):
            tried = self._try(qualities=tried.after.creation.qualities, **ratings)
        return self._accept(tried)

    def _offer(self, quality: str) -> None:
        """Add a Quality that nobody asked for, with the Skills that it depends on, unless the sheet would be worse."""
        before, book = self.tried, self.book
        held = before.after.held_ids
        beside = [each for each in book.qualities[quality].suggest_with if each in book.qualities and each not in held]
        if not self._add(*(QualityPick(quality=each) for each in (quality, *beside))):
            return
        after = self.tried.after
        # Being granted what one holds already adds nothing.
        wasted = len(after.holdings) - len(after.held) > len(before.after.holdings) - len(before.after.held)
        barred = (after.held_ids - held) & self.preferences.barred
        if wasted or barred or ((gaps := self._support()) and gaps - self._gaps(before.after).keys()):
            self.tried = before

    def _gaps(self, sheet: MorraSheet) -> dict[tuple[str, str], int]:
        """By Quality and Skill, the points that the Skill lacks before the Quality can be played as printed."""
        weights = self.preferences.weights
        ratings, slots, gaps = sheet.ratings, sheet.slots(), dict[tuple[str, str], int]()
        for holding in sheet.held:
            quality = holding.quality
            wanted = dict.fromkeys(filter(None, (*holding.wild_cards, holding.pick.item_skill)), 1)
            used = [each for each in quality.used_with if each in self.book.open_skills]
            if used and not any(each in ratings for each in used):
                wanted[max(used, key=weights.__getitem__)] = 1
            if quality.specialization_factor > 1 and holding.chosen in self.book.skills:
                # Twice no slots is none, so the Skill is brought up to its first one.
                wanted[holding.chosen] = self.book.numbers.professional_specializations_above + 1
            gaps |= {(quality.id, each): short for each in wanted if (short := wanted[each] - ratings.get(each, 0)) > 0}
        # More slots than the pack has names for: no points would mend that.
        return gaps | {("", each): 0 for each in slots if slots[each] > len(self.preferences.specializations(each)) > 0}

    def _support(self) -> set[tuple[str, str]]:
        """Put points into the Skills that Qualities depend on, and give the gaps that are left."""
        wanted: dict[str, int] = {}
        if not (gaps := self._gaps(self.tried.after)):
            return set()
        for (_quality, skill), short in gaps.items():
            if skill in self.book.skills:
                wanted[skill] = max(wanted.get(skill, 0), self.creation.skills.get(skill, 0) + short)
        self._assign("skills", wanted)
        return set(self._gaps(self.tried.after))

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
        self._support()
        beside = [each for holding in self.tried.after.held for each in holding.quality.suggest_with]
        for wanted in (*self.preferences.always, *beside):
            if wanted in self.book.qualities and not self.tried.after.serves(wanted):
                self._offer(wanted)
        start, best = self.tried, self.tried
        allowed = [each for each in self.book.pack.qualities if self.preferences.may_have(each)]
        fitting = [each for each in allowed if self.preferences.suits(each)]
        for attempt in range(ATTEMPTS):
            self.tried = start
            order = self.preferences.qualities(fitting if attempt < ATTEMPTS - 2 else allowed)
            # One of the Archetype's own comes first, so that no gladiator is a gladiator in name only.
            for quality in [each for each in order if each.archetype][:1] + order:
                if not self.left:
                    return
                if quality.points <= min(self.left, start.after.budget.ceiling) and self._can_add(quality):
                    self._offer(quality.id)
            best = max(best, self.tried, key=lambda tried: tried.cost)
            if not self.left:
                return
        self.tried = best

    def _can_add(self, quality: Quality) -> bool:
        """Whether a Quality can be added: not held, not forbidden, and not on an upgrade path with one that is held."""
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
        if assigned != getattr(self.creation, pool):
            self.tried = self._try(**{pool: assigned})

    def spend_rating_points(self) -> None:
        free = self.tried.after.free
        # One hit Knocks Out a character through an Attribute that is lower than this.
        self._assign("attributes", {each: HIT - free(each) for each in self.book.attributes if free(each) < HIT})
        for skill in self.preferences.archetype.suggest.skills[:1]:
            if skill in self.book.skills and (short := EXPERT - self.tried.after.ratings.get(skill, 0)) > 0:
                self._assign("skills", {skill: self.creation.skills.get(skill, 0) + short})
        sheet, preferences, shared = self.tried.after, self.preferences, {}
        leant_on = {skill for each in sheet.held for skill in (*each.wild_cards, *each.quality.used_with)}
        for skill in leant_on & sheet.ratings.keys():
            preferences.weights[skill] += LEANT_ON
        for pool, traits in (("attributes", self.book.attributes), ("skills", self.book.skills)):
            shared[pool] = getattr(self.creation, pool)
            for room in (self._room_with_names, self._room):
                left = sheet.allowance[pool] - sum(shared[pool].values())
                shared[pool] = preferences.share(
                    left, {trait: room(trait) for trait in traits if left > 0}, shared[pool]
                )
        self.tried = self._try(**shared)

    def _room_with_names(self, trait: str) -> int:
        """As ``_room``, but no further than the pack has names for a Skill's specializations."""
        sheet, names = self.tried.after, len(self.preferences.specializations(trait))
        if trait not in self.book.skills or not names:
            return self._room(trait)
        for holding in (each for each in sheet.holdings if each.chosen == trait):
            names //= holding.quality.specialization_factor
        bonus = sum(each.bonuses.get(trait, 0) for each in sheet.holdings)
        return min(self._room(trait), names + self.book.numbers.professional_specializations_above - bonus)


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
