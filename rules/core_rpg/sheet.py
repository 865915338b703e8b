"""A Star as it stands, and how creation and ledger entries change it. Nothing here judges."""

from dataclasses import dataclass, field, replace
from typing import NamedTuple, Self

from pydantic import BaseModel, Field

from rules.core_rpg.inputs import CoreHappening, Star, StarDetails, StarOpening, StarPurchase, read_basket
from rules.core_rpg.pack import CorePack
from rules.errors import parse
from rules.ledger import Entry, EntryKind, Sheet
from rules.words import say


class Refund(BaseModel):
    points: int = Field(ge=0, strict=True)


class HeldTalent(NamedTuple):
    talent: str
    skill: str | None
    origin: str


@dataclass
class StarSheet(Sheet):
    pack: CorePack = field(repr=False, compare=False)
    star: Star
    details: StarDetails
    sources: dict[str, dict[str, int]] = field(default_factory=dict)
    """For each trait, its points by where they came from."""
    held: list[HeldTalent] = field(default_factory=list)
    """A ranked Talent is here once for each rank."""
    balance: int = 0
    spent_this_episode: int = 0
    refunded: int = 0
    """What a rebuild gave back and has not been spent again. The episode limit does not count it."""
    last_bought: StarPurchase | None = None
    drained: dict[str, int] = field(default_factory=dict)
    """Energy lost, by Attribute. One more than the rating is incapacitation."""
    just_healed: bool = False
    """Whether there has been a healing scene since the last scene was played."""

    def rating(self, trait: str) -> int:
        return sum(self.sources[trait].values()) if trait in self.sources else 0

    def energy(self, trait: str) -> int:
        """What a trait adds to a roll now."""
        return max(0, self.rating(trait) - self.drained.get(trait, 0))

    @property
    def incapacitated(self) -> list[str]:
        return [attribute for attribute, lost in self.drained.items() if lost > self.rating(attribute)]

    def undergo(self, happening: CoreHappening) -> None:
        drained = {} if happening.rest else dict(self.drained)
        for attribute, points in happening.lose.items():
            drained[attribute] = min(drained.get(attribute, 0) + points, self.rating(attribute) + 1)
        for attribute, points in happening.restore.items():
            drained[attribute] = min(drained.get(attribute, 0), self.rating(attribute)) - points
        self.drained = {key: lost for key, lost in drained.items() if lost > 0 and key != happening.heal}
        if happening.heal or happening.rest or happening.lose:
            self.just_healed = bool(happening.heal)

    @property
    def ratings(self) -> dict[str, int]:
        return {trait: rating for trait in self.pack.traits if (rating := self.rating(trait))}

    @property
    def qualities(self) -> list[str]:
        return sorted({each.talent for each in self.held})

    def ranks(self, talent: str, skill: str | None) -> int:
        return sum(each.talent == talent and each.skill == skill for each in self.held)

    def copy(self) -> Self:
        return replace(self, sources=dict(self.sources), held=list(self.held))

    def refund_entry(self, before: Self) -> Entry | None:
        # What was spent in this episode counts towards its limit again.
        points = self.balance - before.balance - before.spent_this_episode + before.refunded
        return Entry(EntryKind.REFUND, 0, {"points": max(0, points)}) if points > 0 or self.refunded else None

    def add(self, trait: str, points: int, origin: str) -> None:
        if points and trait in self.pack.traits:
            # Replaced, never changed in place: copies share the inner mappings.
            old = self.sources.get(trait, {})
            self.sources[trait] = old | {origin: old.get(origin, 0) + points}

    def take(self, buy: StarPurchase, origin: str) -> None:
        if buy.trait is not None:
            self.add(buy.trait, 1, origin)
        elif buy.talent in self.pack.talent:
            self.held.append(HeldTalent(buy.talent, self.skill_of(buy), origin))

    def lose(self, buy: StarPurchase) -> None:
        """Take away the latest rank of a Talent, if it is held."""
        for index in reversed(range(len(self.held))):
            if self.held[index][:2] == (buy.talent, self.skill_of(buy)):
                del self.held[index]
                return

    def skill_of(self, buy: StarPurchase) -> str | None:
        talent = self.pack.talent.get(buy.talent or "")
        return buy.skill if talent and talent.skill_ranks else None

    def grown(self, basket: list[StarPurchase], cost: int) -> Self:
        after = self.copy()
        after.spend(basket, cost)
        return after

    def spend(self, basket: list[StarPurchase], cost: int) -> None:
        for buy in basket:
            self.take(buy, say("Story points"))
            self.last_bought = buy
        self.balance -= cost
        again = min(cost, self.refunded)
        self.refunded -= again
        self.spent_this_episode += cost - again


def start(pack: CorePack, star: Star) -> StarSheet:
    sheet = StarSheet(pack, star, details=star)
    for attribute in pack.attributes:
        sheet.add(attribute.id, pack.numbers.attribute_start, say("Every Star"))
    for event in (pack.event[each] for each in star.backstory if each in pack.event):
        for trait, points in event.bonuses.items():
            sheet.add(trait, points, event.name)
    for skill, points in star.skills.items():
        if skill in pack.skill:
            sheet.add(skill, points, say("Skill points"))
    if star.talent and star.talent.talent:
        sheet.take(star.talent, say("Free Talent"))
    for buy in star.rehearsal:
        sheet.take(buy, say("Rehearsal"))
    return sheet


def apply(sheet: StarSheet, entry: Entry) -> None:
    if entry.kind is EntryKind.SPEND:
        sheet.spend(read_basket(entry.data["spend"]), -entry.amount)
        return
    sheet.balance += entry.amount
    match entry.kind:
        case EntryKind.OPENING:
            _open(sheet, parse(StarOpening, entry.data, "opening"))
        case EntryKind.EPISODE:
            sheet.spent_this_episode, sheet.just_healed = 0, False
        case EntryKind.PLAY:
            sheet.undergo(parse(CoreHappening, entry.data, "play"))
        case EntryKind.REFUND:
            sheet.refunded = parse(Refund, entry.data, "refund").points
        case EntryKind.GRANT:
            sheet.take(parse(StarPurchase, entry.data, "grant"), say("Given through story"))
        case EntryKind.REVOKE:
            sheet.lose(parse(StarPurchase, entry.data, "revoke"))
        case EntryKind.DETAILS:
            sheet.details = revised(sheet.details, entry)


def _open(sheet: StarSheet, opening: StarOpening) -> None:
    for trait, levels in opening.levels.items():
        sheet.add(trait, levels, say("Brought in"))
    for buy in opening.held:
        sheet.take(buy, say("Brought in"))
    sheet.last_bought, sheet.spent_this_episode = opening.last, opening.growth


def revised(details: StarDetails, entry: Entry) -> StarDetails:
    """The details, with the fields that a details entry names replaced."""
    return parse(StarDetails, details.to_json() | dict(entry.data), "details")
