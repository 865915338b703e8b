from urllib.parse import urlsplit

from larp.accounts.links import make_link
from larp.database import session
from tests.support import make

CALL = "/api/v1/me/characters"


def test_signing_out_everywhere_ends_each_browser_and_unused_link_of_that_account(client):
    account = make.account()
    laptop, phone, another_person = client(account), client(account), client(make.account())
    link = urlsplit(make_link(account)).path
    laptop.post("/account/sign-out-everywhere")
    assert [each.get("/account").status_code for each in (laptop, phone, another_person)] == [303, 303, 200]
    assert client().get(link).status_code == 404


def test_revoking_all_tokens_leaves_other_peoples(client, api_client):
    account = make.account()
    scripts = [api_client(account), api_client(account), api_client(make.account())]
    client(account).post("/account/tokens/revoke")
    assert [each.get(CALL).status_code for each in scripts] == [401, 401, 200]


def test_the_host_can_end_an_accounts_sign_ins_and_tokens(client, api_client, larp):
    account = make.account()
    phone, script = client(account), api_client(account)
    session.commit()
    larp("sign-out", account.email)
    assert (phone.get("/account").status_code, script.get(CALL).status_code) == (303, 401)


def signed_in_with_a_copy(client, account):
    """A browser that has signed in, and another that holds a copy of its cookie."""
    browser, copy = client(), client()
    browser.post("/account/sign-in", data={"email": account.email, "password": make.PASSWORD})
    copy.set_cookie("dramatis", browser.get_cookie("dramatis").value)
    assert copy.get("/account").status_code == 200
    return browser, copy


def test_signing_out_ends_a_copy_of_that_cookie_and_no_other_sign_in(client):
    account = make.account()
    (laptop, copy), (phone, _other_copy) = (signed_in_with_a_copy(client, account) for _each in range(2))
    laptop.post("/account/sign-out")
    assert [each.get("/account").status_code for each in (laptop, copy, phone)] == [303, 303, 200]


def test_signing_in_as_someone_else_ends_the_earlier_sign_in(client):
    browser, copy = signed_in_with_a_copy(client, make.account())
    browser.post("/account/sign-in", data={"email": make.account().email, "password": make.PASSWORD})
    assert [each.get("/account").status_code for each in (browser, copy)] == [200, 303]


def test_signing_out_ends_a_cookie_that_has_no_id_of_its_own(client):
    account = make.account()
    browser, copy = client(account), client(account)
    browser.post("/account/sign-out")
    assert copy.get("/account").status_code == 303
