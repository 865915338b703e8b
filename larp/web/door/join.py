"""Where the QR code for volunteers leads: trusting this computer's certificate, and choosing an event."""

from collections.abc import Sequence

from flask import current_app

from larp.checkin.acts import AT_THE_DOOR
from larp.database import session
from larp.events.models import Event, EventState
from larp.events.rights import events_staffed_by
from larp.foundation.errors import NotFound
from larp.foundation.i18n import _
from larp.web.certificates import Authority
from larp.web.kit.access import public
from larp.web.kit.identity import viewer
from larp.web.kit.pages import Response, page, pages

blueprint = pages("door_join", "/door")


@blueprint.get("")
@public
def index() -> Response:
    events: Sequence[Event] = []
    if account := viewer():
        staffed = events_staffed_by(account, *AT_THE_DOOR).filter_by(state=EventState.OPEN)
        events = session.scalars(staffed.order_by(Event.starts_at)).all()
    return page("door/join.html", events=events, authority=_authority())


@blueprint.get("/dramatis.crt")
@public
def certificate() -> Response:
    if (authority := _authority()) is None:
        raise NotFound(_("This server does not use a certificate of its own making, so there is none to install."))
    # An iPhone offers to install it only when it is not sent as an attachment.
    return Response(authority.for_phones, mimetype="application/x-x509-ca-cert")


def _authority() -> Authority | None:
    authority: Authority | None = current_app.config.get("LOCAL_AUTHORITY")
    return authority
