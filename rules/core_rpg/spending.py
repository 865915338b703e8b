"""Judging what changes a Star in play: spends, and what the Director gives or takes through story."""

from collections.abc import Iterator

from rules.core_rpg import energy, purchases
from rules.core_rpg.creation import details_problems
from rules.core_rpg.inputs import CoreHappening, StarPurchase
from rules.core_rpg.sheet import StarSheet, revised
from rules.errors import parse
from rules.ledger import Entry, EntryKind
from rules.verdicts import ProblemCode, RuleProblem, SpendVerdict, VerdictOutcome
from rules.words import joined, say, say_count, sentences

NO_MONTAGE = RuleProblem(
    ProblemCode.MONTAGE, say("Growth needs a Training Montage. Write a few lines on how your Star learned this.")
)


def judge_spend(sheet: StarSheet, basket: list[StarPurchase], montage: str) -> SpendVerdict:
    prices = purchases.prices(sheet, basket)
    cost = purchases.total(sheet.pack, basket)
    after = sheet.grown(basket, cost)
    problems = [*purchases.problems(after, basket), *in_a_row(sheet, basket), *over_the_limit(sheet, cost)]
    if cost > max(sheet.balance, 0) and all(each.cost is not None for each in prices):
        message = sentences(
            say_count(
                "This costs %(num)s story point and the balance is %(balance)s.",
                "This costs %(num)s story points and the balance is %(balance)s.",
                cost,
                balance=sheet.balance,
            ),
            say("Earn %(number)s more first.", number=-after.balance),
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
            message = say(
                "%(trait)s cannot be raised twice in a row. Buy something else in between.",
                trait=pack.name_of(buy.trait),
            )
            yield RuleProblem(ProblemCode.TWICE_IN_A_ROW, message)
        elif buy.talent in pack.talent and previous.talent in pack.talent:
            pair = say(
                "%(talent)s would follow %(last)s, and two Talents cannot be added in a row.",
                talent=purchases.describe(pack, buy),
                last=purchases.describe(pack, previous),
            )
            message = sentences(pair, say("Raise a Skill or Attribute in between."))
            yield RuleProblem(ProblemCode.TWICE_IN_A_ROW, message)


def over_the_limit(sheet: StarSheet, cost: int) -> Iterator[RuleProblem]:
    limit, spent = sheet.pack.numbers.episode_limit, sheet.spent_this_episode
    if cost > sheet.refunded and spent + cost - sheet.refunded > limit:
        rule = say_count(
            "At most %(num)s story point goes into a Star between episodes",
            "At most %(num)s story points go into a Star between episodes",
            limit,
        )
        figures: str = (
            say("%(spent)s already have, and this is %(cost)s more", spent=spent, cost=cost)
            if spent
            else say("this is %(cost)s", cost=cost)
        )
        figures = joined(
            ", ",
            (
                figures,
                say("of which a rebuild gave back %(refunded)s", refunded=sheet.refunded) if sheet.refunded else "",
            ),
        )
        message = say(
            "%(rule)s; %(figures)s. Keep what does not fit until after the next episode.", rule=rule, figures=figures
        )
        yield RuleProblem(ProblemCode.EPISODE_LIMIT, message)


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
            message = say(
                "%(purchase)s is not a Talent that this Star holds.", purchase=purchases.describe(sheet.pack, buy)
            )
            return (RuleProblem(ProblemCode.UNKNOWN, message),)
        case EntryKind.DETAILS:
            return tuple(details_problems(sheet.pack, revised(sheet.details, entry)))
        case EntryKind.PLAY:
            return tuple(energy.problems(sheet, parse(CoreHappening, entry.data, "play")))
        case EntryKind.FLAW | EntryKind.BUDGET | EntryKind.ASSIGN:
            return (
                RuleProblem(ProblemCode.UNKNOWN, say("C.O.R.E. has no Flaws or Budgets, so this changes nothing.")),
            )
        case _:
            return ()
