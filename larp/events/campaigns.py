"""Starting a campaign and its events, and finding them."""

import re
import zoneinfo
from dataclasses import asdict, dataclass
from datetime import datetime
from itertools import chain, count

import sqlalchemy as sa

import rules
from larp import audit
from larp.accounts.addresses import normalise_address
from larp.accounts.models import Actor, Host
from larp.database import Json, add, session
from larp.events.calendar import IN_CALENDAR
from larp.events.models import Campaign, Event, EventState, Ingredient, Staff, StaffGrant, StoredPack
from larp.events.rights import require
from larp.foundation import clock
from larp.foundation.errors import Conflict, Forbidden, NotFound, Refused
from larp.foundation.i18n import _
from larp.foundation.languages import (
    ENGLISH,
    offered_languages,
)
from larp.foundation.text import fingerprint, slugify

MOST_PLACES = 20_000
SLUG = r"[a-z0-9]+(?:-[a-z0-9]+)*"
LONGEST_SLUG = 60
# An open event becomes played by being closed, which awards its XP.
NEXT_STATES = {
    EventState.DRAFT: {EventState.OPEN},
    EventState.OPEN: {EventState.ARCHIVED},
    EventState.PLAYED: {EventState.ARCHIVED},
    EventState.ARCHIVED: {EventState.OPEN, EventState.PLAYED},
}
_EVENT_BY_SLUG = sa.select(Event).filter_by(slug=sa.bindparam("slug"))


@dataclass(frozen=True, kw_only=True)
class EventDetails:
    slug: str
    name: str
    time_zone: str
    starts_at: datetime
    ends_at: datetime
    capacity: int
    minimum_age: int
    rating: str
    deadline: datetime | None = None
    venue: str = ""
    description: str = ""
    reply_to: str = ""
    language: str = ENGLISH


def campaign_named(slug: str) -> Campaign:
    if (campaign := session.scalar(sa.select(Campaign).filter_by(slug=slug))) is None:
        raise NotFound(_("There is no campaign called “%(slug)s”.", slug=slug))
    return campaign


def event_named(slug: str) -> Event:
    if (event := session.scalar(_EVENT_BY_SLUG, {"slug": slug})) is None:
        raise no_such_event(slug)
    return event


def no_such_event(slug: str) -> NotFound:
    return NotFound(_("There is no event called “%(slug)s”.", slug=slug))


def store_pack(content: Json) -> StoredPack:
    digest = fingerprint(content)
    return session.scalar(sa.select(StoredPack).filter_by(digest=digest)) or add(
        StoredPack(digest=digest, content=content)
    )


def require_founder(actor: Actor) -> None:
    if not isinstance(actor, Host) and not actor.may_start_campaigns:
        raise Forbidden(
            _("You may not start something new here. An owner of this site can allow it, under Site, Organisers.")
        )


def start_campaign(actor: Actor, slug: str, name: str, genre_id: str) -> Campaign:
    """A campaign in a built-in Genre, or with no rules. Whoever starts it is its organiser."""
    if genre_id not in (rules.NO_RULES, *rules.builtin_ids()):
        raise Refused(_("There is no Genre called “%(id)s”.", id=genre_id), field="genre")
    return start_campaign_in(actor, slug, name, rules.builtin_pack(genre_id))


def start_campaign_in(actor: Actor, slug: str, name: str, pack: Json) -> Campaign:
    """As ``start_campaign``, in a pack that has been checked."""
    require_founder(actor)
    _check_slug(Campaign, slug)
    campaign = add(Campaign(slug=slug, name=name, pack_digest=store_pack(pack).digest))
    if actor.id is not None:
        add(StaffGrant(account_id=actor.id, campaign_id=campaign.id, role=Staff.ORGANISER))
    return campaign


def add_event(actor: Actor, campaign: Campaign, details: EventDetails) -> Event:
    """Add a draft event with its Genre's ingredients. ``event_lifecycle.creating`` gives it the rest."""
    require(actor, campaign, Staff.ORGANISER)
    _check_slug(Event, details.slug)
    _check_details(details)
    ingredients = [
        Ingredient(
            topic=each.id, name=each.name, summary=each.summary, strength=each.strength, avoidable=each.avoidable
        )
        for each in campaign.genre.ingredients
    ]
    return add(Event(campaign=campaign, ingredients=ingredients, **asdict(details)))


def change_details(actor: Actor, event: Event, details: EventDetails) -> None:
    """Store an event's details. ``event_lifecycle.editing`` also looks after those who have signed up."""
    require(actor, event, Staff.ORGANISER)
    if details.slug != event.slug:
        raise Refused(_("An event's address cannot change: it is in people's mail."), field="slug")
    _check_details(details)
    if any(getattr(event, column) != getattr(details, column) for column in IN_CALENDAR):
        event.calendar_sequence, event.calendar_changed_at = event.calendar_sequence + 1, clock.now()
    if event.campaign.one_off and event.campaign.name == event.name:
        event.campaign.name = details.name
    for column, value in asdict(details).items():
        setattr(event, column, value)


def change_state(actor: Actor, event: Event, state: EventState) -> None:
    require(actor, event, Staff.ORGANISER)
    if state not in NEXT_STATES[event.state]:
        raise Conflict(_("That cannot be done to the event as it now stands. Reload the page."))
    event.state = state
    audit.record(f"event.{state}", actor.id, event_id=event.id)


def free_slug(name: str, year: int) -> str:
    """A short name that no event or campaign has: the name's, then with the year, then numbered."""
    stem = slugify(name)[: LONGEST_SLUG - 10].strip("-") or "event"
    alike = (sa.select(model.slug).where(model.slug.startswith(stem)) for model in (Campaign, Event))
    taken = set(session.scalars(sa.union(*alike)))
    wanted = chain([stem, f"{stem}-{year}"], (f"{stem}-{year}-{number}" for number in count(2)))
    return next(slug for slug in wanted if slug not in taken)


def continue_as_campaign(actor: Actor, campaign: Campaign) -> None:
    """Let a one-off event's campaign show itself, as it gets a second event in the same world."""
    require(actor, campaign, Staff.ORGANISER)
    campaign.one_off = False


def _check_slug(model: type[Campaign | Event], slug: str) -> None:
    if not re.fullmatch(SLUG, slug) or len(slug) > LONGEST_SLUG:
        raise Refused(
            _("Use up to %(most)s small letters, digits and hyphens, as in “ides-of-march”.", most=LONGEST_SLUG),
            field="slug",
        )
    if session.scalar(sa.select(model.id).filter_by(slug=slug)):
        raise Refused(_("“%(slug)s” is taken. Add the year, or choose another.", slug=slug), field="slug")


def _check_details(details: EventDetails) -> None:
    try:
        zoneinfo.ZoneInfo(details.time_zone)
    except (zoneinfo.ZoneInfoNotFoundError, ValueError, OSError):
        raise Refused(_("“%(zone)s” is not a time zone.", zone=details.time_zone), field="time_zone") from None
    try:
        if details.reply_to:
            normalise_address(details.reply_to)
    except Refused as refusal:
        raise Refused(refusal.message, field="reply_to") from None
    if details.language not in offered_languages():
        raise Refused(_("That language is not on offer. Choose another."), field="language")
    if details.ends_at <= details.starts_at:
        raise Refused(_("The event must end after it starts."), field="ends_at")
    if details.deadline and details.deadline > details.ends_at:
        raise Refused(_("Sign-up cannot close after the event has ended."), field="deadline")
    if not 0 < details.capacity <= MOST_PLACES:
        raise Refused(_("An event has from 1 to %(most)s places.", most=MOST_PLACES), field="capacity")
