"""Applying purchases to a sheet without judging them, both to replay a ledger and to try a basket."""

from collections.abc import Hashable, Iterator, Sequence
from dataclasses import dataclass, field

from rules.morra.inputs import BuyOff, Flaw, Purchase, QualityPick, Raise
from rules.morra.pack import Budget
from rules.morra.pack_qualities import Quality, QualityGrant
from rules.morra.rulebook import Rulebook
from rules.morra.sheet import Holding, MorraSheet, Origin, creation_points


@dataclass(slots=True)
class BasketChange:
    """What a basket did. The dictionaries are keyed by a purchase's place in it, and skip those that did nothing."""

    levels: dict[int, int] = field(default_factory=dict)
    """The new base level."""
    bought: dict[int, Holding] = field(default_factory=dict)
    replaced: dict[int, Holding] = field(default_factory=dict)
    bought_off: dict[int, Flaw] = field(default_factory=dict)
    added: list[Holding] = field(default_factory=list)
    """Every new holding, granted ones too."""


def apply_purchases(sheet: MorraSheet, basket: Sequence[Purchase], origin: Origin) -> BasketChange:
    """Put purchases on ``sheet``, in place. Any that the pack does not have is skipped."""
    change = BasketChange()
    picks: list[tuple[int, QualityPick]] = []
    for index, purchase in enumerate(basket):
        if isinstance(purchase, Raise) and purchase.trait in sheet.book.traits:
            levels = sheet.bought if origin is Origin.XP else sheet.assigned
            levels[purchase.trait] = levels.get(purchase.trait, 0) + 1
            change.levels[index] = sheet.base(purchase.trait)
        elif isinstance(purchase, BuyOff) and origin is Origin.XP and (flaw := find_flaw(sheet, purchase.buy_off)):
            sheet.flaws.remove(flaw)
            change.bought_off[index] = flaw
        elif isinstance(purchase, QualityPick) and purchase.quality in sheet.book.qualities:
            picks.append((index, purchase))
    if len(picks) > 1:
        picks.sort(key=lambda each: each[1].order())
    if origin in (Origin.XP, Origin.STORY) and any(pick.replaces for _, pick in picks):
        change.replaced = _match_upgrades(sheet, picks)
    for index, pick in picks:
        old = change.replaced.get(index)
        holdings = list(holdings_from(sheet.book, _inherit(sheet, pick, old) if old else pick, origin))
        change.bought[index] = holdings[0]
        change.added += holdings
    for old in change.replaced.values():
        copies = [each for each in sheet.holdings if each.key == old.key]
        sheet.drop(each for each in sheet.holdings if each in copies or any(map(each.comes_from, copies)))
    sheet.holdings += change.added
    return change


def find_flaw(sheet: MorraSheet, name: str) -> Flaw | None:
    return next((flaw for flaw in sheet.flaws if flaw.flaw.casefold() == name.casefold()), None)


def find_holding(sheet: MorraSheet, pick: QualityPick) -> Holding | None:
    """The copy that a pick names: an exact match first, then any that differs only in what the pick leaves out."""
    chosen, label = pick.skill or pick.attribute, pick.label.casefold()
    copies = [each for each in sheet.held if each.quality.id == pick.quality and chosen in ("", each.chosen)]
    copies = [each for each in copies if label in ("", each.label.casefold())]
    return min(copies, key=lambda each: (each.label.casefold() != label, each.pick.points != pick.points), default=None)


def remove_holding(sheet: MorraSheet, pick: QualityPick) -> None:
    """Take a Quality off the sheet, with those held in it if it is an item. What depended on it stays."""
    if lost := find_holding(sheet, pick):
        copies = [each for each in sheet.holdings if each.key == lost.key]
        inside = [each for each in sheet.holdings if lost.quality.powers and any(map(each.comes_from, copies))]
        sheet.drop(copies + inside)


def change_budget(sheet: MorraSheet, budget: Budget) -> None:
    """Put the sheet on another Budget. A rise gives the difference to assign, once; a fall takes nothing away."""
    sheet.budget = budget
    for pool, points in creation_points(sheet.book, budget, sheet.creation.kind).items():
        if points > sheet.allowance[pool]:
            sheet.unassigned[pool] = sheet.unassigned.get(pool, 0) + points - sheet.allowance[pool]
            sheet.allowance[pool] = points


