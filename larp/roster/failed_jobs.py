"""Background jobs that were set aside, for organisers to try again.

They are shown by kind, without arguments, errors or times: one job's story could tell who raised a flag, or when.
"""

from dataclasses import dataclass

import sqlalchemy as sa

from larp import audit, mail, print_runs
from larp.accounts.models import Account
from larp.casting import solver_runs
from larp.characters import spends
from larp.characters.access import is_in_scope
from larp.characters.models import Character, Spend
from larp.database import lock, session
from larp.events.models import Event, Staff
from larp.events.rights import require, roles_of
from larp.foundation import clock
from larp.foundation.errors import Conflict, NotFound
from larp.foundation.i18n import _, _l
from larp.jobs.models import Job, JobState
from larp.recasting import recast
from larp.roster import mailings


@dataclass(frozen=True)
class FailedJobKind:
    label: str
    meaning: str
    tasks: tuple[str, ...] = ()
    # Someone asked for it and can ask again, so giving it up loses nothing.
    may_drop: bool = False


MAIL, ROUTINE = "mail", "routine"
KINDS = {
    "spends": FailedJobKind(_l("Spending"), _l("Their players are waiting for an answer."), (spends.SETTLE,)),
    MAIL: FailedJobKind(_l("Mail"), _l("The mail server refused it, or could not be reached."), (mail.DELIVER,)),
    "printing": FailedJobKind(_l("Printing"), _l("A PDF was not made."), (print_runs.MAKE,), may_drop=True),
    "casting": FailedJobKind(
        _l("Casting"), _l("A trial cast was not made."), (solver_runs.SOLVE, solver_runs.SOLVE_AGAIN), may_drop=True
    ),
    "publishing": FailedJobKind(
        _l("Publishing"), _l("Trying again publishes the cast that a caster chose."), (recast.PUBLISH,), may_drop=True
    ),
    ROUTINE: FailedJobKind(_l("Routine work"), _l("Checks, invitations, the waiting list and tidying up.")),
}
_KIND_OF = {task: key for key, kind in KINDS.items() for task in kind.tasks}


@dataclass
class FailedJobs:
    kind: FailedJobKind
    count: int
    # Finds the latest one in the server's log.
    request_id: str


def failures(actor: Account, event: Event) -> dict[str, FailedJobs]:
    newest = sa.func.max(Job.id).label("newest")
    groups = sa.select(sa.func.count().label("jobs"), newest).where(_failed(actor, event)).group_by(Job.task).subquery()
    query = sa.select(Job.task, groups.c.jobs, Job.request_id).join(groups, groups.c.newest == Job.id)
    found: dict[str, FailedJobs] = {}
    for task, count, request_id in session.execute(query.order_by(Job.id.desc())):
        key = _KIND_OF.get(task, ROUTINE)
        found.setdefault(key, FailedJobs(KINDS[key], 0, request_id)).count += count
    return {key: found[key] for key in KINDS if key in found}


def retry(actor: Account, event: Event, key: str) -> None:
    """Queue them again. Each is judged afresh, with the rights of whoever asked for it."""
    chosen = _failed(actor, lock(event)) & _of_kind(key)
    if key == MAIL:
        # This also takes up an address that was corrected since.
        mailings.retry_failures(actor, event)
    _update(chosen, state=JobState.QUEUED, attempts=0, percent=0, note="", due_at=clock.now())
    audit.record("jobs.retried", actor.id, event_id=event.id, kind=key)


def drop(actor: Account, event: Event, key: str) -> None:
    chosen = _failed(actor, lock(event)) & _of_kind(key)
    if not KINDS[key].may_drop:
        raise Conflict(_("These cannot be given up, because nobody could ask for them again."))
    _update(chosen, state=JobState.CANCELLED)
    audit.record("jobs.dropped", actor.id, event_id=event.id, kind=key)


def _failed(actor: Account, event: Event) -> sa.ColumnElement[bool]:
    """The event's, its characters' spends, and for those who may start campaigns, the whole site's routine."""
    require(actor, event, Staff.ORGANISER)
    scope = event.campaign if Staff.ORGANISER in roles_of(actor, event.campaign) else event
    our_spends = sa.select(Spend.id).join(Character, Character.id == Spend.character_id).where(is_in_scope(scope))
    is_spend = Job.task == spends.SETTLE
    ours: sa.ColumnElement[bool] = (Job.event_id == event.id) | (
        is_spend & Job.arguments["spend_id"].as_integer().in_(our_spends)
    )
    if actor.may_start_campaigns:
        ours |= Job.event_id.is_(None) & ~is_spend
    # A job that was refused, rather than broken, has no attempts. Its reason is for its owner alone.
    return (Job.state == JobState.FAILED) & (Job.attempts > 0) & ours


def _of_kind(key: str) -> sa.ColumnElement[bool]:
    if key not in KINDS:
        raise NotFound(_("There is no such kind of job."))
    return Job.task.not_in(_KIND_OF) if key == ROUTINE else Job.task.in_(KINDS[key].tasks)


def _update(chosen: sa.ColumnElement[bool], **values: object) -> None:
    session.execute(sa.update(Job).where(chosen).values(**values), execution_options={"synchronize_session": False})
