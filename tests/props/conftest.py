from types import SimpleNamespace

import pytest

from larp.accounts.models import HOST
from larp.database import session
from larp.events.features import turn_feature
from larp.events.models import EventFeature
from tests.support import make
from tests.support.consent import calibrate
from tests.support.printing import placed


@pytest.fixture
def play(app):
    """An event with props turned on, a Director, and two players in written roles. Bo says no to torture."""
    event = make.event()
    turn_feature(HOST, event, EventFeature.PROPS)
    ada, bo = (placed(event, name, written=True) for name in ("Ada Quill", "Bo Marsh"))
    fine = {topic.topic: "fine" for topic in event.ingredients}
    calibrate(ada.registration, **fine)
    calibrate(bo.registration, **fine | {"torture": "no"})
    director = make.staff(event, "director")
    session.commit()
    return SimpleNamespace(event=event, url=f"/events/{event.slug}", ada=ada, bo=bo, director=director)
