"""Writing in ledgers: awards, and all that follows from an entry for companions and heirs."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import accumulate

import sqlalchemy as sa
from sqlalchemy.orm import joinedload

import rules
from larp.accounts.models import Actor
from larp.characters import dependents
from larp.characters.access import DIRECTING, is_in_scope, require_director
from larp.characters.dependents import CARRIED_FROM
from larp.characters.game_parts import require_sheets
from larp.characters.models import Character, LedgerEntry, Milestone, Standing
from larp.characters.rule_refusals import checked_key, checked_reason, require_playable
from larp.characters.sheets import balances_of
from larp.database import begin_writing, lock, session
from larp.events.rights import Scope, require
from larp.foundation.errors import Conflict, Refused
from larp.foundation.i18n import _, _en
from rules import EntryKind
from rules.character_files import MAX_AWARD

LARGEST_AWARD = MAX_AWARD
SHARE = "share:"
_CHANGE_EARNINGS = (*dependents.EARNINGS, EntryKind.REVERSAL)
_CHANGE_QUALITIES = (EntryKind.SPEND, EntryKind.ASSIGN, EntryKind.GRANT, EntryKind.REVOKE, EntryKind.REVERSAL)


@dataclass(frozen=True)
class NewEntry:
    """An entry to be written."""

    character: Character
    kind: EntryKind | Milestone
    summary: str
    amount: int = 0
    data: Mapping[str, object] = field(default_factory=dict)
    reason: str = ""
    key: str | None = None


def append(actor_id: int | None, lines: Sequence[NewEntry]) -> list[LedgerEntry]:
    """Write entries, and bring heirs and companions into step with them.

    The caller has checked the right, judged the entries and locked their characters.
    """
    if not lines:
        return []
    rows = [
        {
            "character_id": line.character.id,
            "kind": line.kind.value,
            "amount": line.amount,
            "data": dict(line.data),
            "summary": line.summary,
            "reason": line.reason,
            "pack_version": line.character.genre.version,
            "actor_id": actor_id,
            "key": line.key,
        }
        for line in lines
    ]
    appending = sa.insert(LedgerEntry).returning(LedgerEntry).execution_options(render_nulls=True)
    entries = sorted(session.scalars(appending, rows), key=lambda entry: entry.id)
    for gone in dict.fromkeys(line.character for line in lines if line.kind in _CHANGE_EARNINGS):
        _settle_with_heir(actor_id, gone)
    move_companions(actor_id, {line.character for line in lines if line.kind in _CHANGE_QUALITIES})
    return entries


def append_unless_spent(actor_id: int | None, lines: Sequence[NewEntry]) -> None:
    """``append`` what follows from another character's ledger. Nothing that has been spent is taken back."""
    for character in dict.fromkeys(line.character for line in lines):
        change = sum(line.amount for line in lines if line.character is character)
        if change < 0 and balances_of([character])[character.id] + change < 0:
            raise Conflict(_("%(name)s has spent their share of it. Reverse that spend first.", name=character.name))
    append(actor_id, lines)


def move_companions(actor_id: int | None, owners: Collection[Character]) -> None:
    """Shelve each companion whose owner lacks the Quality for it, and bring back each whose owner has it again."""
    companions = lock_all(Character.owner_id.in_([each.id for each in owners])) if owners else []
    for owner in owners if companions else ():
        theirs = [each for each in companions if each.owner_id == owner.id]
        for companion, due in list(dependents.companions_to_move(owner, theirs)):
            companion.standing = due
            dependents.drop_waiting_spends([companion])
            facts = {"name": owner.name, "kind": kind_of(companion).name}
            summary = (
                _en("Back as the %(kind)s of %(name)s", **facts)
                if due is Standing.ACTIVE
                else _en("Shelved while %(name)s has no %(kind)s", **facts)
            )
            append(actor_id, [NewEntry(companion, Milestone.STANDING, summary)])


def inheritance_entry(gone: Character, heir: Character, amount: int) -> NewEntry:
    """Return the entry that carries XP from a retired or dead character to its heir."""
    summary = _en("Carried on from %(name)s (%(share)s%%)", name=gone.name, share=gone.carry_percent)
    return NewEntry(heir, EntryKind.AWARD, summary, amount, {CARRIED_FROM: gone.id})


def lock_all(*conditions: sa.ColumnElement[bool]) -> list[Character]:
    """``lock`` for many characters. Oldest first, so an owner always comes before its companions."""
    session.flush()
    begin_writing(session.connection())
    chosen = sa.select(Character).where(*conditions).order_by(Character.id)
    chosen = chosen.with_for_update(key_share=True, of=Character)
    return list(session.scalars(chosen.execution_options(populate_existing=True)))


