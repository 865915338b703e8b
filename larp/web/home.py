"""The front page: one's own events, those one staffs, and those open for sign-up."""

from larp.registration.my_events import list_my_events
from larp.web.kit.access import public
from larp.web.kit.identity import viewer
from larp.web.kit.pages import Response, page, pages

blueprint = pages("home")


@blueprint.get("/")
@public
def index() -> Response:
    return page("home.html", overview=list_my_events(viewer()))
