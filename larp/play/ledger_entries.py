"""Writing what happens at the table in a character's ledger, once, and undoing it."""

from collections.abc import Callable, Sequence
from datetime import timedelta
from typing import NamedTuple, TypeVar

import sqlalchemy as sa

import rules
from larp.accounts.models import Actor
from larp.characters import ledger, reversals
from larp.characters.access import may_direct, plays, require_director
from larp.characters.game_parts import table_of
from larp.characters.models import Character, LedgerEntry
from larp.characters.rule_refusals import (
    bad_input_refused,
    check_storable,
    checked_key,
    checked_reason,
    refuse_for,
    require_playable,
)
from larp.characters.sheets import sheet_of
from larp.database import Json, lock, session
from larp.foundation import clock
from larp.foundation.errors import Conflict, Forbidden
from larp.foundation.i18n import _, _en
from larp.foundation.rule_words import worded
from rules import EntryKind
from rules.words import sentences

Sheet = TypeVar("Sheet", bound=rules.Sheet)
# Begins the key of each award that is made at the table.
REWARD = "table:"
PLAY = "play:"
MINUTES_TO_UNDO = 10
RECENT = 8


class TableRecord(NamedTuple):
    data: Json
    summary: str


def require_player_or_director(actor: Actor, character: Character) -> None:
    """Refuse anyone but the character's player and Directors, and any game without rules for the table."""
    if not plays(actor, character):
        require_director(actor, character)
    table_of(character.genre)


def sheet_as(kind: type[Sheet], character: Character) -> Sheet:
    if not isinstance(sheet := sheet_of(character), kind):
        raise Conflict(_("%(genre)s is played by another game's rules.", genre=character.genre.name))
    return sheet


def record(
    actor: Actor,
    character: Character,
    kind: type[Sheet],
    key: str,
    make: Callable[[Sheet], TableRecord],
    reason: str = "",
) -> LedgerEntry:
    """Judge and append what ``make`` works out from the locked sheet. The same ``key`` gives the same entry."""
    require_player_or_director(actor, lock(character))
    if earlier := earlier_entry(character, key):
        return earlier
    require_playable(character)
    sheet = sheet_as(kind, character)
    with bad_input_refused():
        data, summary = make(sheet)
        check_storable(data)
        entry = rules.Entry(EntryKind.PLAY, -data.get("cost", 0), data)
        refuse_for(character.genre.judge_entry(sheet, entry))
    line = ledger.NewEntry(
        character, entry.kind, summary, entry.amount, data, reason and checked_reason(reason), PLAY + key
    )
    return ledger.append(actor.id, [line])[0]


def earlier_entry(character: Character, key: str) -> LedgerEntry | None:
    return session.scalar(sa.select(LedgerEntry).filter_by(character_id=character.id, key=f"{PLAY}{checked_key(key)}"))


def recent_entries(character: Character) -> Sequence[LedgerEntry]:
    """The latest entries that were made at the table."""
    from_play = (LedgerEntry.kind == EntryKind.PLAY) | LedgerEntry.key.startswith(f"award:{REWARD}")
    return session.scalars(
        ledger.entries_in(character).where(from_play).order_by(LedgerEntry.id.desc()).limit(RECENT)
    ).all()


def is_own_slip(actor: Actor, entry: LedgerEntry) -> bool:
    fresh = clock.now() - entry.created_at < timedelta(minutes=MINUTES_TO_UNDO)
    return entry.kind == EntryKind.PLAY and entry.actor_id == actor.id and fresh and not reversals.is_paired(entry)


def undo(actor: Actor, entry: LedgerEntry) -> None:
    """Reverse an entry made at the table: any for a Director, their own slip for a player. Safe to call twice."""
    character = lock(session.get_one(Character, entry.character_id))
    require_player_or_director(actor, character)
    if reversals.reversed_among([entry]):
        return
    reason = _en("Undone at the table")
    if may_direct(actor, character):
        reversals.reverse(actor, entry, reason)
        return
    if not is_own_slip(actor, entry):
        message = _("You can undo your own entries for %(minutes)s minutes. Ask the Director.", minutes=MINUTES_TO_UNDO)
        raise Forbidden(message)
    require_playable(character)
    if obstacles := reversals.obstacles_to_reversing(entry):
        raise Conflict(worded(sentences(*obstacles)))
    ledger.append(actor.id, [ledger.reversal_of(character, entry, reason)])
