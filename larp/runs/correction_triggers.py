"""Passes corrections on to a game's other runs, in any transaction that changes what runs share.

No service has to ask: the session sees every write, whether a page, an import, a command or a job made it.
"""

from collections import defaultdict

import sqlalchemy as sa
from sqlalchemy.orm import ORMExecuteState, Session, SessionTransaction

from larp.casting.models import ContentRequest, Role
from larp.casting.roles import EDITED_ROLES
from larp.characters.models import Character
from larp.consent.models import Agreement
from larp.database import Base, session
from larp.events.models import Event
from larp.registration.form_models import Question, QuestionOption
from larp.runs.corrections import SHARED, pass_on_corrections

_WATCHED: tuple[type[Base], ...] = (Agreement, ContentRequest, *(kind.model for kind in SHARED))
_WATCHED_TABLES = {model.__tablename__ for model in _WATCHED}
_WRITTEN = {"name", "backstory", "secrets", "creation"}
_RUNS, _CHARACTERS = "runs changed", "written characters changed"


def share_corrections() -> None:
    """Do now what the commit would. For a caller that needs the other runs up to date, or must hear of a refusal."""
    session.flush()
    run_ids, characters = session.info.get(_RUNS, ()), session.info.get(_CHARACTERS, ())
    if run_ids or characters:
        changed = Event.id.in_(run_ids) | Event.id.in_(
            sa.select(Role.event_id).where(Role.character_id.in_(characters))
        )
        by_game = defaultdict(list)
        for run in session.scalars(sa.select(Event).where(changed, Event.series.is_not(None)).order_by(Event.series)):
            by_game[run.series].append(run)
        for runs in by_game.values():
            pass_on_corrections(runs)
    forget_corrections()


def forget_corrections() -> None:
    """Pass on nothing of what this transaction has written so far."""
    session.flush()
    _forget(session())


@sa.event.listens_for(session, "after_flush")
def _note_rows(open_session: Session, _context: object) -> None:
    for row in (*open_session.new, *open_session.dirty, *open_session.deleted):
        if isinstance(row, _WATCHED):
            if (event := _event_of(open_session, row)) and event.series:
                open_session.info.setdefault(_RUNS, set()).add(event.id)
        elif isinstance(row, Character) and row.written and not sa.inspect(row).unmodified >= _WRITTEN:
            open_session.info.setdefault(_CHARACTERS, set()).add(row.id)


@sa.event.listens_for(session, "do_orm_execute")
def _note_statement(state: ORMExecuteState) -> None:
    """A statement does not say whose rows it writes, but its service has locked their event, and so has read it."""
    if (
        isinstance(state.statement, sa.UpdateBase)
        and state.statement.entity_description["table"].name in _WATCHED_TABLES
    ):
        events = [each for each in state.session.identity_map.values() if isinstance(each, Event)]
        state.session.info.setdefault(_RUNS, set()).update(each.id for each in events if vars(each).get("series"))


# Before the cast's own trigger, which must see what this writes.
@sa.event.listens_for(session, "before_commit", insert=True)
def _share_before_commit(open_session: Session) -> None:
    if not open_session.in_nested_transaction():
        share_corrections()


@sa.event.listens_for(session, "after_transaction_end")
def _drop_undone_changes(open_session: Session, ended: SessionTransaction) -> None:
    if ended.parent is None:
        _forget(open_session)


def _forget(open_session: Session) -> None:
    for key in (_RUNS, _CHARACTERS, EDITED_ROLES):
        open_session.info.pop(key, None)


def _event_of(open_session: Session, row: Base | None) -> Event | None:
    if isinstance(row, QuestionOption):
        row = open_session.get(Question, row.question_id)
    if row is None or isinstance(row, Event):
        return row
    event_id = vars(row).get("event_id")
    return open_session.get(Event, event_id) if event_id else None
