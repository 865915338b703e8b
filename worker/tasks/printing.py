from datetime import timedelta

from larp import print_runs
from larp.database import session
from larp.printing import files
from larp.printing.models import PrintRun
from worker.jobs import JobRun, task


@task(print_runs.MAKE)
def make_pdf(run: JobRun, run_id: int) -> str | None:
    if (print_run := session.get(PrintRun, run_id)) is None:
        return None
    if print_run.made_at is None:
        print_runs.make_pdf(print_run, run.progress)
    return f"/events/{print_run.event.slug}/printing/runs/{run_id}"


@task("printing.delete-expired", every=timedelta(minutes=15))
def delete_expired_files(run: JobRun) -> None:
    files.delete_expired()
