from larp import mail
from larp.database import session, transaction
from larp.mail.models import Mail
from larp.roster import reply_to_and_opt_outs
from larp.signup import waiting_list
from worker.jobs import JobRun, task


@task(mail.DELIVER)
def deliver_mail(run: JobRun, mail_id: int) -> None:
    with transaction():
        if (message := session.get(Mail, mail_id)) is None:
            return
        waiting_list.keep_offer_of(message)
        replies = reply_to_and_opt_outs.prepare_replies(message)
    mail.deliver(mail_id, replies)
