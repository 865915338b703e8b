"""A website as its templates see it, whether it is an event's or the club's."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property

from flask import url_for
from markupsafe import Markup

from larp.club.details import find_club
from larp.events.models import Event
from larp.events.own_words import translated_by, translations_at, translations_of_club
from larp.foundation.settings import settings
from larp.foundation.text import fingerprint
from larp.web.kit.identity import viewer
from larp.web.website.markup import illustrated
from larp.website.colours import USUAL_ACCENT
from larp.website.models import Picture, PublicPage, Website
from larp.website.pages import published_pages
from larp.website.pictures import pictures_of
from larp.website.public_facts import has_public_teasers
from larp.website.websites import may_edit, website_of


@dataclass
class Site:
    # None for the club.
    event: Event | None
    website: Website

    @classmethod
    def of(cls, event: Event | None) -> "Site":
        return cls(event, website_of(event))

    @cached_property
    def name(self) -> str:
        named = self.event or find_club()
        return named.name if named else ""

    @property
    def pitch(self) -> str:
        return self.words((self.event.description or self.event.genre.pitch) if self.event else self.website.pitch)

    def words(self, text: str) -> str:
        """Return one of the website's texts in the reader's language."""
        return text and translated_by(self._translations, text)

    @cached_property
    def _translations(self) -> Mapping[str, str]:
        return translations_at(self.event) if self.event else translations_of_club(self.website.club_id)

    @property
    def usual_accent(self) -> str:
        return self.event.genre.accent if self.event else USUAL_ACCENT

    @property
    def accent(self) -> str:
        return self.website.accent or self.usual_accent

    @cached_property
    def pages(self) -> Sequence[PublicPage]:
        return published_pages(self.website) if self.website.id else []

    @cached_property
    def pictures(self) -> dict[str, Picture]:
        return pictures_of(self.website) if self.website.id else {}

    @property
    def cover(self) -> Picture | None:
        return self.pictures.get(self.website.cover)

    @property
    def logo(self) -> Picture | None:
        return self.pictures.get(self.website.logo)

    @cached_property
    def has_teasers(self) -> bool:
        return self.event is not None and has_public_teasers(self.event, self.website)

    @property
    def is_editable(self) -> bool:
        return may_edit(viewer(), self.event)

    @property
    def home_url(self) -> str:
        if self.event:
            return url_for("event.show", event=self.event)
        return url_for("club_site.show" if viewer() else "home.index")

    @property
    def preview_url(self) -> str:
        """A whole address that changes with the picture, since chats keep what they once fetched."""
        version = fingerprint([self.website.cover, self.website.focus, self.website.logo, self.accent])[:8]
        return self.whole_url(self.url("preview", v=version))

    def whole_url(self, path: str) -> str:
        return settings().base_url + path

    def url(self, view: str, **values: str) -> str:
        return self._url("site", view, values)

    def editor_url(self, view: str = "edit", **values: str) -> str:
        return self._url("site_editor", view, values)

    def picture_url(self, key: str, size: str) -> str:
        return self.url("picture", picture_key=key, picture_size=size)

    def html(self, text: str) -> Markup:
        """Return a page's Markdown as safe HTML, with its pictures."""
        return illustrated(text, self.pictures, self.picture_url, self.words)

    def _url(self, blueprint: str, view: str, values: dict[str, str]) -> str:
        scope = "event" if self.event else "club"
        return url_for(f"{scope}_{blueprint}.{view}", event=self.event, **values)  # type: ignore[arg-type]
