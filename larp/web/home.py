"""The front page: one's own events, those one staffs, and those open for sign-up. For a visitor, the club's page."""

from larp.database import session
from larp.hosting.backups import days_without_copy
from larp.hosting.first_run import is_awaiting_setup
from larp.registration.my_events import list_my_events
from larp.web.kit.access import public
from larp.web.kit.identity import viewer
from larp.web.kit.pages import Response, page, pages
from larp.web.website import club_site

blueprint = pages("home")


@blueprint.get("/")
@public
def index() -> Response:
    if (account := viewer()) is None:
        return club_site.show()
    overview = list_my_events(account)
    listed = [*overview.open_events, *overview.staffed_events, *(each.event for each in overview.registrations)]
    return page(
        "home.html",
        overview=overview,
        sites=club_site.sites_of(listed),
        awaits_setup=is_awaiting_setup(),
        days_without_backup=days_without_copy(session.connection()) if account.owns_site else None,
    )
