from datetime import timedelta

from larp.foundation import mail
from worker import sweeper
from worker.jobs import Run, task


@task(mail.DELIVER)
def deliver_mail(run: Run, mail_id: int) -> None:
    mail.deliver(mail_id)


@task("jobs.forget", every=timedelta(days=1))
def forget_finished_jobs(run: Run) -> None:
    sweeper.forget_finished_jobs()
