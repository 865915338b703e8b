"""Making up character names from a pack's name styles."""

import re
from collections.abc import Collection
from itertools import count
from random import Random

from rules.ledger import Creation
from rules.pack import Gender, GenrePack, NameStyle

PART = re.compile(r"\{([^{}]*)\}")
TRIES = 60
PRONOUNS: dict[str, Gender] = {"she": "feminine", "her": "feminine", "he": "masculine", "him": "masculine"}


def gender_of(pronouns: str) -> Gender:
    """The gender of name for these pronouns: by the first, as in "she/they", and neutral if it is not known."""
    first = re.search(r"\w+", pronouns.casefold())
    return PRONOUNS.get(first[0], "neutral") if first else "neutral"


def make_name(
    pack: GenrePack, creation: Creation, seed: int | str, pronouns: str = "", taken: Collection[str] = ()
) -> str:
    faction_id, house_id = creation.get("faction"), creation.get("house")
    random = Random(f"name:{seed}")
    gender = gender_of(pronouns)
    faction = next((each for each in pack.factions if each.id == faction_id), None)
    styles = [each for each in pack.name_styles if faction and each.id in faction.names] or pack.name_styles
    surnames = _surnames(pack, faction_id, house_id, gender)
    name = "Newcomer"
    for _ in range(TRIES if styles else 0):
        name = _draw(pack, random.choice(styles), gender, surnames, random)
        if name not in taken:
            break
    if name not in taken:
        return name
    return next(numbered for number in count(2) if (numbered := f"{name} {number}") not in taken)


def options_for(pack: GenrePack, style: NameStyle, part: str) -> tuple[str, ...]:
    return next((each.parts[part] for each in (style, *pack.name_styles) if part in each.parts), ())


def _surnames(pack: GenrePack, faction_id: str | None, house_id: str | None, gender: Gender) -> list[str]:
    houses = [house for faction in pack.factions if faction.id == faction_id for house in faction.houses]
    own = [house for house in houses if house.id == house_id]
    if house_id and not own:
        return [house_id]
    return [house.surname.get(gender, house.name) for house in own or houses if house.playable] or [""]


def _draw(pack: GenrePack, style: NameStyle, gender: Gender, surnames: list[str], random: Random) -> str:
    def part(found: re.Match[str]) -> str:
        return random.choice(surnames if found[1] == "house" else options_for(pack, style, found[1]))

    patterns: tuple[str, ...] = getattr(style, gender)
    return " ".join(PART.sub(part, random.choice(patterns)).split())
