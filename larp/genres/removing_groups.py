"""Removing one of the organiser's own factions or kinds of role, with all that refers to it."""

import sqlalchemy as sa

from larp import audit
from larp.accounts.models import Actor
from larp.casting import groups
from larp.casting.models import Group, Preference, Quota, Role
from larp.characters.models import Character
from larp.database import add, session
from larp.events.models import Event
from larp.registration.models import Registration
from larp.story.models import Audience, Page
from larp.story.pages import tell_casting


def remove_group(actor: Actor, event: Event, group: Group, key: str) -> None:
    """Its roles stay, without it, apart from unused open seats. Nobody moves, or gets a role that they had refused."""
    campaign = event.campaign
    groups.require_writer_of_all(actor, campaign)
    genre = groups.lock_groups(campaign)
    groups.find_group(genre, group, key)
    for each in campaign.events:
        roles = _ungroup_roles(each, group, key, is_last=len(groups.groups_in(genre, group)) == 1)
        _forget_wishes(each, group, key, roles)
        session.execute(sa.delete(Quota).filter_by(event_id=each.id, group=group, key=key))
        if group is Group.FACTION:
            _withdraw_pages(each, key)
    for character in session.scalars(sa.select(Character).filter_by(campaign_id=campaign.id)):
        if getattr(character, group) == key:
            setattr(character, group, "")
        if character.creation and character.creation.get(group) == key:
            character.creation = {name: value for name, value in character.creation.items() if name != group}
    groups.store_group(campaign, group, key, {"remove": True})
    audit.record("group.removed", actor.id, event_id=event.id, id=key)


def _ungroup_roles(event: Event, group: Group, key: str, *, is_last: bool) -> list[int]:
    """Give the ids of the roles that stay. The last group's open seats do, or the event would have none."""
    dropped, kept = [] if is_last else groups.unused_open_roles(event), []
    for role in session.scalars(sa.select(Role).filter_by(event_id=event.id, **{group.value: key})).all():
        if role in dropped:
            session.delete(role)
        else:
            setattr(role, group, "")
            kept.append(role.id)
    return kept


def _forget_wishes(event: Event, group: Group, key: str, role_ids: list[int]) -> None:
    """A refusal passes to each of the roles that stay."""
    query = sa.select(Registration, Preference).outerjoin(Preference, Preference.registration_id == Registration.id)
    for registration, preference in session.execute(query.where(Registration.event_id == event.id)).all():
        if role_ids and key in getattr(registration, f"refused_{group}s"):
            preference = preference or add(Preference(registration_id=registration.id))
            preference.refused_roles = sorted({*preference.refused_roles, *role_ids})
        for column in (f"wished_{group}s", f"refused_{group}s"):
            if key in (listed := getattr(registration, column)):
                setattr(registration, column, [each for each in listed if each != key])
        if preference and key in preference.faction_ranks:
            preference.faction_ranks = {each: rank for each, rank in preference.faction_ranks.items() if each != key}


def _withdraw_pages(event: Event, faction: str) -> None:
    for page in session.scalars(sa.select(Page).filter_by(event_id=event.id, faction=faction)):
        page.audience, page.faction, page.released = Audience.STAFF, "", False
    tell_casting(event)
