"""Finding characters, for staff."""

import sqlalchemy as sa

from larp.accounts.models import Account, Actor
from larp.characters.access import SEEING, is_in_scope
from larp.characters.models import Character, Standing
from larp.database import session
from larp.events.rights import Scope, require
from larp.foundation.text import fold


def find_characters(
    actor: Actor, scope: Scope, search: str = "", faction: str = "", standing: str = ""
) -> sa.Select[Character]:
    """Characters by name. The search reads a character's name and its player's, ignoring case and accents."""
    require(actor, scope, *SEEING)
    found = sa.select(Character).where(is_in_scope(scope))
    if faction:
        found = found.filter_by(faction=faction)
    if standing in tuple(Standing):
        found = found.filter_by(standing=standing)
    if words := fold(search[:100]).split():
        # Folded here, because the two databases disagree about case beyond ASCII.
        names = found.with_only_columns(Character.id, Character.name, Account.name).outerjoin(Character.player)
        folded = {key: fold(f"{name} {player or ''}") for key, name, player in session.execute(names)}
        found = found.where(Character.id.in_([key for key, text in folded.items() if all(w in text for w in words)]))
    return found.order_by(Character.standing, Character.name, Character.id)
