"""A website's cover, its logo and the pictures in its pages."""

import enum
import re
import secrets

import sqlalchemy as sa

from larp.accounts.models import Actor
from larp.database import add, count_rows, has_rows, session
from larp.events.models import Event
from larp.foundation.errors import Conflict, NotFound, Refused
from larp.foundation.i18n import _
from larp.foundation.text import one_line
from larp.website.models import Focus, Picture, PublicPage, Website
from larp.website.pages import all_pages
from larp.website.resizing import Resized, resize_cover, resize_illustration, resize_logo
from larp.website.websites import may_edit, open_for_editing, website_of

MOST_PICTURES = 40
LONGEST_DESCRIPTION = 300


class Place(enum.StrEnum):
    COVER = "cover"
    LOGO = "logo"


def pictures_of(website: Website) -> dict[str, Picture]:
    """Return them by key, oldest first."""
    pictures = session.scalars(sa.select(Picture).filter_by(website_id=website.id).order_by(Picture.id))
    return {each.key: each for each in pictures}


def get_picture(actor: Actor | None, event: Event | None, key: str) -> Picture:
    """Return a picture. One that no published page shows exists only for those who may edit the website."""
    website = website_of(event)
    picture = session.scalar(sa.select(Picture).filter_by(website_id=website.id, key=key))
    if picture is None or not (_is_shown(website, picture) or may_edit(actor, event)):
        raise NotFound(_("There is no such picture. It may have been removed."))
    return picture


def place_picture(
    actor: Actor, event: Event | None, place: Place, upload: bytes | None, description: str, focus: Focus = Focus.MIDDLE
) -> None:
    """Make an upload the cover or the logo. Without one, change what is said of the picture that is there."""
    # Before the lock, which on SQLite every other writer waits for.
    resized = None if upload is None else {Place.COVER: resize_cover, Place.LOGO: resize_logo}[place](upload)
    website = open_for_editing(actor, event)
    present = pictures_of(website).get(getattr(website, place))
    if resized:
        setattr(website, place, _store(website, resized, description).key)
        if present:
            session.delete(present)
    elif present:
        present.description = _checked(description)
    else:
        raise Refused(_("Choose a picture first."), field="picture")
    if place is Place.COVER:
        website.focus = focus


def add_illustration(actor: Actor, event: Event | None, upload: bytes, description: str) -> Picture:
    """Store a picture for pages. A page shows it where its text has the picture's ``line``."""
    resized = resize_illustration(upload)
    website = open_for_editing(actor, event)
    stored = sa.select(Picture).filter_by(website_id=website.id)
    if count_rows(stored.where(Picture.key.not_in([website.cover, website.logo]))) >= MOST_PICTURES:
        message = _("The pages can hold at most %(most)s pictures. Remove one first.", most=MOST_PICTURES)
        raise Conflict(message, field="picture")
    return _store(website, resized, description)


def remove_picture(actor: Actor, event: Event | None, key: str) -> None:
    """Delete it, and take it out of every place and page that shows it."""
    website = open_for_editing(actor, event)
    session.delete(get_picture(actor, event, key))
    for place in Place:
        if getattr(website, place) == key:
            setattr(website, place, "")
    for page in all_pages(website):
        page.text = re.sub(rf"!\[[^\]\n]*\]\(picture-{key}[^)\n]*\)\n*", "", page.text).strip()


def _is_shown(website: Website, picture: Picture) -> bool:
    showing = sa.select(PublicPage.id).where(PublicPage.text.contains(f"](picture-{picture.key}"))
    return picture.key in (website.cover, website.logo) or has_rows(
        showing.filter_by(website_id=website.id, published=True)
    )


def _store(website: Website, resized: Resized, description: str) -> Picture:
    key = secrets.token_hex(4)
    return add(Picture(website_id=website.id, key=key, description=_checked(description), **resized._asdict()))


def _checked(description: str) -> str:
    if not (text := one_line(description)):
        raise Refused(_("Say what the picture shows, for those who cannot see it."), field="description")
    return text
