"""What could be bought next, at what price, and why the rest is locked."""

from collections.abc import Iterator

from rules.morra.creation import faction_problems
from rules.morra.inputs import BuyOff, Purchase, QualityPick, Raise, purchase_json
from rules.morra.pack_qualities import Quality
from rules.morra.rulebook import Rulebook
from rules.morra.sheet import MorraSheet, Origin
from rules.morra.spending import Trial, approvals, pool_for, trial
from rules.morra.wording import title
from rules.verdicts import ProblemCode, RuleProblem
from rules.views import Offer
from rules.words import say


def offers(before: MorraSheet, sheet: MorraSheet, origin: Origin, funds: dict[str, int]) -> tuple[Offer, ...]:
    """Every offer for ``sheet``, which is ``before`` with the basket so far. ``funds`` is what each pool has left."""
    stall = _OfferMaker(sheet, origin, funds)
    found = [] if origin is Origin.CREATION else list(stall.levels())
    found += stall.qualities()
    if origin is Origin.XP:
        found += [*stall.upgrades(before), *stall.flaws()]
    return tuple(found)


def quality_group(book: Rulebook, quality: Quality) -> str:
    if quality.archetype:
        return say("%(group)s Qualities", group=book.archetypes[quality.archetype].name)
    return say("%(group)s Qualities", group=book.pack.name) if quality.genre else say("General Qualities")


class _OfferMaker:
    def __init__(self, sheet: MorraSheet, origin: Origin, funds: dict[str, int]) -> None:
        self.sheet = sheet
        self.book = sheet.book
        self.origin = origin
        self.funds = funds
        self.per_point = self.book.numbers.xp_per_quality_point if origin is Origin.XP else 1

    def levels(self) -> Iterator[Offer]:
        for trait in self.book.in_play(self.book.traits):
            group = say("Attributes") if trait in self.book.attributes else say("Skills")
            about = self.book.traits[trait]
            yield self._offer(Raise.model_validate({"raise": trait}), "", about.summary, group, about.aliases)

    def qualities(self) -> Iterator[Offer]:
        own = self.sheet.creation.archetype

        def nearest_first(quality: Quality) -> tuple[int, str, int, str]:
            rank = (0 if quality.archetype == own else 3) if quality.archetype else (1 if quality.genre else 2)
            return rank, quality.archetype or "", quality.points, quality.name

        for quality in sorted(self.book.pack.qualities, key=nearest_first):
            group = quality_group(self.book, quality)
            yield self._offer(QualityPick(quality=quality.id), quality.name, quality.summary, group, quality.aliases)

    def upgrades(self, before: MorraSheet) -> Iterator[Offer]:
        for old in (each for each in self.sheet.held if each in before.holdings):
            for step in self.book.later_steps.get(old.quality.id, ()):
                new = self.book.qualities[step]
                which = (old.chosen or old.label) if old.quality.repeats else ""
                label = old.label if new.label else ""
                said = {ask.id: old.pick.answers[ask.id] for ask in new.asks if ask.id in old.pick.answers}
                pick = QualityPick(
                    quality=step, replaces=old.quality.id, replaces_choice=which, label=label, answers=said
                )
                name = say("%(quality)s, replacing %(old)s", quality=new.name, old=title(self.book, old))
                yield self._offer(pick, name, new.summary, say("Upgrades"), new.aliases)

    def flaws(self) -> Iterator[Offer]:
        for flaw in self.sheet.flaws:
            summary = say(
                "Ends the penalty of %(points)s on %(trait)s.",
                points=flaw.points,
                trait=self.book.trait_name(flaw.attribute),
            )
            yield self._offer(BuyOff(buy_off=flaw.flaw), "", summary, say("Flaws"), ())

    def _offer(self, purchase: Purchase, name: str, summary: str, group: str, aliases: tuple[str, ...]) -> Offer:
        tried = trial(self.sheet, [purchase], self.origin)
        price = tried.cost
        quality = self.book.qualities[purchase.quality] if isinstance(purchase, QualityPick) else None
        return Offer(
            purchase=purchase_json(purchase),
            name=name or tried.prices[0].name,
            summary=summary,
            group=group,
            price=price,
            list_price=quality.points * self.per_point if quality else price,
            affordable=price <= self.funds[pool_for(self.book, purchase)],
            locked=self._locks(tried, quality),
            approvals=tuple(approvals(tried, self.origin)),
            aliases=aliases,
            field="qualities" if self.origin is Origin.CREATION else "",
        )

    def _locks(self, tried: Trial, quality: Quality | None) -> tuple[RuleProblem, ...]:
        """Why an offer cannot be taken, leaving out what the choices still to be made could put right."""
        problems = tried.problems
        open_codes = {ProblemCode.BAD_CHOICE}
        if quality and quality.repeats:
            open_codes.add(ProblemCode.DUPLICATE)
        if quality and (opened := self._skill_opened_by(quality)):
            # The Skill needs the Quality and the Quality needs the Skill, so one of them has to be on offer.
            pick = tried.change.bought[0].pick
            problems = trial(self.sheet, [pick, *opened], self.origin).problems
        if self.origin is Origin.CREATION:
            old = set(faction_problems(self.sheet))
            problems = [*problems, *(each for each in faction_problems(tried.after) if each not in old)]
        return tuple(problem for problem in problems if problem.code not in open_codes)

    def _skill_opened_by(self, quality: Quality) -> list[Raise]:
        return [
            Raise.model_validate({"raise": trait})
            for trait, rating in quality.requires.ratings.items()
            if trait in self.book.open_skills and self.book.skills[trait].needs == quality.id
            for _ in range(rating - self.sheet.ratings.get(trait, 0))
        ]
