"""The sweeper: sends Celery the jobs that are due and were lost, and queues scheduled work."""

import contextlib
from collections.abc import Callable
from datetime import timedelta

import sqlalchemy as sa

from larp.database import session, transaction
from larp.foundation import clock
from larp.jobs.models import Job, JobState, Lane
from larp.jobs.outbox import RESEND_AFTER, JobNotice
from worker.jobs import LEASE, TASKS, running

MOST_A_SWEEP = 200
KEEP_FINISHED = timedelta(days=7)


def sweep(has_backlog: Callable[[Lane], bool] = lambda _lane: False) -> list[JobNotice]:
    """Renew this process's leases, and return the notices to send again.

    While the broker still holds notices for a lane, its queued jobs are only waiting their turn, and get no more.
    """
    now = clock.now()
    # Asked first, so that no transaction waits for the broker.
    states = {lane: [JobState.RUNNING] if has_backlog(lane) else [JobState.RUNNING, JobState.QUEUED] for lane in Lane}
    notices: list[JobNotice] = []
    with transaction():
        if mine := list(running):
            session.execute(sa.update(Job).where(Job.id.in_(mine)).values(due_at=now + LEASE))
        # Lane by lane, so that a long queue of mail does not hide a spend.
        for lane in Lane:
            is_due = Job.state.in_(states[lane]) & (Job.due_at <= now)
            due = sa.select(Job.id).where(is_due, Job.lane == lane).order_by(Job.due_at, Job.id).limit(MOST_A_SWEEP)
            if ids := session.scalars(due).all():
                release = sa.update(Job).where(Job.id.in_(ids), is_due)
                released = session.execute(
                    release.values(state=JobState.QUEUED, due_at=now + RESEND_AFTER).returning(Job.id, Job.task)
                )
                notices += [JobNotice(name, lane, job_id) for job_id, name in sorted(released)]
    return notices


def schedule() -> None:
    """Queue each repeating task once a period. The job's unique key settles a race between workers."""
    now = clock.now()
    periods = {
        f"{name}@{int(now.timestamp() // t.every.total_seconds())}": name for name, t in TASKS.items() if t.every
    }
    with contextlib.suppress(sa.exc.IntegrityError), transaction():
        started = set(session.scalars(sa.select(Job.key).where(Job.key.in_(periods))))
        for key in periods.keys() - started:
            session.add(Job(task=periods[key], lane=Lane.QUICK, arguments={}, key=key, due_at=now + RESEND_AFTER))


def forget_finished_jobs() -> None:
    old = Job.created_at < clock.now() - KEEP_FINISHED
    session.execute(sa.delete(Job).where(old, Job.state.in_([JobState.DONE, JobState.CANCELLED])))
