import pytest

from larp.registration import tickets
from tests.support import make


@pytest.fixture
def event(app):
    event = make.event()
    tickets.tickets_of(event)[0].price = 5000
    return event


@pytest.fixture
def treasurer(event, client):
    return client(make.staff(event, "treasurer"))


@pytest.fixture
def livia(event):
    return make.registration(event, "Livia")
