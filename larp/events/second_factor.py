"""Requiring a second factor of a campaign's staff. ``rights`` enforces it: without one, their roles do not count."""

import sqlalchemy as sa

from larp import audit
from larp.accounts.models import Account
from larp.accounts.writing_to import writing_to
from larp.database import lock, session
from larp.events.models import Campaign, Staff, StaffGrant
from larp.events.rights import require
from larp.foundation.errors import Conflict
from larp.foundation.i18n import _, _l
from larp.foundation.settings import settings


def require_of_staff(actor: Account, campaign: Campaign, required: bool) -> None:
    require(actor, lock(campaign), Staff.ORGANISER)
    if required and actor.second_factor is None:
        raise Conflict(_("Set up your own second factor first, or you would shut yourself out."))
    if campaign.requires_second_factor == required:
        return
    campaign.requires_second_factor = required
    audit.record("staff.second-factor", actor.id, campaign_id=campaign.id, required=required)
    if required:
        subject = _l("Staff of %(name)s now need a second factor", name=campaign.name)
        why = _l("Your staff pages and API tokens are closed until you set one up. It takes a minute, with a phone:")
        for account in staff_without(campaign):
            with writing_to(account) as reader:
                reader.send(subject, why, f"{settings().base_url}/account/second-factor")


def staff_without(campaign: Campaign) -> list[Account]:
    staff = sa.select(StaffGrant.account_id).filter_by(campaign_id=campaign.id)
    return list(session.scalars(sa.select(Account).where(Account.id.in_(staff), ~Account.second_factor.has())))


def campaigns_requiring(account: Account) -> list[Campaign]:
    """The campaigns whose staff the account is on, and which require a second factor."""
    staffed = sa.select(StaffGrant.campaign_id).filter_by(account_id=account.id)
    return list(session.scalars(sa.select(Campaign).where(Campaign.id.in_(staffed), Campaign.requires_second_factor)))
