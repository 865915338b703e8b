"""A long import lets the door in between its batches, and is whole or can be made so."""

import pytest
import sqlalchemy as sa

from larp.accounts.models import HOST
from larp.consent import flags
from larp.database import session
from larp.database.sqlite_write_queue import queue_for_write_lock
from larp.registration.models import Status
from larp.transfer import signup_import, undoing
from larp.transfer.models import Import
from tests.support import make
from tests.support.transfer import SAMPLES, imported, roster

pytestmark = pytest.mark.parametrize("database", ["sqlite"])
WEEKEND = SAMPLES / "weekend-120.csv"


@pytest.fixture
def event(app, monkeypatch):
    monkeypatch.setattr(signup_import, "AT_A_TIME", 50)
    event = make.event(capacity=100)
    session.commit()
    return event


def cut_short(event, monkeypatch, *, door_waits):
    """Import until the power fails, before the second batch gets its places."""
    give_places, let_in, calls = signup_import.give_places, signup_import.commit_if_writer_waits, []

    def fail_the_second_time(*arguments):
        if calls:
            raise KeyboardInterrupt
        calls.append(give_places(*arguments))

    def with_the_door_in_line():
        with queue_for_write_lock(session.connection().engine.url.database):
            let_in()

    with monkeypatch.context() as patch, pytest.raises(KeyboardInterrupt):  # noqa: PT012
        patch.setattr(signup_import, "give_places", fail_the_second_time)
        if door_waits:
            patch.setattr(signup_import, "commit_if_writer_waits", with_the_door_in_line)
        imported(event, WEEKEND)
    session.rollback()


@pytest.mark.slow
def test_with_nobody_waiting_an_import_that_is_cut_short_leaves_nothing(event, monkeypatch):
    cut_short(event, monkeypatch, door_waits=False)
    assert (roster(event), session.scalar(sa.select(Import))) == ({}, None)


@pytest.mark.slow
def test_one_that_let_the_door_in_seats_nobody_without_their_flags_and_the_same_file_finishes_it(event, monkeypatch):
    cut_short(event, monkeypatch, door_waits=True)
    assert [each.status for each in roster(event).values()] == [Status.CONFIRMED] * 50 + [Status.DRAFT] * 70
    record, apart = session.scalars(sa.select(Import)).one(), flags.kept_apart(event)
    assert record.is_unfinished

    assert imported(event, WEEKEND).record is record
    assert [each.status for each in roster(event).values()] == [Status.CONFIRMED] * 100 + [Status.WAITING] * 20
    assert (record.is_unfinished, record.added, record.updated, bool(apart)) == (False, 120, 0, True)
    undoing.undo(HOST, record)
    assert roster(event) == {}
