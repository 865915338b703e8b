"""What purchases cost, in XP or in creation points."""

from collections.abc import Sequence

from rules.morra.changes import BasketChange
from rules.morra.inputs import Purchase, QualityPick, Raise
from rules.morra.sheet import Holding, MorraSheet, Origin
from rules.morra.wording import describe
from rules.verdicts import Price
from rules.words import say_count


def prices_of(after: MorraSheet, basket: Sequence[Purchase], change: BasketChange, origin: Origin) -> tuple[Price, ...]:
    return tuple(_price(after, purchase, index, change, origin) for index, purchase in enumerate(basket))


def _price(after: MorraSheet, purchase: Purchase, index: int, change: BasketChange, origin: Origin) -> Price:
    book, numbers = after.book, after.book.numbers
    if isinstance(purchase, Raise) and (level := change.levels.get(index)):
        cost = numbers.xp_per_level * level if origin is Origin.XP else 1
        return Price(f"{book.trait_name(purchase.trait)} {level - 1} → {level}", cost)
    name = describe(book, purchase)
    if flaw := change.bought_off.get(index):
        return Price(name, numbers.xp_per_flaw_point * flaw.points)
    holding, old = change.bought.get(index), change.replaced.get(index)
    if holding is None or (isinstance(purchase, QualityPick) and purchase.replaces and old is None):
        return Price(name, None)
    points, source = discounted(after, holding)
    note = (
        say_count(
            "%(discount)s off %(num)s point, with %(quality)s",
            "%(discount)s off %(num)s points, with %(quality)s",
            holding.quality.points,
            discount=holding.quality.points - points,
            quality=source,
        )
        if source
        else ""
    )
    if origin is not Origin.XP:
        return Price(name, points, note)
    if old is None:
        return Price(name, numbers.xp_per_quality_point * points, note)
    credit = old.quality.points if numbers.upgrade_credit == "list" else 0
    return Price(name, max(numbers.least_upgrade_xp, numbers.xp_per_quality_point * (points - credit)), note)


def discounted(after: MorraSheet, holding: Holding) -> tuple[int, str]:
    """A Quality's points under the best discount on the resulting sheet, and that discount's source."""
    book, quality = after.book, holding.quality
    offers = [
        ((-(-quality.points // 2) if discount.halve else quality.points) - discount.points_off, source)
        for source, discount in book.discounts.get(quality.id, ())
    ]
    if holding.pick.battle_form:
        offers += [(quality.points - source.battle_form_discount, source) for source in book.battle_forms]
    held = after.held_ids if offers else set()
    prices = [
        (max(book.numbers.least_quality_points, points), source.name)
        for points, source in offers
        if source.id in held and source.id != quality.id
    ]
    return min([(quality.points, ""), *prices])
