"""Packets as plain data. Limits, flags and health are never read here, so they can never be in one."""

import functools
from collections.abc import Callable, Collection, Iterator, Sequence

import sqlalchemy as sa

from larp.characters.models import Character
from larp.characters.portraits import portrait_path
from larp.characters.sheets import sheets_of
from larp.consent import agreements
from larp.database import Json, session
from larp.events import rights
from larp.events.models import STRENGTHS, Event, Staff
from larp.events.own_words import own_words
from larp.events.safety_words import safety_words_of
from larp.foundation.i18n import _
from larp.foundation.languages import translate_stored
from larp.printing import introduction, qr, rich_text
from larp.printing.character_sheets import sheet_data, sheet_words
from larp.printing.models import PacketPart, PrintedCopy
from larp.printing.packet_contents import PacketContents, PacketText, contents_of
from larp.printing.pdf import Drawing, PrintDocument
from larp.printing.selection import PrintedPerson
from larp.registration import codes
from larp.registration.models import CheckinCode

BATCH = 100


def packets(
    event: Event, cast: Sequence[PrintedPerson], parts: Collection[str], *, for_players: bool = False
) -> PrintDocument:
    """The packets of those who have a live packet code. Someone recast a moment ago has none, and is left for later."""
    everyone = contents_of(event, cast[0].id if len(cast) == 1 else None, for_players=for_players)
    chosen = [(person, everyone[person.id]) for person in cast if person.id in everyone]
    chosen = [(person, contents) for person, contents in chosen if contents.code_id]
    copies = [
        PrintedCopy(
            event_id=event.id,
            registration_id=person.id,
            code_id=contents.code_id,
            parts=list(parts),
            fingerprint=contents.fingerprint(parts),
            player_name=contents.player,
            character_name=contents.character,
            faction_name=person.faction,
        )
        for person, contents in chosen
    ]
    common = {
        "words": _words() | sheet_words(),
        "parts": list(parts),
        "rules": [(translate_stored(each.title), translate_stored(each.text)) for each in event.genre.quick_reference],
        "setting": introduction.setting_page(event.genre) if PacketPart.BRIEFING in parts else None,
        "safety": _safety_page(event) if PacketPart.SAFETY in parts else None,
    }
    return PrintDocument("packets", common, _items(event, chosen, parts), len(chosen), BATCH, copies)


def _items(event: Event, chosen: list[tuple[PrintedPerson, PacketContents]], parts: Collection[str]) -> Iterator[Json]:
    # Sheets are read after the fingerprints: one that changes meanwhile is marked stale, and never missed.
    genre = event.genre
    for start in range(0, len(chosen), BATCH):
        batch, blocks = chosen[start : start + BATCH], functools.cache(rich_text.blocks)
        wanted = Character.id.in_([key for _person, contents in batch for key in contents.sheets])
        characters = {each.id: each for each in session.scalars(sa.select(Character).where(wanted))}
        sheets = sheets_of(each for each in characters.values() if each.creation is not None and genre.has_sheets)
        printed = sa.select(CheckinCode).where(CheckinCode.id.in_([contents.code_id for _person, contents in batch]))
        code_of = {code.registration_id: code for code in session.scalars(printed)}
        for person, contents in batch:
            lead = characters[contents.character_id]
            lead_first = sorted(contents.sheets.keys() & sheets, key=lambda key: (key != lead.id, key))
            faction = next((each for each in genre.factions if each.id == contents.faction), None)
            yield {
                "id": person.id,
                "player": contents.player,
                "pronouns": contents.pronouns,
                "character": contents.character,
                "faction": faction.name if faction else contents.faction,
                "portrait": portrait_path(lead),
                "qr": Drawing(qr.svg(codes.qr_text(code_of[person.id]))),
                "short": codes.printed_short(code_of[person.id]),
                "sheets": [sheet_data(genre, genre.view(sheets[key])) for key in lead_first],
                "texts": _texts([*contents.texts, *introduction.briefings(lead, contents.texts)], parts, blocks),
                "lessons": introduction.lessons(genre, sheets[lead.id]) if lead.id in sheets else [],
            }


def _texts(texts: list[PacketText], parts: Collection[str], blocks: Callable[[str], list[Json]]) -> list[Json]:
    return [
        {"title": text.title, "blocks": blocks(text.body), "secret": text.secret, "handout": text.handout}
        for part in PacketPart
        for text in texts
        if text.part is part and part in parts
    ]


def _safety_page(event: Event) -> Json:
    def strength(topic: Json) -> str:
        level = str(STRENGTHS[topic["strength"]])
        return level if topic["avoidable"] else _("%(strength)s. Cannot be avoided", strength=level)

    agreement = agreements.current_agreement(event)
    team = {
        role: [holder.name for holder in rights.accounts_with_role(event, role)] for role in (Staff.SAFETY, Staff.MEDIC)
    }
    return {
        "phrases": [(each.title, own_words(event, each.meaning)) for each in safety_words_of(event)],
        "rating": _("Rated %(rating)s", rating=agreement.rating) if agreement.rating else "",
        "ingredients": [(own_words(event, topic["name"]), strength(topic)) for topic in agreement.ingredients],
        "conduct": rich_text.blocks(own_words(event, agreement.conduct)),
        "notices": list(map(translate_stored, event.genre.notices)),
        "help": [(role.label, ", ".join(names)) for role, names in team.items() if names],
    }


def _words() -> Json:
    return {
        "played-by": _("Played by"),
        "show": _("Show this code at the door."),
        "private": _("The pages inside are for this player alone."),
        "secret": _("For your eyes only"),
        "notes": _("Notes"),
        "setting": _("The world you are in"),
        "rules": _("Rules at a glance"),
        "safety": _("Playing safely"),
        "ingredients": _("What this story may hold"),
        "conduct": _("Code of conduct"),
        "help": _("Who can help"),
        "any-staff": _("You may leave any scene at any time. Any member of staff will find you help."),
        "equipment": _("Equipment"),
    }
