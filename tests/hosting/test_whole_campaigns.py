"""Exporting and deleting a campaign that has something of everything, beside another."""

import pytest
import sqlalchemy as sa

from larp.consent.flags import kept_apart
from larp.consent.flags_after_erasure import match_returning
from larp.database import Base, add, session
from larp.events.models import Campaign, Event
from larp.foundation.errors import Conflict, Refused
from larp.foundation.settings import Settings, settings
from larp.hosting import whole_campaigns
from larp.privacy.erasure import erase
from larp.recasting.consent_changes import raise_flags
from larp.registration.books_models import StripeAccount
from larp.transfer.backup import archive, encryption, restoring
from tests.support import casting, make
from tests.support.app import on_both_databases
from tests.support.walk import world  # noqa: F401
from tests.support.world import markers_by_table

pytestmark = pytest.mark.slow


def row_counts():
    return {
        table.name: session.scalar(sa.select(sa.func.count()).select_from(table))
        for table in Base.metadata.sorted_tables
    }


def restore_export(owner, campaign, target):
    key = encryption.new_key()
    session.commit()
    file = whole_campaigns.export_campaign(owner, campaign, key)
    session.commit()
    with file, target.opened(), encryption.decrypted(file, "it", key) as plain:
        restoring.restore(archive.read_backup(plain, "it"))


@on_both_databases
def test_an_export_holds_all_of_its_campaign_and_nothing_of_another(world, owner, elsewhere):  # noqa: F811
    before, counts, slug = markers_by_table(), row_counts(), world.event.campaign.slug
    ours, theirs = elsewhere(), elsewhere()
    restore_export(owner, world.event.campaign, ours)
    restore_export(owner, world.foreign.campaign, theirs)
    with ours.opened():
        assert markers_by_table() == before
        assert session.scalars(sa.select(Campaign.slug)).all() == [slug]
        emptied = {name for name, rows in row_counts().items() if counts[name] and not rows}
        # What signs someone in stays behind.
        assert emptied <= {"api_token", "mailed_link", "staff_invitation", "submission", "club"}
    with theirs.opened():
        assert markers_by_table() == {}
        assert row_counts()["account"] == 1


@on_both_databases
def test_deleting_a_campaign_leaves_only_peoples_own_accounts(world, owner, client):  # noqa: F811
    campaign, other = world.event.campaign, make.registration(world.foreign)
    with pytest.raises(Refused, match="not its short name"):
        whole_campaigns.delete_campaign(owner, campaign, "something else")
    assert len(markers_by_table()) > 10
    path = f"/site/campaigns/{campaign.id}/delete"
    assert client(owner).post(path, data={"slug": campaign.slug, "proof": make.PASSWORD}).status_code == 303
    assert set().union(*markers_by_table().values()) == {"name", "address"}
    assert session.scalars(sa.select(Campaign)).all() == [other.event.campaign]
    assert session.scalar(sa.text("SELECT count(*) FROM account WHERE email = 'late@example.org'")) == 0
    assert client(owner).get(path).status_code == 404


def test_a_deletion_that_one_event_refuses_takes_no_file_of_another(owner):
    first = make.event()
    second = make.event(first.campaign)
    add(StripeAccount(event_id=first.id, secret_key="sk_test_1", live=False))
    second.folder.mkdir(parents=True)
    with pytest.raises(Conflict, match=first.name):
        whole_campaigns.delete_campaign(owner, first.campaign, first.campaign.slug)
    assert second.folder.exists()


def test_an_export_has_not_the_sites_key_and_still_knows_a_flagged_person_who_returns(owner, elsewhere):
    event, target, key = make.event(), elsewhere(), settings().secret_key()
    ada, ben = casting.player(event, "Ada Fenn"), casting.player(event, "Ben Oake")
    raise_flags(ada.account, ada, "keep-apart", "Ben Oake")
    address, event_id = ben.account.email, event.id
    erase(ben.account)
    restore_export(owner, event.campaign, target)
    with target.opened():
        assert settings().secret_key() != key
        event = session.get(Event, event_id)
        back = make.registration(event, person=make.account("Another Name", email=address))
        match_returning(event.campaign_id, [back.account_id])
        assert [back.id in pair for pair in kept_apart(event)] == [True]


def test_a_trace_made_with_the_secret_key_as_in_the_first_release_still_matches(app, monkeypatch):
    event = make.event()
    ada, ben = casting.player(event, "Ada Fenn"), casting.player(event, "Ben Oake")
    raise_flags(ada.account, ada, "keep-apart", "Ben Oake")
    address = ben.account.email
    with monkeypatch.context() as release:
        release.setattr(Settings, "flag_key", lambda site: site.secret_key().encode())
        erase(ben.account)
    back = make.registration(event, person=make.account("Another Name", email=address))
    match_returning(event.campaign_id, [back.account_id])
    assert [back.id in pair for pair in kept_apart(event)] == [True]
