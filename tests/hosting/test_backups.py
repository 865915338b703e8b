"""Nightly backups, and those that are downloaded."""

from io import BytesIO

import pytest

from larp.database import session
from larp.events.models import EventState
from larp.foundation.errors import Forbidden
from larp.hosting import backups, whole_campaigns
from larp.transfer.backup import archive, encryption
from tests.support import make
from tests.support.crew import mail_to
from tests.support.forms import form_in

WARNING = "No backup has left this server"


def download(browser, **typed):
    return browser.post("/site/backups", data=form_in(browser.get("/site/backups"), **typed))


def test_a_download_is_encrypted_and_takes_the_owners_password(owner, client):
    browser, key = client(owner), encryption.new_key()
    assert "not your password" in download(browser, key=key, proof="a guess").text
    assert "not a whole backup key" in download(browser, key=key[:-1], proof=make.PASSWORD).text
    content = download(browser, key=key, proof=make.PASSWORD).data
    assert content.startswith(b"age-encryption.org/v1")
    with encryption.decrypted(BytesIO(content), "it", key) as plain:
        assert owner.email.encode() in archive.read_backup(plain, "it").members.read("tables/account.jsonl")
    with pytest.raises(Forbidden):
        backups.take_away(make.account(may_start_campaigns=True), key)


@pytest.mark.slow
def test_one_is_made_each_day_and_none_is_kept_beyond_a_week(owner, wait):
    wait(days=2)
    assert not backups.is_nightly_due()
    make.event()
    session.commit()
    for _day in range(9):
        wait(hours=26)
        assert backups.is_nightly_due()
        backups.save_nightly()
        assert not backups.is_nightly_due()
    newest, *_others, oldest = backups.list_nightly()
    assert (newest.made_at - oldest.made_at).days == 6
    with backups.take_away(owner, encryption.new_key(), oldest.path.stem) as file:
        assert len(file.read()) > oldest.size


def test_the_owner_is_warned_when_none_has_left_for_two_weeks(owner, client, wait):
    organiser = make.staff(make.event(), "organiser")
    browser = client(owner)
    assert WARNING not in browser.get("/").text
    wait(days=15)
    assert WARNING in browser.get("/").text
    assert "None has left this server for 15 days" in browser.get("/site/health").text
    assert WARNING not in client(organiser).get("/").text
    download(browser, key=encryption.new_key(), proof=make.PASSWORD)
    assert WARNING not in browser.get("/").text


def test_a_safety_team_is_told_of_each_copy_that_holds_its_cases(owner, client):
    ours, theirs, past = make.event(), make.event(), make.event()
    desks = [make.staff(each, "safety") for each in (ours, theirs, past)] + [make.staff(ours, "second-contact")]
    past.state = EventState.ARCHIVED

    def told():
        session.commit()
        return [sum("Livia Owner" in body for body in mail_to(each)) for each in desks]

    assert told() == [0, 0, 0, 0]
    whole_campaigns.export_campaign(owner, ours.campaign, encryption.new_key()).close()
    assert told() == [1, 0, 0, 1]
    backups.take_away(owner, encryption.new_key()).close()
    assert told() == [2, 1, 0, 2]
    logs = [client(who).get(f"/events/{at.slug}/safety/log").text for who, at in ((desks[0], ours), (desks[1], theirs))]
    seen = [(log.count("Downloaded a backup"), log.count("Exported the whole campaign")) for log in logs]
    assert seen == [(1, 1), (1, 0)]
