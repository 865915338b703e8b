"""Telling safety teams that an owner has copied their cases, as they are told of anyone who gains their role."""

from collections.abc import Collection

import sqlalchemy as sa

from larp import audit, mail
from larp.accounts.models import Account, Actor
from larp.accounts.writing_to import writing_to
from larp.database import session
from larp.events.models import Event, EventState, StaffGrant
from larp.events.rights import DESK
from larp.foundation.i18n import _


def record_copy(actor: Actor, action: str, campaign_ids: Collection[int]) -> None:
    """Put it in each campaign's safety log, and mail once each member of a desk whose event is not archived."""
    for campaign_id in campaign_ids:
        audit.record(action, actor.id, campaign_id=campaign_id)
    its_event = StaffGrant.event_id.is_(None) | (StaffGrant.event_id == Event.id)
    desks = (
        sa.select(StaffGrant.account_id)
        .join(Event, (Event.campaign_id == StaffGrant.campaign_id) & its_event)
        .where(Event.campaign_id.in_(campaign_ids), Event.state != EventState.ARCHIVED, StaffGrant.role.in_(DESK))
    )
    news = _(
        "%(name)s, an owner of the site, has downloaded an encrypted copy that holds your flags and cases, and "
        "players' limits and health notes. Backups are made this way, and an owner who has the key can read one.",
        name=actor.name if isinstance(actor, Account) else _("The server's host"),
    )
    for member in session.scalars(sa.select(Account).where(Account.id.in_(desks))).all():
        if member.id != actor.id:
            with writing_to(member) as reader:
                mail.mention(reader.send(_("A copy of restricted answers was downloaded"), news), actor.id)
