from datetime import timedelta

from larp import submitted_forms
from larp.foundation import files
from larp.foundation.settings import settings
from worker import sweeper
from worker.jobs import JobRun, task


@task("jobs.forget", every=timedelta(days=1))
def forget_finished_jobs(run: JobRun) -> None:
    sweeper.forget_finished_jobs()


@task("submissions.forget", every=timedelta(days=1))
def forget_old_answers(run: JobRun) -> None:
    submitted_forms.forget_old_answers()


@task("files.delete-abandoned", every=timedelta(days=1))
def delete_abandoned_files(run: JobRun) -> None:
    files.delete_abandoned(settings().data_dir)
