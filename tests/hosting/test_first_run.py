"""The set-up link."""

from io import BytesIO
from urllib.parse import urlsplit

import pytest

from larp.accounts.addresses import find_account
from larp.app import create_app
from larp.club.details import find_club
from larp.database import schema, session
from larp.foundation.errors import NotFound
from larp.foundation.settings import Settings, settings
from larp.hosting import backups, first_run
from larp.transfer.backup.encryption import new_key
from tests.support import make
from tests.support.app import Client, on_both_databases
from tests.support.forms import form_in

OWNER = {"club": "Legio <Nona>", "name": "Livia", "email": "livia@example.org", "password": "a long enough password"}


def setup_path():
    return urlsplit(first_run.setup_link()).path


def test_the_link_makes_one_owner_and_then_stops_working(client):
    path, browser = setup_path(), client()
    assert path == setup_path()
    form = form_in(browser.get(path), **OWNER, web_address="larp.example.org")
    assert browser.post(path, data=form).location == "/site/mail"
    assert browser.post(path, data=form).location == "/site/mail"
    assert find_account("livia@example.org").owns_site
    assert (find_club().name, settings().base_url) == ("Legio <Nona>", "https://larp.example.org")
    assert "Legio &lt;Nona&gt;" in browser.get("/site").text
    assert client().post(path, data=OWNER | {"email": "late@example.org"}).status_code == 404
    assert first_run.setup_link() is None


def test_without_the_link_a_visitor_takes_nothing_over(client):
    path, visitor = setup_path(), make.account(email=OWNER["email"], proven_at=None)
    squatter = client(visitor)
    assert "has not been set up" in squatter.get("/").text
    for guess in ("/setup/wrong", "/setup/wrong/restore", path[:-1], "/setup/é"):
        assert squatter.post(guess, data=OWNER).status_code == 404
    assert squatter.get("/site").status_code == 403
    client().post(path, data=form_in(client().get(path), **OWNER))
    assert find_account(OWNER["email"]).owns_site
    assert squatter.get("/site").location.startswith("/account/sign-in")


@on_both_databases
def test_of_two_who_hold_the_link_one_becomes_the_owner(at_once):
    token = setup_path().rpartition("/")[2]
    results = at_once(2, lambda n: first_run.claim_site(token, f"p{n}@example.org", "P", OWNER["password"]).id)
    assert sorted(isinstance(each, int) for each in results) == [False, True]
    with pytest.raises(NotFound):
        first_run.require_setup_token(token)


@pytest.mark.parametrize("typed", ["ftp://larp.example.org", "https://example.org/larp", "https://a b", "http://x:y"])
def test_a_bad_web_address_keeps_the_typing_and_the_link(client, typed):
    path = setup_path()
    answer = client().post(path, data=form_in(client().get(path), **OWNER, web_address=typed))
    assert (answer.status_code, find_account(OWNER["email"])) == (422, None)
    assert "Give only the start of the address" in answer.text
    assert OWNER["email"] in answer.text


@pytest.mark.slow
@on_both_databases
def test_a_downloaded_backup_restores_through_the_link(owner, elsewhere, database):
    event, key = make.event(), new_key()
    session.commit()
    email, slug, secret = owner.email, event.slug, settings().secret_key()
    with backups.take_away(owner, key) as file:
        encrypted = file.read()
    session.commit()
    new = create_app(Settings.from_environment(elsewhere(database).environment))
    new.test_client_class = Client
    with new.app_context():
        schema.migrate()
        make.account(email="passer-by@example.org")
        path, browser = setup_path() + "/restore", new.test_client()

        def send(content, key):
            form = form_in(browser.get(path), key=key)
            form["file"] = (BytesIO(content), "mine.zip.age")
            return browser.post(path, data=form)

        assert "Give its backup key" in send(encrypted, "").text
        assert "does not open mine.zip.age" in send(encrypted, new_key()).text
        assert "damaged or cut short" in send(encrypted[:-40], key).text
        assert "not a Dramatis backup" in send(b"x" * 12_000_000, "").text
        assert send(encrypted, f"# my key\n{key[:40]}\n{key[40:]}").location.startswith("/account/sign-in")
        assert new.secret_key == secret
        form = form_in(browser.get("/account/sign-in"), email=email, password=make.PASSWORD)
        browser.post("/account/sign-in", data=form)
        assert browser.get("/site").status_code == browser.get(f"/events/{slug}").status_code == 200
        assert browser.get(path).status_code == 404


def test_only_the_right_link_lifts_the_limit_of_size(client):
    def send(path):
        return client().post(f"{path}/restore", data={"file": (BytesIO(b"x" * 12_000_000), "b.zip")}).status_code

    assert send(setup_path()) == 422
    assert not first_run.is_backup_upload(settings(), "/setup/wrong/restore")
