"""Pricing and judging ranks, whether they are bought at creation, bought with XP or given."""

from collections import Counter
from collections.abc import Iterator, Sequence
from functools import reduce

from rules.errors import quoted
from rules.ledger import Entry, EntryKind
from rules.skill_list.catalogue import Catalogue, Skill
from rules.skill_list.pack import SkillListPack
from rules.skill_list.sheet import ListCreation, SkillSheet, blank_sheet, starting_skills
from rules.verdicts import CreationVerdict, Pool, Price, ProblemCode, RuleProblem, SpendVerdict, VerdictOutcome
from rules.views import Offer
from rules.words import say


def prices_of(sheet: SkillSheet, bought: Sequence[str]) -> tuple[Price, ...]:
    ranks, prices = sheet.ranks.copy(), []
    for key in bought:
        ranks[key] += 1
        if skill := sheet.catalogue.skills.get(key):
            prices.append(
                Price(_rank_name(sheet, skill, ranks[key]), skill.ladder(sheet.class_id).price_of(ranks[key]))
            )
        else:
            prices.append(Price(quoted(key, ""), None))
    return tuple(prices)


def total(prices: Sequence[Price]) -> int:
    return sum(each.cost or 0 for each in prices)


def problems_of(sheet: SkillSheet, bought: Sequence[str]) -> list[RuleProblem]:
    """What these ranks would break, judged on the sheet that results. What it broke before them is passed over."""
    after, problems = sheet.ranks + Counter(bought), list[RuleProblem]()
    for key in sorted(set(bought)):
        if skill := sheet.catalogue.skills.get(key):
            problems += broken_rules(sheet, skill, after[key], after)
        else:
            problems.append(
                RuleProblem(ProblemCode.UNKNOWN, say("The list has no skill “%(skill)s”.", skill=quoted(key, "")))
            )
    return list(dict.fromkeys(problems))


def broken_rules(sheet: SkillSheet, skill: Skill, rank: int, after: Counter[str]) -> Iterator[RuleProblem]:
    """Why the sheet cannot take the skill to this rank, if it then holds ``after``."""
    catalogue, ladder = sheet.catalogue, skill.ladder(sheet.class_id)
    if not ladder.ranks:
        own = catalogue.classes.get(sheet.class_id)
        yield (
            RuleProblem(
                ProblemCode.WRONG_ARCHETYPE,
                say("%(skill)s is closed to the class %(name)s.", skill=skill.name, name=own.name),
            )
            if own
            else RuleProblem(
                ProblemCode.WRONG_ARCHETYPE, say("%(skill)s is open only to some classes.", skill=skill.name)
            )
        )
    elif rank > ladder.ranks:
        yield (
            RuleProblem(ProblemCode.DUPLICATE, say("%(skill)s can be taken only once.", skill=skill.name))
            if ladder.ranks == 1
            else RuleProblem(
                ProblemCode.ABOVE_CAP, say("%(skill)s stops at rank %(ranks)s.", skill=skill.name, ranks=ladder.ranks)
            )
        )
    if sheet.ranks[skill.listed.id]:
        return
    for clause in skill.needs:
        if all(after[key] < needed for key, needed in clause):
            yield RuleProblem(
                ProblemCode.PREREQUISITE,
                say("%(skill)s needs %(needed)s.", skill=skill.name, needed=needs_in_words(catalogue, clause)),
            )
    for key in sorted(each for each in skill.rivals if after[each]):
        names = [skill.name, catalogue.skills[key].name]
        # Two that come in one basket make one sentence.
        first, second = names if sheet.ranks[key] else sorted(names)
        yield RuleProblem(
            ProblemCode.CONFLICT, say("%(skill)s cannot be held with %(other)s.", skill=first, other=second)
        )


def needs_in_words(catalogue: Catalogue, clause: Sequence[tuple[str, int]]) -> str:
    names = ((catalogue.skills[key].name, rank) for key, rank in clause)
    needs = (say("%(skill)s at rank %(rank)s", skill=name, rank=rank) if rank > 1 else name for name, rank in names)
    return reduce(lambda first, second: say("%(first)s or %(second)s", first=first, second=second), needs)


