import pytest

from larp.club import owners
from larp.foundation.errors import Conflict, Forbidden, Refused
from larp.foundation.settings import settings
from larp.privacy.erasure import erase
from tests.support import make


def test_the_site_is_never_left_without_an_owner(owner):
    for leave in (erase, lambda account: owners.remove_founder(account, account)):
        with pytest.raises(Conflict, match="only owner"):
            leave(owner)
    heir = owners.add_founder(owner, make.account().email, as_owner=True)
    erase(owner)
    assert owners.list_founders(heir) == [heir]


def test_only_an_owner_gives_the_right_and_only_to_a_proven_address(owner):
    with pytest.raises(Refused, match="Nobody has proven"):
        owners.add_founder(owner, make.account(proven_at=None).email, as_owner=False)
    founder = owners.add_founder(owner, make.account().email, as_owner=False)
    with pytest.raises(Forbidden):
        owners.add_founder(founder, founder.email, as_owner=True)


def test_owning_the_site_opens_no_event(owner, client):
    event = make.event()
    path = f"/events/{event.slug}/roster"
    assert client(make.staff(event, "organiser")).get(path).status_code == 200
    assert client(owner).get(path).status_code == 403


def test_a_saved_https_address_makes_its_cookies_secure_and_locks_nobody_out_elsewhere(client):
    settings().save(fixed_base_url="https://larp.example.org")
    cookies = [
        client().get("/account/sign-in", base_url=url).headers["Set-Cookie"]
        for url in ("https://larp.example.org", "http://10.0.0.2")
    ]
    assert ["Secure" in each for each in cookies] == [True, False]
