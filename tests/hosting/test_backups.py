"""Nightly backups, and those that are downloaded."""

from io import BytesIO

import pytest

from larp.database import session
from larp.foundation.errors import Forbidden
from larp.hosting import backups
from larp.transfer.backup import archive, encryption
from tests.support import make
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
