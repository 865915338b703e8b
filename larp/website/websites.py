"""Finding a website and changing its words and colour. Where a function takes ``event``, None means the club."""

import re
from collections.abc import Sequence
from dataclasses import asdict, dataclass, replace

import sqlalchemy as sa

from larp.accounts.models import Actor
from larp.club.details import locked_club
from larp.club.owners import require_owner
from larp.database import add, lock, session
from larp.events.campaigns import EventDetails, change_details
from larp.events.models import Event, Staff
from larp.events.rights import require, roles_of
from larp.events.runs import runs_of
from larp.foundation.errors import Refused
from larp.foundation.i18n import _
from larp.website.models import Focus, Website

LONGEST_TAGLINE = 160
LONGEST_SAFETY_NOTE = 2000
# Every page asks, for its colour and the club's logo.
_CLUB_AND_EVENT = (
    sa.select(Website)
    .outerjoin(Event)
    .where(
        Website.club_id.is_not(None) | (Event.id == sa.bindparam("event")) | (Event.series == sa.bindparam("series"))
    )
)


@dataclass(frozen=True, kw_only=True)
class WebsiteDetails:
    tagline: str = ""
    pitch: str = ""
    accent: str = ""
    shows_factions: bool = False
    shows_teasers: bool = False
    names_safety_team: bool = True
    safety_note: str = ""


def club_and_event_websites(event: Event | None) -> tuple[Website, Website]:
    """Return the club's and the event's in one query. One that nobody has edited is blank and unsaved."""
    where = {"event": event and event.id, "series": event and event.series}
    found = {each.club_id is None: each for each in session.scalars(_CLUB_AND_EVENT, where)}
    return found.get(False) or _blank(None), found.get(True) or _blank(event)


def website_of(event: Event | None) -> Website:
    return club_and_event_websites(event)[event is not None]


def websites_of(events: Sequence[Event]) -> dict[Event, Website]:
    """Return each event's, in one query."""
    wanted = Event.id.in_([each.id for each in events]) | Event.series.in_({each.series for each in events} - {None})
    rows = session.execute(sa.select(sa.func.coalesce(Event.series, Event.id), Website).join(Event).where(wanted))
    found = dict(rows.all())
    return {each: found.get(each.series or each.id) or _blank(each) for each in events}


def may_edit(actor: Actor | None, event: Event | None) -> bool:
    if actor is None:
        return False
    return Staff.ORGANISER in roles_of(actor, event) if event else getattr(actor, "owns_site", True)


def open_for_editing(actor: Actor, event: Event | None) -> Website:
    """Check the right, and return the website saved and locked."""
    if event:
        require(actor, lock(event), Staff.ORGANISER)
        query = sa.select(Website).where(Website.event_id.in_([run.id for run in runs_of(event)]))
    else:
        require_owner(actor)
        query = sa.select(Website).filter_by(club_id=locked_club().id)
    if website := session.scalar(query.execution_options(populate_existing=True)):
        return website
    website = _blank(event)
    website.event_id, website.club_id = (event.id, None) if event else (None, locked_club().id)
    return add(website)


def details_of(event: Event | None) -> WebsiteDetails:
    website = website_of(event)
    details = WebsiteDetails(**{name: getattr(website, name) for name in WebsiteDetails.__dataclass_fields__})
    return replace(details, pitch=event.description) if event else details


def save_website(actor: Actor, event: Event | None, details: WebsiteDetails) -> None:
    website = open_for_editing(actor, event)
    if details.accent and not re.fullmatch(r"#[0-9a-fA-F]{6}", details.accent):
        raise Refused(_("Give the colour as # and six digits or letters, such as #7a1f2b."), field="accent")
    if event:
        stored = EventDetails(**{name: getattr(event, name) for name in EventDetails.__dataclass_fields__})
        change_details(actor, event, replace(stored, description=details.pitch))
    for name, value in asdict(replace(details, pitch="") if event else details).items():
        setattr(website, name, value)


def _blank(event: Event | None) -> Website:
    # A game with rules has its factions in its public reference. An organiser's own may be a secret.
    usual = WebsiteDetails(shows_factions=event is not None and event.genre.has_sheets)
    return Website(**asdict(usual), cover="", logo="", focus=Focus.MIDDLE)
