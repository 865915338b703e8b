"""Nobody has to ask for the cast to be checked."""

import pytest
import sqlalchemy as sa
from sqlalchemy.sql.util import find_tables

from larp.casting import drafts
from larp.characters.lifecycle import enter_play
from larp.consent.models import Calibration, Case
from larp.database import session
from larp.jobs.models import Job, JobState
from larp.recasting import consent_changes, recast
from larp.recasting.cast_triggers import CHECK_CAST, CHECK_NEWCOMERS, WATCHED_TABLES
from larp.registration.models import Status
from tests.support import casting, make
from tests.support.app import on_both_databases
from worker.sweeper import sweep


def queued():
    session.commit()
    jobs = sa.select(Job.task, Job.event_id).where(Job.state == JobState.QUEUED, Job.task.startswith("cast."))
    return [tuple(job) for job in session.execute(jobs)]


@pytest.fixture
def ada(app, run_jobs):
    """A player in a published cast, with no job left to run."""
    event = make.event()
    make.staff(event, "safety")
    player = casting.player(event, "Ada Fenn", faction="slaves", limits={"gore": "no"})
    casting.publish(event)
    run_jobs()
    return player


@on_both_databases
@pytest.mark.parametrize("way", ["row", "statement", "table", "savepoint"])
def test_a_limit_tightened_by_code_that_knows_nothing_of_casting_is_reported(ada, run_jobs, way):
    tighter = {"slavery": "no"}
    if way == "row":
        session.scalars(sa.select(Calibration)).one().answers = tighter
    elif way == "savepoint":
        with session.begin_nested():
            session.scalars(sa.select(Calibration)).one().answers = tighter
    else:
        session.execute(sa.update(Calibration if way == "statement" else Calibration.__table__).values(answers=tighter))
    run_jobs()
    assert "past its player's limits: Ada Fenn" in session.scalars(sa.select(Case.text)).one()
    assert drafts.proposal_of(ada.event)


@on_both_databases
def test_many_changes_share_one_check_and_other_events_get_none(ada):
    for _newcomer in range(3):
        casting.player(make.event())
        casting.player(ada.event)
        assert queued() == [(CHECK_CAST, ada.event_id)]


@on_both_databases
def test_newcomers_share_one_check_a_minute_later_and_a_tightened_limit_does_not_wait_for_it(ada, run_jobs, wait):
    for _newcomer in range(3):
        newcomer = casting.player(ada.event, status=Status.DRAFT)
        session.commit()
        assert newcomer.status is Status.DRAFT
        newcomer.status = Status.CONFIRMED
        session.flush()
        newcomer.pronouns = "they/them"
        assert queued() == [(CHECK_NEWCOMERS, ada.event_id)]
    assert sweep() == []
    session.scalars(sa.select(Calibration).filter_by(registration_id=ada.id)).one().answers = {"gore": "ask"}
    session.commit()
    assert [notice.task for notice in sweep()] == [CHECK_CAST]
    wait(minutes=1)
    assert CHECK_NEWCOMERS in [notice.task for notice in sweep()]
    session.execute(sa.delete(Job).filter_by(task=CHECK_CAST))
    run_jobs()
    assert drafts.proposal_of(ada.event)


def test_what_cannot_touch_a_cast_queues_nothing(ada):
    casting.player(make.event(), limits={"gore": "no"})
    casting.player(ada.event, status=Status.WAITING, limits={"gore": "no"})
    enter_play([casting.published(ada.event)[ada].character_id])
    assert queued() == []
    ada.name = "Undone"
    session.flush()
    session.rollback()
    assert queued() == []
    ada.name = "Kept"
    assert queued() == [(CHECK_CAST, ada.event_id)]


def test_a_recast_is_not_proposed_again_until_something_that_it_depends_on_changes(ada, run_jobs):
    casting.player(ada.event)
    run_jobs()
    session.delete(drafts.proposal_of(ada.event))
    ada.pronouns = "she/her"
    run_jobs()
    assert drafts.proposal_of(ada.event) is None
    casting.player(ada.event)
    run_jobs()
    assert drafts.proposal_of(ada.event)


def test_every_table_that_the_check_reads_is_watched(ada):
    casting.player(ada.event, "Ben Oake")
    consent_changes.raise_flags(ada.account, ada, "keep-apart", "Ben Oake")
    session.commit()
    read = set()

    def note(state):
        read.update(table.name for table in find_tables(state.statement, check_columns=True) if type(table) is sa.Table)

    sa.event.listen(session(), "do_orm_execute", note)
    recast.check_cast(ada.event)
    sa.event.remove(session(), "do_orm_execute", note)
    assert {"calibration", "flag", "bed"} < read
    # What the check itself leaves behind, and a Genre's pack, which never changes.
    assert read - WATCHED_TABLES <= {"job", "draft", "pack"}
