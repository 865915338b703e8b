import pytest

from larp.consent import agreements
from larp.events.models import EventState
from larp.foundation.errors import Forbidden
from tests.support import make
from tests.support.consent import mail_to


def test_acceptance_records_who_which_text_and_when_and_a_new_version_asks_again(client, event, ada, organiser):
    browser, base = client(ada.account), f"/events/{event.slug}"
    assert browser.post(f"{base}/me/agreement", data={"version": "1"}).status_code == 422
    browser.post(f"{base}/me/agreement", data={"version": "1", "accepted": "y"})
    first = agreements.latest_acceptance(ada)
    assert agreements.has_accepted(ada)
    client(organiser).post(f"{base}/agreement/edit", data={"conduct": "Be <b>kind</b>.", "privacy": "We keep little."})
    assert not agreements.has_accepted(ada)
    assert "new version" in mail_to(ada.account)[-1].body
    assert "New version to accept" in browser.get(f"{base}/me").text
    assert "People matter" in first.agreement.conduct
    assert "People matter" in client().get(f"{base}/agreement/1").text
    assert "Be &lt;b&gt;kind" in client().get(f"{base}/agreement").text
    assert client().get(f"{base}/agreement/{10**30}").status_code == 404


def test_a_version_that_the_player_was_not_shown_is_not_accepted(client, event, ada, organiser):
    agreements.revise(organiser, event, "New rules.", "New notice.")
    page = client(ada.account).post(f"/events/{event.slug}/me/agreement", data={"version": "1", "accepted": "y"})
    assert "changed while you were reading" in page.text
    assert " checked" not in page.text
    assert not agreements.has_accepted(ada)


def test_the_rating_and_ingredients_are_part_of_the_agreement(event, organiser):
    assert agreements.ingredients_changed(organiser, event).version == 1
    event.rating = "NC-17"
    event.ingredients[0].avoidable = not event.ingredients[0].avoidable
    changes = agreements.ingredients_changed(organiser, event).changes
    assert changes == "The rating is now NC-17. Changed topics: Violence."


def test_a_draft_event_keeps_one_version(app):
    event = make.event(state=EventState.DRAFT)
    assert agreements.revise(make.staff(event, "organiser"), event, "Rules.", "Notice.").version == 1


def test_photo_consent_is_separate_optional_and_can_be_taken_back(client, event, ada):
    browser, url = client(ada.account), f"/events/{event.slug}/me/agreement"
    browser.post(url, data={"version": "1", "accepted": "y"})
    assert (agreements.has_accepted(ada), agreements.has_photo_consent(ada)) == (True, False)
    browser.post(url, data={"photos": "y"})
    assert agreements.has_photo_consent(ada)
    browser.post(url, data={"version": "1"})
    assert (agreements.has_accepted(ada), agreements.has_photo_consent(ada)) == (True, False)


def test_staff_cannot_accept_for_a_player_but_the_door_records_paper(event, ada, organiser):
    with pytest.raises(Forbidden):
        agreements.accept(organiser, ada)
    with pytest.raises(Forbidden):
        agreements.record_paper_signature(make.staff(event, "caster"), ada)
    door = make.staff(event, "door")
    signed = agreements.record_paper_signature(door, ada)
    assert (signed.on_paper, signed.recorded_by_id, agreements.has_accepted(ada)) == (True, door.id, True)
