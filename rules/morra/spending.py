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
from rules.morra.rulebook import Rulebook
from rules.morra.sheet import POOLS, Holding, MorraSheet, Origin
from rules.morra.sheet_rules import sheet_problems
from rules.morra.wording import subject
from rules.verdicts import Price, ProblemCode, RuleProblem, SpendVerdict, VerdictOutcome
from rules.words import say, say_count, sentences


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
        if len(basket) == 1:
            costs = say(
                "%(purchase)s costs %(cost)s XP, and the balance is %(balance)s.",
                purchase=tried.prices[0].name,
                cost=tried.cost,
                balance=sheet.balance,
            )
            advice = say("Earn %(number)s more.", number=-tried.after.balance)
        else:
            costs = say(
                "This basket costs %(cost)s XP, and the balance is %(balance)s.", cost=tried.cost, balance=sheet.balance
            )
            advice = say("Earn %(number)s more, or take something out.", number=-tried.after.balance)
        message = sentences(costs, advice)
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
            message = say(
                "This takes %(number)s %(points)s, and the risen Budget leaves %(left)s. Take some out.",
                number=points,
                points=POOLS[pool],
                left=left,
            )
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
        yield say("Buying off %(flaw)s needs the Director's approval, as every Flaw does.", flaw=flaw.flaw)
    for index, old in change.replaced.items():
        new = change.bought[index].quality
        if book.upgrades[old.quality.id, new.id]:
            yield say("Upgrading %(old)s to %(new)s needs the Director's approval.", old=old.quality.name, new=new.name)
    for holding in change.added:
        for flaw in (each for each in tried.after.flaws if each.condition and weakens(holding, each)):
            yield say(
                "%(quality)s needs the Director's approval: it may weaken the Flaw %(flaw)s.",
                quality=subject(book, holding),
                flaw=quoted(flaw.flaw),
            )
    for rule in book.pack.approvals if origin is not Origin.CREATION else ():
        for holding in change.added:
            counts = rule.enabled and (rule.however_gained or holding.origin is Origin.XP)
            if counts and holding.quality.id in rule.qualities and tried.after.held_ids.isdisjoint(rule.unless):
                yield say(
                    "%(quality)s needs the Director's approval: %(reason)s.",
                    quality=subject(book, holding),
                    reason=rule.reason.rstrip("."),
                )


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
        yield say(
            "%(quality)s has no label yet (%(prompt)s).",
            quality=subject(book, holding),
            prompt=quality.label.prompt.lower(),
        )
    if quality.allotment and not holding.fixed:
        left = quality.allotment.points - sum(holding.pick.points.values())
        if left > 0:
            yield say_count(
                "%(quality)s has %(num)s point left to share out.",
                "%(quality)s has %(num)s points left to share out.",
                left,
                quality=subject(book, holding),
            )
