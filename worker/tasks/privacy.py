from datetime import timedelta

from larp.events import staffing
from larp.privacy import retention, vacuum
from worker.jobs import JobRun, task


@task("privacy.forget-expired", every=timedelta(hours=1))
def forget_expired_answers(run: JobRun) -> None:
    retention.forget_expired()
    staffing.delete_expired_invitations()


@task(vacuum.CLEAR)
def vacuum_database(run: JobRun) -> None:
    vacuum.vacuum_now()
