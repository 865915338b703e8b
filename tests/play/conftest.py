import pytest

from larp.events.models import Staff
from tests.support import make


@pytest.fixture
def event(app):
    return make.event()


@pytest.fixture
def director(event):
    return make.staff(event, Staff.DIRECTOR)
