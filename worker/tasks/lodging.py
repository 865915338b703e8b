from larp.events.models import Event
from larp.foundation.database import session
from larp.lodging import beds
from worker.jobs import Run, task


@task(beds.INSPECT)
def inspect_beds(run: Run) -> None:
    if event := session.get(Event, run.event_id):
        beds.report_clashes(event)
