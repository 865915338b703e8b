import pytest

from larp.accounts.models import HOST
from larp.genres import drafts
from tests.support import make


@pytest.fixture
def event(app):
    return make.event()


@pytest.fixture
def director(event):
    return make.staff(event, "director", whole_campaign=True)


@pytest.fixture
def draft(event):
    """House rules for the campaign's Mystical Rome."""
    return drafts.start(HOST, event.campaign, "", "current")
