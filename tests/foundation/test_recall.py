"""What is remembered, between requests or within a transaction, is never older than the database."""

import pytest
import sqlalchemy as sa

from larp.accounts.models import Account
from larp.events.models import Event, Ingredient, StaffGrant
from larp.foundation import audit, recall
from larp.foundation.database import lock, session, transaction
from larp.foundation.lookups import count_of, read_once
from larp.foundation.models import AuditEntry
from larp.foundation.recall import remembered
from tests.support import make
from tests.support.app import counted_queries, on_both_databases


class Topics:
    """A remembered reading that counts how often it is worked out."""

    def __init__(self):
        self.times = 0
        self.of = remembered(self._read)

    def _read(self, event):
        self.times += 1
        return [each.name for each in event.ingredients]


@pytest.fixture
def event(app):
    made = make.event()
    session.commit()
    return made


def rename_first_topic(app, event_id, name):
    """As another request would, on a connection of its own."""
    with app.app_context(), transaction():
        session.get(Event, event_id).ingredients[0].name = name


@on_both_databases
def test_a_reading_is_kept_until_a_table_that_it_read_changes(app, event):
    topics = Topics()
    # Rows that the caller has loaded already must not hide what the reading rests on.
    first = [each.name for each in event.ingredients]
    assert topics.of(event) == first
    make.account()
    audit.record("event.seen", None)
    session.commit()
    assert (topics.of(event), topics.times) == (first, 1)
    rename_first_topic(app, event.id, "Duels")
    assert (topics.of(event), topics.times) == (["Duels", *first[1:]], 2)


def test_without_the_stamps_the_change_is_missed(app, event, monkeypatch):
    topics = Topics()
    first = topics.of(event)
    monkeypatch.setattr(recall, "_tables_written", lambda statements: set())
    rename_first_topic(app, event.id, "Duels")
    assert topics.of(event) == first


@on_both_databases
def test_a_transaction_sees_its_own_changes_and_nobody_else_does(event):
    topics = Topics()
    first = topics.of(event)
    event.ingredients[0].name = "Duels"
    assert topics.of(event)[0] == "Duels"
    session.rollback()
    assert topics.of(event) == first


@on_both_databases
def test_rows_that_go_with_their_owner_are_noticed(event):
    staff = remembered(lambda event: count_of(StaffGrant, event_id=event.id))
    volunteer = make.staff(event, "door")
    session.commit()
    assert staff(event) == 1
    session.execute(sa.delete(Account).filter_by(id=volunteer.id))
    session.commit()
    assert staff(event) == 0


def test_a_change_made_during_the_reading_is_noticed_next_time(app, event):
    @remembered
    def slow(event):
        name = event.ingredients[0].name
        rename_first_topic(app, event.id, "Duels")
        return name

    assert [slow(event), slow(event)] == ["Violence", "Duels"]


def test_a_reading_rests_on_the_readings_that_it_uses(app, event):
    topics = Topics()
    first = remembered(lambda event: topics.of(event)[0])
    assert [topics.of(event)[0], first(event), topics.times] == ["Violence", "Violence", 1]
    rename_first_topic(app, event.id, "Duels")
    assert first(event) == "Duels"


def test_each_event_has_its_own_reading(event):
    other, slug = make.event(), remembered(lambda event: event.slug)
    session.commit()
    assert [slug(event), slug(event=other)] == [event.slug, other.slug]


def test_a_reading_of_a_table_without_stamps_is_refused(event):
    with pytest.raises(RuntimeError, match="reads audit_entry"):
        remembered(lambda event: count_of(AuditEntry, event_id=event.id))(event)


@on_both_databases
def test_an_answer_is_read_again_after_a_write_a_lock_or_a_commit(app, event):
    first_name = read_once(lambda event: session.scalar(sa.select(Ingredient.name).order_by(Ingredient.id).limit(1)))
    event_id = event.id
    assert first_name(event) == "Violence"
    rename_first_topic(app, event_id, "Duels")
    assert first_name(event) == "Violence"
    assert first_name(lock(event)) == "Duels"
    event.ingredients[0].name = "Brawls"
    assert first_name(event) == "Brawls"
    session.commit()
    assert first_name(event) == "Brawls"
    rename_first_topic(app, event_id, "Riots")
    session.commit()
    assert first_name(event=event) == "Riots"


@on_both_databases
def test_a_row_is_locked_once_a_transaction_and_again_after_a_savepoint_is_undone(event):
    with counted_queries() as statements:
        undone = session.begin_nested()
        lock(lock(event))
        undone.rollback()
        lock(lock(event))
        session.commit()
        lock(event)
    assert sum("FROM event" in statement for statement in statements) == 3
