"""What a suggested character leans towards, and how it makes a Quality's choices."""

from collections import Counter
from collections.abc import Iterable, Mapping
from random import Random

from rules.morra.changes import may_grant, split_grants, unfold
from rules.morra.inputs import MAX_NESTING, Pick
from rules.morra.pack import Allotment, Archetype, Faction, Grant, Quality
from rules.morra.pick_form import fits_in
from rules.morra.rulebook import Rulebook
from rules.morra.sheet import Holding, MorraSheet, Origin
from rules.morra.sheet_rules import why_closed

OWN_QUALITY, HINTED_QUALITY, GENRE_QUALITY, ANY_QUALITY, RARE_QUALITY = 90.0, 10.0, 2.0, 1.0, 0.05
FIRST_ATTRIBUTE, FIRST_SKILL, FADE = 6.0, 40.0, 0.62


class Taste:
    def __init__(self, book: Rulebook, archetype: Archetype, faction: Faction, random: Random) -> None:
        self.book = book
        self.random = random
        self.archetype = archetype
        hints = archetype.suggest, faction.suggest
        self.never = {*book.pack.never_suggest, *hints[0].never, *hints[1].never}
        self.hinted = {*hints[0].qualities, *hints[1].qualities}
        self.guarded = {each for rule in book.pack.approvals if rule.enabled for each in rule.qualities}
        self.weights = dict.fromkeys(book.traits, 1.0)
        for hint, strength in zip(hints, (1.0, 0.3), strict=True):
            for favoured, first in ((hint.attributes, FIRST_ATTRIBUTE), (hint.skills, FIRST_SKILL)):
                for place, trait in enumerate(favoured):
                    self.weights[trait] += strength * first * FADE**place

    def shuffled(self, weights: Mapping[str, float]) -> list[str]:
        """A random order in which the heavier tend to come first."""
        keys = {each: self.random.expovariate(weight) for each, weight in weights.items()}
        return sorted(keys, key=keys.__getitem__)

    def suits(self, quality: Quality) -> bool:
        wanted = quality.suggest or quality.id in self.hinted
        return wanted and quality.id not in self.never and quality.archetype in (None, self.archetype.id)

    def qualities(self, among: Iterable[Quality]) -> list[Quality]:
        # Without the lean to size, the cheap ones fill every sheet: they always fit.
        weights = {each.id: self._weight(each) * (2 if each.archetype else each.points) for each in among}
        return [self.book.qualities[each] for each in self.shuffled(weights)]

    def _weight(self, quality: Quality) -> float:
        if quality.archetype:
            return OWN_QUALITY
        if quality.id in self.hinted:
            return HINTED_QUALITY
        if quality.id in self.guarded or not self.suits(quality):
            return RARE_QUALITY
        return GENRE_QUALITY if quality.genre else ANY_QUALITY

    def share(self, points: int, room: Mapping[str, int], start: Mapping[str, int]) -> dict[str, int]:
        """``start`` with ``points`` more, where ``room`` is the most that each trait may end up with."""
        shared = Counter(start)
        for _ in range(points):
            traits = [trait for trait, most in room.items() if shared[trait] < most]
            if traits:
                shared[self.random.choices(traits, [self.weights[trait] for trait in traits])[0]] += 1
        return {trait: number for trait, number in shared.items() if number}

    def complete(self, pick: Pick, sheet: MorraSheet, others: list[Holding]) -> Pick:
        """Make the choices that a pick lacks or got wrong, steering clear of ``others``, to which it is added."""
        return self._complete(pick, sheet, others, None, 1)

    def _complete(self, pick: Pick, sheet: MorraSheet, others: list[Holding], grant: Grant | None, depth: int) -> Pick:
        quality = self.book.qualities[pick.quality]
        choices: dict[str, object] = {"skill": "", "attribute": "", "replaces": "", "replaces_choice": "", "points": {}}
        if quality.choice:
            given = pick.skill or pick.attribute
            valid = given in self.book.choices(quality)
            choices[quality.choice] = given if valid else self._trait(quality, sheet, others)
        if quality.allotment and not (grant and grant.points):
            choices["points"] = self._points(quality, quality.allotment, pick, sheet, others)
        if quality.label and not pick.label and not (grant and grant.label):
            choices["label"] = self._label(quality, others)
        pick = pick.model_copy(update=choices)
        others.append(next(unfold(self.book, pick, Origin.GRANT, None, grant)))
        if not (quality.grants or quality.grant_choice or pick.grants or quality.powers):
            return pick
        fixed, chosen = split_grants(quality, pick)
        described = (self._complete(each, sheet, others, rule, depth + 1) for rule, each in fixed)
        grants = [each for each in described if len(each.to_json()) > 1]
        for each in self._grants(quality, chosen, sheet, others) if depth < MAX_NESTING else ():
            grants.append(self._complete(each, sheet, others, None, depth + 1))
        return pick.model_copy(update={"grants": tuple(grants)})

    def _open(self, traits: Iterable[str], quality: Quality, sheet: MorraSheet, others: list[Holding]) -> list[str]:
        """The traits that this Quality could go to without breaking a rule."""
        book = self.book
        barred = {skill.id for skill in book.guarded_skills.values() if why_closed(sheet, skill)}
        if (quality.choice_bonus or quality.allotment) and not quality.stacks:
            raised = {trait for each in others if not each.quality.stacks for trait in each.bonuses}
            barred |= raised & book.attributes.keys()
        return [trait for trait in traits if trait not in barred]

    def _trait(self, quality: Quality, sheet: MorraSheet, others: list[Holding]) -> str:
        taken = {each.chosen for each in others if each.quality is quality}
        traits = [each for each in self._open(self.book.choices(quality), quality, sheet, others) if each not in taken]
        return next(iter(self.shuffled({trait: self.weights[trait] ** 2 for trait in traits})), "")

    def _points(
        self, quality: Quality, allotment: Allotment, pick: Pick, sheet: MorraSheet, others: list[Holding]
    ) -> dict[str, int]:
        among = self.book.among(allotment)
        most = allotment.points if allotment.most is None else allotment.most
        kept, left = {}, allotment.points
        for trait in (each for each in pick.points if each in among):
            kept[trait] = min(pick.points[trait], most, left)
            left -= kept[trait]
        traits = self._open(among, quality, sheet, others)
        if allotment.wild_card:
            # One item is good for one or two things.
            traits = self.shuffled({trait: self.weights[trait] ** 2 for trait in traits})[: left // max(1, most) + 1]
        return self.share(left, dict.fromkeys(traits, most), kept)

    def _label(self, quality: Quality, others: list[Holding]) -> str:
        taken = {each.label.casefold() for each in others if each.quality is quality or each.is_item}
        default = quality.label.default if quality.label else None
        if default and default.casefold() not in taken:
            return ""
        examples = [each for each in (quality.label.examples if quality.label else ()) if each.casefold() not in taken]
        return self.random.choice(examples) if examples else f"{quality.name} {len(taken) + 1}"

    def _grants(self, quality: Quality, chosen: list[Pick], sheet: MorraSheet, others: list[Holding]) -> list[Pick]:
        book = self.book
        kept = [each for each in chosen if each.quality in book.qualities and may_grant(quality, each.quality)]
        held = {each.quality.id for each in others}
        if choice := quality.grant_choice:
            picks = {each.quality: each for each in kept}
            offered = self.qualities(book.qualities[each] for each in choice.among)
            for each in sorted(offered, key=lambda each: each.id in held and not each.repeats):
                picks.setdefault(each.id, Pick(quality=each.id))
            return list(picks.values())[: choice.count]
        if (powers := quality.powers) and powers.count and not kept:
            plain = (
                each
                for each in map(book.qualities.__getitem__, sorted(self.hinted - held))
                if self.suits(each) and fits_in(book, quality, powers, each) and _could_be_an_items(each, sheet)
            )
            return [Pick(quality=each.id) for each in self.qualities(plain)[:1]]
        return kept


def _could_be_an_items(quality: Quality, sheet: MorraSheet) -> bool:
    """A knack can be held in an item. A family, a follower or another item makes a poor suggestion."""
    book = sheet.book
    tied = quality.id in book.later_steps or any(new == quality.id for _, new in book.upgrades)
    simple = not (quality.genre or quality.archetype or quality.allotment or quality.grants or quality.excludes)
    return simple and not tied and not quality.requires and quality.points <= sheet.budget.ceiling
