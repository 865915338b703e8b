"""Giving and taking away staff roles."""

import secrets
from collections.abc import Iterable, Sequence
from datetime import timedelta

import sqlalchemy as sa

from larp import audit, mail
from larp.accounts.addresses import find_account, get_or_create_account, normalise_address
from larp.accounts.links import end_access, mail_claim_link
from larp.accounts.models import HOST, Account, Actor
from larp.accounts.tokens import digest
from larp.accounts.writing_to import writing_to
from larp.database import add, fetch, lock, session
from larp.events.models import Campaign, Event, Invitation, Staff, StaffGrant
from larp.events.rights import DESK, Scope, accounts_with_role, grants_at, require, roles_of
from larp.foundation import clock
from larp.foundation.errors import Conflict, NotFound
from larp.foundation.i18n import _, _l
from larp.foundation.settings import settings

# These read what organisers may not, so the safety team hears of every change to them.
WATCHED = (*DESK, Staff.MEDIC)
INVITATION_LIFETIME = timedelta(days=14)


def invite(actor: Actor, scope: Scope, email: str, name: str, roles: list[Staff]) -> str | None:
    """Give roles to an address's owner, whether or not they have an account yet, and tell them.

    Where no mail can prove the address, nothing is given yet: the answer is a link for the organiser to hand over.
    """
    require(actor, scope, Staff.ORGANISER)
    lock(_campaign_and_event_id(scope)[0])
    event = _event_of(scope)
    known = find_account(email)
    is_sure = known is not None and (known.proven_at is not None or known.id == actor.id)
    if not (is_sure or mail.is_set_up()):
        return _make_invitation(actor, scope, f"{name} {normalise_address(email)}".strip(), roles)
    account = known or get_or_create_account(email, name or normalise_address(email).partition("@")[0])
    if not is_sure:
        # Whoever made the account may not own the address. From here on, only a mailed link opens it.
        end_access(account)
    added = _grant(actor, scope, account, roles)
    subject = _l("You are on the staff of %(name)s", name=scope.name)
    why = _l("You have been given these roles: %(roles)s.", roles=list_labels(added))
    if is_sure:
        with writing_to(account, event) as reader:
            reader.send(subject, why, f"{settings().base_url}/")
    else:
        mail_claim_link(account, subject, why, "/", event=event)
    return None


def get_invitation(secret: str) -> Invitation:
    """Return the open invitation with this secret. It lapses when its maker stops being an organiser."""
    live = sa.select(Invitation).filter_by(digest=digest(secret)).where(Invitation.expires_at > clock.now())
    found = session.scalar(live)
    if found is None or Staff.ORGANISER not in roles_of(found.invited_by or HOST, found.scope):
        raise NotFound(_("This invitation has been used, has expired or was withdrawn. Ask the organiser for another."))
    return found


def accept_invitation(account: Account, secret: str) -> Scope:
    """Use it up, give its roles to this account, and tell the organiser who took them."""
    lock(get_invitation(secret).campaign)
    invitation = get_invitation(secret)
    scope, organiser = invitation.scope, invitation.invited_by
    added = _grant(organiser or HOST, scope, account, invitation.staff_roles)
    if organiser:
        news = _l(
            "%(name)s (%(email)s) has accepted an invitation to %(place)s, as: %(roles)s. "
            "If you meant it for someone else, take the roles away under Staff.",
            name=account.name,
            email=account.email,
            place=scope.name,
            roles=list_labels(added),
        )
        with writing_to(organiser, _event_of(scope)) as reader:
            mail.mention(reader.send(_("An invitation is accepted"), news), account.id)
    session.delete(invitation)
    return scope


def list_invitations(actor: Actor, event: Event) -> Sequence[Invitation]:
    """Those that are still open, for this event or its whole campaign."""
    require(actor, event, Staff.ORGANISER)
    here = Invitation.event_id.is_(None) | (Invitation.event_id == event.id)
    query = (
        sa.select(Invitation).filter_by(campaign_id=event.campaign_id).where(here, Invitation.expires_at > clock.now())
    )
    return session.scalars(query.order_by(Invitation.id)).all()


def withdraw_invitation(actor: Actor, event: Event, invitation_id: int) -> None:
    invitation = fetch(Invitation, invitation_id, campaign_id=lock(event.campaign).id)
    if invitation.event_id not in (None, event.id):
        raise NotFound(_("That invitation is for another event."))
    require(actor, invitation.scope, Staff.ORGANISER)
    session.delete(invitation)


