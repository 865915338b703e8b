"""What a purchase is called, what it costs, and the rules that hold for it at creation and in play alike."""

from collections.abc import Iterator, Sequence

from rules.core_rpg.inputs import StarPurchase
from rules.core_rpg.pack import CorePack, Talent
from rules.core_rpg.sheet import StarSheet
from rules.errors import quoted
from rules.pack_checks import nearest
from rules.verdicts import Price, ProblemCode, RuleProblem
from rules.words import say, sentences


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
        message = say(
            "%(trait)s would be %(rating)s, and ratings stop at %(cap)s.",
            trait=sheet.pack.name_of(trait),
            rating=rating,
            cap=cap,
        )
        yield RuleProblem(
            ProblemCode.ABOVE_CAP,
            sentences(message, say("Put %(number)s of that somewhere else.", number=rating - cap)),
        )


def unknown(pack: CorePack, kind: str, given: str, known: Sequence[str]) -> RuleProblem:
    hint = nearest(given, known) or say("Choose one from the rules reference.")
    return RuleProblem(
        ProblemCode.UNKNOWN,
        sentences(say("%(game)s has no %(kind)s %(name)s.", game=pack.name, kind=kind, name=quoted(given)), hint),
    )


def _problems_of(after: StarSheet, buy: StarPurchase) -> Iterator[RuleProblem]:
    pack = after.pack
    if buy.trait in pack.traits:
        yield from above_cap(after, buy.trait)
    elif buy.trait is not None:
        yield unknown(pack, say("Attribute or Skill"), buy.trait, list(pack.traits))
    elif buy.talent in pack.talent:
        talent = pack.talent[buy.talent]
        yield from _rank_problems(after, talent, buy.skill) if talent.skill_ranks else _held_once(after, talent, buy)
        yield from _requirement_problems(after, talent)
    elif buy.talent is not None:
        yield unknown(pack, say("Talent"), buy.talent, list(pack.talent))
    else:
        message = say(
            "%(purchase)s: C.O.R.E. has no Qualities or Flaws. Raise a rating or add a Talent instead.",
            purchase=describe(pack, buy),
        )
        yield RuleProblem(ProblemCode.UNKNOWN, message)


def _held_once(after: StarSheet, talent: Talent, buy: StarPurchase) -> Iterator[RuleProblem]:
    if buy.skill is not None:
        yield RuleProblem(
            ProblemCode.BAD_CHOICE, say("%(talent)s is not taken in a Skill. Leave the Skill out.", talent=talent.name)
        )
    if after.ranks(talent.id, None) > 1:
        yield RuleProblem(
            ProblemCode.DUPLICATE, say("%(talent)s can be held only once. Choose another Talent.", talent=talent.name)
        )


def _rank_problems(after: StarSheet, talent: Talent, skill: str | None) -> Iterator[RuleProblem]:
    if skill not in after.pack.skill:
        fault = (
            say("%(talent)s is taken in a Skill, and %(skill)s is not one.", talent=talent.name, skill=quoted(skill))
            if skill
            else say("%(talent)s is taken in a Skill.", talent=talent.name)
        )
        yield RuleProblem(ProblemCode.BAD_CHOICE, sentences(fault, say("Choose its Skill.")))
        return
    name, rank, most = after.pack.name_of(skill), after.ranks(talent.id, skill), len(talent.skill_ranks)
    if rank > most:
        yield RuleProblem(
            ProblemCode.PREREQUISITE,
            say(
                "%(talent)s in %(name)s stops at rank %(most)s. Take it in another Skill.",
                talent=talent.name,
                name=name,
                most=most,
            ),
        )
    elif after.rating(skill) < (needed := max(talent.skill_ranks[:rank])):
        message = say(
            "Rank %(rank)s of %(talent)s needs %(name)s %(needed)s, and it is %(rating)s.",
            rank=rank,
            talent=talent.name,
            name=name,
            needed=needed,
            rating=after.rating(skill),
        )
        yield RuleProblem(ProblemCode.PREREQUISITE, sentences(message, say("Raise %(name)s first.", name=name)))


def _requirement_problems(after: StarSheet, talent: Talent) -> Iterator[RuleProblem]:
    pack, held = after.pack, after.qualities
    for trait, needed in talent.requires.items():
        if after.rating(trait) < needed:
            name = pack.name_of(trait)
            message = say(
                "%(talent)s needs %(name)s %(needed)s, and it is %(rating)s. Raise %(name)s first.",
                talent=talent.name,
                name=name,
                needed=needed,
                rating=after.rating(trait),
            )
            yield RuleProblem(ProblemCode.PREREQUISITE, message)
    for other in talent.requires_talents:
        if other not in held:
            yield RuleProblem(
                ProblemCode.PREREQUISITE,
                say("%(talent)s needs %(other)s. Take that first.", talent=talent.name, other=pack.talent[other].name),
            )
    for other in held:
        if other in talent.excludes or talent.id in pack.talent[other].excludes:
            first, second = sorted([talent.name, pack.talent[other].name])
            message = sentences(
                say("%(first)s and %(second)s exclude each other.", first=first, second=second),
                say("A Star may hold only one of them."),
            )
            yield RuleProblem(ProblemCode.CONFLICT, message)
