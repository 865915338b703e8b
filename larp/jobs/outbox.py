"""Background work, written as a row in the same transaction as its cause.

The row is the truth. Celery is told of it after the commit, and again by the sweeper for as long as it is not done.
"""

from collections.abc import Callable
from dataclasses import dataclass
from datetime import datetime, timedelta

import sqlalchemy as sa
from flask import current_app
from sqlalchemy.orm import Session

from larp.database import insert, lock, session
from larp.foundation import clock
from larp.jobs.models import Job, JobState, Lane

RESEND_AFTER = timedelta(seconds=10)
_UNSENT = "unsent jobs"


@dataclass(frozen=True)
class JobNotice:
    """All that Celery is told of a job."""

    task: str
    lane: Lane
    job_id: int


Send = Callable[[list[JobNotice]], None]


class Postponed(Exception):
    """Raised by a task that cannot be done yet. Its message goes in the log, so it names nobody."""

    def __init__(self, cause: str, until: datetime) -> None:
        super().__init__(cause)
        self.until = until


class Abandoned(Exception):
    """Raised by a task that no retry could help. Its message goes in the log, so it names nobody."""


def enqueue(
    task: str,
    lane: Lane = Lane.QUICK,
    *,
    title: str = "",
    owner_id: int | None = None,
    event_id: int | None = None,
    **arguments: object,
) -> Job:
    """Have the named task run once this transaction commits. Arguments are ids and options, never people's answers.

    A job with an owner has a page where they can watch and cancel it. It gets its id at the next flush.
    """
    job = Job(task=task, lane=lane, arguments=arguments, title=title, owner_id=owner_id, event_id=event_id)
    job.due_at = clock.now() + RESEND_AFTER if _sender() else clock.now()
    session.add(job)
    return job


def enqueue_once(task: str, lane: Lane = Lane.QUICK, *, event_id: int, after: timedelta | None = None) -> None:
    """``enqueue``, unless the event has such a job that has not begun: that one will see this transaction's work.

    With ``after``, the job waits that long, so that more changes share it.
    """
    waiting = sa.select(Job.id).filter_by(task=task, event_id=event_id, state=JobState.QUEUED).limit(1)
    # The lock keeps a worker from beginning it before this transaction commits.
    if session.scalar(waiting.with_for_update(read=True, skip_locked=True)) is not None:
        return
    if after:
        # Celery is told nothing yet: the sweeper sends it when it is due.
        insert(
            Job, [{"task": task, "lane": lane, "arguments": {}, "event_id": event_id, "due_at": clock.now() + after}]
        )
    else:
        enqueue(task, lane, event_id=event_id)


def cancel(job: Job) -> None:
    """Stop a job. A running one notices when it next reports its progress."""
    if not lock(job).finished:
        job.state = JobState.CANCELLED


def postpone_lane(lane: Lane, until: datetime) -> None:
    """Hold back the jobs of a lane that are ready to run."""
    ready = (Job.state == JobState.QUEUED) | ((Job.state == JobState.RUNNING) & (Job.due_at <= clock.now()))
    held = sa.update(Job).where(Job.lane == lane, ready).values(state=JobState.RUNNING, due_at=until)
    session.execute(held, execution_options={"synchronize_session": False})


def count_uncommitted() -> int:
    """How many jobs this transaction has queued, as of its last flush."""
    return len(session.info.get(_UNSENT, ()))


def _sender() -> Send | None:
    send: Send | None = current_app.extensions.get("send_jobs")
    return send


@sa.event.listens_for(session, "pending_to_persistent")
def _note_job(open_session: Session, row: object) -> None:
    if isinstance(row, Job):
        open_session.info.setdefault(_UNSENT, []).append(JobNotice(row.task, row.lane, row.id))


@sa.event.listens_for(session, "after_commit")
def _send_jobs(open_session: Session) -> None:
    if open_session.in_nested_transaction():
        return
    # A notice of a job that was rolled back is harmless: the worker finds no row.
    if (notices := open_session.info.pop(_UNSENT, None)) and (send := _sender()):
        send(notices)
