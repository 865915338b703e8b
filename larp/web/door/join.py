"""Where the QR code for volunteers leads: trusting this computer's certificate, and choosing an event."""

import sqlalchemy as sa
from flask import current_app

from larp.checkin.acts import AT_THE_DOOR
from larp.events.models import Event, EventState, StaffGrant
from larp.foundation.certificates import Authority
from larp.foundation.database import session
from larp.foundation.errors import NotFound
from larp.foundation.i18n import _
from larp.web.kit.access import public
from larp.web.kit.identity import viewer
from larp.web.kit.pages import Response, page, pages

blueprint = pages("door_join", "/door")


@blueprint.get("")
@public
def index() -> Response:
    account = viewer()
    mine = sa.exists().where(
        StaffGrant.account_id == (account.id if account else 0),
        StaffGrant.role.in_(AT_THE_DOOR),
        StaffGrant.campaign_id == Event.campaign_id,
        StaffGrant.event_id.is_(None) | (StaffGrant.event_id == Event.id),
    )
    events = session.scalars(sa.select(Event).where(mine, Event.state == EventState.OPEN).order_by(Event.starts_at))
    return page("door/join.html", events=events.all(), authority=_authority())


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
