"""An event's own pages, pictures and teasers, for visitors."""

from larp.events.models import Event
from larp.web.kit.access import public
from larp.web.kit.pages import Response, page, paginate_list
from larp.web.website.site import Site
from larp.web.website.visiting import visitors_pages
from larp.website.public_facts import public_teasers

blueprint = visitors_pages("event_site", "/events/<slug:event>")


@blueprint.get("/who-you-can-play")
@public
def teasers(event: Event) -> Response:
    site = Site.of(event)
    return page("website/teasers.html", site=site, paged=paginate_list(public_teasers(event, site.website)))
