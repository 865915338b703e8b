from dataclasses import replace

from larp.accounts.models import HOST
from larp.event_lifecycle.adding_runs import add_run
from larp.event_lifecycle.creating import clone_event
from larp.events.campaigns import EventDetails
from larp.events.features import turn_feature
from larp.events.models import EventFeature
from tests.support import make


def test_a_feature_is_off_until_it_is_turned_on_and_a_second_press_changes_nothing(app, client):
    event = make.event()
    browser, path = client(make.staff(event, "organiser")), f"/events/{event.slug}/set-up/features"
    assert event.features == []
    for on, expected in (("yes", ["props"]), ("yes", ["props"]), ("", []), ("", [])):
        assert browser.post(path, data={"feature": "props", "on": on}).status_code == 303
        assert event.features == expected


def test_a_clone_and_a_new_run_start_with_the_same_features(app):
    event = make.event()
    turn_feature(HOST, event, EventFeature.SHIFTS)
    details = EventDetails(**{key: getattr(event, key) for key in EventDetails.__dataclass_fields__})
    assert clone_event(HOST, event, replace(details, slug="again")).features == ["shifts"]
    assert add_run(HOST, event, replace(details, slug="second", name="Second run")).features == ["shifts"]
