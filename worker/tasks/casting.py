from larp.accounts.models import Account
from larp.casting import solver_runs
from larp.casting.models import Draft
from larp.database import fetch, session
from larp.events.models import Event
from larp.recasting import recast
from larp.recasting.cast_triggers import CHECK_CAST, CHECK_NEWCOMERS
from worker.jobs import JobRun, task


@task(solver_runs.SOLVE)
def solve(run: JobRun, name: str, keep_published: bool, seconds: int) -> str:
    caster, event = _caster_and_event(run)
    draft = solver_runs.new_draft(
        caster, event, name=name, keep_published=keep_published, seconds=seconds, progress=run.progress
    )
    return _board(event, draft)


@task(solver_runs.SOLVE_AGAIN)
def solve_again(run: JobRun, draft_id: int, mend: bool) -> str:
    caster, event = _caster_and_event(run)
    draft = fetch(Draft, draft_id, event_id=event.id)
    return _board(event, solver_runs.solve_again(caster, event, draft, mend=mend, progress=run.progress))


@task(recast.PUBLISH)
def publish(run: JobRun, draft_id: int, seal: str, allow_empty: bool = False) -> str:
    caster, event = _caster_and_event(run)
    draft = fetch(Draft, draft_id, event_id=event.id)
    recast.publish(caster, event, draft, preview_digest=seal, allow_empty=allow_empty, progress=run.progress)
    return f"/events/{event.slug}/casting/published"


@task(CHECK_CAST)
@task(CHECK_NEWCOMERS)
def check_cast(run: JobRun) -> None:
    if event := session.get(Event, run.event_id):
        recast.check_cast(event)


@task(recast.PROPOSE)
def propose(run: JobRun) -> None:
    if event := session.get(Event, run.event_id):
        recast.propose(event)


def _caster_and_event(run: JobRun) -> tuple[Account, Event]:
    return fetch(Account, run.owner_id or 0), fetch(Event, run.event_id or 0)


def _board(event: Event, draft: Draft) -> str:
    return f"/events/{event.slug}/casting/drafts/{draft.id}"
