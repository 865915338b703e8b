"""What depends on a character's ledger: its heir's share, its companions and its waiting spends."""

from collections.abc import Iterator, Sequence

import sqlalchemy as sa

from larp.characters.models import WAITING, Character, LedgerEntry, Spend, SpendState, Standing
from larp.characters.sheets import entries_of, sheet_of
from larp.database import session
from larp.foundation.i18n import _en
from rules import Entry, EntryKind
from rules.genre import unreversed

EARNINGS = (EntryKind.OPENING, EntryKind.AWARD, EntryKind.EPISODE)
# In the data of an heir's entry: the id of the character that it is a share of.
CARRIED_FROM = "carried_from"


def earned_by(character: Character) -> int:
    """All that the character has been awarded, spent or not."""
    return sum(entry.amount for entry in unreversed(entries_of(character)) if entry.kind in EARNINGS)


def xp_to_carry(gone: Character) -> int:
    """Return the XP that a retired or dead character leaves to its player's next."""
    return max(0, earned_by(gone)) * gone.carry_percent // 100


def carried_to(heir: Character, gone_id: int) -> list[LedgerEntry]:
    """The entries that an heir has from one character, and that still stand."""
    carried: list[Entry] = [each for each in unreversed(entries_of(heir)) if each.data.get(CARRIED_FROM) == gone_id]
    rows = sa.select(LedgerEntry).where(LedgerEntry.id.in_([each.id for each in carried]))
    return list(session.scalars(rows.order_by(LedgerEntry.id)))


def gives_companion(owner: Character, kind_id: str) -> bool:
    """Whether the owner has the Quality that gives such a companion."""
    needed = next((kind.owner_quality for kind in owner.genre.character_kinds if kind.id == kind_id), None)
    return owner.standing is not Standing.SHELVED and needed in sheet_of(owner).qualities


def companions_to_move(owner: Character, companions: Sequence[Character]) -> Iterator[tuple[Character, Standing]]:
    """Yield the companions to shelve or bring back, so that the owner has just those that its sheet gives."""
    for kind in dict.fromkeys(each.kind for each in companions):
        alike = [each for each in companions if each.kind == kind]
        active = [each for each in alike if each.standing is Standing.ACTIVE]
        if not gives_companion(owner, kind):
            yield from ((each, Standing.SHELVED) for each in active)
        elif not active and alike[-1].standing is Standing.SHELVED:
            yield alike[-1], Standing.ACTIVE


def drop_waiting_spends(characters: Sequence[Character]) -> None:
    """Withdraw the waiting spends of locked characters whose sheets are closed or replaced."""
    theirs = Spend.character_id.in_([character.id for character in characters])
    for spend in session.scalars(sa.select(Spend).where(theirs, Spend.outcome.in_(WAITING))).all():
        spend.messages = [_en("The character was rebuilt or left play before this was decided.")]
        spend.drop(SpendState.WITHDRAWN)
