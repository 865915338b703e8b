"""Story Bible pages, briefings, plots and secrets."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace

import sqlalchemy as sa

from larp import audit
from larp.accounts.models import Actor
from larp.casting import content
from larp.casting.models import ContentRequest, PlotContent
from larp.casting.quotas import WRITERS, mark_drafts_unproven
from larp.characters.access import DIRECTING
from larp.database import count_rows, lock, session
from larp.events.models import Event
from larp.events.rights import require
from larp.foundation.errors import Refused
from larp.foundation.i18n import _
from larp.foundation.text import one_line
from larp.story import release_requests, revisions
from larp.story.models import Audience, Page, PageKind
from larp.story.participants import check_characters
from larp.story.size_limits import LONGEST_PAGE, LONGEST_TITLE, MOST_PIECES, check_text


@dataclass(frozen=True)
class PageDetails:
    kind: PageKind = PageKind.PLOT
    title: str = ""
    body: str = ""
    audience: Audience = Audience.STAFF
    faction: str = ""
    character_ids: list[int] = field(default_factory=list)
    content: dict[str, int] = field(default_factory=dict)
    in_packets: bool = True


def pages_of(actor: Actor, event: Event) -> Sequence[Page]:
    require(actor, event, *WRITERS)
    return session.scalars(sa.select(Page).filter_by(event_id=event.id).order_by(Page.id)).all()


def write_page(
    actor: Actor, event: Event, details: PageDetails, page: Page | None = None, version: int | None = None
) -> Page:
    """Save a page. A new one is a draft, and so is one that is given to another audience."""
    require(actor, event, *DIRECTING)
    lock(event)
    details = replace(details, title=one_line(details.title), character_ids=sorted(set(details.character_ids)))
    if page:
        details = revisions.merge_with_saved(page, details, version)
    elif count_rows(sa.select(Page).filter_by(event_id=event.id)) >= MOST_PIECES:
        raise Refused(_("An event has at most %(most)s pages.", most=MOST_PIECES))
    before = revisions.details_of(page, PageDetails) if page else PageDetails()
    details = _checked(event, details, before)
    earlier, page = release_requests.reach_of(page), page or Page(event_id=event.id)
    if (details.audience, details.faction) != (before.audience, before.faction):
        page.released = False
    revisions.store(actor, page, details)
    release_requests.vet_saved(actor, event, page, earlier)
    if _bearing(details) != _bearing(before):
        _recount(actor, event, page)
    return page


def remove_page(actor: Actor, event: Event, page: Page) -> None:
    require(actor, event, *DIRECTING)
    lock(event)
    session.delete(page)
    if page.content:
        _recount(actor, event, page)


def tell_casting(event: Event) -> None:
    """Give casting the content of every page, released or not, that names characters or is for a faction.

    While a page waits for a caster, it counts as it was before.
    """
    session.flush()
    session.execute(sa.delete(PlotContent).filter_by(event_id=event.id))
    columns = Page.faction, Page.character_ids, Page.content
    pages = sa.select(*columns, ContentRequest.details).outerjoin(ContentRequest, ContentRequest.page_id == Page.id)
    for *present, earlier in session.execute(pages.where(Page.event_id == event.id)).all():
        faction, characters, topics = present if earlier is None else (earlier.get(each.key) for each in columns)
        if topics and (faction or characters):
            session.add(PlotContent(event_id=event.id, faction=faction, character_ids=characters, content=topics))
    session.flush()


def _bearing(details: PageDetails) -> object:
    """What casting sees of a page."""
    return details.content and (details.content, details.faction, details.character_ids)


def _recount(actor: Actor, event: Event, page: Page) -> None:
    audit.record("safety.plot_changed", actor.id, event_id=event.id, page=page.id)
    tell_casting(event)
    mark_drafts_unproven(event)


def _checked(event: Event, details: PageDetails, before: PageDetails) -> PageDetails:
    check_text("title", details.title, LONGEST_TITLE, required=True)
    check_text("body", details.body, LONGEST_PAGE)
    check_characters(event, details.character_ids, "character_ids", before.character_ids)
    for_faction = details.audience is Audience.FACTION
    if for_faction and details.faction not in [each.id for each in event.genre.factions]:
        raise Refused(_("Choose one of the game's factions."), field="audience")
    if details.character_ids and details.audience not in (Audience.CHARACTERS, Audience.STAFF):
        message = _("More people would read this than the characters ticked. Untick them, or choose who reads it.")
        raise Refused(message, field="audience")
    faction = details.faction if for_faction else ""
    return replace(details, faction=faction, content=content.check_content(event, details.content))
