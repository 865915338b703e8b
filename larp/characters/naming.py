"""Naming the character of an open seat, in a game that has no builder to do it in."""

from larp.accounts.models import Actor
from larp.characters.access import require_builder
from larp.characters.models import Character
from larp.database import lock
from larp.foundation.errors import Refused
from larp.foundation.i18n import _
from larp.foundation.text import one_line

LONGEST_NAME = 100


def name_character(actor: Actor, character: Character, name: str) -> None:
    require_builder(actor, character)
    if lock(character).written or character.genre.has_sheets:
        raise Refused(_("This character's name is not yours to change here."))
    if not 0 < len(name := one_line(name)) <= LONGEST_NAME:
        raise Refused(_("Give it a name of up to %(most)s characters.", most=LONGEST_NAME), field="name")
    character.name, character.creation = name, (character.creation or {}) | {"name": name}
