"""A character's Action Pool, part by part."""

from collections.abc import Collection

from rules.errors import BadInput, quoted
from rules.morra import harm
from rules.morra.sheet import MorraSheet
from rules.morra.views import items_of
from rules.views import PointSource
from rules.words import say


def action_pool(
    sheet: MorraSheet,
    attribute: str,
    skill: str,
    items: Collection[str] = (),
    wild_card: int = 0,
    left_out: Collection[str] = (),
) -> list[PointSource]:
    """Each part of the pool. ``items`` names those in use, and ``left_out`` the penalties that do not apply."""
    book, ratings = sheet.book, sheet.ratings
    for trait, known, kind in ((attribute, book.attributes, say("an Attribute")), (skill, book.skills, say("a Skill"))):
        if trait not in known:
            raise BadInput(
                "", say("%(name)s is not %(kind)s of %(game)s.", name=quoted(trait), kind=kind, game=book.pack.name)
            )
    parts = [PointSource(book.trait_name(trait), ratings.get(trait, 0)) for trait in (attribute, skill)]
    extras = [each for each in item_bonuses(sheet, skill) if each.name in items] if items else []
    extras.append(PointSource(say("Wild Card"), wild_card))
    if skill not in ratings and not any(each.quality.removes_untrained_penalty for each in sheet.held):
        extras.append(PointSource(say("Untrained"), -book.numbers.untrained_penalty))
    extras += [each for each in penalties(sheet, attribute) if each.name not in left_out]
    return parts + [each for each in extras if each.points]


def item_bonuses(sheet: MorraSheet, skill: str) -> list[PointSource]:
    """The Wild Cards that items could give this Skill. Of two items with one name, the better."""
    name = sheet.book.trait_name(skill)
    bonuses = [(b.points, item.name) for item in items_of(sheet, sheet.held) for b in item.bonuses if b.name == name]
    return [PointSource(*each) for each in {item: points for points, item in sorted(bonuses)}.items()]


def penalties(sheet: MorraSheet, attribute: str) -> list[PointSource]:
    found = [PointSource(each.name, -each.points) for each in harm.consequences(sheet) if each.attribute == attribute]
    return found + [PointSource(each.flaw, -each.points) for each in sheet.flaws if each.attribute == attribute]


def call_sheet_bonus(sheet: MorraSheet) -> int:
    return sum(each.quality.call_sheet_bonus for each in sheet.held)
