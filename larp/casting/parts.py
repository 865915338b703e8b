"""An event's roles as plain values, each with its title and all the content that counts for it."""

from collections import defaultdict
from dataclasses import dataclass

import sqlalchemy as sa

from larp.casting.content import Content, strongest
from larp.casting.models import Group, Placement, Role, Tie
from larp.casting.quotas import group_names
from larp.characters.models import Character, Standing
from larp.events.models import Event
from larp.foundation.database import session


@dataclass(frozen=True)
class Part:
    """A role as read at one moment. It stays usable outside any transaction."""

    id: int
    title: str
    faction: str
    faction_name: str
    archetype: str
    archetype_name: str
    house: str
    seats: int | None
    teaser: str
    character_id: int | None
    # The role's own, with its ties'.
    content: Content
    # The id of each tie, by the role at its other end.
    ties: dict[int, int]

    @property
    def written(self) -> bool:
        return self.character_id is not None

    @property
    def has_teaser(self) -> bool:
        """Whether players rank it by itself, and not only through its faction and Archetype."""
        return self.written or bool(self.teaser)

    @property
    def kind(self) -> str:
        return " · ".join(filter(None, (self.archetype_name, self.faction_name)))


def parts_of(event: Event) -> dict[int, Part]:
    """By role id, in the order they were added. A written role goes by its character's name."""
    names = group_names(event.genre)
    ties = defaultdict(list)
    for tie in session.scalars(sa.select(Tie).filter_by(event_id=event.id)):
        ties[tie.role_id].append(tie)
        ties[tie.other_role_id].append(tie)
    # A character whose story has ended takes no new player.
    ended = (Character.standing != Standing.ACTIVE) & ~sa.exists().where(Placement.role_id == Role.id)
    query = sa.select(Role, Character.name, ended).outerjoin(Role.character).where(Role.event_id == event.id)
    rows = session.execute(query.order_by(Role.id).execution_options(populate_existing=True))
    parts = {}
    for role, character_name, has_ended in rows:
        faction = names.get((Group.FACTION, role.faction), role.faction)
        archetype = names.get((Group.ARCHETYPE, role.archetype), role.archetype)
        parts[role.id] = Part(
            id=role.id,
            title=character_name or role.name or " · ".join(filter(None, (archetype, faction))) or event.name,
            faction=role.faction,
            faction_name=faction,
            archetype=role.archetype,
            archetype_name=archetype,
            house=role.house,
            seats=0 if has_ended else role.seats,
            teaser=role.teaser,
            character_id=role.character_id,
            content=strongest(role.content, *(tie.content for tie in ties[role.id])),
            ties={tie.other_than(role.id): tie.id for tie in ties[role.id]},
        )
    return parts
