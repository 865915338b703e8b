import pytest

from tests.support import make


@pytest.fixture
def owner(app):
    return make.account("Livia Owner", owns_site=True, may_start_campaigns=True)
