"""An event's roles as plain values, each with its title and all the content that counts for it."""

from collections import defaultdict
from dataclasses import dataclass

import sqlalchemy as sa
from sqlalchemy.orm import lazyload

from larp.casting.content import Content, strongest_content
from larp.casting.models import ContentRequest, Group, Need, Placement, PlotContent, Role
from larp.casting.quotas import group_names
from larp.characters.models import Character, Standing
from larp.database import session
from larp.events.models import Event
from larp.ties.models import Tie


@dataclass(frozen=True)
class RoleSummary:
    """A role as read at one moment. It stays usable outside any transaction."""

    id: int
    title: str
    # An open role's, if it was given one.
    own_name: str
    faction: str
    faction_name: str
    archetype: str
    archetype_name: str
    house: str
    seats: int | None
    need: Need
    teaser: str
    character_id: int | None
    # The role's own, with its ties' and its plots'.
    content: Content
    # The id of each tie, by the role at its other end.
    ties: dict[int, int]
    # Those of them that its player is told of.
    told_ties: dict[int, int]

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

    def is_close_to(self, other: "RoleSummary") -> bool:
        """Whether two players who are kept apart may not hold these two roles."""
        return bool(self.faction and self.faction == other.faction) or other.id in self.ties


def seats_in(parts: list[RoleSummary]) -> int | None:
    return None if any(part.seats is None for part in parts) else sum(part.seats or 0 for part in parts)


def summarise_roles(event: Event) -> dict[int, RoleSummary]:
    """Return the event's roles by id, in the order added. A written role goes by its character's name."""
    names = group_names(event.genre)
    ties: defaultdict[int | None, list[tuple[Tie, int]]] = defaultdict(list)
    written = sa.select(Tie, ContentRequest.details).where(Tie.event_id == event.id).options(lazyload("*"))
    tie_content: dict[int, Content] = {}
    for tie, earlier in session.execute(written.outerjoin(ContentRequest, ContentRequest.tie_id == Tie.id)):
        # While a tie waits for a caster, it counts as it was before. A new one does not count yet.
        if earlier == {}:
            continue
        tie_content[tie.id] = earlier["content"] if earlier else tie.content
        ties[tie.character_id].append((tie, tie.other_character_id))
        ties[tie.other_character_id].append((tie, tie.character_id))
    plots: defaultdict[int | str | None, list[Content]] = defaultdict(list)
    for plot in session.scalars(sa.select(PlotContent).filter_by(event_id=event.id)):
        for holder in plot.character_ids or (plot.faction,):
            plots[holder].append(plot.content)
    # A character whose story has ended takes no new player.
    ended = (Character.standing != Standing.ACTIVE) & ~sa.exists().where(Placement.role_id == Role.id)
    query = sa.select(Role, Character.name, ended).outerjoin(Role.character).where(Role.event_id == event.id)
    rows = session.execute(query.order_by(Role.id).execution_options(populate_existing=True)).all()
    role_of = {role.character_id: role.id for role, _name, _ended in rows}
    parts = {}
    for role, character_name, has_ended in rows:
        faction = names.get((Group.FACTION, role.faction), role.faction)
        archetype = names.get((Group.ARCHETYPE, role.archetype), role.archetype)
        own = ties.get(role.character_id, [])
        tied = {role_of[other]: tie for tie, other in own if other in role_of}
        added = [*(tie_content[tie.id] for tie, _other in own), *plots[role.character_id], *plots[role.faction]]
        parts[role.id] = RoleSummary(
            id=role.id,
            title=character_name or role.name or " · ".join(filter(None, (archetype, faction))) or event.name,
            own_name=role.name,
            faction=role.faction,
            faction_name=faction,
            archetype=role.archetype,
            archetype_name=archetype,
            house=role.house,
            seats=0 if has_ended else role.seats,
            need=Need.OPTIONAL if has_ended else role.need,
            teaser=role.teaser,
            character_id=role.character_id,
            content=strongest_content(role.content, *added),
            ties={other: tie.id for other, tie in tied.items()},
            told_ties={other: tie.id for other, tie in tied.items() if tie.is_told_to(role.character_id or 0)},
        )
    return parts
