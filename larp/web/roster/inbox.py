"""A person's own messages, whether or not the mail got through."""

from markupsafe import Markup

from larp.registration.models import Registration
from larp.roster.letters import inbox, latest_about
from larp.web.kit.access import signed_in
from larp.web.kit.identity import me
from larp.web.kit.pages import Response, fragment, leaf_of, page, pages

blueprint = pages("inbox")


@blueprint.get("/messages")
@signed_in
def index() -> Response:
    return page("roster/inbox.html", leaf=leaf_of(inbox(me()), 20))


def card(registration: Registration) -> Markup | None:
    latest = latest_about(registration.event, registration.account)
    return fragment("roster/_inbox_card.html", messages=latest) if latest else None
