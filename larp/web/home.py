"""The front page: one's own events, those one staffs, and those open for sign-up."""

from larp.database import session
from larp.hosting.backups import days_without_copy
from larp.hosting.first_run import is_awaiting_setup
from larp.registration.my_events import list_my_events
from larp.web.kit.access import public
from larp.web.kit.identity import viewer
from larp.web.kit.pages import Response, page, pages

blueprint = pages("home")


@blueprint.get("/")
@public
def index() -> Response:
    account = viewer()
    return page(
        "home.html",
        overview=list_my_events(account),
        awaits_setup=is_awaiting_setup(),
        days_without_backup=days_without_copy(session.connection()) if account and account.owns_site else None,
    )
