"""What a suggested character leans towards, and how it makes a Quality's choices."""

from collections import Counter
from collections.abc import Iterable, Mapping
from random import Random

from rules.content_limits import Limits, allows, barred_examples
from rules.morra.changes import holdings_from, may_grant, split_grants
from rules.morra.inputs import MAX_NESTING, QualityPick
from rules.morra.pack import MorraArchetype, MorraFaction, SpecialItem
from rules.morra.pack_qualities import Allotment, Quality, QualityGrant
from rules.morra.pick_form import fits_in
from rules.morra.rulebook import Rulebook
from rules.morra.sheet import Holding, MorraSheet, Origin
from rules.morra.sheet_rules import why_closed

OWN_QUALITY, HINTED_QUALITY, GENRE_QUALITY, ANY_QUALITY, RARE_QUALITY = 90.0, 10.0, 2.0, 1.0, 0.05
FIRST_ATTRIBUTE, FIRST_SKILL, FADE, FAVOURED = 6.0, 40.0, 0.62, 8.0
# Bonus points in one Skill, from one Quality.
MOST_IN_ONE = 3


class Preferences:
    """Weights and bars for one suggestion. Without ``story``, only the numbers are made up."""

    def __init__(
        self,
        book: Rulebook,
        archetype: MorraArchetype,
        faction: MorraFaction,
        random: Random,
        limits: Limits,
        *,
        story: bool,
    ) -> None:
        self.book = book
        self.random = random
        self.archetype = archetype
        self.limits = limits
        self.story = story
        hints = archetype.suggest, faction.suggest
        self.never = {*hints[0].never, *hints[1].never}
        self.barred = self.never | {each.id for each in book.pack.qualities if not allows(limits, each.content)}
        """Qualities that are neither bought nor granted, even if points are left over for want of them."""
        self.barred_examples = barred_examples(book.pack, limits)
        self.always = [each for hint in hints for each in hint.always if each in book.qualities]
        self.schools = [*hints[0].schools, *hints[1].schools]
        self.hinted = {*hints[0].qualities, *hints[1].qualities} & book.qualities.keys()
        self.guarded = {each for rule in book.pack.approvals if rule.enabled for each in rule.qualities}
        self.weights = dict.fromkeys(book.traits, 1.0)
        for hint, strength in zip(hints, (1.0, 0.3), strict=True):
            for favoured, first in ((hint.attributes, FIRST_ATTRIBUTE), (hint.skills, FIRST_SKILL)):
                for place, trait in enumerate(each for each in favoured if each in book.traits):
                    self.weights[trait] += strength * first * FADE**place

    def specializations(self, trait: str) -> list[str]:
        return [each for each in self.book.traits[trait].specializations if each not in self.barred_examples]

    def shuffled(self, weights: Mapping[str, float]) -> list[str]:
        """A random order in which the heavier tend to come first."""
        keys = {each: self.random.expovariate(weight) for each, weight in weights.items()}
        return sorted(keys, key=keys.__getitem__)

    def suits(self, quality: Quality) -> bool:
        wanted = (quality.suggest or quality.id in self.hinted) and quality.id not in self.book.pack.never_suggest
        return wanted and self.may_have(quality)

    def may_have(self, quality: Quality) -> bool:
        return quality.id not in self.barred and quality.archetype in (None, self.archetype.id)

    def qualities(self, among: Iterable[Quality]) -> list[Quality]:
        # Without the lean to size, the cheap ones fill every sheet: they always fit.
        weights = {each.id: self._weight(each) * (2 if each.archetype else each.points) for each in among}
        return [self.book.qualities[each] for each in self.shuffled(weights)]

    def _weight(self, quality: Quality) -> float:
        if quality.archetype:
            return OWN_QUALITY
        if quality.id in self.hinted:
            return HINTED_QUALITY
        unlike = quality.used_with and all(self.weights.get(each, 0) < FAVOURED for each in quality.used_with)
        if unlike or quality.id in self.guarded or not self.suits(quality):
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

    def complete(self, pick: QualityPick, sheet: MorraSheet, others: list[Holding]) -> QualityPick:
        """Make the choices that a pick lacks or got wrong, steering clear of ``others``, to which it is added."""
        return self._complete(pick, sheet, others, None, ())

    def _complete(
        self,
        pick: QualityPick,
        sheet: MorraSheet,
        others: list[Holding],
        grant: QualityGrant | None,
        above: tuple[str, ...],
    ) -> QualityPick:
        """As ``complete``, for a pick granted through the Qualities in ``above``, the nearest last."""
        quality = self.book.qualities[pick.quality]
        choices: dict[str, object] = {"skill": "", "attribute": "", "replaces": "", "replaces_choice": "", "points": {}}
        kind = self._kind_of_item(quality, pick, sheet, others, above) if not (grant and grant.label) else None
        if quality.choice:
            given = pick.skill or pick.attribute
            valid = given in self.book.choices(quality)
            choices[quality.choice] = given if valid else self._trait(quality, sheet, others)
        points = grant.points if grant else None
        if quality.allotment and not points:
            choices["points"] = points = self._points(quality, quality.allotment, pick, sheet, others, kind)
        if quality.allotment and quality.allotment.wild_card and points and not pick.item_skill:
            choices["item_skill"] = max(points, key=points.__getitem__)
        if quality.label and not pick.label and not (grant and grant.label):
            choices["label"] = self._label(quality, others, kind, points or {})
        pick = pick.model_copy(update=choices)
        others.append(next(holdings_from(self.book, pick, Origin.GRANT, None, grant)))
        if not (quality.grants or quality.grant_choice or pick.grants or quality.powers):
            return pick
        fixed, chosen = split_grants(quality, pick)
        above += (quality.id,)
        described = (self._complete(each, sheet, others, rule, above) for rule, each in fixed)
        grants = [each for each in described if len(each.to_json()) > 1]
        for each in self._grants(quality, chosen, sheet, others, kind) if len(above) < MAX_NESTING else ():
            grants.append(self._complete(each, sheet, others, None, above))
        return pick.model_copy(update={"grants": tuple(grants)})

    def _kind_of_item(
        self, quality: Quality, pick: QualityPick, sheet: MorraSheet, others: list[Holding], above: tuple[str, ...]
    ) -> SpecialItem | None:
        """What a MacGuffin is to be, unless the player has named it or none of the pack's kinds fits their points."""
        if not quality.allotment or pick.label:
            return None
        usable = self._open(self.book.among(quality.allotment), quality, sheet, others)
        helped = {skill for each in others for skill in each.wild_cards}
        kinds = [each for each in self.book.pack.special_items if quality.id in each.qualities and each.skills]
        kinds = [each for each in kinds if above and above[-1] in each.granted_by] or [
            each for each in kinds if not each.archetypes or self.archetype.id in each.archetypes
        ]
        kinds = [each for each in kinds if pick.points.keys() <= set(each.skills) <= set(usable)]
        kinds = [each for each in kinds if self._unused(each.names, others)]
        kinds = [each for each in kinds if each.skills[0] not in helped] or kinds
        return self.random.choices(kinds, [self.weights[each.skills[0]] for each in kinds])[0] if kinds else None

    def _unused(self, labels: Iterable[str], others: list[Holding]) -> list[str]:
        taken = {each.label.casefold() for each in others}
        return [each for each in labels if each.casefold() not in taken and each not in self.barred_examples]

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
        if quality.specialization_factor > 1:
            # A Skill that a limit keeps from its first slot has none to multiply.
            traits = [each for each in traits if sheet.limit(each) is None] or traits
        return next(iter(self.shuffled({trait: self.weights[trait] ** 2 for trait in traits})), "")

    def _points(
        self,
        quality: Quality,
        allotment: Allotment,
        pick: QualityPick,
        sheet: MorraSheet,
        others: list[Holding],
        kind: SpecialItem | None,
    ) -> dict[str, int]:
        among = self.book.among(allotment)
        most = allotment.points if allotment.most is None else allotment.most
        kept, left = {}, allotment.points
        for trait in (each for each in pick.points if each in among):
            kept[trait] = min(pick.points[trait], most, left)
            left -= kept[trait]
        traits = self._open(among, quality, sheet, others)
        if not allotment.wild_card:
            spread = self.share(left, dict.fromkeys(traits, min(most, MOST_IN_ONE)), kept)
            return self.share(allotment.points - sum(spread.values()), dict.fromkeys(traits, most), spread)
        # One item is good for one or two things: the first takes the greater part.
        traits = [*(kind.skills if kind else ()), *self.shuffled({each: self.weights[each] ** 2 for each in traits})]
        shares = [(traits[0], -(-2 * allotment.points // 3))] if kind and len(kind.skills) > 1 else []
        for trait, share in [*shares, *((each, most) for each in traits[len(shares) :])]:
            if (more := min(left, min(share, most) - kept.get(trait, 0))) > 0:
                kept[trait], left = kept.get(trait, 0) + more, left - more
        return {trait: number for trait, number in kept.items() if number}

    def _label(self, quality: Quality, others: list[Holding], kind: SpecialItem | None, points: dict[str, int]) -> str:
        rivals = [each for each in others if each.quality is quality or each.is_item]
        default = quality.label.default if quality.label else None
        if default and self._unused([default], rivals):
            return ""
        if examples := self._unused(kind.names if kind else quality.label.examples if quality.label else (), rivals):
            return self.random.choice(examples)
        plain = self._unused([f"Prized {self.book.trait_name(trait)} gear" for trait in points], rivals)
        return plain[0] if plain else f"{quality.name} {len(rivals) + 1}"

    def _grants(
        self,
        quality: Quality,
        chosen: list[QualityPick],
        sheet: MorraSheet,
        others: list[Holding],
        kind: SpecialItem | None,
    ) -> list[QualityPick]:
        book = self.book
        kept = [each for each in chosen if each.quality in book.qualities and may_grant(quality, each.quality)]
        held = {each.quality.id for each in others}
        if choice := quality.grant_choice:
            picks = {each.quality: each for each in kept}
            offered = self.qualities(book.qualities[each] for each in choice.among)
            for each in sorted(
                offered, key=lambda each: (each.id in held and not each.repeats, each.id in self.barred)
            ):
                picks.setdefault(each.id, QualityPick(quality=each.id))
            return list(picks.values())[: choice.count]
        if (powers := quality.powers) and kind and not kept:
            offered = [book.qualities[each] for each in kind.powers if each in book.qualities and each not in held]
            plain = [
                each
                for each in offered
                if self.may_have(each) and fits_in(book, quality, powers, each) and _suits_an_item(each, sheet)
            ]
            return [
                QualityPick(quality=each.id) for each in self.random.sample(plain, min(1, powers.count, len(plain)))
            ]
        return kept


def _suits_an_item(quality: Quality, sheet: MorraSheet) -> bool:
    """Whether a Quality makes a good suggestion as an item's power: a simple one, within the ceiling."""
    book = sheet.book
    tied = quality.id in book.later_steps or any(new == quality.id for _, new in book.upgrades)
    simple = not (quality.genre or quality.archetype or quality.allotment or quality.grants or quality.excludes)
    return simple and not tied and not quality.requires and quality.points <= sheet.budget.ceiling
