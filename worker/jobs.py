"""Running one job from the outbox, however often its notice arrives."""

import logging
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from datetime import timedelta
from typing import TypeVar

import sqlalchemy as sa

from larp.database import UtcDateTime, db, lock, session, transaction
from larp.foundation import clock, logs
from larp.foundation.errors import DiskFull, Refused
from larp.foundation.i18n import _en
from larp.foundation.outages import outage_behind
from larp.jobs.models import Job, JobState, Lane
from larp.jobs.outbox import Abandoned, Postponed
from larp.jobs.progress import Cancelled

log = logging.getLogger(__name__)

LEASE = timedelta(seconds=30)
# A quick job holds its row's lock while it works, so its lease need not be renewed.
QUICK_LEASE = timedelta(seconds=10)
MOST_INTERRUPTIONS = 3
RETRY_ON_FULL_DISK = timedelta(minutes=1)
RETRY_AFTER = [timedelta(seconds=seconds) for seconds in (5, 30, 300, 1800)]
REPORT_EVERY_SECONDS = 0.3


Work = Callable[..., str | None]
SomeWork = TypeVar("SomeWork", bound=Work)


@dataclass(frozen=True)
class Task:
    work: Work
    every: timedelta | None


TASKS: dict[str, Task] = {}
# The jobs whose leases this process keeps alive.
running: set[int] = set()


def task(name: str, *, every: timedelta | None = None) -> Callable[[SomeWork], SomeWork]:
    """Name a task. It is called with its ``JobRun`` and the job's arguments, and may return a page to go on to.

    In the quick lane it runs inside the transaction that marks it done. In the others it makes its own, short ones.
    """

    def register(work: SomeWork) -> SomeWork:
        TASKS[name] = Task(work, every)
        return work

    return register


class JobRun:
    """What a task knows of its job."""

    def __init__(self, job: Job) -> None:
        self.job_id, self.owner_id, self.event_id = job.id, job.owner_id, job.event_id
        self._engine = db.engine
        self._reported_at = 0.0

    def progress(self, percent: int, note: str) -> None:
        """A ``Progress``, for any thread. It has a connection of its own, so that the page sees it at once."""
        if time.monotonic() - self._reported_at < REPORT_EVERY_SECONDS:
            return
        self._reported_at = time.monotonic()
        still_running = sa.update(Job).filter_by(id=self.job_id, state=JobState.RUNNING)
        with self._engine.begin() as connection:
            if not connection.execute(still_running.values(percent=percent, note=note)).rowcount:
                raise Cancelled


def run_job(job_id: int) -> None:
    """Do the job unless it is finished or someone else has it."""
    try:
        # Committed before the work, so that a job which kills its worker leaves a trace.
        with transaction():
            job = _claim(job_id)
            if job is None:
                return
            log.info("Job %s (%s) started", job_id, job.task)
            run, work, arguments, lane = JobRun(job), TASKS[job.task].work, job.arguments, job.lane
        if lane is Lane.QUICK:
            with transaction():
                if not lock(job).finished:
                    _finish(job, JobState.DONE, result_path=work(run, **arguments))
            return
        with _lease_kept(job_id):
            with transaction():
                result_path = work(run, **arguments)
            with transaction():
                unfinished = sa.update(Job).where(Job.id == job_id, Job.state.in_([JobState.QUEUED, JobState.RUNNING]))
                session.execute(unfinished.values(state=JobState.DONE, note="", result_path=result_path))
    except Cancelled:
        pass
    except Exception as error:
        _record_failure(job_id, error)


def _claim(job_id: int) -> Job | None:
    # A job that is running, or waits to be tried again, is not queued. The sweeper releases it when its time comes.
    job = session.scalar(
        sa.update(Job)
        .where(Job.id == job_id, Job.state == JobState.QUEUED)
        .values(state=JobState.RUNNING, open_runs=Job.open_runs + 1)
        .values(
            due_at=sa.case(
                (Job.lane == Lane.QUICK, sa.literal(clock.now() + QUICK_LEASE, UtcDateTime)),
                else_=sa.literal(clock.now() + LEASE, UtcDateTime),
            )
        )
        .returning(Job)
        .execution_options(synchronize_session=False, populate_existing=True)
    )
    if job is None:
        return None
    logs.adopt_request_id(job.request_id)
    if job.open_runs > MOST_INTERRUPTIONS:
        log.error("Job %s (%s) is set aside: its worker stopped each time that it ran", job_id, job.task)
        _finish(
            job, JobState.FAILED, note=_en("The server stopped each time it tried this. It may be short of memory.")
        )
        job.attempts, job.open_runs = job.attempts + 1, 0
        return None
    return job


@contextmanager
def _lease_kept(job_id: int) -> Iterator[None]:
    running.add(job_id)
    try:
        yield
    finally:
        running.discard(job_id)


def _finish(job: Job, state: JobState, *, note: str = "", result_path: str | None = None) -> None:
    if not job.finished:
        job.state, job.note, job.result_path = state, note, result_path


def _record_failure(job_id: int, error: Exception) -> None:
    with transaction():
        if (job := session.get(Job, job_id)) is None or lock(job).finished:
            return
        job.open_runs, outage = 0, outage_behind(error)
        if isinstance(refusal := outage or error, Refused) and job.owner_id is not None:
            _finish(job, JobState.FAILED, note=refusal.message)
            return
        if isinstance(error, Postponed):
            log.warning("Job %s (%s) waits: %s", job_id, job.task, str(error))
            job.state, job.due_at = JobState.RUNNING, error.until
            return
        if isinstance(error, Abandoned):
            log.error("Job %s (%s) failed, and is not tried again: %s", job_id, job.task, str(error))
            job.state, job.attempts = JobState.FAILED, job.attempts + 1
            return
        if outage:
            # It is no fault of the job's, so it waits for as long as the outage lasts.
            log.warning("Job %s (%s) waits: %s", job_id, job.task, outage.message)
            delay = RETRY_ON_FULL_DISK if isinstance(outage, DiskFull) else RETRY_AFTER[0]
            job.state, job.due_at = JobState.RUNNING, clock.now() + delay
            return
        log.error("Job %s (%s) failed on attempt %s", job_id, job.task, job.attempts + 1, exc_info=error)
        if job.attempts < len(RETRY_AFTER) and job.owner_id is None:
            job.state, job.due_at = JobState.RUNNING, clock.now() + RETRY_AFTER[job.attempts]
        else:
            # Someone who is watching would rather hear now than wait for retries.
            _finish(job, JobState.FAILED, note=_en("It failed unexpectedly. The server's log has the details."))
        job.attempts += 1
