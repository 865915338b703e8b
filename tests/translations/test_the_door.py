import threading

import pytest
from playwright.sync_api import expect
from werkzeug.serving import make_server

from larp.database import session
from larp.registration.codes import printed_short
from tests.support import make
from tests.support.camera import open_scanner
from tests.support.door import code_of, guest
from tests.support.live import PHONE
from tests.support.marked_language import MARKED, marked


@pytest.fixture
def address(app, marked_language, monkeypatch):
    """A server in this process, since only here is the made-up language on offer."""
    monkeypatch.setitem(app.config, "WTF_CSRF_ENABLED", True)
    server = make_server("127.0.0.1", 0, app, threaded=True)
    threading.Thread(target=server.serve_forever).start()
    yield f"http://127.0.0.1:{server.port}"
    server.shutdown()


def test_the_page_that_a_phone_keeps_changes_language_and_answers_in_it_offline(address, tabs):
    event = make.event()
    code = printed_short(code_of(guest(event)))
    email = make.staff(event, "door").email
    session.commit()
    page = tabs.open(address, email, device=PHONE)
    open_scanner(page, event.slug, with_camera=False)
    page.locator("#tabs").get_by_role("button", name="Phone").click()
    page.get_by_role("link", name="Language").click()
    page.get_by_role("button", name="Български").click()
    expect(page.locator("html")).to_have_attribute("lang", MARKED)

    page.context.set_offline(True)
    page.reload()
    page.get_by_label(marked("Short code")).fill(code)
    page.keyboard.press("Enter")
    expect(page.locator("#answer")).to_contain_text(marked("Admitted"))
    assert page.evaluate("document.documentElement.scrollWidth") <= PHONE["viewport"]["width"]
