from datetime import timedelta

from larp.database import fetch
from larp.events.models import Event
from larp.signup import holding, managing_places
from larp.signup.waiting_list import move_waiting_list
from worker.jobs import JobRun, task


@task("places.move", every=timedelta(minutes=1))
def move_waiting_lists(run: JobRun) -> None:
    for event_id in managing_places.events_with_waiting_lists():
        move_waiting_list(fetch(Event, event_id))
    holding.forget_lapsed_holds()


@task("payments.remind", every=timedelta(hours=6))
def remind_overdue(run: JobRun) -> None:
    managing_places.remind_overdue()
