"""Giving and taking away staff roles."""

from larp.accounts.addresses import account_for, normal_address, write_to
from larp.accounts.links import mail_claim_link
from larp.accounts.models import Account, Actor
from larp.events.models import Campaign, Event, Staff, StaffGrant
from larp.events.rights import DESK, Scope, grants_at, holders, require
from larp.foundation import audit, mail
from larp.foundation.database import add, fetch, lock, session
from larp.foundation.errors import Conflict, NotFound
from larp.foundation.i18n import _
from larp.foundation.settings import settings

# These read what organisers may not, so the safety team hears of every change to them.
WATCHED = (*DESK, Staff.MEDIC)


def invite(actor: Actor, scope: Scope, email: str, name: str, roles: list[Staff]) -> Account:
    """Give roles to an address, whether or not it has an account yet, and tell its owner."""
    require(actor, scope, Staff.ORGANISER)
    campaign, event_id = _campaign_and_event_id(scope)
    lock(campaign)
    account = account_for(email, name or normal_address(email).partition("@")[0])
    held = {grant.role for grant in grants_at(scope) if grant.account_id == account.id}
    added = [role for role in Staff if role in roles and role not in held]
    if not added:
        raise Conflict(_("They already hold that here."), field="roles")
    _check_second_contact(scope, account, added)
    for role in added:
        _announce(actor, scope, role, account, given=True)
    for role in added:
        add(StaffGrant(account=account, campaign_id=campaign.id, event_id=event_id, role=role, granted_by_id=actor.id))
    subject = _("You are on the staff of %(name)s", name=scope.name)
    why = _("You have been given these roles: %(roles)s.", roles=", ".join(str(role.label) for role in added))
    if account.claimed:
        write_to(account, subject, f"{why}\n\n{settings().base_url}/", event_id=event_id)
    else:
        mail_claim_link(account, subject, why, "/", event_id=event_id)
    return account


def dismiss(actor: Actor, scope: Scope, grant_id: int) -> None:
    """Take a role away. Only an organiser of the whole campaign can take away one given for the whole campaign."""
    campaign, event_id = _campaign_and_event_id(scope)
    lock(campaign)
    grant = fetch(StaffGrant, grant_id, campaign_id=campaign.id)
    if grant.event_id not in (None, event_id):
        raise NotFound(_("That role was given for another event."))
    given_for = scope if grant.event_id else campaign
    require(actor, given_for, Staff.ORGANISER)
    if grant.role is Staff.ORGANISER and grant.event_id is None and len(holders(campaign, Staff.ORGANISER)) == 1:
        raise Conflict(_("A campaign needs an organiser. Add another before you remove this one."))
    _announce(actor, given_for, grant.role, grant.account, given=False)
    session.delete(grant)


def _check_second_contact(scope: Scope, account: Account, added: list[Staff]) -> None:
    scopes: list[Scope] = [scope] if isinstance(scope, Event) else [scope, *scope.events]
    for each in scopes if set(added) & set(DESK) else ():
        if {*added, *(grant.role for grant in grants_at(each) if grant.account_id == account.id)} >= set(DESK):
            message = _("The second contact hears what is about the safety team, so they cannot be on it themselves.")
            raise Conflict(message, field="roles")


def _campaign_and_event_id(scope: Scope) -> tuple[Campaign, int | None]:
    return (scope.campaign, scope.id) if isinstance(scope, Event) else (scope, None)


def _announce(actor: Actor, scope: Scope, role: Staff, account: Account, *, given: bool) -> None:
    campaign, event_id = _campaign_and_event_id(scope)
    action = "staff.granted" if given else "staff.removed"
    audit.record(action, actor.id, subject_id=account.id, event_id=event_id, campaign_id=campaign.id, role=role)
    if role not in WATCHED:
        return
    by = actor.name if isinstance(actor, Account) else _("The server's host")
    values = {"by": by, "name": account.name, "role": role.label, "place": scope.name}
    news = (
        _("%(by)s gave %(name)s the role “%(role)s” at %(place)s.", **values)
        if given
        else _("%(by)s took the role “%(role)s” at %(place)s away from %(name)s.", **values)
    )
    # A role for the whole campaign reaches into every event, and so concerns each event's team.
    scopes: list[Scope] = [scope] if event_id else [campaign, *campaign.events]
    for member in {member for each in scopes for member in holders(each, Staff.SAFETY)}:
        sent = write_to(member, _("A change to who reads restricted answers"), news, event_id=event_id)
        mail.mention(sent, actor.id, account.id)
