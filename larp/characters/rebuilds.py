"""New creation choices for a character that has a ledger: what is refunded, and what is kept."""

from datetime import datetime
from typing import Any

import sqlalchemy as sa

import rules
from larp.characters import ledger
from larp.characters.dependents import drop_waiting_spends
from larp.characters.ledger import NewEntry
from larp.characters.models import Character, LedgerEntry, Milestone
from larp.characters.sheet_changes import describe_details
from larp.characters.sheets import creation_of, details_of, entries_of, sheet_of
from larp.database import Json, session
from larp.foundation.i18n import _en
from rules import EntryKind
from rules.genre import unreversed

# What a player chose on top of the old creation. Awards and what story gave or took outlast a rebuild.
_UNDONE = (EntryKind.OPENING, EntryKind.SPEND, EntryKind.ASSIGN, EntryKind.DETAILS)


def starting_point(character: Character, at: datetime | None = None) -> Json:
    """The approved choices, with the free details that were changed on the sheet, as far as they fit those choices."""
    genre, creation, entries = character.genre, creation_of(character), unreversed(entries_of(character, until=at))
    if all(entry.kind is not EntryKind.DETAILS for entry in entries):
        return creation
    details = genre.start(creation).fit_details(details_of(genre, genre.replay(creation, entries)))
    return {key: value for key, value in (creation | details).items() if value or key not in details}


def is_rebuild(character: Character, creation: Json) -> bool:
    """Whether these choices differ from the approved ones in more than free details."""
    free = details_of(character.genre, character.genre.start(creation))
    old, new = ({key: each[key] for key in each.keys() - free.keys()} for each in (creation_of(character), creation))
    return old != new


def merged_details(character: Character, creation: Json, drawn_at: datetime | None) -> Json:
    """The sheet's details, with the changes made to them in choices that were begun at ``drawn_at``."""
    genre = character.genre
    began = starting_point(character, drawn_at) if drawn_at else creation_of(character)
    base, built = (details_of(genre, genre.start(each)) for each in (began, creation))
    merged: Json = _merge(base, details_of(genre, sheet_of(character)), built)
    return merged


def refund(actor_id: int | None, character: Character, former: Json, before: rules.Sheet, details: Json) -> None:
    """Once a character has its new creation: refund every spend, and put back the details that there is room for."""
    genre = character.genre
    drop_waiting_spends([character])
    kept = [entry for entry in unreversed(entries_of(character)) if entry.kind not in _UNDONE]
    undone = [entry.id for entry in unreversed(entries_of(character)) if entry.kind in _UNDONE]
    entries = session.scalars(sa.select(LedgerEntry).where(LedgerEntry.id.in_(undone)).order_by(LedgerEntry.id.desc()))
    lines = [ledger.reversal_of(character, entry, _en("Rebuilt")) for entry in entries]
    if character.has_played or lines:
        lines.append(NewEntry(character, Milestone.REBUILD, _en("Rebuilt"), data={"creation": former}))
    if opening := opening_after(character, former, creation_of(character)):
        summary = _en("Brought in, and rebuilt with %(amount)s", amount=genre.in_currency(opening.amount))
        lines.append(NewEntry(character, opening.kind, summary, opening.amount, opening.data))
        kept.append(opening)
    after = genre.replay(creation_of(character), kept)
    if leave := after.refund_entry(before):
        summary = _en("%(amount)s can be spent again at once", amount=genre.in_currency(leave.data["points"]))
        lines.append(NewEntry(character, leave.kind, summary, data=leave.data))
    ledger.append(actor_id, [*lines, *details_lines(character, after, after.fit_details(details))])
    ledger.move_companions(actor_id, [character])


def opening_after(character: Character, former: Json, creation: Json) -> rules.Entry | None:
    """For a character that was brought in: its opening entry once it is rebuilt, which refunds what it came with."""
    genre, entries = character.genre, unreversed(entries_of(character))
    opening = next((each for each in entries if each.kind is EntryKind.OPENING), None)
    if not (opening and genre.opener):
        return None
    brought = genre.replay(former, [opening, *(each for each in entries if each.kind is EntryKind.REVOKE)])
    return genre.opener.after_rebuild(opening, brought, genre.start(creation))


def details_lines(character: Character, sheet: rules.Sheet, details: Json) -> list[NewEntry]:
    """The entry that gives a sheet these details, unless it has them."""
    changes = describe_details(character.genre, sheet, details)
    return [] if changes is None else [NewEntry(character, EntryKind.DETAILS, changes, data=details)]


def _merge(base: Any, played: Any, built: Any) -> Any:
    """Both sides' changes to ``base``. Where they changed the same words, the builder's count."""
    if built == base:
        return played
    if isinstance(built, dict):
        base, played = base or {}, played or {}
        merged = {key: _merge(base.get(key), played.get(key), built.get(key)) for key in built | played}
        return {key: value for key, value in merged.items() if value is not None}
    if isinstance(built, list):
        base, played = base or [], played or []
        kept = [each for each in built if each in played or each not in base]
        return kept + [each for each in played if each not in base and each not in built]
    return built
