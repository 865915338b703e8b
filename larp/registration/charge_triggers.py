"""Makes charges follow every change of a place, whether a page, a command, an import or a job made it.

The session sees each write. Before it is flushed, whoever has just signed up has their price fixed. After it, the
ledger is brought up to date, so the next query in the same transaction already reads the new amounts.
"""

from collections import defaultdict
from typing import Any

import sqlalchemy as sa
from sqlalchemy.orm import ORMExecuteState, Session

from larp.database import Base, session
from larp.registration import charges, prices
from larp.registration.form_models import Answer, PickedOption
from larp.registration.models import SIGNED_UP, ErasedPayer, Payment, Registration, Status, TicketType

_CHANGED = "changed for the ledger"
_PRICED_BY = (
    *("status", "ticket_type", "ticket_type_id", "price", "price_is_old"),
    *("discount_code_id", "sponsorship", "cancellation_fee"),
)
_ANSWERER = sa.select(Answer.registration_id)
# For each table that charges depend on, how to find whose rows a statement is about to change.
_WHOSE_ROWS: dict[str, sa.Select[Any]] = {
    Registration.__tablename__: sa.select(Registration.id),
    TicketType.__tablename__: sa.select(Registration.id).join(Registration.ticket_type),
    Answer.__tablename__: _ANSWERER,
    PickedOption.__tablename__: _ANSWERER.join(Answer.picks),
}


@sa.event.listens_for(session, "before_flush")
def _fix_prices(open_session: Session, _context: object, _instances: object) -> None:
    newcomers = []
    for row in (*open_session.new, *open_session.dirty):
        if isinstance(row, Registration) and (status := sa.inspect(row).attrs.status.history).added:
            if row.status is Status.CONFIRMED:
                row.cancellation_fee = 0
            if row.status in SIGNED_UP and set(status.deleted).isdisjoint(SIGNED_UP):
                row.agreed_fees = None
                newcomers.append(row)
    prices.fix_prices(newcomers)


@sa.event.listens_for(session, "after_flush")
def _note_rows(open_session: Session, _context: object) -> None:
    changed: defaultdict[type[Base], set[int | None]] = defaultdict(set)
    new, deleted = open_session.new, open_session.deleted
    for row in (*new, *open_session.dirty, *deleted):
        match row:
            case Registration() if row not in deleted and _has_changed(row, *_PRICED_BY) and _may_be_charged(row):
                changed[Registration].add(row.id)
            case TicketType() if row not in new and _has_changed(row, "price"):
                changed[TicketType].add(row.id)
            case Answer() if row in deleted or _has_lost_a_priced_pick(row):
                changed[Registration].add(row.registration_id)
            case PickedOption() if row.price:
                changed[Answer].add(row.answer_id)
            case ErasedPayer() if row not in new and _has_changed(row, "cancellation_fee"):
                changed[ErasedPayer].add(row.id)
            case Payment() if row in new:
                changed[Payment if row.registration_id else ErasedPayer].add(row.registration_id or row.erased_payer_id)
    open_session.info[_CHANGED] = changed


@sa.event.listens_for(session, "after_flush_postexec")
def _post_noted(open_session: Session, _context: object) -> None:
    _post(open_session.info.pop(_CHANGED))


@sa.event.listens_for(session, "do_orm_execute")
def _follow_statement(state: ORMExecuteState) -> sa.Result[Any] | None:
    statement = state.statement
    if not isinstance(statement, sa.Insert | sa.Update | sa.Delete):
        return None
    table = statement.entity_description["table"].name
    changed: dict[type[Base], set[int | None]]
    if isinstance(statement, sa.Insert):
        rows = state.parameters if isinstance(state.parameters, list) else [state.parameters or {}]
        if table == Payment.__tablename__:
            changed = {Payment: _values(rows, "registration_id"), ErasedPayer: _values(rows, "erased_payer_id")}
        elif table == Registration.__tablename__ and Status.CONFIRMED in _values(rows, "status"):
            changed = {TicketType: _values(rows, "ticket_type_id")}
        else:
            return None
    elif table in _WHOSE_ROWS:
        whose = _WHOSE_ROWS[table].where(sa.true() if statement.whereclause is None else statement.whereclause)
        changed = {Registration: set(state.session.scalars(whose))}
    else:
        return None
    result = state.invoke_statement()
    _post(changed)
    return result


def _post(changed: dict[type[Base], set[int | None]]) -> None:
    ids = defaultdict(list, {model: sorted(filter(None, each)) for model, each in changed.items()})
    whose: list[sa.ColumnElement[bool]] = []
    if ids[Registration]:
        whose.append(Registration.id.in_(ids[Registration]))
    if ids[TicketType]:
        whose.append(Registration.ticket_type_id.in_(ids[TicketType]))
    if ids[Answer]:
        whose.append(Registration.id.in_(_ANSWERER.where(Answer.id.in_(ids[Answer]))))
    if ids[Payment]:
        whose.append(Registration.id.in_(ids[Payment]) & (Registration.cancellation_fee > 0))
    if whose:
        charges.post_charges(sa.or_(*whose))
    if ids[ErasedPayer]:
        charges.post_fees_of_erased(ids[ErasedPayer])


def _values(rows: list[Any], column: str) -> set[Any]:
    return {row.get(column) for row in rows}


def _has_changed(row: Base, *columns: str) -> bool:
    state = sa.inspect(row)
    return any(state.attrs[column].history.has_changes() for column in set(columns) - state.unmodified)


def _may_be_charged(registration: Registration) -> bool:
    statuses = {registration.status, *sa.inspect(registration).attrs.status.history.deleted}
    return Status.CONFIRMED in statuses or (
        _has_changed(registration, "cancellation_fee") and statuses != {Status.DRAFT}
    )


def _has_lost_a_priced_pick(answer: Answer) -> bool:
    return any(pick.price for pick in sa.inspect(answer).attrs.picks.history.deleted or ())
