"""What a Star could buy next, and why the rest is locked."""

from collections.abc import Iterator
from dataclasses import replace

from rules.core_rpg import purchases, spending
from rules.core_rpg.creation import pools
from rules.core_rpg.inputs import Star, StarPurchase, level_of
from rules.core_rpg.pack import CorePack
from rules.core_rpg.sheet import StarSheet, start
from rules.pack import Named
from rules.verdicts import RuleProblem
from rules.views import Offer
from rules.words import say


def in_play(sheet: StarSheet, basket: list[StarPurchase]) -> tuple[Offer, ...]:
    sheet = sheet.grown(basket, purchases.total(sheet.pack, basket))
    return tuple(
        replace(
            offer,
            locked=(*offer.locked, *spending.in_a_row(sheet, [buy]), *spending.over_the_limit(sheet, offer.price)),
        )
        for buy, offer in _offers(sheet, sheet.balance)
    )


def at_creation(pack: CorePack, star: Star) -> tuple[Offer, ...]:
    # A new free Talent replaces the one chosen, so it is judged without that one.
    without = start(pack, star.model_copy(update={"talent": None}))
    free = [
        replace(offer, price=0, affordable=True, field="talent") for buy, offer in _offers(without, 0) if buy.talent
    ]
    _, rehearsal = pools(pack, star)
    return (*free, *(replace(offer, field="rehearsal") for _, offer in _offers(start(pack, star), rehearsal.left)))


def ways_to_buy(pack: CorePack, buy: StarPurchase) -> list[StarPurchase]:
    if buy.talent and pack.talent[buy.talent].skill_ranks:
        return [StarPurchase(talent=buy.talent, skill=skill) for skill in pack.skill]
    return [buy]


def locks(sheet: StarSheet, buy: StarPurchase) -> list[RuleProblem]:
    after = sheet.copy()
    after.take(buy, "")
    return purchases.problems(after, [buy])


def on_sale(pack: CorePack) -> Iterator[tuple[str, Named, StarPurchase]]:
    yield from ((say("Attributes"), each, level_of(each.id)) for each in pack.attributes)
    yield from ((say("Skills"), each, level_of(each.id)) for each in pack.skills)
    yield from ((say("Talents"), each, StarPurchase(talent=each.id)) for each in pack.talents)


def _offers(sheet: StarSheet, funds: int) -> Iterator[tuple[StarPurchase, Offer]]:
    for group, named, buy in on_sale(sheet.pack):
        # The best Skill first, so that a locked Talent names the nearest way to it.
        ways = sorted(ways_to_buy(sheet.pack, buy), key=lambda way: -sheet.rating(way.skill or ""))
        locked = min((tuple(locks(sheet, way)) for way in ways), key=len)
        price, name = purchases.price(sheet.pack, buy) or 0, purchases.name_on(sheet, buy)
        offer = Offer(buy.to_json(), name, named.summary, group, price, price, price <= funds, locked)
        yield buy, replace(offer, aliases=named.aliases)