def award(actor: Actor, character: Character, amount: int, reason: str, *, key: str | None = None) -> LedgerEntry:
    """Give XP. The same ``key`` gives the same entry, however often it is sent."""
    require_director(actor, character)
    require_sheets(character.genre)
    line = _bonus(character, amount, reason, key)
    lock(character)
    if key and (earlier := session.scalar(sa.select(LedgerEntry).filter_by(character_id=character.id, key=line.key))):
        if (earlier.amount, earlier.reason) != (line.amount, line.reason):
            raise Conflict(_("That key was already used for a different award. Send this one with a new key."))
        return earlier
    require_playable(character)
    return earn(actor.id, [line])[0]


def award_many(
    actor: Actor, scope: Scope, ids: Collection[int] | None, amount: int, reason: str, *, key: str | None = None
) -> int:
    """Give these characters, or with None every active one that has a player, the same award. Says how many."""
    require(actor, scope, *DIRECTING)
    require_sheets(scope.genre)
    everyone = Character.player_id.is_not(None) & Character.owner_id.is_(None)
    chosen = lock_all(is_in_scope(scope), everyone if ids is None else Character.id.in_(ids))
    lines = [_bonus(character, amount, reason, key) for character in chosen if character.playable]
    if not lines:
        raise Refused(_("Choose at least one active character."))
    earn_once(actor.id, lines)
    return len(lines)


def earn_once(actor_id: int | None, lines: Sequence[NewEntry]) -> list[LedgerEntry]:
    """As ``earn``, leaving out each line whose key its character's ledger already has."""
    given = sa.select(LedgerEntry.character_id, LedgerEntry.key).where(
        LedgerEntry.character_id.in_([line.character.id for line in lines]),
        LedgerEntry.key.in_({line.key for line in lines if line.key}),
    )
    already = set(session.execute(given).all())
    return earn(actor_id, [line for line in lines if (line.character.id, line.key) not in already])


def earn(actor_id: int | None, lines: Sequence[NewEntry]) -> list[LedgerEntry]:
    """Append one award for each of some locked characters, and give their companions a share."""
    entries = append(actor_id, lines)
    by_owner = {entry.character_id: entry for entry in entries}
    active = Character.standing == Standing.ACTIVE, Character.creation.is_not(None)
    companions = lock_all(Character.owner_id.in_(by_owner), *active)
    append(actor_id, [share_of(each, by_owner[each.owner_id]) for each in companions if each.owner_id])
    return entries


def reversal_of(character: Character, entry: LedgerEntry, reason: str) -> NewEntry:
    summary = _en("Reversed: %(entry)s", entry=entry.summary)
    data = {"reverses": entry.id}
    return NewEntry(character, EntryKind.REVERSAL, summary, -entry.amount, data, reason, f"reversal:{entry.id}")


def entries_in(character: Character) -> sa.Select[LedgerEntry]:
    """A character's ledger, with who wrote each entry. The caller gives the order."""
    return sa.select(LedgerEntry).filter_by(character_id=character.id).options(joinedload(LedgerEntry.actor))


def balances_after(newest_first: Sequence[LedgerEntry]) -> dict[int, int]:
    """The balance that each of a run of one ledger's entries left, by id."""
    if not newest_first:
        return {}
    top = newest_first[0]
    total = sa.select(sa.func.sum(LedgerEntry.amount)).filter_by(character_id=top.character_id)
    balance = session.scalars(total.where(LedgerEntry.id <= top.id)).one()
    left = accumulate((-entry.amount for entry in newest_first), initial=balance)
    return {entry.id: after for entry, after in zip(newest_first, left, strict=False)}


def kind_of(character: Character) -> rules.CharacterKind:
    kinds = character.genre.character_kinds
    return next((kind for kind in kinds if kind.id == character.kind), kinds[0])


def _bonus(character: Character, amount: int, reason: str, key: str | None) -> NewEntry:
    if not 0 < amount <= LARGEST_AWARD:
        message = _("An award is from 1 to %(most)s. To take one back, reverse it in the ledger.", most=LARGEST_AWARD)
        raise Refused(message, field="amount")
    key = checked_key(key) and f"award:{key}"
    return NewEntry(character, EntryKind.AWARD, _en("Award"), amount, {}, checked_reason(reason), key)


def share_of(companion: Character, entry: LedgerEntry) -> NewEntry:
    kind, before = kind_of(companion), companion.owner_earned
    companion.owner_earned += entry.amount
    amount = kind.earned(companion.owner_earned) - kind.earned(before)
    summary = _en("Share of its owner's %(amount)+d", amount=entry.amount)
    return NewEntry(companion, EntryKind.AWARD, summary, amount, {}, entry.reason, f"{SHARE}{entry.id}")


def _settle_with_heir(actor_id: int | None, gone: Character) -> None:
    """A share that the Director has reversed stays reversed. Any other follows what the character has earned."""
    if gone.heir_id is None:
        return
    heir = lock(session.get_one(Character, gone.heir_id))
    carried = dependents.carried_to(heir, gone.id)
    if carried and (owed := dependents.xp_to_carry(gone) - sum(each.amount for each in carried)):
        append_unless_spent(actor_id, [inheritance_entry(gone, heir, owed)])
