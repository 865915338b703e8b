"""A person's own messages, whether or not the mail got through."""

from flask import request
from markupsafe import Markup

from larp.registration.models import Registration
from larp.roster import reply_to_and_opt_outs
from larp.roster.mailings import inbox, latest_about
from larp.web.kit.access import public, signed_in
from larp.web.kit.guards import csrf
from larp.web.kit.identity import me
from larp.web.kit.pages import Response, fragment, page, pages, paginate

blueprint = pages("inbox")


@blueprint.get("/messages")
@signed_in
def index() -> Response:
    return page(
        "roster/inbox.html", paged=paginate(inbox(me()), 20), stopped=reply_to_and_opt_outs.events_unsubscribed(me())
    )


@blueprint.route("/unsubscribe/<unsubscribe_token>", methods=["GET", "POST"])
@public
@csrf.exempt  # type: ignore[untyped-decorator]
def unsubscribe(unsubscribe_token: str) -> Response:
    """A mail program posts here with no cookie, and must get no redirect (RFC 8058)."""
    account, event = reply_to_and_opt_outs.read_token(unsubscribe_token)
    if request.method == "POST":
        reply_to_and_opt_outs.set_unsubscribed(account, event, "restart" not in request.form)
    unsubscribed = reply_to_and_opt_outs.is_unsubscribed(account.id, event)
    return page("roster/unsubscribe.html", event_name=event.name, unsubscribed=unsubscribed)


def card(registration: Registration) -> Markup | None:
    latest = latest_about(registration.event, registration.account)
    return fragment("roster/_inbox_card.html", messages=latest) if latest else None
