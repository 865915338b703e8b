"""Working sheets out from their ledgers. No sheet is stored, so none can disagree with its ledger."""

from collections import defaultdict
from collections.abc import Iterable
from datetime import datetime

import sqlalchemy as sa

import rules
from larp.characters.models import Character, Closing, LedgerEntry, Milestone
from larp.database import Json, session
from larp.events.models import Event

_KINDS = {kind.value: kind for kind in rules.EntryKind}
# Columns, not rows: building 500 mapped objects would cost more than replaying them.
_COLUMNS = LedgerEntry.kind, LedgerEntry.amount, LedgerEntry.data, LedgerEntry.id


def creation_of(character: Character) -> Json:
    """The approved choices, in the faction that the character is in now."""
    creation = character.creation or {"name": character.name}
    if character.faction in ("", creation.get("faction", character.faction)):
        return creation
    return {**creation, "faction": character.faction, "house": ""}


def entries_of(character: Character, until: datetime | None = None) -> list[rules.Entry]:
    """The ledger as the rules read it, as for ``rules.character_file``."""
    own = LedgerEntry.character_id == character.id
    return _entries(own & (LedgerEntry.created_at <= until) if until else own)[character.id]


def details_of(genre: rules.Genre, sheet: rules.Sheet) -> Json:
    """What is free to change on a sheet, as a details entry holds it."""
    return dict(genre.details_entry(sheet, {}).data)


def ledgers_of(characters: Iterable[Character]) -> dict[int, list[rules.Entry]]:
    """``entries_of`` each character, by its id, in one query."""
    return _entries(LedgerEntry.character_id.in_([character.id for character in characters]))


def sheet_of(character: Character) -> rules.Sheet:
    return character.genre.replay(creation_of(character), entries_of(character))


def sheets_of(characters: Iterable[Character]) -> dict[int, rules.Sheet]:
    """Each character's sheet by its id, in one query."""
    by_id = {character.id: character for character in characters}
    entries = _entries(LedgerEntry.character_id.in_(by_id))
    return {key: each.genre.replay(creation_of(each), entries[key]) for key, each in by_id.items()}


def sheet_at(character: Character, event: Event) -> rules.Sheet:
    """The sheet as it stood when the event ended or was closed, whichever came first: before its own award."""
    closed_at = session.scalar(sa.select(Closing.closed_at).filter_by(event_id=event.id))
    own = LedgerEntry.character_id == character.id
    before = LedgerEntry.created_at < min(event.ends_at, closed_at or event.ends_at)
    replaced = LedgerEntry.kind.in_([Milestone.REBUILD, Milestone.FACTION])
    former = session.scalar(sa.select(LedgerEntry.data).where(own, ~before, replaced).order_by(LedgerEntry.id).limit(1))
    creation = former["creation"] if former else creation_of(character)
    return character.genre.replay(creation, _entries(own & before)[character.id])


def balances_of(characters: Iterable[Character]) -> dict[int, int]:
    ids = [character.id for character in characters]
    sums = sa.select(LedgerEntry.character_id, sa.func.sum(LedgerEntry.amount)).where(LedgerEntry.character_id.in_(ids))
    return dict.fromkeys(ids, 0) | dict(session.execute(sums.group_by(LedgerEntry.character_id)).all())


def _entries(which: sa.ColumnElement[bool]) -> dict[int, list[rules.Entry]]:
    entries = defaultdict(list)
    rows = session.execute(sa.select(*_COLUMNS, LedgerEntry.character_id).where(which).order_by(LedgerEntry.id)).all()
    for kind, amount, data, entry_id, character_id in rows:
        if kind in _KINDS:
            entries[character_id].append(rules.Entry(_KINDS[kind], amount, data, entry_id))
    return entries
