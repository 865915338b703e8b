"""Judging a basket: against the balance, or against the creation points of a risen Budget."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from rules.errors import quoted
from rules.ledger import Entry, EntryKind
from rules.morra.changes import BasketChange, apply_purchases
from rules.morra.inputs import Flaw, Purchase, Raise, purchase_json
from rules.morra.pick_rules import purchase_problems
from rules.morra.prices import prices_of
from rules.morra.questions import school_warnings, unanswered
from rules.morra.rulebook import Rulebook, counted
from rules.morra.sheet import POOLS, Holding, MorraSheet, Origin
from rules.morra.sheet_rules import sheet_problems
from rules.morra.wording import subject
from rules.verdicts import Price, ProblemCode, RuleProblem, SpendVerdict, VerdictOutcome


@dataclass(frozen=True, slots=True)
class Trial:
    """A basket tried on a copy of a sheet: priced and judged, but not paid for."""

    after: MorraSheet
    change: BasketChange
    prices: tuple[Price, ...]
    problems: list[RuleProblem]

    @property
    def cost(self) -> int:
        return sum(price.cost or 0 for price in self.prices)


def trial(sheet: MorraSheet, basket: Sequence[Purchase], origin: Origin, *, whole: bool = False) -> Trial:
    """Try a basket on a copy of the sheet. With ``whole``, the faults that the sheet already had count too."""
    after = sheet.copy()
    change = apply_purchases(after, basket, origin)
    problems = [*purchase_problems(sheet, basket, change, origin), *sheet_problems(after, None if whole else sheet)]
    return Trial(after, change, prices_of(after, basket, change, origin), list(dict.fromkeys(problems)))


def judge_spend(sheet: MorraSheet, basket: Sequence[Purchase], approved: bool) -> SpendVerdict:
    tried = trial(sheet, basket, Origin.XP)
    tried.after.balance -= tried.cost
    if tried.cost > max(0, sheet.balance) and all(price.cost is not None for price in tried.prices):
        what = tried.prices[0].name if len(basket) == 1 else "This basket"
        advice = f"Earn {-tried.after.balance} more{', or take something out' if len(basket) > 1 else ''}."
        message = f"{what} costs {tried.cost} XP, and the balance is {sheet.balance}. {advice}"
        tried.problems.append(RuleProblem(ProblemCode.INSUFFICIENT, message))
    entry = Entry(EntryKind.SPEND, -tried.cost, {"spend": [purchase_json(each) for each in basket]})
    return _verdict(tried, entry, Origin.XP, approved)


def judge_assignment(sheet: MorraSheet, basket: Sequence[Purchase]) -> SpendVerdict:
    tried = trial(sheet, basket, Origin.BUDGET)
    used = dict.fromkeys(POOLS, 0)
    for purchase, price in zip(basket, tried.prices, strict=True):
        used[pool_for(sheet.book, purchase)] += price.cost or 0
    for pool, points in used.items():
        left = sheet.unassigned.get(pool, 0)
        tried.after.unassigned[pool] = left - points
        if points > max(0, left):
            message = f"This takes {points} {POOLS[pool]}, and the risen Budget leaves {left}. Take some out."
            tried.problems.append(RuleProblem(ProblemCode.OVER_BUDGET, message))
    entry = Entry(EntryKind.ASSIGN, 0, {"assign": [purchase_json(each) for each in basket], "points": used})
    return _verdict(tried, entry, Origin.BUDGET, approved=False)


def pool_for(book: Rulebook, purchase: Purchase) -> str:
    if isinstance(purchase, Raise):
        return "attributes" if purchase.trait in book.attributes else "skills"
    return "qualities"


def _verdict(tried: Trial, entry: Entry, origin: Origin, approved: bool) -> SpendVerdict:
    reasons = tuple(approvals(tried, origin))
    outcome = VerdictOutcome.NEEDS_APPROVAL if reasons and not approved else VerdictOutcome.APPLIED
    warnings = tuple(each for holding in tried.change.added for each in unfinished(tried.after, holding))
    if any(holding.quality.mastery for holding in tried.change.added):
        warnings += tuple(school_warnings(tried.after))
    outcome = VerdictOutcome.REFUSED if tried.problems else outcome
    return SpendVerdict(outcome, tried.cost, tried.prices, tried.after, entry, tuple(tried.problems), reasons, warnings)


def approvals(tried: Trial, origin: Origin) -> Iterator[str]:
    book, change = tried.after.book, tried.change
    for flaw in change.bought_off.values():
        yield f"Buying off {flaw.flaw} needs the Director's approval, as every Flaw does."
    for index, old in change.replaced.items():
        new = change.bought[index].quality
        if book.upgrades[old.quality.id, new.id]:
            yield f"Upgrading {old.quality.name} to {new.name} needs the Director's approval."
    for holding in change.added:
        for flaw in (each for each in tried.after.flaws if each.condition and weakens(holding, each)):
            yield f"{subject(book, holding)} needs the Director's approval: it may weaken the Flaw {quoted(flaw.flaw)}."
    for rule in book.pack.approvals if origin is not Origin.CREATION else ():
        for holding in change.added:
            counts = rule.enabled and (rule.however_gained or holding.origin is Origin.XP)
            if counts and holding.quality.id in rule.qualities and tried.after.held_ids.isdisjoint(rule.unless):
                yield f"{subject(book, holding)} needs the Director's approval: {rule.reason.rstrip('.')}."


def weakens(holding: Holding, flaw: Flaw) -> bool:
    """Whether it raises the Flaw's Attribute, or the pack says that it eases such Flaws."""
    eases = holding.quality.eases_flaws
    if eases and eases.condition in (None, flaw.condition) and flaw.attribute in (eases.attributes or [flaw.attribute]):
        return True
    return flaw.attribute in holding.bonuses


def unfinished(sheet: MorraSheet, holding: Holding) -> Iterator[str]:
    book, quality = sheet.book, holding.quality
    yield from unanswered(sheet, holding)
    if quality.label and not holding.label:
        yield f"{subject(book, holding)} has no label yet ({quality.label.prompt.lower()})."
    if quality.allotment and not holding.fixed:
        left = quality.allotment.points - sum(holding.pick.points.values())
        if left > 0:
            yield f"{subject(book, holding)} has {counted(left, 'point')} left to share out."
