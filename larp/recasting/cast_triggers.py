"""Queues the check of an event's cast, beds and shifts, in any transaction that changes what the check reads.

No service asks for the check: the session sees every write, whether a page, the API, a command or a job made it.
``recast.check_cast`` is the check itself.
"""

from collections import defaultdict
from datetime import timedelta

import sqlalchemy as sa
from sqlalchemy.orm import ORMExecuteState, Session, SessionTransaction

from larp.accounts.models import Account
from larp.casting import models as casting
from larp.characters.models import Character
from larp.consent.models import Calibration, Flag, FlagMatch
from larp.crew import rechecking
from larp.crew.models import Duty, Shift
from larp.database import Base, session
from larp.events.models import Campaign, Event, EventState, Ingredient, StaffGrant
from larp.foundation import clock
from larp.jobs import outbox
from larp.lodging.models import Bed, Room
from larp.registration.models import Registration, Status, TicketType
from larp.story.models import Scene
from larp.ties.models import Tie

CHECK_CAST = "cast.inspect"
# A newcomer has no role or bed, so breaks none. Their check can wait, and everyone who arrives meanwhile shares it.
CHECK_NEWCOMERS, NEWCOMERS_WAIT = "cast.newcomers", timedelta(minutes=1)
# A test fails if the check reads a table that is missing here.
WATCHED_TABLES = {
    model.__tablename__
    for model in (
        *(Campaign, Event, Ingredient, StaffGrant, Registration, TicketType, Character, Scene, Bed, Room),
        *(Calibration, Flag, FlagMatch, casting.FlagClash, casting.Preference, casting.Placement, casting.Publication),
        *(casting.Role, casting.Quota, Tie, casting.PlotContent, casting.ContentRequest),
    )
}
# They change often, with a spend or a step of the form, and the check reads none of them.
_UNREAD_COLUMNS = {"in_play", "plan", "owner_earned", "rebuild_allowed", "late_spend_allowed", "steps_done"}
_CHANGED = "changed for the cast"
_EVERYWHERE, _NEWCOMER, _NEWCOMER_AT = "everywhere", "newcomer", "newcomer at"


def forget_changes() -> None:
    """Queue no check for what this transaction has written so far. For the check's own notes."""
    session.flush()
    session.info.pop(_CHANGED, None)


def _changed(open_session: Session) -> defaultdict[str, set[int]]:
    """The ids of what this transaction has changed, under "event_id" and "campaign_id", and of its newcomers."""
    changed: defaultdict[str, set[int]] = open_session.info.setdefault(_CHANGED, defaultdict(set))
    return changed


@sa.event.listens_for(session, "after_flush")
def _note_rows(open_session: Session, _context: object) -> None:
    new = open_session.new
    edited = [row for row in open_session.dirty if _is_watched(row) and _has_edits(row)]
    for row in filter(_is_watched, (*new, *edited, *open_session.deleted)):
        values = sa.inspect(row).dict
        if "registration_id" in values and "event_id" not in values:
            row = open_session.get(Registration, values["registration_id"])
            if row is None:
                continue
            values = {"event_id": row.event_id}
        elif isinstance(row, Event | Campaign):
            values = {f"{row.__tablename__}_id": values.get("id")}
        if isinstance(row, Registration) and (row.id in _changed(open_session)[_NEWCOMER] or _gets_place(row)):
            _changed(open_session)[_NEWCOMER].add(row.id)
            _changed(open_session)[_NEWCOMER_AT].add(row.event_id)
        elif not isinstance(row, Registration) or _has_or_had_place(row, is_new=row in new):
            # The campaign comes first, since a flag holds at all of its events.
            owner = next((key for key in ("campaign_id", "event_id") if values.get(key)), _EVERYWHERE)
            _changed(open_session)[owner].add(values.get(owner, 0))


@sa.event.listens_for(session, "do_orm_execute")
def _note_statement(state: ORMExecuteState) -> None:
    """A statement does not say whose rows it writes, so it counts for every event, unless ``affects_cast=False``."""
    if isinstance(state.statement, sa.UpdateBase) and state.execution_options.get("affects_cast", True):
        table = state.statement.entity_description["table"].name
        # The database deletes an account's sign-ups and flags with it.
        if table in WATCHED_TABLES or (state.is_delete and table == Account.__tablename__):
            _changed(state.session)[_EVERYWHERE].add(0)


@sa.event.listens_for(session, "before_commit")
def _queue_checks(open_session: Session) -> None:
    if open_session.in_nested_transaction():
        return
    open_session.flush()
    changed = open_session.info.pop(_CHANGED, None)
    if not (changed and any(changed.values())):
        return
    is_cast = sa.exists().where(casting.Publication.event_id == Event.id)
    has_sleepers = sa.exists().where(Room.event_id == Event.id, Bed.room_id == Room.id)
    has_crew = sa.exists().where(Shift.event_id == Event.id, Duty.shift_id == Shift.id)
    events = sa.select(Event, is_cast | has_sleepers, has_crew).where(
        Event.state.in_([EventState.DRAFT, EventState.OPEN])
    )
    if not changed[_EVERYWHERE]:
        named = Event.id.in_(changed["event_id"] | changed[_NEWCOMER_AT])
        events = events.where(named | Event.campaign_id.in_(changed["campaign_id"]))
    for event, checks_cast, checks_crew in open_session.execute(events).all():
        # Once its limits have been erased, nobody at an event that was never closed would seem to fit.
        if event.calibration_kept_until <= clock.now():
            continue
        if changed[_EVERYWHERE] or event.id in changed["event_id"] or event.campaign_id in changed["campaign_id"]:
            if checks_cast:
                outbox.enqueue_once(CHECK_CAST, event_id=event.id)
            if checks_crew:
                rechecking.queue_check(event)
        elif checks_cast:
            outbox.enqueue_once(CHECK_NEWCOMERS, event_id=event.id, after=NEWCOMERS_WAIT)


@sa.event.listens_for(session, "after_transaction_end")
def _drop_undone_changes(open_session: Session, ended: SessionTransaction) -> None:
    if ended.parent is None:
        open_session.info.pop(_CHANGED, None)


def _is_watched(row: Base) -> bool:
    return row.__tablename__ in WATCHED_TABLES


def _has_edits(row: Base) -> bool:
    state = sa.inspect(row)
    columns = set(state.mapper.column_attrs.keys()) - state.unmodified - _UNREAD_COLUMNS
    return any(state.attrs[column].history.has_changes() for column in columns)


def _gets_place(registration: Registration) -> bool:
    """Whether this flush confirms someone who had started the form or was waiting, and so has no role or bed."""
    status = sa.inspect(registration).attrs.status.history
    return Status.CONFIRMED in status.added and not {Status.DRAFT, Status.WAITING, Status.OFFERED}.isdisjoint(
        status.deleted
    )


def _has_or_had_place(registration: Registration, *, is_new: bool) -> bool:
    status = sa.inspect(registration).attrs.status.history
    was_never_read = not (is_new or status.unchanged or status.deleted)
    return Status.CONFIRMED in status.sum() or was_never_read
