"""What an attack on a character must reach: Script Armor, and the Qualities that add to it."""

from collections.abc import Iterator

from rules.morra.rulebook import listed
from rules.morra.sheet import MorraSheet
from rules.odds import total
from rules.views import PointSource
from rules.words import joined, say


def defence_against(sheet: MorraSheet, attribute: str, attacker: MorraSheet | None = None) -> list[PointSource]:
    """Script Armor first, then each bonus. They add up to the attack's Difficulty."""
    shared = attacker.held_ids if attacker else set()
    bonuses = [
        PointSource(quality.name, defence.bonus)
        for quality in (each.quality for each in sheet.held)
        if (defence := quality.defence) and attribute in defence.attributes
        if not (defence.unless_shared and quality.id in shared)
    ]
    return [PointSource(say("Script Armor"), sheet.script_armor(attribute)), *bonuses]


def defence_notes(sheet: MorraSheet) -> Iterator[str]:
    """A sentence for each Attribute that is harder to hit than its Script Armor says."""
    for attribute in sheet.book.attributes.values():
        parts = defence_against(sheet, attribute.id)
        if len(parts) > 1:
            sum_of = listed(joined(" ", (part.name, str(part.points))) for part in parts)
            yield say(
                "An attack on %(attribute)s must reach %(total)s: %(parts)s.",
                attribute=attribute.name,
                total=total(parts),
                parts=sum_of,
            )
