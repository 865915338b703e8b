"""Exporting a whole campaign, and deleting one. Both are an owner's, since both reach the safety team's cases."""

import tempfile
from collections.abc import Sequence
from pathlib import Path
from typing import BinaryIO

import sqlalchemy as sa

from larp import audit
from larp.accounts.models import HOST, Account, Actor
from larp.accounts.writing_to import writing_to
from larp.characters import portraits
from larp.club.owners import require_owner
from larp.database import lock, session
from larp.event_lifecycle.editing import delete_event, require_deletable
from larp.events.models import Campaign, Event, Staff, StaffGrant, StoredPack
from larp.foundation.errors import Refused
from larp.foundation.files import PARTIAL
from larp.foundation.i18n import _, _l
from larp.foundation.settings import settings
from larp.genres.models import Edition, GenreDraft
from larp.hosting.safety_notices import record_copy
from larp.privacy import vacuum
from larp.registration.models import Registration
from larp.transfer.backup import encryption, saving

_TOLD_OF_DELETION = (Staff.ORGANISER, Staff.SAFETY, Staff.SECOND_CONTACT)


def list_campaigns(actor: Actor) -> Sequence[tuple[Campaign, int]]:
    """Every campaign on the site, with its number of events."""
    require_owner(actor)
    events = sa.select(sa.func.count()).where(Event.campaign_id == Campaign.id).scalar_subquery()
    return session.execute(sa.select(Campaign, events).order_by(Campaign.name)).all()


def export_campaign(actor: Actor, campaign: Campaign, key: str) -> BinaryIO:
    """An encrypted backup of this campaign alone, in a file that is deleted when it is closed."""
    require_owner(actor)
    identity = encryption.read_key(key)
    with tempfile.TemporaryDirectory(dir=settings().data_dir, prefix=PARTIAL) as folder:
        saving.save(path := Path(folder) / "campaign.zip", campaign_id=campaign.id)
        file = encryption.encrypt(path, identity)
    record_copy(actor, "read.campaign-export", [campaign.id])
    return file


def delete_campaign(actor: Actor, campaign: Campaign, typed_slug: str) -> None:
    """Delete it with its events, characters, flags and cases, and the accounts that were only imported for it."""
    require_owner(actor)
    if typed_slug != lock(campaign).slug:
        raise Refused(_("That is not its short name, “%(slug)s”.", slug=campaign.slug), field="slug")
    # Before any event goes, since its files cannot be rolled back.
    for each in sorted(campaign.events, key=lambda each: each.id):
        require_deletable(lock(each))
    _tell_staff(actor, campaign)
    its_people = sa.select(Registration.account_id).join(Event).where(Event.campaign_id == campaign.id)
    never_claimed = Account.password_hash.is_(None) & Account.proven_at.is_(None)
    imported = session.scalars(sa.select(Account.id).where(Account.id.in_(its_people), never_claimed)).all()
    editions = sa.select(Edition.pack_digest).join(GenreDraft).where(GenreDraft.campaign_id == campaign.id)
    packs, campaign_id = {campaign.pack_digest, *session.scalars(editions)}, campaign.id
    audit.record("site.campaign-deleted", actor.id, slug=campaign.slug)
    while event := session.scalar(sa.select(Event).filter_by(campaign_id=campaign_id).order_by(Event.id.desc())):
        delete_event(HOST, event, event.slug)
    session.execute(sa.delete(Campaign).filter_by(id=campaign_id))
    elsewhere = [sa.exists().where(model.account_id == Account.id) for model in (Registration, StaffGrant)]
    session.execute(sa.delete(Account).where(Account.id.in_(imported), ~sa.or_(*elsewhere)))
    in_use = [sa.exists().where(model.pack_digest == StoredPack.digest) for model in (Campaign, Edition)]
    session.execute(sa.delete(StoredPack).where(StoredPack.digest.in_(packs), ~sa.or_(*in_use)))
    vacuum.queue_vacuum()
    portraits.forget_campaign(campaign_id)


def _tell_staff(actor: Actor, campaign: Campaign) -> None:
    staff = (
        sa.select(StaffGrant.account_id)
        .filter_by(campaign_id=campaign.id)
        .where(StaffGrant.role.in_(_TOLD_OF_DELETION))
    )
    subject = _l("%(name)s has been deleted", name=campaign.name)
    body = _l("An owner of the site has deleted %(name)s, with its events and all their records.", name=campaign.name)
    for account in session.scalars(sa.select(Account).where(Account.id.in_(staff))).all():
        if account.id != actor.id:
            with writing_to(account) as reader:
                reader.send(subject, body)