def holdings_from(
    book: Rulebook, pick: QualityPick, origin: Origin, parent: Holding | None = None, grant: QualityGrant | None = None
) -> Iterator[Holding]:
    """The holding for a pick, then those for everything it grants."""
    holding = _hold(book, pick, origin, parent, grant)
    yield holding
    quality = holding.quality
    if quality.grants or pick.grants:
        fixed, chosen = split_grants(quality, pick)
        for each, granted in fixed:
            yield from holdings_from(book, granted, Origin.GRANT, holding, each)
        for granted in sorted(chosen, key=QualityPick.order):
            if granted.quality in book.qualities and may_grant(quality, granted.quality):
                yield from holdings_from(book, granted, Origin.POWER if quality.powers else Origin.GRANT, holding)


def split_grants(
    quality: Quality, pick: QualityPick
) -> tuple[list[tuple[QualityGrant, QualityPick]], list[QualityPick]]:
    """A pick's ``grants``: those that say more about a fixed grant, and the player's own choices."""
    rest = list(pick.grants)
    fixed = []
    for grant in quality.grants:
        given = next((each for each in rest if each.quality == grant.quality), None)
        if given:
            rest.remove(given)
        fixed.append((grant, given or QualityPick(quality=grant.quality)))
    return fixed, rest


def may_grant(quality: Quality, other: str) -> bool:
    if quality.powers:
        return other not in quality.powers.never
    return quality.grant_choice is not None and other in quality.grant_choice.among


def _hold(
    book: Rulebook, pick: QualityPick, origin: Origin, parent: Holding | None, grant: QualityGrant | None
) -> Holding:
    quality = book.qualities[pick.quality]
    chosen = pick.skill if quality.choice == "skill" else pick.attribute
    chosen = chosen if chosen in book.choices(quality) else ""
    label = pick.label or (grant and grant.label) or (quality.label and quality.label.default) or ""
    fixed = grant.points if grant else None
    allotted: dict[str, int] = {}
    if fixed is not None:
        allotted = fixed
    elif quality.allotment:
        among = book.among(quality.allotment)
        allotted = {trait: points for trait, points in pick.points.items() if points and trait in among}
    is_item = quality.allotment is not None and quality.allotment.wild_card
    bonuses = dict(quality.bonus)
    for trait, points in ((chosen, quality.choice_bonus), *(() if is_item else allotted.items())):
        if trait and points:
            bonuses[trait] = bonuses.get(trait, 0) + points
    key = _key(quality, chosen, label)
    return Holding(quality, pick, origin, parent, key, chosen, label, bonuses, allotted if is_item else {}, bool(fixed))


def _key(quality: Quality, chosen: str, label: str) -> Hashable:
    if not quality.repeats:
        return quality.id
    told_by = chosen if quality.choice else " ".join(label.casefold().split())
    # With nothing to tell it by, a copy is like no other.
    return (quality.id, told_by) if told_by else object()


def _match_upgrades(sheet: MorraSheet, picks: list[tuple[int, QualityPick]]) -> dict[int, Holding]:
    """Which copy each upgrade replaces. The likeliest pairs are settled first, and no copy is used twice."""
    pairs = [
        (likeness, index, holding)
        for index, pick in picks
        if (pick.replaces, pick.quality) in sheet.book.upgrades
        for holding in sheet.held
        if holding.quality.id == pick.replaces and (likeness := _likeness(pick, holding))
    ]
    matched: dict[int, Holding] = {}
    for _, index, holding in sorted(pairs, key=lambda pair: -pair[0]):
        if index not in matched and holding not in matched.values():
            matched[index] = holding
    return matched


def _likeness(pick: QualityPick, old: Holding) -> int:
    names = old.chosen, old.label.casefold()
    if pick.replaces_choice:
        return 4 if pick.replaces_choice.casefold() in names else 0
    if (pick.label and pick.label.casefold() in names) or pick.points.get(old.chosen):
        return 3
    return 1 if old.label else 2


def _inherit(sheet: MorraSheet, pick: QualityPick, old: Holding) -> QualityPick:
    """Where both steps have the same question or fixed grant, its choice is kept unless the upgrade makes a new one."""
    unsaid = {grant.quality for grant in sheet.book.qualities[pick.quality].grants}
    unsaid -= {grant.quality for grant in pick.grants}
    kept = tuple(each.pick for each in sheet.holdings if each.parent is old and each.quality.id in unsaid)
    answers = old.pick.answers | sheet.details.answers.get(old.quality.id, {}) | pick.answers
    return pick.model_copy(update={"grants": pick.grants + kept, "answers": answers})
