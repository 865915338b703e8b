from datetime import timedelta

from larp.events import staffing
from larp.privacy import remnants, retention
from worker.jobs import Run, task


@task("privacy.forget-expired", every=timedelta(hours=1))
def forget_expired_answers(run: Run) -> None:
    retention.forget_expired()
    staffing.delete_expired_invitations()


@task(remnants.CLEAR)
def clear_remnants(run: Run) -> None:
    remnants.clear()
