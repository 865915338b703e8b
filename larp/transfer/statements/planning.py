"""What importing a statement would do with each of its lines."""

import enum
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, replace
from datetime import date, timedelta
from decimal import Decimal

import sqlalchemy as sa

from larp.accounts.models import Actor
from larp.database import session
from larp.events.models import Event
from larp.events.rights import BOOKKEEPERS, require
from larp.foundation.i18n import _l
from larp.registration import payments
from larp.registration.models import Payment, PaymentMethod
from larp.registration.money import Currency
from larp.registration.terms import terms_of
from larp.transfer.sheets import Corrections, File, ImportProblem
from larp.transfer.statement_models import Clue, LineState, StatementImport, StatementLine
from larp.transfer.statements.lines import BankLine, StatementReading
from larp.transfer.statements.matching import Match, Matcher
from larp.transfer.statements.other_events import used_up
from larp.transfer.statements.overlap import find_twins
from larp.transfer.statements.people import Candidate, candidates_at, in_minor_units
from larp.transfer.statements.reading import read_statement
from larp.transfer.statements.sheet import BankSheet

# Someone may be marked as paid on their word, before the bank books it.
BOOKED_WITHIN = timedelta(days=4)


class LineOutcome(enum.StrEnum):
    MATCHED = "matched"
    SUGGESTED = "suggested"
    UNMATCHED = "unmatched"
    ALREADY_RECORDED = "already-recorded"
    OUTGOING = "outgoing"

    @property
    def label(self) -> str:
        return _OUTCOME_LABELS[self]


_OUTCOME_LABELS = {
    LineOutcome.MATCHED: _l("Matched"),
    LineOutcome.SUGGESTED: _l("Suggested"),
    LineOutcome.UNMATCHED: _l("Matching nobody"),
    LineOutcome.ALREADY_RECORDED: _l("Already recorded"),
    LineOutcome.OUTGOING: _l("Money out"),
}


@dataclass(frozen=True)
class PlannedLine:
    line: BankLine
    match: Match
    twin: StatementLine | None
    """The same payment in an earlier statement."""

    @property
    def outcome(self) -> LineOutcome:
        if self.line.amount < 0:
            return LineOutcome.OUTGOING
        if self.twin and self.twin.state is not LineState.OPEN:
            return LineOutcome.ALREADY_RECORDED if self.twin.state is LineState.RECORDED else LineOutcome.UNMATCHED
        if not (self.match.people and self.line.amount):
            return LineOutcome.UNMATCHED
        return LineOutcome.MATCHED if self.match.clue is Clue.REFERENCE else LineOutcome.SUGGESTED

    @property
    def is_new_refund(self) -> bool:
        return self.match.clue is Clue.REFUND and not self.twin


@dataclass(frozen=True)
class StatementPlan:
    event: Event
    currency: Currency
    reading: StatementReading
    sheet: BankSheet | None
    lines: Sequence[PlannedLine]

    @property
    def problems(self) -> list[ImportProblem]:
        return self.reading.problems

    @property
    def blocking(self) -> list[ImportProblem]:
        return [each for each in self.problems if each.blocks]

    def having(self, outcome: LineOutcome) -> list[PlannedLine]:
        return [each for each in self.lines if each.outcome is outcome]


def plan_statement(actor: Actor, event: Event, file: File, said: Corrections) -> StatementPlan:
    """Read the file and match its lines, changing nothing. Raises `Refused` for a file that cannot be read."""
    require(actor, event, *BOOKKEEPERS)
    currency = terms_of(event).currency
    reading, sheet = read_statement(event, file, said)
    lines = [replace(line, currency=line.currency or currency.code) for line in reading.lines]
    matcher = Matcher(candidates_at(event), currency)
    matched = [(line, matcher.match(line)) for line in lines]
    ours = {number: (line, match) for number, (line, match) in enumerate(matched) if line.amount > 0 or match.people}
    twins = find_twins(reading.layout, ours, _earlier_lines(event, currency, lines))
    planned = [PlannedLine(line, match, twins.get(number)) for number, (line, match) in enumerate(matched)]
    return StatementPlan(event, currency, reading, sheet, _hold_those_entered_by_hand(event, currency, planned))


def lines_at(event: Event) -> sa.Select[StatementLine]:
    statements = sa.select(StatementImport.id).filter_by(event_id=event.id)
    return sa.select(StatementLine).where(StatementLine.import_id.in_(statements))


def _earlier_lines(event: Event, currency: Currency, lines: Sequence[BankLine]) -> Sequence[StatementLine]:
    days = [day for line in lines for day in (line.date, line.value_date) if day]
    if not days:
        return []
    period = min(days), max(days)
    within = StatementLine.booked_on.between(*period) | StatementLine.valued_on.between(*period)
    query = sa.select(StatementLine).join(StatementImport).where(within).order_by(StatementLine.id)
    here = session.scalars(query.where(StatementImport.event_id == event.id)).all()
    others = query.where(StatementImport.event_id != event.id, StatementLine.state == LineState.RECORDED)
    found = [*here, *used_up(event, currency, session.scalars(others).all())]
    return sorted(found, key=lambda each: each.state is not LineState.RECORDED)


class HandEntries:
    """Payments that someone typed in, and that no statement has yet been found to hold."""

    def __init__(self, event: Event, currency: Currency) -> None:
        self.currency = currency
        query = sa.select(Payment).filter_by(event_id=event.id, outside_key=None).where(payments.is_not_undone())
        query = query.where(Payment.method.in_([PaymentMethod.BANK, PaymentMethod.OTHER]))
        self.entries = defaultdict[tuple[int | None, int | None, int | None], list[Payment]](list)
        for each in session.scalars(query.order_by(Payment.paid_on, Payment.id)):
            if not (each.key or "").startswith(payments.DOOR_KEY):
                self.entries[each.registration_id, each.erased_payer_id, each.amount].append(each)

    def take(self, person: Candidate, value: Decimal, code: str, booked_on: date) -> Payment | None:
        """Return the entry that may be this very transfer. Each is given once."""
        columns, amount = payments.payer_columns(person.payer), in_minor_units(value, code, self.currency)
        amount = amount and (-amount if value < 0 else amount)
        alike = self.entries.get((columns["registration_id"], columns["erased_payer_id"], amount), [])
        if entry := next((each for each in alike if booked_on <= each.paid_on + BOOKED_WITHIN), None):
            alike.remove(entry)
        return entry


def _hold_those_entered_by_hand(event: Event, currency: Currency, planned: list[PlannedLine]) -> list[PlannedLine]:
    entries = HandEntries(event, currency)
    for number, each in sorted(enumerate(planned), key=lambda pair: pair[1].line.date):
        is_new = each.outcome in (LineOutcome.MATCHED, LineOutcome.SUGGESTED)
        line, people = each.line, each.match.people
        if is_new and len(people) == 1 and entries.take(people[0], line.amount, line.currency, line.date):
            planned[number] = replace(each, match=each.match._replace(clue=Clue.BY_HAND))
    return planned
