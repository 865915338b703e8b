"""Cancelling a ledger entry with a new one, and what stands in the way of that."""

import re
from collections.abc import Sequence

import sqlalchemy as sa

import rules
from larp.accounts.models import Actor
from larp.characters import dependents, mails
from larp.characters.access import require_director
from larp.characters.dependents import CARRIED_FROM
from larp.characters.ledger import SHARE, NewEntry, append, append_unless_spent, lock_all, reversal_of, share_of
from larp.characters.models import Character, LedgerEntry, Milestone
from larp.characters.rule_refusals import checked_reason, require_sheet
from larp.characters.sheet_changes import describe_details
from larp.characters.sheets import creation_of, details_of, entries_of, sheet_of
from larp.database import lock, session
from larp.foundation.errors import Conflict
from larp.foundation.i18n import _
from larp.foundation.rule_words import worded
from rules import EntryKind
from rules.genre import unreversed
from rules.reversals import judge_reversal
from rules.words import sentences

# Begins the key of an entry that takes off a sheet what a reversal left no room for.
CROWDED_OUT = "crowded-out:"
# Follows "play:" in a key that entries of two characters share, so that they are reversed together.
PAIRED = "paired:"
# Each follows "play:" and comes before a roll's id: for what it dealt, and for the points that bought its success.
HARM, RESCUE = "roll:", "rescue:"


def reverse(actor: Actor, entry: LedgerEntry, reason: str) -> LedgerEntry:
    """Cancel an entry with a new one, unless a later purchase depends on it."""
    character = session.get_one(Character, entry.character_id)
    require_director(actor, character)
    reason = checked_reason(reason)
    require_sheet(lock(character))
    if obstacles := obstacles_to_reversing(entry):
        raise Conflict(worded(sentences(*obstacles)))
    before = sheet_of(character)
    reversals = append(actor.id, [reversal_of(character, each, reason) for each in _reversed_with(character, entry)])
    reversal = next(each for each in reversals if each.data["reverses"] == entry.id)
    append_unless_spent(actor.id, [share_of(each, reversal) for each in lock_all(_took_a_share_of(entry))])
    _take_off_crowded_out(actor.id, character, before, reversal)
    if entry.kind == EntryKind.SPEND:
        mails.spend_reversed(character, entry.summary, reason, sheet_of(character).balance)
    if is_paired(entry):
        _reverse_other_half(actor, character, entry, reason)
    return reversal


def is_paired(entry: LedgerEntry) -> bool:
    return (entry.key or "").startswith(f"play:{PAIRED}")


def obstacles_to_reversing(entry: LedgerEntry) -> list[str]:
    if (entry.key or "").startswith(SHARE):
        return [_("This is a share of its owner's award. Reverse that award instead.")]
    if entry.kind in tuple(Milestone) or (entry.key or "").startswith(CROWDED_OUT):
        return [_("This entry only records a decision. Make a new decision instead.")]
    if entry.kind == EntryKind.OPENING:
        return [_("This is all that the character came with. Import a corrected sheet, or undo the import.")]
    character = session.get_one(Character, entry.character_id)
    if victim := _find_victim_of_rescue(character, entry):
        return [_("The success that this bought dealt damage to %(name)s. Undo that first.", name=victim.name)]
    genre, creation, entries = character.genre, creation_of(character), entries_of(character)
    messages: list[str] = []
    # Corrections downwards first, so that the balance is judged with all of them gone.
    for each in sorted(_reversed_with(character, entry), key=lambda each: each.amount):
        messages += [problem.message for problem in judge_reversal(genre, creation, entries, each.id)]
        entries.append(rules.Entry(EntryKind.REVERSAL, -each.amount, {"reverses": each.id}))
    if entry.kind == EntryKind.DETAILS and not messages:
        messages += _obstacles_to_older_details(character, entry, unreversed(entries))
    return list(dict.fromkeys(messages))


def is_reversible(entry: LedgerEntry) -> bool:
    """Whether it is of a kind that can be reversed at all."""
    fixed = (*Milestone, EntryKind.REVERSAL, EntryKind.OPENING)
    return entry.kind not in fixed and not (entry.key or "").startswith((SHARE, CROWDED_OUT))


def reversed_among(entries: Sequence[LedgerEntry]) -> set[int]:
    """The ids of those that have been reversed."""
    ids = {f"reversal:{entry.id}": entry.id for entry in entries}
    owners = LedgerEntry.character_id.in_({entry.character_id for entry in entries})
    return {
        ids[str(key)] for key in session.scalars(sa.select(LedgerEntry.key).where(owners, LedgerEntry.key.in_(ids)))
    }


def _took_a_share_of(entry: LedgerEntry) -> sa.ColumnElement[bool]:
    shared = sa.exists().where(LedgerEntry.character_id == Character.id, LedgerEntry.key == f"{SHARE}{entry.id}")
    return (Character.owner_id == entry.character_id) & shared


def _reversed_with(character: Character, entry: LedgerEntry) -> list[LedgerEntry]:
    """What was carried on from one character goes as a whole, with its later corrections."""
    carried = dependents.carried_to(character, entry.data[CARRIED_FROM]) if CARRIED_FROM in entry.data else []
    return carried if entry in carried else [entry]


def _find_victim_of_rescue(character: Character, entry: LedgerEntry) -> Character | None:
    """Whoever still bears the damage of a roll that this entry turned into a success."""
    if not (rescue := re.match(rf"play:{RESCUE}(\d+):", entry.key or "")):
        return None
    cast = sa.select(Character.id).filter_by(campaign_id=character.campaign_id)
    dealt = LedgerEntry.character_id.in_(cast) & LedgerEntry.key.startswith(f"play:{HARM}{rescue[1]}:")
    hits = session.scalars(sa.select(LedgerEntry).where(dealt)).all()
    undone = reversed_among(hits)
    return next((session.get_one(Character, each.character_id) for each in hits if each.id not in undone), None)


def _reverse_other_half(actor: Actor, character: Character, entry: LedgerEntry, reason: str) -> None:
    others = sa.select(Character.id).filter_by(campaign_id=character.campaign_id).where(Character.id != character.id)
    half = session.scalar(sa.select(LedgerEntry).filter_by(key=entry.key).where(LedgerEntry.character_id.in_(others)))
    if half and not reversed_among([half]):
        try:
            reverse(actor, half, reason)
        except Conflict as obstacle:
            name = session.get_one(Character, half.character_id).name
            raise Conflict(
                _("Its other half is in the ledger of %(name)s. %(why)s", name=name, why=obstacle.message)
            ) from None


def _take_off_crowded_out(
    actor_id: int | None, character: Character, before: rules.Sheet, reversal: LedgerEntry
) -> None:
    genre, sheet = character.genre, sheet_of(character)
    fitted = sheet.fit_details(details_of(genre, sheet), before)
    if summary := describe_details(genre, sheet, fitted):
        key = f"{CROWDED_OUT}{reversal.id}"
        append(actor_id, [NewEntry(character, EntryKind.DETAILS, summary, 0, fitted, reversal.summary, key)])


def _obstacles_to_older_details(character: Character, entry: LedgerEntry, without: list[rules.Entry]) -> list[str]:
    """Each details entry holds all the details, so reversing one brings back those before it."""
    if any(each.kind is EntryKind.DETAILS and (each.id or 0) > entry.id for each in without):
        return [_("The details have been changed again since. Use “Edit details” on the sheet instead.")]
    genre = character.genre
    older = genre.details_entry(genre.replay(creation_of(character), without), {})
    return [problem.message for problem in genre.judge_entry(sheet_of(character), older)]
