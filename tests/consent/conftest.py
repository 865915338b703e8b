import pytest

from tests.support import make


@pytest.fixture
def event(app):
    return make.event()


@pytest.fixture
def ada(event):
    return make.registration(event, "Ada Quill")


@pytest.fixture
def bruno(event):
    return make.registration(event, "Bruno Vélez")


@pytest.fixture
def safety(event):
    return make.staff(event, "safety", person=make.account("Sunniva Okoro"))


@pytest.fixture
def organiser(event):
    return make.staff(event, "organiser", person=make.account("Otto Marsh"))


@pytest.fixture
def contact(event):
    return make.staff(event, "second-contact", person=make.account("Conor Idris"))
