"""What an event's website tells anyone of its factions, roles and safety team."""

from collections.abc import Sequence
from dataclasses import dataclass

import sqlalchemy as sa

from larp.accounts.models import Account
from larp.casting.models import Group, Role
from larp.casting.preferences import has_teasers
from larp.casting.quotas import quotas_of
from larp.casting.role_summaries import summarise_roles
from larp.database import session
from larp.events.models import Event, Staff
from larp.events.rights import DESK, grants_at
from larp.foundation.errors import NotFound
from larp.foundation.i18n import _
from larp.website.models import Website
from rules.pack import Faction


@dataclass(frozen=True)
class Teaser:
    name: str
    kind: str
    faction: str
    text: str


def public_factions(event: Event, website: Website) -> Sequence[Faction]:
    """List those that someone can play at this event. Before it has roles in any, that is all of the game's."""
    if not (website.shows_factions and event.genre.factions):
        return []
    seated = sa.select(Role.faction).filter_by(event_id=event.id).where(Role.seats.is_distinct_from(0))
    played = set(session.scalars(seated.distinct())) - {""}
    closed = {key for (group, key), bounds in quotas_of(event).items() if group is Group.FACTION and bounds.most == 0}
    return [each for each in event.genre.factions if (each.id in played or not played) and each.id not in closed]


def has_public_teasers(event: Event, website: Website) -> bool:
    return website.shows_teasers and has_teasers(event)


def public_teasers(event: Event, website: Website) -> list[Teaser]:
    """List the roles on offer that have a teaser, by faction. Nothing says who plays one, or whether anyone does."""
    if not website.shows_teasers:
        raise NotFound(_("This event does not show its roles before sign-up."))
    roles = [each for each in summarise_roles(event).values() if each.teaser and each.seats != 0]
    order = {each.id: place for place, each in enumerate(event.genre.factions)}
    roles.sort(key=lambda role: order.get(role.faction, len(order)))
    return [Teaser(role.title, role.archetype_name, role.faction_name, role.teaser) for role in roles]


def staff_shown(viewer: Account | None, event: Event, website: Website) -> dict[Staff, list[str]]:
    """Return names by role: all the staff for someone signed in, and for anyone else at most the safety desk."""
    shown: dict[Staff, list[str]] = {}
    for grant in grants_at(event) if viewer or website.names_safety_team else ():
        # Someone who was invited and has never come may not know that they are on the team.
        has_come = grant.account.proven_at or grant.account.password_hash
        if viewer or (grant.role in DESK and has_come):
            shown.setdefault(grant.role, []).append(grant.account.name)
    return shown
