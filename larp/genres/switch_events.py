"""What another pack means for a campaign's events: their roles, quotas, wishes and ingredients."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import product

import sqlalchemy as sa

import rules
from larp.accounts.models import HOST
from larp.casting.cast_changes import is_over
from larp.casting.content_requests import add_role_content
from larp.casting.models import Placement, Quota, Role
from larp.casting.quotas import group_names, houses_of, mark_drafts_unproven
from larp.casting.roles import roles_of
from larp.consent.agreements import ingredients_changed
from larp.database import session
from larp.events.models import Event, Ingredient
from larp.genres.switch_characters import GROUPS, Replacements, names_of
from larp.printing.staleness import packet_status
from larp.registration.models import Registration
from larp.story.models import Audience, Page
from larp.story.pages import tell_casting
from rules.pack import PackIngredient


@dataclass(frozen=True)
class EventPlan:
    event: Event
    # Roles that the new pack has no place for: open and empty; written or played; and cast for a game to come.
    dropped: list[Role]
    regrouped: list[Role]
    blocking: list[Role]
    # Story pages for a faction that goes.
    pages: list[Page]
    new_pairings: list[tuple[str, str]]
    stronger: list[Role]
    new_topics: list[PackIngredient]
    wishers: list[Registration]
    stale_packets: int


def gone_from(genre: rules.Genre, role: Role) -> Iterator[tuple[str, str]]:
    for group in GROUPS:
        if getattr(role, group) not in (names_of(genre, group) or [""]):
            yield group, getattr(role, group)


def plan_for(event: Event, old: rules.Genre, new: rules.Genre, swaps: Replacements) -> EventPlan:
    roles, to_come, seats = roles_of(event), not is_over(event), _pairings(new)
    cast = set(session.scalars(sa.select(Placement.role_id).filter_by(event_id=event.id)))
    homeless = [role for role in roles if (role.faction, role.archetype) not in seats]
    dropped = [role for role in homeless if not role.written and role.id not in cast]
    regrouped = [role for role in homeless if role not in dropped and any(gone_from(new, role))]
    # One whose faction and Archetype both stay, but no longer go together, could take no new player.
    stranded = [role for role in homeless if not role.written and role not in regrouped]
    blocking = [role for role in (*regrouped, *stranded) if to_come and role.id in cast]
    for_factions = sa.select(Page).filter_by(event_id=event.id, audience=Audience.FACTION)
    pages = list(session.scalars(for_factions.where(Page.faction.not_in(names_of(new, "faction")))))
    if not to_come:
        return EventPlan(event, dropped, regrouped, blocking, pages, [], [], [], [], 0)
    present = {(role.faction, role.archetype) for role in roles if not role.written}
    known = present | set(_pairings(old))
    pairings = [pair for pair in seats if present and pair not in known]
    contents = {role: content for role in roles if role not in dropped and (content := _added(role, old, new, swaps))}
    topics = {each.id for each in new.ingredients} - {each.id for each in old.ingredients}
    topics = topics.union(*contents.values(), *(new.seat_content(*pair) for pair in pairings))
    topics -= {each.topic for each in event.ingredients}
    registrations = session.scalars(sa.select(Registration).filter_by(event_id=event.id))
    offered = {group: names_of(new, group) for group in GROUPS}
    wishers = [each for each in registrations if _wishes(each, offered, swaps)]
    box, new_topics = packet_status(event), [each for each in new.ingredients if each.id in topics]
    fresh = len(box.printed - box.stale)
    return EventPlan(event, dropped, regrouped, blocking, pages, pairings, list(contents), new_topics, wishers, fresh)


def apply_plan(plan: EventPlan, old: rules.Genre, new: rules.Genre, swaps: Replacements) -> None:
    """Change an event as planned. It never loses a topic, nor a role any content: players answered for those."""
    event, groups = plan.event, group_names(new)
    for each in plan.new_topics:
        event.ingredients.append(Ingredient(topic=each.id, **each.model_dump(exclude={"id", "aliases"})))
    for role in plan.stronger:
        add_role_content(event, role, _added(role, old, new, swaps))
    for role in plan.regrouped:
        role.faction, role.archetype = _place_of(role, swaps)
    session.execute(sa.delete(Role).where(Role.id.in_([role.id for role in plan.dropped])))
    for role in roles_of(event):
        if role.house not in houses_of(new, role.faction):
            role.house = ""
    session.add_all(
        Role(event_id=event.id, faction=faction, archetype=archetype, content=new.seat_content(faction, archetype))
        for faction, archetype in plan.new_pairings
    )
    for quota in session.scalars(sa.select(Quota).filter_by(event_id=event.id)).all():
        if (quota.group, quota.key) not in groups:
            session.delete(quota)
    offered = {group: names_of(new, group) for group in GROUPS}
    for registration in plan.wishers:
        for column, ids in _wishes(registration, offered, swaps).items():
            setattr(registration, column, ids)
    # Not to the replacement: its members were never meant to read them.
    for page in plan.pages:
        page.audience, page.faction, page.released = Audience.STAFF, "", False
    tell_casting(event)
    if not is_over(event):
        mark_drafts_unproven(event)
        ingredients_changed(HOST, event)


def _pairings(genre: rules.Genre) -> list[tuple[str, str]]:
    pairs = product(names_of(genre, "faction") or [""], names_of(genre, "archetype") or [""])
    return [pair for pair in pairs if genre.can_build(*pair)]


def _place_of(role: Role, swaps: Replacements) -> tuple[str, str]:
    return swaps.get(("faction", role.faction), role.faction), swaps.get(("archetype", role.archetype), role.archetype)


def _added(role: Role, old: rules.Genre, new: rules.Genre, swaps: Replacements) -> dict[str, int]:
    """The topics that the new pack makes stronger for this role, or that its replacement brings."""
    place = _place_of(role, swaps)
    was, now = old.seat_content(*place) if place == (role.faction, role.archetype) else {}, new.seat_content(*place)
    return {topic: level for topic, level in now.items() if level > max(was.get(topic, 0), role.content.get(topic, 0))}


def _wishes(
    registration: Registration, offered: dict[str, dict[str, str]], swaps: Replacements
) -> dict[str, list[str]]:
    """The lists that would change. A refusal passes to the replacement, unless the player wished for that."""
    lists = {}
    for group, plural in GROUPS.items():
        wished = [each for each in getattr(registration, f"wished_{plural}") if each in offered[group]]
        refused = (swaps.get((group, each), each) for each in getattr(registration, f"refused_{plural}"))
        lists[f"wished_{plural}"] = wished
        lists[f"refused_{plural}"] = [each for each in dict.fromkeys(refused) if each in offered[group].keys() - wished]
    return {column: ids for column, ids in lists.items() if ids != getattr(registration, column)}
