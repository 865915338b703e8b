"""The pages that an organiser writes for visitors: the setting, practical matters, costume, questions."""

from collections.abc import Sequence
from itertools import chain, count

import sqlalchemy as sa
from sqlalchemy.orm import defer

from larp.accounts.models import Actor
from larp.database import add, session
from larp.events.models import Event
from larp.foundation.errors import Conflict, NotFound, Refused
from larp.foundation.i18n import _
from larp.foundation.text import fold, one_line, slugify
from larp.website.models import PublicPage, Website
from larp.website.websites import may_edit, open_for_editing, website_of

MOST_PAGES = 12
LONGEST_TITLE = 60
LONGEST_TEXT = 50_000


def published_pages(website: Website) -> Sequence[PublicPage]:
    """List them for a menu, so without their text."""
    return session.scalars(_pages(website).filter_by(published=True).options(defer(PublicPage.text))).all()


def all_pages(website: Website) -> Sequence[PublicPage]:
    return session.scalars(_pages(website)).all()


def get_page(actor: Actor | None, event: Event | None, slug: str) -> PublicPage:
    """Return a page. One that is not published exists only for those who may edit it."""
    page = session.scalar(_pages(website_of(event)).filter_by(slug=slug).execution_options(populate_existing=True))
    if page is None or not (page.published or may_edit(actor, event)):
        raise NotFound(_("There is no such page. It may have been removed."))
    return page


def save_page(
    actor: Actor, event: Event | None, slug: str | None, *, title: str, text: str, published: bool = True
) -> PublicPage:
    """Change the page with this slug, or with None add one at the end."""
    website, title = open_for_editing(actor, event), one_line(title)
    others = [each for each in all_pages(website) if each.slug != slug]
    if fold(title) in {fold(each.title) for each in others}:
        raise Refused(_("Another page has that title."), field="title")
    if len(text) > LONGEST_TEXT:
        raise Refused(_("A page has at most %(most)s characters. Split it in two.", most=LONGEST_TEXT), field="text")
    if slug is not None:
        page = get_page(actor, event, slug)
    elif len(others) >= MOST_PAGES:
        raise Conflict(_("There can be at most %(most)s pages. Join two, or remove one.", most=MOST_PAGES))
    else:
        last = max((each.position for each in others), default=0)
        page = add(PublicPage(website_id=website.id, slug=_free_slug(title, others), title=title, position=last + 1))
    page.title, page.text, page.published = title, text, published
    return page


def move_page(actor: Actor, event: Event | None, slug: str, *, up: bool) -> None:
    pages = list(all_pages(open_for_editing(actor, event)))
    page = get_page(actor, event, slug)
    place = pages.index(page) + (-1 if up else 1)
    if 0 <= place < len(pages):
        page.position, pages[place].position = pages[place].position, page.position


def remove_page(actor: Actor, event: Event | None, slug: str) -> None:
    open_for_editing(actor, event)
    session.delete(get_page(actor, event, slug))


def _pages(website: Website) -> sa.Select[PublicPage]:
    return sa.select(PublicPage).filter_by(website_id=website.id).order_by(PublicPage.position)


def _free_slug(title: str, others: Sequence[PublicPage]) -> str:
    stem, taken = slugify(title)[:40].strip("-") or "page", {each.slug for each in others}
    return next(slug for slug in chain([stem], (f"{stem}-{number}" for number in count(2))) if slug not in taken)
