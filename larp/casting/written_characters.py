"""The character of a written role. Its sheet is suggested, and all of its story is its writer's."""

from collections.abc import Mapping, Sequence

import sqlalchemy as sa

from larp.casting.models import Role
from larp.characters import lifecycle
from larp.characters.models import Character
from larp.database import Json, session
from larp.events.models import Event
from larp.foundation.errors import Conflict
from larp.foundation.i18n import _
from larp.foundation.text import fold


def lacks_groups(event: Event, faction: str, archetype: str) -> bool:
    """Whether a faction or an Archetype that the rules need is still to be chosen. Until then there is no sheet."""
    genre = event.genre
    unchosen = {"faction": genre.factions and not faction, "archetype": genre.archetypes and not archetype}
    return any(lacking for group, lacking in unchosen.items() if group not in genre.own_groups)


def suggest_sheet(event: Event, role: Role, name: str, seed: str) -> Json | None:
    """A legal creation with no house, Call or Quirk made up, and no Quality that brings content of its own."""
    if lacks_groups(event, role.faction, role.archetype):
        return None
    chosen = {"faction": role.faction, "archetype": role.archetype, "house": role.house, "name": name}
    return event.genre.new_creation(
        {key: value for key, value in chosen.items() if value}, seed, limits={}, story=False
    )


def create_characters(event: Event, wanted: Mapping[Role, tuple[str, Json | None, str, str]]) -> None:
    """Give each role a new character with this name, creation, backstory and secrets."""
    built = {
        role: lifecycle.NewCharacter(creation, None, backstory, secrets, written=True)
        for role, (_name, creation, backstory, secrets) in wanted.items()
        if creation
    }
    made = dict(zip(built, lifecycle.create_characters(event.campaign, list(built.values())), strict=True))
    for role, (name, _creation, backstory, secrets) in wanted.items():
        role.character = made.get(role) or Character(
            campaign=event.campaign,
            name=name,
            faction=role.faction,
            archetype=role.archetype,
            backstory=backstory,
            secrets=secrets,
            written=True,
        )


def refuse_shared_names(event: Event, names: Sequence[str]) -> None:
    """Refuses a name that one of the event's written roles has, or that is given twice."""
    stored = sa.select(Character.name).join(Role).where(Role.event_id == event.id)
    taken = {fold(name) for name in session.scalars(stored)}
    for name in filter(fold, names):
        if fold(name) in taken:
            raise Conflict(_("Another role is called %(name)s. Give this one another name.", name=name), field="name")
        taken.add(fold(name))
