"""Judging what changes a Star in play: spends, and what the Director gives or takes through story."""

from collections.abc import Iterator

from rules.core_rpg import energy, purchases
from rules.core_rpg.creation import details_problems
from rules.core_rpg.inputs import CoreHappening, StarPurchase
from rules.core_rpg.sheet import StarSheet, revised
from rules.errors import parse
from rules.ledger import Entry, EntryKind
from rules.verdicts import ProblemCode, RuleProblem, SpendVerdict, VerdictOutcome

NO_MONTAGE = RuleProblem(
    ProblemCode.MONTAGE, "Growth needs a Training Montage. Write a few lines on how your Star learned this."
)


def judge_spend(sheet: StarSheet, basket: list[StarPurchase], montage: str) -> SpendVerdict:
    prices = purchases.prices(sheet, basket)
    cost = purchases.total(sheet.pack, basket)
    after = sheet.grown(basket, cost)
    problems = [*purchases.problems(after, basket), *in_a_row(sheet, basket), *over_the_limit(sheet, cost)]
    if cost > max(sheet.balance, 0) and all(each.cost is not None for each in prices):
        message = (
            f"This costs {cost} story points and the balance is {sheet.balance}. Earn {-after.balance} more first."
        )
        problems.append(RuleProblem(ProblemCode.INSUFFICIENT, message))
    if not montage.strip():
        problems.append(NO_MONTAGE)
    entry = Entry(EntryKind.SPEND, -cost, {"spend": [buy.to_json() for buy in basket], "montage": montage.strip()})
    outcome = VerdictOutcome.REFUSED if problems else VerdictOutcome.APPLIED
    return SpendVerdict(outcome, cost, prices, after, entry, tuple(dict.fromkeys(problems)))


def in_a_row(sheet: StarSheet, basket: list[StarPurchase]) -> Iterator[RuleProblem]:
    pack = sheet.pack
    for previous, buy in zip([sheet.last_bought, *basket], basket, strict=False):
        if previous is None:
            continue
        if buy.trait in pack.traits and buy.trait == previous.trait:
            message = f"{pack.name_of(buy.trait)} cannot be raised twice in a row. Buy something else in between."
            yield RuleProblem(ProblemCode.TWICE_IN_A_ROW, message)
        elif buy.talent in pack.talent and previous.talent in pack.talent:
            pair = f"{purchases.describe(pack, buy)} would follow {purchases.describe(pack, previous)}"
            message = f"{pair}, and two Talents cannot be added in a row. Raise a Skill or Attribute in between."
            yield RuleProblem(ProblemCode.TWICE_IN_A_ROW, message)


def over_the_limit(sheet: StarSheet, cost: int) -> Iterator[RuleProblem]:
    limit, spent = sheet.pack.numbers.episode_limit, sheet.spent_this_episode
    if cost > sheet.refunded and spent + cost - sheet.refunded > limit:
        rule = f"At most {limit} story points go into a Star between episodes"
        figures = f"{spent} already have, and this is {cost} more" if spent else f"this is {cost}"
        figures += f", of which a rebuild gave back {sheet.refunded}" if sheet.refunded else ""
        yield RuleProblem(
            ProblemCode.EPISODE_LIMIT, f"{rule}; {figures}. Keep what does not fit until after the next episode."
        )


def judge_entry(sheet: StarSheet, entry: Entry) -> tuple[RuleProblem, ...]:
    match entry.kind:
        case EntryKind.GRANT:
            buy, after = parse(StarPurchase, entry.data, "grant"), sheet.copy()
            after.take(buy, "")
            return tuple(purchases.problems(after, [buy]))
        case EntryKind.REVOKE:
            buy = parse(StarPurchase, entry.data, "revoke")
            if buy.talent and sheet.ranks(buy.talent, sheet.skill_of(buy)):
                return ()
            message = f"{purchases.describe(sheet.pack, buy)} is not a Talent that this Star holds."
            return (RuleProblem(ProblemCode.UNKNOWN, message),)
        case EntryKind.DETAILS:
            return tuple(details_problems(sheet.pack, revised(sheet.details, entry)))
        case EntryKind.PLAY:
            return tuple(energy.problems(sheet, parse(CoreHappening, entry.data, "play")))
        case EntryKind.FLAW | EntryKind.BUDGET | EntryKind.ASSIGN:
            return (RuleProblem(ProblemCode.UNKNOWN, "C.O.R.E. has no Flaws or Budgets, so this changes nothing."),)
        case _:
            return ()
