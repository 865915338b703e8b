"""Rules about the purchases themselves: what may be bought, and with which choices."""

from collections.abc import Iterator, Sequence

from rules.errors import quoted
from rules.morra.changes import BasketChange, find_flaw, may_grant, split_grants
from rules.morra.inputs import MAX_HOLDINGS, BuyOff, Purchase, QualityPick, Raise
from rules.morra.pack_qualities import GrantChoice, Powers
from rules.morra.rulebook import TRAIT_KINDS, Rulebook, listed
from rules.morra.sheet import Holding, MorraSheet, Origin
from rules.morra.wording import subject, title
from rules.pack_checks import nearest
from rules.verdicts import ProblemCode, RuleProblem
from rules.words import say, say_count, sentences


def purchase_problems(
    before: MorraSheet, basket: Sequence[Purchase], change: BasketChange, origin: Origin
) -> Iterator[RuleProblem]:
    book = before.book
    for index, purchase in enumerate(basket):
        if isinstance(purchase, Raise) and index not in change.levels:
            yield unknown(say("Attribute or Skill"), purchase.trait, book, list(book.traits))
        elif isinstance(purchase, BuyOff) and index not in change.bought_off:
            yield _no_such_flaw(before, purchase.buy_off, origin)
        elif isinstance(purchase, QualityPick) and index not in change.bought:
            yield unknown(say("Quality"), purchase.quality, book, list(book.qualities))
        elif isinstance(purchase, QualityPick) and purchase.replaces and index not in change.replaced:
            yield RuleProblem(ProblemCode.BAD_CHOICE, _why_no_upgrade(before, purchase, origin))
    for holding in change.added:
        yield from _availability(before, holding)
        yield from (RuleProblem(ProblemCode.BAD_CHOICE, fault) for fault in _choice_faults(book, holding))
        if holding.quality.powers:
            strange = [grant.quality for grant in holding.pick.grants if grant.quality not in book.qualities]
            yield from (unknown(say("Quality"), each, book, list(book.qualities)) for each in strange[:1])
    yield from _duplicates(before, change)
    if change.added and len(before.holdings) + len(change.added) - len(change.replaced) > MAX_HOLDINGS:
        yield RuleProblem(
            ProblemCode.ABOVE_CAP,
            say_count(
                "A sheet has room for %(num)s Quality. Upgrade one instead.",
                "A sheet has room for %(num)s Qualities. Upgrade one instead.",
                MAX_HOLDINGS,
            ),
        )


def unknown(kind: str, given: str, book: Rulebook, known: list[str]) -> RuleProblem:
    hint = nearest(given, known) or (
        say("Choose %(names)s.", names=listed(known, "or"))
        if len(known) < 10
        else say("The rules reference lists them.")
    )
    return RuleProblem(
        ProblemCode.UNKNOWN,
        sentences(say("%(game)s has no %(kind)s %(name)s.", game=book.pack.name, kind=kind, name=quoted(given)), hint),
    )


def _no_such_flaw(before: MorraSheet, name: str, origin: Origin) -> RuleProblem:
    if origin is not Origin.XP:
        return RuleProblem(
            ProblemCode.BAD_CHOICE, say("The Flaw %(name)s can only be bought off with XP.", name=quoted(name))
        )
    if find_flaw(before, name):
        return RuleProblem(
            ProblemCode.DUPLICATE, say("The Flaw %(name)s is bought off twice. Take one out.", name=quoted(name))
        )
    flaws = listed(quoted(flaw.flaw) for flaw in before.flaws[:10])
    has = say("This character has %(flaws)s.", flaws=flaws) if flaws else say("This character has none.")
    return RuleProblem(
        ProblemCode.UNKNOWN, sentences(say("There is no Flaw %(name)s to buy off.", name=quoted(name)), has)
    )


def _why_no_upgrade(before: MorraSheet, pick: QualityPick, origin: Origin) -> str:
    new, old = before.book.quality_name(pick.quality), before.book.quality_name(pick.replaces)
    if origin in (Origin.CREATION, Origin.BUDGET):
        return say(
            "%(new)s cannot replace %(old)s: creation points buy no upgrades. Take %(new)s by itself.", new=new, old=old
        )
    if (pick.replaces, pick.quality) not in before.book.upgrades:
        return say("%(new)s is not an upgrade of %(old)s. Buy it at full price instead.", new=new, old=old)
    if pick.replaces not in before.held_ids:
        return say(
            "%(new)s can only replace %(old)s if that is held before this spend. Buy %(new)s at full price instead.",
            new=new,
            old=old,
        )
    return say(
        "%(new)s has no %(old)s left to replace: each is replaced once. Buy %(new)s at full price instead.",
        new=new,
        old=old,
    )


