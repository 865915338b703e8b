"""How many players each faction, house and Archetype takes."""

from collections.abc import Mapping
from typing import NamedTuple

import sqlalchemy as sa

import rules
from larp.accounts.models import Actor
from larp.casting.models import Draft, Group, Quota
from larp.database import lock, session
from larp.events.campaigns import MOST_PLACES
from larp.events.models import Event, Staff
from larp.events.rights import require
from larp.foundation.errors import Refused
from larp.foundation.i18n import _

WRITERS = (Staff.ORGANISER, Staff.DIRECTOR, Staff.CASTER)
Key = tuple[Group, str]


class Bounds(NamedTuple):
    least: int = 0
    most: int | None = None

    def hold(self, count: int) -> bool:
        return self.least <= count and (self.most is None or count <= self.most)


def house_key(faction: str, house: str) -> Key:
    return Group.HOUSE, f"{faction}/{house}"


def houses_of(genre: rules.Genre, faction: str) -> dict[str, str]:
    """The names of the faction's playable houses, by id."""
    houses = [house for each in genre.factions if each.id == faction for house in each.houses]
    return {house.id: house.name for house in houses if house.playable}


def group_names(genre: rules.Genre) -> dict[Key, str]:
    names = {(Group.FACTION, each.id): each.name for each in genre.factions}
    names |= {(Group.ARCHETYPE, each.id): each.name for each in genre.archetypes}
    for faction in genre.factions:
        names |= {house_key(faction.id, house): name for house, name in houses_of(genre, faction.id).items()}
    return names


def quotas_of(event: Event) -> dict[Key, Bounds]:
    rows = session.execute(sa.select(Quota.group, Quota.key, Quota.least, Quota.most).filter_by(event_id=event.id))
    return {(group, key): Bounds(least, most) for group, key, least, most in rows}


def faction_bounds(genre: rules.Genre, quotas: Mapping[Key, Bounds], faction: str) -> Bounds:
    """The faction's own quota, narrowed to what its houses need and can hold."""
    own = quotas.get((Group.FACTION, faction), Bounds())
    houses = [quotas.get(house_key(faction, house), Bounds()) for house in houses_of(genre, faction)]
    maximums = [] if own.most is None else [own.most]
    if houses and all(house.most is not None for house in houses):
        maximums.append(sum(house.most or 0 for house in houses))
    return Bounds(max(own.least, sum(house.least for house in houses)), min(maximums, default=None))


def set_quotas(actor: Actor, event: Event, changes: Mapping[Key, Bounds]) -> None:
    """Change these quotas, and leave the others."""
    require(actor, event, *WRITERS)
    lock(event)
    names = group_names(event.genre)
    for key, bounds in changes.items():
        _check(names, key, bounds)
    after = quotas_of(event) | dict(changes)
    for faction in event.genre.factions:
        bounds = faction_bounds(event.genre, after, faction.id)
        if not bounds.hold(bounds.least):
            message = _(
                "With its houses' quotas, %(name)s has a minimum of %(least)s and a maximum of %(most)s.",
                name=faction.name,
                **bounds._asdict(),
            )
            raise Refused(message)
    rows = {(row.group, row.key): row for row in session.scalars(sa.select(Quota).filter_by(event_id=event.id))}
    for (group, id_), bounds in changes.items():
        row = rows.get((group, id_)) or Quota(event_id=event.id, group=group, key=id_)
        row.least, row.most = bounds
        session.add(row)
    if changes:
        mark_drafts_unproven(event)


def mark_drafts_unproven(event: Event) -> None:
    """Mark every draft as no longer proven best. Call it when roles or quotas change."""
    session.execute(sa.update(Draft).filter_by(event_id=event.id).values(proven=False, bound=None))


def _check(names: Mapping[Key, str], key: Key, bounds: Bounds) -> None:
    if key not in names:
        raise Refused(_("There is no “%(id)s” to give a quota. Reload the page.", id=key[1]))
    if not all(0 <= number <= MOST_PLACES for number in bounds if number is not None):
        raise Refused(_("The quota of %(name)s must be from 0 to %(most)s.", name=names[key], most=MOST_PLACES))
    if not bounds.hold(bounds.least):
        raise Refused(_("The minimum of %(name)s is above its maximum.", name=names[key]))
