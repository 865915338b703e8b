from urllib.parse import urlsplit

from larp.accounts.links import make_link
from larp.foundation.database import session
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
