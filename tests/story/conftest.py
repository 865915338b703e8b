from types import SimpleNamespace

import pytest

from tests.support import make
from tests.support.consent import calibrate
from tests.support.printing import placed


@pytest.fixture
def play(app):
    """An event with a Director, a safety team and three cast players, who are fine with every topic."""
    event = make.event()
    factions = {"Ada Quill": "plebeians", "Bo Marsh": "liberti", "Cy Tarr": "liberti"}
    ada, bo, cy = cast = [placed(event, name, choices={"faction": faction}) for name, faction in factions.items()]
    for each in cast:
        calibrate(each.registration, **{topic.topic: "fine" for topic in event.ingredients})
    staff = {role: make.staff(event, role) for role in ("director", "safety")}
    return SimpleNamespace(event=event, url=f"/events/{event.slug}", ada=ada, bo=bo, cy=cy, **staff)
