"""The routes that an event's website and the club's both have, for visitors."""

from apiflask import APIBlueprint

from larp.events.models import Event, EventState
from larp.web.kit.access import public
from larp.web.kit.guards import limiter
from larp.web.kit.identity import viewer
from larp.web.kit.pages import Response, page, pages
from larp.web.website.site import Site
from larp.website.link_preview import preview_picture
from larp.website.pages import get_page
from larp.website.pictures import get_picture

A_WEEK = 7 * 24 * 60 * 60
preview_limit = limiter.shared_limit("60/minute", "link previews")


def visitors_pages(name: str, url_prefix: str | None) -> APIBlueprint:
    """Return the blueprint. With no event in the prefix, it is the club's."""
    blueprint = pages(name, url_prefix)

    @blueprint.get("/about/<page_slug>")
    @public
    def read(page_slug: str, event: Event | None = None) -> Response:
        return page("website/page.html", site=Site.of(event), shown=get_page(viewer(), event, page_slug))

    @blueprint.get("/pictures/<picture_key>-<any(small, large):picture_size>.webp")
    @public
    def picture(picture_key: str, picture_size: str, event: Event | None = None) -> Response:
        return _picture(getattr(get_picture(viewer(), event, picture_key), picture_size), "image/webp", event)

    @blueprint.get("/preview.jpg")
    @public
    @preview_limit
    def preview(event: Event | None = None) -> Response:
        site = Site.of(event)
        return _picture(preview_picture(site.website, site.accent), "image/jpeg", event)

    return blueprint


def _picture(content: bytes, mimetype: str, event: Event | None) -> Response:
    # Private, so that no proxy goes on handing out a picture that has been taken down.
    is_draft = event is not None and event.state is EventState.DRAFT
    headers = {"Cache-Control": "no-store" if is_draft else f"private, max-age={A_WEEK}"}
    return Response(content, mimetype=mimetype, headers=headers)
