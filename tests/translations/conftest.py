from functools import partial

import pytest

from larp.foundation.languages import in_language
from larp.registration import standard_form
from larp.web.kit import page_language
from tests.support import make
from tests.support.marked_language import MARKED
from tests.support.showcase import showcase  # noqa: F401
from tests.support.walk import nothing_is_kept, walker  # noqa: F401
from tests.support.world import World


@pytest.fixture
def world(app, run_jobs, marked_language, monkeypatch):
    """The usual world, made by and for people whose browsers all ask for the made-up language."""
    monkeypatch.setattr(page_language, "browser_language", lambda: MARKED)
    # The world sends back an English title, as the staff page that alone calls this does.
    monkeypatch.setattr(standard_form, "change_standard", in_language("en")(standard_form.change_standard))
    for maker in ("account", "event"):
        monkeypatch.setattr(make, maker, partial(getattr(make, maker), language=MARKED))
    with in_language(MARKED):
        made = World()
    run_jobs()
    return made
