"""An error is shown where the eye is, however long the page."""

import pytest
import sqlalchemy as sa
from playwright.sync_api import expect

from larp.casting.models import Draft
from larp.database import session
from tests.support import casting, make
from tests.support.live import PHONE

pytestmark = pytest.mark.slow


def is_beside(message, control):
    expect(message).to_be_in_viewport()
    return abs(message.bounding_box()["y"] - control.bounding_box()["y"]) < 150


@pytest.fixture
def event(app):
    return make.event()


@pytest.fixture
def phone(event, browse):
    organiser = make.staff(event, "organiser", "caster")
    casting.player(event)
    casting.publish(event)
    return browse(organiser, device=PHONE)


def test_a_form_sent_offline_keeps_its_typing_and_says_so_by_the_button(event, phone):
    phone.goto(f"/events/{event.slug}/set-up/details")
    phone.get_by_label("Venue").fill("The Forum")
    save = phone.get_by_role("button", name="Save")
    phone.context.set_offline(True)
    for _ in range(2):
        save.click()
        assert is_beside(phone.get_by_text("There is no connection"), save)
    phone.context.set_offline(False)
    save.click()
    expect(phone.locator("#messages .success")).to_be_visible()
    session.commit()
    assert event.venue == "The Forum"


def test_a_computer_with_no_network_still_reaches_its_own_server(event, phone):
    phone.add_init_script("Object.defineProperty(navigator, 'onLine', {value: false})")
    phone.goto(f"/events/{event.slug}/set-up/details")
    phone.get_by_role("button", name="Save").click()
    expect(phone.locator("#messages .success")).to_be_visible()


def test_a_refused_button_is_returned_to(event, phone):
    role = casting.published(event).popitem()[1].role_id
    phone.goto(f"/events/{event.slug}/roles/{role}")
    remove = phone.get_by_role("button", name="Remove this role")
    expect(remove).not_to_be_in_viewport()
    remove.click()
    assert is_beside(phone.get_by_text("This role is in the published cast"), remove)


def test_a_live_search_says_by_its_field_why_it_failed(event, phone):
    phone.goto(f"/events/{event.slug}/casting")
    phone.locator("main a[href*='/drafts/']").first.click()
    field, error = phone.get_by_placeholder("Find a player or role"), phone.locator(".message.error")
    phone.context.set_offline(True)
    field.fill("a")
    assert is_beside(error, field)
    phone.context.set_offline(False)
    session.execute(sa.delete(Draft))
    session.commit()
    field.fill("ab")
    expect(error).not_to_contain_text("no connection")
    assert is_beside(error, field)
