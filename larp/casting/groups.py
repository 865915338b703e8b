"""Factions and kinds of role, in a game that leaves them to the organiser. They are kept in the campaign's pack."""

from collections.abc import Collection, Mapping
from itertools import chain, count

import sqlalchemy as sa

import rules
from larp import audit
from larp.accounts.models import Actor
from larp.casting.models import Group, Placement, Role
from larp.casting.quotas import WRITERS, mark_drafts_unproven
from larp.database import Json, lock, session
from larp.events.campaigns import store_pack
from larp.events.models import Campaign, Event, StoredPack
from larp.events.rights import require
from larp.foundation.errors import NotFound, Refused
from larp.foundation.i18n import _
from larp.foundation.text import fingerprint, fold, one_line, slugify
from rules.pack import Named

MOST_GROUPS = 40
LONGEST_GROUP_NAME = 100
LONGEST_DESCRIPTION = 5_000


def groups_in(genre: rules.Genre, group: Group) -> tuple[Named, ...]:
    return genre.factions if group is Group.FACTION else genre.archetypes


def find_group(genre: rules.Genre, group: Group, key: str) -> Named:
    found = next((each for each in groups_in(genre, group) if each.id == key), None)
    if found is None or group not in genre.own_groups:
        raise NotFound(_("That is no longer on the list."))
    return found


def new_group_id(genre: rules.Genre, name: str, planned: Collection[str] = ()) -> str:
    """An id that neither list has, as a column of refusals may name either. It stays through any renaming."""
    stem = slugify(name)[:50].strip("-") or f"group-{fingerprint(fold(name))[:8]}"
    taken = {*planned, *(each.id for each in (*genre.factions, *genre.archetypes))}
    return next(key for key in chain([stem], (f"{stem}-{number}" for number in count(2))) if key not in taken)


def add_group(
    actor: Actor,
    event: Event,
    group: Group,
    name: str,
    description: str = "",
    *,
    key: str = "",
    with_seats: bool = True,
) -> str:
    """Add one, and give its id. If the event has open seats, it gets some too, unless ``with_seats`` is off."""
    require(actor, event, *WRITERS)
    genre, name = lock_groups(event.campaign), one_line(name)
    if group not in genre.own_groups:
        raise Refused(_("The game's rules decide these, so they cannot be changed here."))
    if len(groups_in(genre, group)) >= MOST_GROUPS:
        raise Refused(_("The list holds up to %(most)s.", most=MOST_GROUPS))
    key = key or new_group_id(genre, name)
    _check(genre, group, key, name, description)
    store_group(event.campaign, group, key, {"name": name, "summary": description})
    if with_seats:
        _open_seats_in(event, group, key, is_first=not groups_in(genre, group))
    audit.record("group.added", actor.id, event_id=event.id, id=key)
    return key


def edit_group(actor: Actor, event: Event, group: Group, key: str, name: str, description: str) -> None:
    """Rename or describe one. Its roles, wishes and quotas stay with it."""
    require_writer_of_all(actor, event.campaign)
    genre, name = lock_groups(event.campaign), one_line(name)
    find_group(genre, group, key)
    _check(genre, group, key, name, description)
    store_group(event.campaign, group, key, {"name": name, "summary": description})
    audit.record("group.changed", actor.id, event_id=event.id, id=key)


def count_roles(campaign: Campaign, group: Group) -> dict[str, int]:
    """How many written roles each has, at all the campaign's events."""
    column = getattr(Role, group)
    written = sa.select(column, sa.func.count()).join(Event, Event.id == Role.event_id)
    query = written.where(Event.campaign_id == campaign.id, Role.character_id.is_not(None)).group_by(column)
    return dict(session.execute(query).all())


def require_writer_of_all(actor: Actor, campaign: Campaign) -> None:
    """The events share the lists, so renaming or removing needs a say in each of them."""
    for event in campaign.events:
        require(actor, event, *WRITERS)


def lock_groups(campaign: Campaign) -> rules.Genre:
    """Lock the campaign and its events, and give its game as it then stands."""
    for event in sorted(lock(campaign).events, key=lambda each: each.id):
        lock(event)
    return campaign.genre


def store_group(campaign: Campaign, group: Group, key: str, fields: Mapping[str, object]) -> None:
    """Put the campaign on a pack with these fields of one item. ``{"remove": True}`` drops it."""
    content: Json = session.scalars(sa.select(StoredPack.content).filter_by(digest=campaign.pack_digest)).one()
    changed = rules.merge_packs(content, {f"{group}s": [{"id": key, **fields}]})
    campaign.pack_digest = store_pack(changed).digest
    for event in campaign.events:
        mark_drafts_unproven(event)


def unused_open_roles(event: Event) -> list[Role]:
    """The open roles that have no name and no published player: they stand only for their groups."""
    plain = sa.select(Role).filter_by(event_id=event.id, character_id=None, name="").order_by(Role.id)
    return list(session.scalars(plain.where(~sa.exists().where(Placement.role_id == Role.id))))


def _open_seats_in(event: Event, group: Group, key: str, *, is_first: bool) -> None:
    if is_first:
        for role in unused_open_roles(event):
            setattr(role, group, key)
        return
    other = Group.ARCHETYPE if group is Group.FACTION else Group.FACTION
    alike = sa.select(getattr(Role, other)).filter_by(event_id=event.id, character_id=None, name="").distinct()
    for its in sorted(session.scalars(alike)):
        groups = {group.value: key, other.value: its}
        session.add(Role(event_id=event.id, content=event.genre.seat_content(**groups), **groups))


def _check(genre: rules.Genre, group: Group, key: str, name: str, description: str) -> None:
    if not 0 < len(name) <= LONGEST_GROUP_NAME or not fold(name):
        raise Refused(_("Give it a name of up to %(most)s characters.", most=LONGEST_GROUP_NAME), field="name")
    if any(each.id != key and fold(each.name) == fold(name) for each in groups_in(genre, group)):
        raise Refused(_("“%(name)s” is already on the list.", name=name), field="name")
    if len(description) > LONGEST_DESCRIPTION:
        raise Refused(_("Use up to %(most)s characters.", most=LONGEST_DESCRIPTION), field="description")
