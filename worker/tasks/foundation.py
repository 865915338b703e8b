from datetime import timedelta

from larp.foundation import files, mail, submissions
from larp.foundation.database import session, transaction
from larp.foundation.models import Mail
from larp.foundation.settings import settings
from larp.roster import subscriptions
from larp.workflows import waiting_list
from worker import sweeper
from worker.jobs import Run, task


@task(mail.DELIVER)
def deliver_mail(run: Run, mail_id: int) -> None:
    with transaction():
        if (message := session.get(Mail, mail_id)) is None:
            return
        waiting_list.keep_offer_of(message)
        replies = subscriptions.prepare_replies(message)
    mail.deliver(mail_id, replies)


@task("jobs.forget", every=timedelta(days=1))
def forget_finished_jobs(run: Run) -> None:
    sweeper.forget_finished_jobs()


@task("submissions.forget", every=timedelta(days=1))
def forget_old_answers(run: Run) -> None:
    submissions.forget_old_answers()


@task("files.delete-abandoned", every=timedelta(days=1))
def delete_abandoned_files(run: Run) -> None:
    files.delete_abandoned(settings().data_dir)
