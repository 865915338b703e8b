"""Who gets what a retired or dead character leaves. From then on the ledger keeps the share in step."""

from collections.abc import Sequence

from larp.characters import ledger
from larp.characters.dependents import carried_to, xp_to_carry
from larp.characters.models import LEAD, Character
from larp.database import lock, session


def inherit(characters: Sequence[Character]) -> None:
    """Give each Lead what its player's retired and dead characters left. Safe to call twice."""
    heirs = {(each.campaign_id, each.player_id): each for each in characters if each.playable and each.kind == LEAD}
    unclaimed = Character.carry_percent > 0, Character.heir_id.is_(None)
    for gone in ledger.lock_all(Character.player_id.in_([player for _campaign, player in heirs]), *unclaimed):
        if heir := heirs.get((gone.campaign_id, gone.player_id)):
            gone.heir_id = heir.id
            ledger.append(None, [ledger.inheritance_entry(gone, lock(heir), xp_to_carry(gone))])


def take_back(actor_id: int | None, gone: Character, reason: str) -> None:
    """Undo what a character left to its heir. It is refused if the heir has spent it."""
    if gone.heir_id:
        heir = lock(session.get_one(Character, gone.heir_id))
        carried = carried_to(heir, gone.id)
        ledger.append_unless_spent(actor_id, [ledger.reversal_of(heir, each, reason) for each in carried])
        gone.heir_id = None


def take_back_from_unplayed(characters: Sequence[Character], reason: str) -> None:
    """Take inherited XP back from characters that were never played, so that it goes to the one that is."""
    heirs: dict[int | None, Character] = {each.id: each for each in characters}
    for gone in ledger.lock_all(Character.heir_id.in_(heirs)):
        if not heirs[gone.heir_id].has_played and carried_to(heirs[gone.heir_id], gone.id):
            take_back(None, gone, reason)
