from datetime import timedelta

from larp.hosting import backups
from larp.jobs import outbox
from larp.jobs.models import Lane
from worker.jobs import JobRun, task


@task("backups.see-if-due", every=timedelta(hours=1))
def queue_nightly_if_due(run: JobRun) -> None:
    if backups.is_nightly_due():
        outbox.enqueue(backups.SAVE_NIGHTLY, Lane.LONG)


@task(backups.SAVE_NIGHTLY)
def save_nightly(run: JobRun) -> None:
    if backups.is_nightly_due():
        backups.save_nightly()
