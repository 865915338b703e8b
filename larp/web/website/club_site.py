"""The club's home page, its own pages and its pictures, for visitors."""

from flask import g

from larp.events.models import Event
from larp.hosting.first_run import is_awaiting_setup
from larp.registration.my_events import list_my_events
from larp.web.kit.access import public
from larp.web.kit.pages import Response, page
from larp.web.website.markup import summary
from larp.web.website.site import Site
from larp.web.website.visiting import visitors_pages
from larp.website.websites import club_and_event_websites, websites_of

blueprint = visitors_pages("club_site", None)
blueprint.add_app_template_filter(summary)


@blueprint.get("/about")
@public
def show() -> Response:
    """What the front page is for someone who is not signed in."""
    overview = list_my_events(None)
    return page(
        "website/club.html",
        site=Site.of(None),
        overview=overview,
        sites=sites_of(overview.open_events),
        awaits_setup=is_awaiting_setup(),
    )


def sites_of(events: list[Event]) -> dict[Event, Site]:
    return {event: Site(event, website) for event, website in websites_of(events).items()}


@blueprint.app_template_global()
def sites_here() -> tuple[Site, Site | None]:
    """The club's, and that of the event in the URL: for every page's logo and colour."""
    event = g.get("event")
    of_club, of_event = club_and_event_websites(event)
    return Site(None, of_club), Site(event, of_event) if event else None
