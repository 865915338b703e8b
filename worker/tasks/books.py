from datetime import timedelta

from larp.books import card_sync
from worker.jobs import JobRun, task


@task("cards.follow", every=timedelta(minutes=10))
def queue_catch_ups(run: JobRun) -> None:
    card_sync.queue_catch_ups()


@task(card_sync.CATCH_UP)
def catch_up_with_stripe(run: JobRun) -> None:
    if run.event_id:
        card_sync.catch_up(run.event_id)
