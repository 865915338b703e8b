import pytest
import sqlalchemy as sa

from larp.accounts.models import Account
from larp.foundation import clock
from larp.foundation.database import add, lock, session
from larp.foundation.lookups import exists, find, find_all
from larp.registration.models import Registration
from tests.support import make
from tests.support.app import on_both_databases

pytestmark = pytest.mark.usefixtures("app")


def behind_the_sessions_back(model, **values):
    session.execute(sa.update(model).values(**values), execution_options={"synchronize_session": False})


@on_both_databases
def test_a_look_up_for_none_finds_null_even_after_one_for_a_value():
    now = clock.now()
    proven = add(Account(email="b@example.org", name="Balbina", proven_at=now))
    unproven = add(Account(email="a@example.org", name="Aulus"))
    assert find(Account, proven_at=now) is proven
    assert find(Account, proven_at=None) is unproven
    assert exists(Account, name="Aulus", proven_at=None)
    assert not exists(Account, name="Balbina", proven_at=None)
    assert (find_all(Account), find_all(Account, order_by="name")) == ([proven, unproven], [unproven, proven])


def test_only_a_look_up_afresh_replaces_what_was_read():
    account = add(Account(email="a@example.org", name="Aulus"))
    behind_the_sessions_back(Account, name="Balbina")
    assert find(Account, id=account.id).name == "Aulus"
    assert find(Account, id=account.id, afresh=True).name == "Balbina"


@on_both_databases
def test_a_lock_reads_the_row_and_what_it_refers_to_afresh():
    registration, heir = make.registration(make.event()), add(Account(email="b@example.org", name="Balbina"))
    assert registration.account is not heir
    behind_the_sessions_back(Registration, account_id=heir.id)
    assert lock(registration).account is heir
