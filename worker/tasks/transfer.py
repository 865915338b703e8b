from datetime import timedelta

from larp.transfer import invitations, undoing, uploads
from larp.transfer.backup import automatic_backups
from larp.transfer.statements.forgetting import forget_old_lines
from worker.jobs import JobRun, task


@task(invitations.INVITE)
def invite_imported_people(run: JobRun, import_id: int) -> None:
    invitations.mail_some(import_id)


@task("transfer.forget", every=timedelta(hours=1))
def forget_uploads_and_replaced_answers(run: JobRun) -> None:
    uploads.discard_expired()
    undoing.forget_replaced_answers()
    forget_old_lines()


@task("backup.delete-old", every=timedelta(days=1))
def delete_old_upgrade_backups(run: JobRun) -> None:
    automatic_backups.delete_old()