def judge_spend(sheet: SkillSheet, bought: Sequence[str], approved: bool) -> SpendVerdict:
    prices, problems = prices_of(sheet, bought), problems_of(sheet, bought)
    cost, approvals = total(prices), _approvals(sheet.catalogue, bought)
    if cost > max(sheet.balance, 0) and all(each.cost is not None for each in prices):
        problems.append(
            RuleProblem(
                ProblemCode.INSUFFICIENT,
                say("This costs %(cost)s XP, and the balance is %(balance)s.", cost=cost, balance=sheet.balance),
            )
        )
    waits = VerdictOutcome.NEEDS_APPROVAL if approvals and not approved else VerdictOutcome.APPLIED
    entry = Entry(EntryKind.SPEND, -cost, {"spend": [{"raise": key} for key in bought]})
    outcome = VerdictOutcome.REFUSED if problems else waits
    return SpendVerdict(outcome, cost, prices, sheet.with_ranks(bought, cost), entry, tuple(problems), approvals)


def judge_creation(pack: SkillListPack, catalogue: Catalogue, creation: ListCreation) -> CreationVerdict:
    sheet, bought = blank_sheet(catalogue, creation), starting_skills(catalogue, creation)
    prices, problems = prices_of(sheet, bought), [*_group_problems(pack, sheet), *problems_of(sheet, bought)]
    pool = Pool("skills", say("Starting points"), pack.numbers.starting_points, total(prices))
    if pool.left < 0:
        problems.append(
            RuleProblem(
                ProblemCode.OVER_BUDGET,
                say(
                    "These skills cost %(cost)s, and the starting points are %(total)s.",
                    cost=pool.spent,
                    total=pool.total,
                ),
            )
        )
    warnings = (
        [say("Starting points left: %(points)s. They never become XP.", points=pool.left)] if pool.left > 0 else []
    )
    warnings += [say("No faction is chosen.")] if pack.factions and not creation.faction else []
    return CreationVerdict(tuple(problems), tuple(warnings), (pool,), _approvals(catalogue, bought), prices)


def offers_for(sheet: SkillSheet, funds: int, field: str = "") -> tuple[Offer, ...]:
    """The next rank of every skill. One that has no price for this sheet is locked, at 0."""
    offers = []
    for title, skill in ((title, each) for title, skills in sheet.catalogue.sections.items() for each in skills):
        listed, key = skill.listed, skill.listed.id
        rank = sheet.ranks[key] + 1
        price = skill.ladder(sheet.class_id).price_of(rank)
        offers.append(
            Offer(
                {"raise": key},
                skill.name if price is None else _rank_name(sheet, skill, rank),
                listed.summary,
                title,
                price or 0,
                price or 0,
                (price or 0) <= max(funds, 0),
                tuple(broken_rules(sheet, skill, rank, sheet.ranks)),
                _approvals(sheet.catalogue, [key]) if listed.approval else (),
                listed.aliases,
                field,
            )
        )
    return tuple(offers)


def _rank_name(sheet: SkillSheet, skill: Skill, rank: int) -> str:
    return (
        say("%(skill)s (rank %(rank)s)", skill=skill.name, rank=rank)
        if skill.ladder(sheet.class_id).ranks > 1
        else skill.name
    )


def _approvals(catalogue: Catalogue, bought: Sequence[str]) -> tuple[str, ...]:
    skills = (catalogue.skills[key] for key in sorted(set(bought)) if key in catalogue.skills)
    return tuple(
        say("%(skill)s needs the Director's approval.", skill=each.name) for each in skills if each.listed.approval
    )


def _group_problems(pack: SkillListPack, sheet: SkillSheet) -> Iterator[RuleProblem]:
    if pack.archetypes and sheet.class_id not in sheet.catalogue.classes:
        known = ", ".join(each.name for each in pack.archetypes)
        if sheet.class_id:
            yield RuleProblem(
                ProblemCode.UNKNOWN,
                say(
                    "The list has no class “%(name)s”. Choose from %(known)s.",
                    name=quoted(sheet.class_id, ""),
                    known=known,
                ),
            )
        else:
            yield RuleProblem(ProblemCode.BAD_CHOICE, say("Choose a class: %(known)s.", known=known))
    if pack.factions and (faction := sheet.creation.faction) and all(each.id != faction for each in pack.factions):
        yield RuleProblem(ProblemCode.UNKNOWN, say("The game has no faction “%(name)s”.", name=quoted(faction, "")))
