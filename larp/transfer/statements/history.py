"""The lines that wait for the treasurer, and what came of each statement."""

from collections import defaultdict
from collections.abc import Sequence
from typing import NamedTuple

import sqlalchemy as sa
from sqlalchemy.orm import joinedload

from larp.database import session
from larp.events.models import Event
from larp.registration import payments
from larp.registration.models import ErasedPayer, Payment
from larp.transfer.statement_models import Clue, LineState, StatementImport, StatementLine
from larp.transfer.statements.forgetting import points_to_nobody
from larp.transfer.statements.importing import line_number_of, payments_under
from larp.transfer.statements.people import Candidate, candidates_at
from larp.transfer.statements.planning import lines_at
from larp.transfer.statements.settling import LIKELY


class StatementSum(NamedTuple):
    payments: int
    amount: int


def suggested_lines(event: Event) -> sa.Select[StatementLine]:
    waiting = lines_at(event).filter_by(state=LineState.OPEN).where(~points_to_nobody())
    return waiting.order_by(StatementLine.clue.not_in(LIKELY), StatementLine.id)


def unmatched_lines(event: Event) -> sa.Select[StatementLine]:
    waiting = lines_at(event).filter_by(state=LineState.OPEN).where(points_to_nobody())
    return waiting.order_by(StatementLine.clue == Clue.OTHER_EVENT, StatementLine.id)


def statements_of(event: Event) -> sa.Select[StatementImport]:
    query = sa.select(StatementImport).filter_by(event_id=event.id).options(joinedload(StatementImport.actor))
    return query.order_by(StatementImport.id.desc())


def sums_by_key(event: Event) -> dict[str, StatementSum]:
    """What stands recorded from each statement, by its ``payment_key``."""
    query = sa.select(Payment.outside_key, Payment.amount).filter_by(event_id=event.id).where(payments.is_not_undone())
    amounts = defaultdict(list)
    for key, amount in session.execute(query.where(Payment.outside_key.startswith("statement:"))):
        amounts[":".join([*(key or "").split(":")[:2], ""])].append(amount)
    return {key: StatementSum(len(each), sum(each)) for key, each in amounts.items()}


def recorded_shares(
    event: Event, record: StatementImport, lines: Sequence[StatementLine]
) -> dict[int, dict[Candidate, int]]:
    """Who has each line's money now, by the line's id. A payment may have been corrected or undone by itself."""
    ids = {line.number: line.id for line in lines}
    standing = payments_under(event, record.payment_key)
    entries = [each for each in standing if each.event_id == event.id and line_number_of(each) in ids]
    erased = dict(session.execute(sa.select(ErasedPayer.id, ErasedPayer.reference).filter_by(event_id=event.id)).all())
    references = [
        payments.reference_of(each.registration_id) if each.registration_id else erased[each.erased_payer_id or 0]
        for each in entries
    ]
    people, shares = candidates_at(event, references), {line.id: dict[Candidate, int]() for line in lines}
    for entry, reference in zip(entries, references, strict=True):
        own = shares[ids[line_number_of(entry)]]
        own[people[reference]] = own.get(people[reference], 0) + abs(entry.amount)
    return shares
