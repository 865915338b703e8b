from datetime import timedelta

from larp.surveys import sending
from worker.jobs import JobRun, task


@task("surveys.remind", every=timedelta(hours=1))
def send_reminders(run: JobRun) -> None:
    sending.send_due_reminders()
