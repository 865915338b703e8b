from datetime import timedelta

from larp.consent import alerts
from worker.jobs import JobRun, task


@task("safety.announce", every=timedelta(hours=1))
def announce_waiting_cases(run: JobRun) -> None:
    alerts.announce_waiting()
