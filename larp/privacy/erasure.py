"""Erasing an account. Its characters, ledgers and payments stay with the campaign, and cases with the safety team."""

from collections.abc import Sequence

import sqlalchemy as sa

from larp import audit, mail
from larp.accounts.models import HOST, Account
from larp.audit.models import AuditEntry
from larp.characters import portraits
from larp.characters.models import Character
from larp.checkin import arrivals
from larp.club.owners import require_another_owner
from larp.consent import own_data
from larp.database import lock, session
from larp.events.models import Campaign, Event, EventState, Staff, StaffGrant
from larp.events.rights import accounts_with_role
from larp.events.staffing import delete_invitations_for
from larp.foundation.errors import Conflict
from larp.foundation.i18n import _
from larp.jobs.models import Job
from larp.mail.models import Mail, MailMention
from larp.printing.files import delete_event_files
from larp.privacy import erasure_mail, mentions, vacuum
from larp.registration import erased_payers
from larp.registration.models import Registration
from larp.signup.cancelling import cancel, may_withdraw
from larp.transfer.statements.forgetting import forget_person

ERASED = "account.erased"
# The safety team's record of who read or could read what. It stays, without the person.
_LASTING_AREAS = ("read", "safety", "staff")


def registrations_of(account: Account) -> Sequence[Registration]:
    query = sa.select(Registration).filter_by(account_id=account.id).join(Registration.event)
    return session.scalars(query.order_by(Event.starts_at.desc())).all()


def campaigns_left_without_organiser(account: Account) -> list[Campaign]:
    """The campaigns that would be left with no organiser."""
    return [
        campaign for campaign in _organised_by(account) if accounts_with_role(campaign, Staff.ORGANISER) == [account]
    ]


def erase(account: Account) -> None:
    """Erase an account. The caller has made sure that it is the account's owner who asks."""
    require_another_owner(account)
    for campaign in _organised_by(account):
        lock(campaign)
    if campaigns := campaigns_left_without_organiser(account):
        message = _(
            "This account is the only organiser of %(campaign)s. Add another first.", campaign=campaigns[0].name
        )
        raise Conflict(message)
    events = sorted((each.event for each in registrations_of(account)), key=lambda event: event.id)
    for event in events:
        lock(event)
    registrations = registrations_of(lock(account))
    erasure_mail.tell_organisers(account, registrations)
    arrivals.keep_without_person(account)
    for registration in registrations:
        was_used = registration.event.state is not EventState.DRAFT and not may_withdraw(registration)
        # A place that was used stays charged.
        if not was_used:
            cancel(HOST, registration, tell=False)
        erased_payers.keep_without_person(registration)
        cancel(HOST, registration, tell=False)
        mentions.remove(registration)
        forget_person(registration)
    own_data.erase(account)
    delete_invitations_for(account)
    characters = _leave_characters(account)
    mail_ids = _delete_mail(account)
    _delete_work_and_history(account)
    for event in events:
        audit.record(ERASED, None, event_id=event.id)
    session.flush()
    session.execute(sa.delete(Account).filter_by(id=account.id))
    vacuum.queue_vacuum()

    # Files go last, as they cannot be rolled back.
    portraits.forget(account, characters)
    for mail_id in mail_ids:
        mail.kept_file(mail_id).unlink(missing_ok=True)
    for event in events:
        delete_event_files(event)


def _organised_by(account: Account) -> Sequence[Campaign]:
    grants = sa.select(StaffGrant.campaign_id).filter_by(account_id=account.id, role=Staff.ORGANISER, event_id=None)
    return session.scalars(sa.select(Campaign).where(Campaign.id.in_(grants)).order_by(Campaign.id)).all()


def _leave_characters(account: Account) -> Sequence[Character]:
    """One that was never approved is no part of the campaign yet, and goes."""
    theirs = session.scalars(sa.select(Character).filter_by(player_id=account.id)).all()
    session.execute(sa.delete(Character).filter_by(player_id=account.id).where(Character.creation.is_(None)))
    return theirs


def _delete_mail(account: Account) -> Sequence[int]:
    """Their own, and other people's that names them."""
    naming = sa.select(MailMention.mail_id).filter_by(account_id=account.id)
    theirs = (Mail.account_id == account.id) | Mail.id.in_(naming)
    return session.scalars(sa.delete(Mail).where(theirs).returning(Mail.id)).all()


def _delete_work_and_history(account: Account) -> None:
    # A job that lost its owner would be taken for the host's.
    session.execute(sa.delete(Job).filter_by(owner_id=account.id))
    lasting = sa.or_(*(AuditEntry.action.startswith(f"{area}.") for area in _LASTING_AREAS))
    session.execute(sa.delete(AuditEntry).filter_by(subject_id=account.id).where(~lasting))