def _availability(sheet: MorraSheet, holding: Holding) -> Iterator[RuleProblem]:
    book, quality, budget = sheet.book, holding.quality, sheet.budget
    if quality.switch in book.switched_off:
        message = say(
            "%(quality)s is not in play: the Director has switched %(part)s off.",
            quality=subject(book, holding),
            part=book.switched_off[quality.switch].name,
        )
        yield RuleProblem(ProblemCode.GENRE_LIMIT, sentences(message, say("Choose another Quality.")))
    if holding.origin in (Origin.GRANT, Origin.STORY):
        return
    own = sheet.creation.archetype
    if quality.archetype not in (None, own) and own in book.archetypes:
        message = say(
            "%(quality)s is for the %(archetype)s Archetype alone.",
            quality=subject(book, holding),
            archetype=book.archetypes[quality.archetype or ""].name,
        )
        advice = say("Choose a general Quality, or one for the %(archetype)s.", archetype=book.archetypes[own].name)
        yield RuleProblem(ProblemCode.WRONG_ARCHETYPE, sentences(message, advice))
    if quality.points > budget.ceiling:
        enough = min(book.pack.budgets, key=lambda each: (each.ceiling < quality.points, each.ceiling))
        message = say_count(
            "%(quality)s has %(num)s point, and the %(budget)s Budget stops at %(ceiling)s.",
            "%(quality)s has %(num)s points, and the %(budget)s Budget stops at %(ceiling)s.",
            quality.points,
            quality=subject(book, holding),
            budget=budget.name,
            ceiling=budget.ceiling,
        )
        needs = say("It needs the %(budget)s Budget.", budget=enough.name) if enough.ceiling >= quality.points else ""
        yield RuleProblem(ProblemCode.ABOVE_CEILING, sentences(message, needs))


def _choice_faults(book: Rulebook, holding: Holding) -> Iterator[str]:
    quality, pick, name = holding.quality, holding.pick, subject(book, holding)
    for kind, noun, given in (
        ("skill", say("a Skill"), pick.skill),
        ("attribute", say("an Attribute"), pick.attribute),
    ):
        if quality.choice == kind and not holding.chosen and given:
            yield say(
                "%(quality)s needs %(kind)s, and %(trait)s is not one. Choose one.",
                quality=name,
                kind=noun,
                trait=book.trait_name(given),
            )
        elif quality.choice == kind and not holding.chosen:
            yield say("%(quality)s needs %(kind)s. Choose one.", quality=name, kind=noun)
        elif quality.choice != kind and given:
            yield say(
                "%(quality)s does not take %(kind)s. Leave out %(trait)s.",
                quality=name,
                kind=noun,
                trait=book.trait_name(given),
            )
    if pick.item_skill and not (holding.is_item and pick.item_skill in book.skills):
        yield say(
            "%(quality)s cannot put equipment points into %(trait)s. Leave that out.",
            quality=name,
            trait=book.trait_name(pick.item_skill),
        )
    if pick.replaces and holding.parent:
        yield say("%(quality)s is granted, so it replaces nothing. Buy the upgrade by itself.", quality=name)
    if pick.points:
        yield from _point_faults(book, holding)
    if pick.grants or quality.grant_choice:
        yield from _grant_faults(book, holding)


def _point_faults(book: Rulebook, holding: Holding) -> Iterator[str]:
    allotment, name = holding.quality.allotment, subject(book, holding)
    points = {trait: number for trait, number in holding.pick.points.items() if number}
    if holding.fixed:
        if points and points != (fixed := holding.wild_cards or holding.bonuses):
            yield say(
                "%(quality)s is fixed at %(bonuses)s. Leave its points out.",
                quality=name,
                bonuses=book.points_in_words(fixed),
            )
    elif allotment is None:
        if points:
            yield say("%(quality)s gives no points to share out. Leave them out.", quality=name)
    else:
        if (total := sum(points.values())) > allotment.points:
            yield sentences(
                say_count(
                    "%(quality)s gives %(num)s point, not %(total)s.",
                    "%(quality)s gives %(num)s points, not %(total)s.",
                    allotment.points,
                    quality=name,
                    total=total,
                ),
                say("Take off %(number)s.", number=total - allotment.points),
            )
        if barred := [book.trait_name(trait) for trait in points if trait not in book.among(allotment)]:
            yield say(
                "%(quality)s cannot put points into %(barred)s. Share them among %(traits)s.",
                quality=name,
                barred=listed(barred, "or"),
                traits=book.among_in_words(allotment),
            )
        for trait, number in points.items():
            if allotment.most is not None and number > allotment.most:
                yield say(
                    "%(quality)s puts at most %(most)s into one place. Move some out of %(trait)s.",
                    quality=name,
                    most=allotment.most,
                    trait=book.trait_name(trait),
                )


