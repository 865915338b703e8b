"""Rules about the purchases themselves: what may be bought, and with which choices."""

from collections.abc import Iterator, Sequence

from rules.errors import quoted
from rules.morra.changes import BasketChange, find_flaw, may_grant, split_grants
from rules.morra.inputs import MAX_HOLDINGS, BuyOff, Purchase, QualityPick, Raise
from rules.morra.pack_qualities import GrantChoice, Powers
from rules.morra.rulebook import Rulebook, counted, listed
from rules.morra.sheet import Holding, MorraSheet, Origin
from rules.morra.wording import subject, title
from rules.pack_checks import did_you_mean
from rules.verdicts import ProblemCode, RuleProblem


def purchase_problems(
    before: MorraSheet, basket: Sequence[Purchase], change: BasketChange, origin: Origin
) -> Iterator[RuleProblem]:
    book = before.book
    for index, purchase in enumerate(basket):
        if isinstance(purchase, Raise) and index not in change.levels:
            yield unknown("Attribute or Skill", purchase.trait, book, list(book.traits))
        elif isinstance(purchase, BuyOff) and index not in change.bought_off:
            yield _no_such_flaw(before, purchase.buy_off, origin)
        elif isinstance(purchase, QualityPick) and index not in change.bought:
            yield unknown("Quality", purchase.quality, book, list(book.qualities))
        elif isinstance(purchase, QualityPick) and purchase.replaces and index not in change.replaced:
            yield RuleProblem(ProblemCode.BAD_CHOICE, _why_no_upgrade(before, purchase, origin))
    for holding in change.added:
        yield from _availability(before, holding)
        for fault in _choice_faults(book, holding):
            yield RuleProblem(ProblemCode.BAD_CHOICE, f"{subject(book, holding)} {fault}")
        if holding.quality.powers:
            strange = [grant.quality for grant in holding.pick.grants if grant.quality not in book.qualities]
            yield from (unknown("Quality", each, book, list(book.qualities)) for each in strange[:1])
    yield from _duplicates(before, change)
    if change.added and len(before.holdings) + len(change.added) - len(change.replaced) > MAX_HOLDINGS:
        yield RuleProblem(ProblemCode.ABOVE_CAP, f"A sheet has room for {MAX_HOLDINGS} Qualities. Upgrade one instead.")


def unknown(kind: str, given: str, book: Rulebook, known: list[str]) -> RuleProblem:
    hint = did_you_mean(given, known) or (f" Choose {listed(known, 'or')}." if len(known) < 10 else "")
    hint = hint or " The rules reference lists them."
    return RuleProblem(ProblemCode.UNKNOWN, f"{book.pack.name} has no {kind} {quoted(given)}.{hint}")


def _no_such_flaw(before: MorraSheet, name: str, origin: Origin) -> RuleProblem:
    if origin is not Origin.XP:
        return RuleProblem(ProblemCode.BAD_CHOICE, f"The Flaw {quoted(name)} can only be bought off with XP.")
    if find_flaw(before, name):
        return RuleProblem(ProblemCode.DUPLICATE, f"The Flaw {quoted(name)} is bought off twice. Take one out.")
    flaws = listed(quoted(flaw.flaw) for flaw in before.flaws[:10])
    return RuleProblem(
        ProblemCode.UNKNOWN, f"There is no Flaw {quoted(name)} to buy off. This character has {flaws or 'none'}."
    )


def _why_no_upgrade(before: MorraSheet, pick: QualityPick, origin: Origin) -> str:
    new, old = before.book.quality_name(pick.quality), before.book.quality_name(pick.replaces)
    if origin in (Origin.CREATION, Origin.BUDGET):
        return f"{new} cannot replace {old}: creation points buy no upgrades. Take {new} by itself."
    if (pick.replaces, pick.quality) not in before.book.upgrades:
        return f"{new} is not an upgrade of {old}. Buy it at full price instead."
    if pick.replaces not in before.held_ids:
        return f"{new} can only replace {old} if that is held before this spend. Buy {new} at full price instead."
    return f"{new} has no {old} left to replace: each is replaced once. Buy {new} at full price instead."


def _availability(sheet: MorraSheet, holding: Holding) -> Iterator[RuleProblem]:
    book, quality, budget = sheet.book, holding.quality, sheet.budget
    if quality.switch in book.switched_off:
        message = f"is not in play: the Director has switched {book.switched_off[quality.switch].name} off."
        yield RuleProblem(ProblemCode.GENRE_LIMIT, f"{subject(book, holding)} {message} Choose another Quality.")
    if holding.origin in (Origin.GRANT, Origin.STORY):
        return
    own = sheet.creation.archetype
    if quality.archetype not in (None, own) and own in book.archetypes:
        message = f"is for the {book.archetypes[quality.archetype or ''].name} Archetype alone."
        advice = f"Choose a general Quality, or one for the {book.archetypes[own].name}."
        yield RuleProblem(ProblemCode.WRONG_ARCHETYPE, f"{subject(book, holding)} {message} {advice}")
    if quality.points > budget.ceiling:
        enough = min(book.pack.budgets, key=lambda each: (each.ceiling < quality.points, each.ceiling))
        message = f"has {quality.points} points, and the {budget.name} Budget stops at {budget.ceiling}."
        advice = f" It needs the {enough.name} Budget." if enough.ceiling >= quality.points else ""
        yield RuleProblem(ProblemCode.ABOVE_CEILING, f"{subject(book, holding)} {message}{advice}")


