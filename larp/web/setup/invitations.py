"""Accepting an invitation to the staff, which an organiser has handed over."""

from larp.events import staffing
from larp.events.models import Event
from larp.foundation.i18n import _
from larp.web.kit.access import public, signed_in
from larp.web.kit.identity import me
from larp.web.kit.pages import Response, done, page, pages

blueprint = pages("invitations", "/invitations")


@blueprint.get("/<invitation_secret>")
@public
def show(invitation_secret: str) -> Response:
    return page("setup/invitation.html", invitation=staffing.get_invitation(invitation_secret))


@blueprint.post("/<invitation_secret>")
@signed_in
def accept(invitation_secret: str) -> Response:
    scope = staffing.accept_invitation(me(), invitation_secret)
    news = _("You are on the staff of %(name)s.", name=scope.name)
    return done(news, "dashboard.show", event=scope) if isinstance(scope, Event) else done(news, "home.index")
