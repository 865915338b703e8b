"""Background work, written as a row in the same transaction as its cause.

The row is the truth. Celery is told of it after the commit, and again by the sweeper for as long as it is not done.
"""

from collections.abc import Callable
from dataclasses import dataclass
from datetime import timedelta

import sqlalchemy as sa
from flask import current_app
from sqlalchemy.orm import Session

from larp.foundation import clock
from larp.foundation.database import lock, session
from larp.foundation.models import Job, JobState, Lane

RESEND_AFTER = timedelta(seconds=10)
_UNSENT = "unsent jobs"


@dataclass(frozen=True)
class Notice:
    """All that Celery is told of a job."""

    task: str
    lane: Lane
    job_id: int


Send = Callable[[list[Notice]], None]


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


def cancel(job: Job) -> None:
    """Stop a job. A running one notices when it next reports its progress."""
    if not lock(job).finished:
        job.state = JobState.CANCELLED


def _sender() -> Send | None:
    send: Send | None = current_app.extensions.get("send_jobs")
    return send


@sa.event.listens_for(session, "pending_to_persistent")
def _note_job(open_session: Session, row: object) -> None:
    if isinstance(row, Job):
        open_session.info.setdefault(_UNSENT, []).append(Notice(row.task, row.lane, row.id))


@sa.event.listens_for(session, "after_commit")
def _send_jobs(open_session: Session) -> None:
    if open_session.in_nested_transaction():
        return
    # A notice of a job that was rolled back is harmless: the worker finds no row.
    if (notices := open_session.info.pop(_UNSENT, None)) and (send := _sender()):
        send(notices)