def _grant_faults(book: Rulebook, holding: Holding) -> Iterator[str]:
    quality, name = holding.quality, subject(book, holding)
    chosen = [grant.quality for grant in split_grants(quality, holding.pick)[1]]
    if quality.grant_choice:
        yield from _grant_choice_faults(book, name, quality.grant_choice, chosen)
    elif quality.powers:
        if barred := [each for each in chosen if not may_grant(quality, each)]:
            yield say(
                "%(quality)s can never hold %(qualities)s. Choose another Quality.",
                quality=name,
                qualities=book.quality_names(barred, "or"),
            )
        yield from _power_faults(book, name, quality.powers, [each for each in chosen if each in book.qualities])
    elif chosen:
        yield say(
            "%(quality)s does not offer %(qualities)s. Leave that out.",
            quality=name,
            qualities=book.quality_names(chosen, "or"),
        )


def _grant_choice_faults(book: Rulebook, name: str, choice: GrantChoice, chosen: list[str]) -> Iterator[str]:
    if len(chosen) != choice.count or len(set(chosen) & set(choice.among)) != choice.count:
        now = (
            say("It has %(qualities)s; choose %(count)s.", qualities=book.quality_names(chosen), count=choice.count)
            if chosen
            else say("None is chosen; choose %(count)s.", count=choice.count)
        )
        yield sentences(
            say(
                "%(quality)s grants exactly %(count)s of %(qualities)s.",
                quality=name,
                count=choice.count,
                qualities=book.quality_names(choice.among),
            ),
            now,
        )


def _power_faults(book: Rulebook, name: str, powers: Powers, chosen: list[str]) -> Iterator[str]:
    if len(chosen) > powers.count:
        yield sentences(
            say_count(
                "%(quality)s holds at most %(num)s Quality, not %(other_count)s.",
                "%(quality)s holds at most %(num)s Qualities, not %(other_count)s.",
                powers.count,
                quality=name,
                other_count=len(chosen),
            ),
            say("Take out %(number)s.", number=len(chosen) - powers.count),
        )
    total = sum(book.qualities[each].points for each in chosen)
    if powers.total_points is not None and total > powers.total_points:
        yield say_count(
            "%(quality)s holds Qualities of %(num)s point together, not %(total)s. Choose smaller ones.",
            "%(quality)s holds Qualities of %(num)s points together, not %(total)s. Choose smaller ones.",
            powers.total_points,
            quality=name,
            total=total,
        )
    for each in chosen:
        if powers.each_points is not None and book.qualities[each].points > powers.each_points:
            yield sentences(
                say_count(
                    "%(quality)s holds Qualities of up to %(num)s point.",
                    "%(quality)s holds Qualities of up to %(num)s points.",
                    powers.each_points,
                    quality=name,
                ),
                say("%(quality)s is too great.", quality=book.quality_name(each)),
            )


def _duplicates(before: MorraSheet, change: BasketChange) -> Iterator[RuleProblem]:
    """A problem for each purchase that is already held. Being granted such a Quality is no fault."""
    book = before.book
    everything = before.holdings + change.added
    for bought in change.bought.values():
        twins = (each for each in everything if each.key == bought.key or bought.quality.id in each.quality.includes)
        if (twin := next((each for each in twins if each is not bought), None)) is None:
            continue
        quality, name = bought.quality, title(book, bought)
        if twin.key != bought.key:
            why = say("%(quality)s is already part of %(other)s.", quality=name, other=twin.quality.name)
        elif twin.parent:
            why = say("%(quality)s already comes with %(other)s.", quality=name, other=twin.parent.quality.name)
        else:
            why = (
                say("%(quality)s is there twice.", quality=name)
                if twin in change.added
                else say("%(quality)s is already held.", quality=name)
            )
        other = TRAIT_KINDS[quality.choice] if quality.choice else quality.label and quality.label.prompt.lower()
        advice = say("Choose another %(kind)s, or take it out.", kind=other) if quality.repeats else say("Take it out.")
        yield RuleProblem(ProblemCode.DUPLICATE, sentences(why, advice))
