"""The front page: one's own events, those one staffs, and those open for sign-up."""

from larp.web.kit.access import public
from larp.web.kit.identity import viewer
from larp.web.kit.pages import Response, page, pages
from larp.workflows.overview import overview_for

blueprint = pages("home")


@blueprint.get("/")
@public
def index() -> Response:
    return page("home.html", overview=overview_for(viewer()))
