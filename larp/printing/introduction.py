"""What a packet takes from the Genre so that a newcomer can play: the world, their place in it, and what to wear.

It all comes from the pack and the sheet, which a packet's fingerprint covers already.
"""

from collections.abc import Iterator

import rules
from larp.characters.models import Character
from larp.database import Json
from larp.foundation.i18n import _
from larp.foundation.text import fold
from larp.printing.models import PacketPart
from larp.printing.packet_contents import PacketText
from rules.setting import setting_of


def setting_page(genre: rules.Genre) -> Json | None:
    passages = [(each.title, each.text.split("\n\n")) for each in setting_of(genre.pack)]
    return {"pitch": genre.pitch, "passages": passages} if passages or genre.pitch else None


def briefings(character: Character, own: list[PacketText]) -> Iterator[PacketText]:
    """Yield the Genre's briefings for a character. A writer's notes on costume, in ``own``, replace the Genre's."""
    genre, house_name = character.genre, fold((character.creation or {}).get("house") or "")
    faction = next((each for each in genre.factions if each.id == character.faction), None)
    archetype = next((each for each in genre.archetypes if each.id == character.archetype), None)
    if faction and (text := faction.briefing or faction.summary):
        yield _briefing("briefing", _("Briefing: %(faction)s", faction=faction.name), [("", text)])
    if archetype and not genre.has_sheets:
        yield _briefing("kind", _("Your kind of role"), [(archetype.name, archetype.summary)])
    houses = faction.houses if faction else ()
    house = next((each for each in houses if house_name in map(fold, (each.id, each.name, *each.aliases))), None)
    if standing := [(each.name, each.standing) for each in (faction, house) if each and each.standing]:
        yield _briefing("standing", _("Where you stand"), standing)
    written = any(each.key.startswith("field ") and "costume" in fold(each.title) for each in own)
    if not written and (
        costume := [(each.name, each.costume) for each in (faction, archetype) if each and each.costume]
    ):
        yield _briefing("costume", _("What to wear"), costume)


def lessons(genre: rules.Genre, sheet: rules.Sheet) -> list[Json]:
    primer = genre.table.primer(sheet) if genre.table else ()
    return [
        {"title": each.title, "own-page": each.own_page, "steps": [(step.label, step.value) for step in each.steps]}
        for each in primer
    ]


def _briefing(key: str, title: str, paragraphs: list[tuple[str, str]]) -> PacketText:
    body = "\n\n".join(f"**{name}.** {text}" if name else text for name, text in paragraphs)
    return PacketText(PacketPart.BRIEFING, key, title, body)
