"""What a purchase is called, what it costs, and the rules that hold for it at creation and in play alike."""

from collections.abc import Iterator, Sequence

from rules.core_rpg.inputs import StarPurchase
from rules.core_rpg.pack import CorePack, Talent
from rules.core_rpg.sheet import StarSheet
from rules.errors import quoted
from rules.pack_checks import did_you_mean
from rules.verdicts import Price, ProblemCode, RuleProblem


def price(pack: CorePack, buy: StarPurchase) -> int | None:
    if buy.trait in pack.traits:
        return pack.numbers.skill_price if buy.trait in pack.skill else pack.numbers.attribute_price
    return pack.talent[buy.talent].price if buy.talent in pack.talent else None


def total(pack: CorePack, basket: Sequence[StarPurchase]) -> int:
    return sum(price(pack, buy) or 0 for buy in basket)


def describe(pack: CorePack, buy: StarPurchase) -> str:
    if buy.trait is not None:
        return f"{pack.name_of(buy.trait)} +1"
    if buy.talent not in pack.talent:
        return quoted(buy.talent or buy.quality or buy.buy_off or "")
    return pack.talent[buy.talent].name + (f" ({pack.name_of(buy.skill)})" if buy.skill else "")


def name_on(before: StarSheet, buy: StarPurchase) -> str:
    if buy.trait not in before.pack.traits:
        return describe(before.pack, buy)
    rating = before.rating(buy.trait)
    return f"{before.pack.name_of(buy.trait)} {rating} → {rating + 1}"


def prices(before: StarSheet, basket: Sequence[StarPurchase]) -> tuple[Price, ...]:
    sheet, lines = before.copy(), []
    for buy in basket:
        lines.append(Price(name_on(sheet, buy), price(sheet.pack, buy)))
        sheet.take(buy, "")
    return tuple(lines)


def problems(after: StarSheet, basket: Sequence[StarPurchase]) -> list[RuleProblem]:
    """The rules that the purchases break on the resulting sheet. What was held before is not judged again."""
    return list(dict.fromkeys(problem for buy in basket for problem in _problems_of(after, buy)))


def above_cap(sheet: StarSheet, trait: str) -> Iterator[RuleProblem]:
    rating, cap = sheet.rating(trait), sheet.pack.numbers.cap
    if rating > cap:
        message = f"{sheet.pack.name_of(trait)} would be {rating}, and ratings stop at {cap}."
        yield RuleProblem(ProblemCode.ABOVE_CAP, f"{message} Put {rating - cap} of that somewhere else.")


def unknown(pack: CorePack, kind: str, given: str, known: Sequence[str]) -> RuleProblem:
    hint = did_you_mean(given, known) or " Choose one from the rules reference."
    return RuleProblem(ProblemCode.UNKNOWN, f"{pack.name} has no {kind} {quoted(given)}.{hint}")


def _problems_of(after: StarSheet, buy: StarPurchase) -> Iterator[RuleProblem]:
    pack = after.pack
    if buy.trait in pack.traits:
        yield from above_cap(after, buy.trait)
    elif buy.trait is not None:
        yield unknown(pack, "Attribute or Skill", buy.trait, list(pack.traits))
    elif buy.talent in pack.talent:
        talent = pack.talent[buy.talent]
        yield from _rank_problems(after, talent, buy.skill) if talent.skill_ranks else _held_once(after, talent, buy)
        yield from _requirement_problems(after, talent)
    elif buy.talent is not None:
        yield unknown(pack, "Talent", buy.talent, list(pack.talent))
    else:
        message = f"{describe(pack, buy)}: C.O.R.E. has no Qualities or Flaws. Raise a rating or add a Talent instead."
        yield RuleProblem(ProblemCode.UNKNOWN, message)


def _held_once(after: StarSheet, talent: Talent, buy: StarPurchase) -> Iterator[RuleProblem]:
    if buy.skill is not None:
        yield RuleProblem(ProblemCode.BAD_CHOICE, f"{talent.name} is not taken in a Skill. Leave the Skill out.")
    if after.ranks(talent.id, None) > 1:
        yield RuleProblem(ProblemCode.DUPLICATE, f"{talent.name} can be held only once. Choose another Talent.")


def _rank_problems(after: StarSheet, talent: Talent, skill: str | None) -> Iterator[RuleProblem]:
    if skill not in after.pack.skill:
        fault = f", and {quoted(skill)} is not one" if skill else ""
        yield RuleProblem(ProblemCode.BAD_CHOICE, f"{talent.name} is taken in a Skill{fault}. Choose its Skill.")
        return
    name, rank, most = after.pack.name_of(skill), after.ranks(talent.id, skill), len(talent.skill_ranks)
    if rank > most:
        yield RuleProblem(
            ProblemCode.PREREQUISITE, f"{talent.name} in {name} stops at rank {most}. Take it in another Skill."
        )
    elif after.rating(skill) < (needed := max(talent.skill_ranks[:rank])):
        message = f"Rank {rank} of {talent.name} needs {name} {needed}, and it is {after.rating(skill)}."
        yield RuleProblem(ProblemCode.PREREQUISITE, f"{message} Raise {name} first.")


def _requirement_problems(after: StarSheet, talent: Talent) -> Iterator[RuleProblem]:
    pack, held = after.pack, after.qualities
    for trait, needed in talent.requires.items():
        if after.rating(trait) < needed:
            name = pack.name_of(trait)
            message = f"{talent.name} needs {name} {needed}, and it is {after.rating(trait)}. Raise {name} first."
            yield RuleProblem(ProblemCode.PREREQUISITE, message)
    for other in talent.requires_talents:
        if other not in held:
            yield RuleProblem(
                ProblemCode.PREREQUISITE, f"{talent.name} needs {pack.talent[other].name}. Take that first."
            )
    for other in held:
        if other in talent.excludes or talent.id in pack.talent[other].excludes:
            pair = " and ".join(sorted([talent.name, pack.talent[other].name]))
            yield RuleProblem(ProblemCode.CONFLICT, f"{pair} exclude each other. A Star may hold only one of them.")