def delete_invitations_for(account: Account) -> None:
    """Delete the invitations to an account that is being erased. They hold its name and address."""
    for invitation in session.scalars(sa.select(Invitation)).all():
        if invitation.invitee.rpartition(" ")[2] == account.email:
            session.delete(invitation)


def delete_expired_invitations() -> None:
    session.execute(sa.delete(Invitation).where(Invitation.expires_at <= clock.now()))


def list_labels(roles: Iterable[Staff]) -> str:
    return ", ".join(str(role.label) for role in roles)


def revoke_role(actor: Actor, scope: Scope, grant_id: int) -> None:
    """Take a role away. Only an organiser of the whole campaign can take away one given for the whole campaign."""
    campaign, event_id = _campaign_and_event_id(scope)
    lock(campaign)
    grant = fetch(StaffGrant, grant_id, campaign_id=campaign.id)
    if grant.event_id not in (None, event_id):
        raise NotFound(_("That role was given for another event."))
    given_for = scope if grant.event_id else campaign
    require(actor, given_for, Staff.ORGANISER)
    if (
        grant.role is Staff.ORGANISER
        and grant.event_id is None
        and len(accounts_with_role(campaign, Staff.ORGANISER)) == 1
    ):
        raise Conflict(
            _("Someone must organise every event in this world. Add another organiser for all of them first.")
        )
    _announce(actor, given_for, grant.role, grant.account, given=False)
    session.delete(grant)


def _grant(actor: Actor, scope: Scope, account: Account, roles: list[Staff]) -> list[Staff]:
    """Give those of the roles that the account lacks, and say which they are."""
    campaign, event_id = _campaign_and_event_id(scope)
    held = {grant.role for grant in grants_at(scope) if grant.account_id == account.id}
    if not (added := [role for role in Staff if role in roles and role not in held]):
        raise Conflict(_("They already hold that here."), field="roles")
    _check_second_contact(scope, account.id, added)
    for role in added:
        _announce(actor, scope, role, account, given=True)
    for role in added:
        add(StaffGrant(account=account, campaign_id=campaign.id, event_id=event_id, role=role, granted_by_id=actor.id))
    return added


def _make_invitation(actor: Actor, scope: Scope, invitee: str, roles: list[Staff]) -> str:
    campaign, event_id = _campaign_and_event_id(scope)
    _check_second_contact(scope, None, roles)
    secret, terms = secrets.token_urlsafe(24), {"roles": list(roles), "expires_at": clock.now() + INVITATION_LIFETIME}
    where = {"campaign_id": campaign.id, "event_id": event_id}
    add(Invitation(invitee=invitee, digest=digest(secret), invited_by_id=actor.id, **where, **terms))
    return f"{settings().base_url}/invitations/{secret}"


def _check_second_contact(scope: Scope, account_id: int | None, added: list[Staff]) -> None:
    scopes: list[Scope] = [scope] if isinstance(scope, Event) else [scope, *scope.events]
    for each in scopes if set(added) & set(DESK) else ():
        if {*added, *(grant.role for grant in grants_at(each) if grant.account_id == account_id)} >= set(DESK):
            message = _("The second contact hears what is about the safety team, so they cannot be on it themselves.")
            raise Conflict(message, field="roles")


def _campaign_and_event_id(scope: Scope) -> tuple[Campaign, int | None]:
    return (scope.campaign, scope.id) if isinstance(scope, Event) else (scope, None)


def _event_of(scope: Scope) -> Event | None:
    return scope if isinstance(scope, Event) else None


def _announce(actor: Actor, scope: Scope, role: Staff, account: Account, *, given: bool) -> None:
    campaign, event_id = _campaign_and_event_id(scope)
    action = "staff.granted" if given else "staff.removed"
    audit.record(action, actor.id, subject_id=account.id, event_id=event_id, campaign_id=campaign.id, role=role)
    if role not in WATCHED:
        return
    by = actor.name if isinstance(actor, Account) else _l("The server's host")
    values = {"by": by, "name": account.name, "role": role.label, "place": scope.name}
    news = (
        _l("%(by)s gave %(name)s the role “%(role)s” at %(place)s.", **values)
        if given
        else _l("%(by)s took the role “%(role)s” at %(place)s away from %(name)s.", **values)
    )
    # A role for the whole campaign reaches into every event, and so concerns each event's team.
    scopes: list[Scope] = [scope] if event_id else [campaign, *campaign.events]
    for member in {member for each in scopes for member in accounts_with_role(each, Staff.SAFETY)}:
        with writing_to(member, _event_of(scope)) as reader:
            mail.mention(reader.send(_("A change to who reads restricted answers"), news), actor.id, account.id)