def _choice_faults(book: Rulebook, holding: Holding) -> Iterator[str]:
    quality, pick = holding.quality, holding.pick
    for kind, noun, given in (("skill", "a Skill", pick.skill), ("attribute", "an Attribute", pick.attribute)):
        if quality.choice == kind and not holding.chosen:
            yield f"needs {noun}{f', and {book.trait_name(given)} is not one' if given else ''}. Choose one."
        elif quality.choice != kind and given:
            yield f"does not take {noun}. Leave out {book.trait_name(given)}."
    if pick.item_skill and not (holding.is_item and pick.item_skill in book.skills):
        yield f"cannot put equipment points into {book.trait_name(pick.item_skill)}. Leave that out."
    if pick.replaces and holding.parent:
        yield "is granted, so it replaces nothing. Buy the upgrade by itself."
    if pick.points:
        yield from _point_faults(book, holding)
    if pick.grants or quality.grant_choice:
        yield from _grant_faults(book, holding)


def _point_faults(book: Rulebook, holding: Holding) -> Iterator[str]:
    allotment = holding.quality.allotment
    points = {trait: number for trait, number in holding.pick.points.items() if number}
    if holding.fixed:
        if points and points != (fixed := holding.wild_cards or holding.bonuses):
            yield f"is fixed at {book.points_in_words(fixed)}. Leave its points out."
    elif allotment is None:
        if points:
            yield "gives no points to share out. Leave them out."
    else:
        if (total := sum(points.values())) > allotment.points:
            yield f"gives {counted(allotment.points, 'point')}, not {total}. Take off {total - allotment.points}."
        if barred := [book.trait_name(trait) for trait in points if trait not in book.among(allotment)]:
            yield f"cannot put points into {listed(barred, 'or')}. Share them among {book.among_in_words(allotment)}."
        for trait, number in points.items():
            if allotment.most is not None and number > allotment.most:
                yield f"puts at most {allotment.most} into one place. Move some out of {book.trait_name(trait)}."


def _grant_faults(book: Rulebook, holding: Holding) -> Iterator[str]:
    quality = holding.quality
    chosen = [grant.quality for grant in split_grants(quality, holding.pick)[1]]
    if quality.grant_choice:
        yield from _grant_choice_faults(book, quality.grant_choice, chosen)
    elif quality.powers:
        if barred := [each for each in chosen if not may_grant(quality, each)]:
            yield f"can never hold {book.quality_names(barred, 'or')}. Choose another Quality."
        yield from _power_faults(book, quality.powers, [each for each in chosen if each in book.qualities])
    elif chosen:
        yield f"does not offer {book.quality_names(chosen, 'or')}. Leave that out."


def _grant_choice_faults(book: Rulebook, choice: GrantChoice, chosen: list[str]) -> Iterator[str]:
    if len(chosen) != choice.count or len(set(chosen) & set(choice.among)) != choice.count:
        now = f"It has {book.quality_names(chosen)}" if chosen else "None is chosen"
        yield f"grants exactly {choice.count} of {book.quality_names(choice.among)}. {now}; choose {choice.count}."


def _power_faults(book: Rulebook, powers: Powers, chosen: list[str]) -> Iterator[str]:
    if len(chosen) > powers.count:
        yield f"holds at most {powers.count} Qualities, not {len(chosen)}. Take out {len(chosen) - powers.count}."
    total = sum(book.qualities[each].points for each in chosen)
    if powers.total_points is not None and total > powers.total_points:
        yield f"holds Qualities of {powers.total_points} points together, not {total}. Choose smaller ones."
    for each in chosen:
        if powers.each_points is not None and book.qualities[each].points > powers.each_points:
            yield f"holds Qualities of up to {powers.each_points} points. {book.quality_name(each)} is too great."


def _duplicates(before: MorraSheet, change: BasketChange) -> Iterator[RuleProblem]:
    """A problem for each purchase that is already held. Being granted such a Quality is no fault."""
    book = before.book
    everything = before.holdings + change.added
    for bought in change.bought.values():
        twins = (each for each in everything if each.key == bought.key or bought.quality.id in each.quality.includes)
        if (twin := next((each for each in twins if each is not bought), None)) is None:
            continue
        if twin.key != bought.key:
            why = f"is already part of {twin.quality.name}"
        elif twin.parent:
            why = f"already comes with {twin.parent.quality.name}"
        else:
            why = "is there twice" if twin in change.added else "is already held"
        quality = bought.quality
        other = quality.choice.capitalize() if quality.choice else quality.label and quality.label.prompt.lower()
        advice = f"Choose another {other}, or take it out." if quality.repeats else "Take it out."
        yield RuleProblem(ProblemCode.DUPLICATE, f"{title(book, bought)} {why}. {advice}")
