import dataclasses
import threading

import pytest
from playwright.sync_api import expect
from werkzeug.serving import make_server

from larp.database import session
from tests.support import make
from tests.support.live import PHONE
from tests.support.stripe_stand_in import LIVE_KEY, Quiet


@pytest.fixture
def address(app, monkeypatch):
    """The app, served from this process so that it calls the stand-in."""
    server = make_server("127.0.0.1", 0, app, threaded=True, request_handler=Quiet)
    address = f"http://127.0.0.1:{server.port}"
    monkeypatch.setitem(app.config, "SETTINGS", dataclasses.replace(app.config["SETTINGS"], fixed_base_url=address))
    monkeypatch.setitem(app.config, "WTF_CSRF_ENABLED", True)
    threading.Thread(target=server.serve_forever, daemon=True).start()
    yield address
    server.shutdown()


def test_a_treasurer_sets_cards_up_and_a_player_pays_from_a_phone(event, livia, stripe, address, tabs, client):
    keeper = make.staff(event, "treasurer")
    session.commit()
    desk = tabs.open(address, keeper.email)
    desk.goto(f"/events/{event.slug}/dashboard")
    desk.get_by_role("link", name="Cards").click()
    desk.get_by_label("Secret key").fill(LIVE_KEY)
    desk.get_by_role("button", name="Check and save").click()
    expect(desk.get_by_text("Stripe accepts the key.")).to_be_visible()

    phone = tabs.open(address, livia.account.email, device=PHONE)
    phone.goto(f"/events/{event.slug}/me")
    phone.get_by_role("button", name="Pay €50.00 by card").click()
    phone.get_by_role("button", name="Pay at the stand-in").wait_for()
    phone.go_back()
    phone.get_by_role("button", name="Pay €50.00 by card").click()
    phone.get_by_role("button", name="Pay at the stand-in").click()
    expect(phone.get_by_text("Your payment is recorded.")).to_be_visible()
    phone.get_by_role("link", name="Receipt").click()
    expect(phone.get_by_text("Nothing is left to pay.")).to_be_visible()

    # The webhook needs no form token. This site has no signing secret, so it is refused for that reason alone.
    assert "signing secret" in stripe.deliver(client(), event.id, stripe.events[-1]).text
    desk.get_by_role("link", name="The books").click()
    desk.get_by_role("row", name="Card").get_by_role("link").click()
    expect(desk.get_by_role("link", name="Livia")).to_be_visible()
