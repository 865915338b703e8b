"""What a retired or dead character leaves to its player's next."""

from collections.abc import Sequence

import sqlalchemy as sa

from larp.characters import ledger
from larp.characters.ledger import Line
from larp.characters.models import LEAD, Character, LedgerEntry
from larp.foundation.database import lock, session
from larp.foundation.i18n import _
from rules import EntryKind


def to_carry(character: Character) -> int:
    return max(0, ledger.earned_by(character)) * character.carry_percent // 100


def inherit(characters: Sequence[Character]) -> None:
    """Give each Lead what its player's retired and dead characters left. Safe to call twice."""
    heirs = {(each.campaign_id, each.player_id): each for each in characters if each.playable and each.kind == LEAD}
    unclaimed = Character.carry_percent > 0, Character.heir_id.is_(None)
    for gone in ledger.lock_all(Character.player_id.in_([player for _campaign, player in heirs]), *unclaimed):
        if heir := heirs.get((gone.campaign_id, gone.player_id)):
            gone.heir_id = heir.id
            _carry(gone, heir, to_carry(gone))


def top_up_heirs(awards: Sequence[LedgerEntry]) -> None:
    """Carry on a share of awards that reached characters after their heirs had inherited."""
    for gone in ledger.lock_all(
        Character.id.in_([each.character_id for each in awards]), Character.heir_id.is_not(None)
    ):
        carried = carried_from(gone)
        if carried and (owed := to_carry(gone) - sum(entry.amount for entry in carried)) > 0:
            _carry(gone, session.get_one(Character, gone.heir_id), owed)


def _carry(gone: Character, heir: Character, amount: int) -> None:
    summary = _("Carried on from %(name)s (%(share)s%%)", name=gone.name, share=gone.carry_percent)
    ledger.append(None, [Line(lock(heir), EntryKind.AWARD, summary, amount, {"carried_from": gone.id})])


def carried_from(gone: Character) -> list[LedgerEntry]:
    """The entries in its heir's ledger that still stand."""
    awards = session.scalars(sa.select(LedgerEntry).filter_by(character_id=gone.heir_id, kind=EntryKind.AWARD))
    carried = [entry for entry in awards if entry.data.get("carried_from") == gone.id]
    undone = ledger.reversed_among(carried)
    return [entry for entry in carried if entry.id not in undone]


def take_back_carried(unplayed: Sequence[Character]) -> None:
    """What was carried on belongs to the player, so it waits for the character that they do play."""
    heirs: dict[int | None, Character] = {character.id: character for character in unplayed}
    for gone in ledger.lock_all(Character.heir_id.in_(heirs)):
        if carried := carried_from(gone):
            reason = _("Shelved before it was played")
            ledger.append(None, [ledger.reversal_of(heirs[gone.heir_id], each, reason) for each in carried])
            gone.heir_id = None
