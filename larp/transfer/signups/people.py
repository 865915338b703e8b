"""A table and its mapping to the people in it, each once, with every problem by row and column."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field

from larp.consent.raising_flags import MOST_FLAGS
from larp.foundation.i18n import _
from larp.transfer.sheets import ImportProblem
from larp.transfer.signups.attendees import Attendees
from larp.transfer.signups.cell_questions import Answers
from larp.transfer.signups.cells import SignupRowReader
from larp.transfer.signups.column_targets import (
    FLAG_FIELDS,
    NAME_FIELDS,
    OTHER_LIMITS,
    SignupField,
    SignupLayout,
    Target,
)
from larp.transfer.signups.columns import SignupColumns
from larp.transfer.signups.dates import DateOrder
from larp.transfer.signups.flag_cells import count_flags, split_flags
from larp.transfer.signups.person import Attendance, SheetPerson
from larp.transfer.signups.products import sort_products
from larp.transfer.tables import Row, Table, column_letter


@dataclass
class PeopleRead:
    people: list[SheetPerson] = field(default_factory=list)
    problems: list[ImportProblem] = field(default_factory=list)
    cancelled: list[SheetPerson] = field(default_factory=list)
    """Those whose only rows give no place."""
    lacks: list[ImportProblem] = field(default_factory=list)
    """Those of the problems that no row can be left out to solve: a column is missing, or a question is open."""
    asks_date_order: bool = False
    attendees: Attendees | None = None
    """For asking about a row."""


def read_people(
    table: Table,
    form: SignupLayout,
    columns: SignupColumns,
    answers: Answers | None = None,
    *,
    date_order: DateOrder | None = None,
    known_names: Iterable[str] = (),
) -> PeopleRead:
    """Read the table's people and problems. `date_order` serves the columns that do not show theirs."""
    targets, answers = columns.targets, answers or Answers()
    if lacks := _missing_columns(table, targets):
        return PeopleRead(problems=lacks, lacks=lacks)
    reader = SignupRowReader(table.without_spills(), form, targets, answers, date_order)
    attendees = Attendees(table, targets, reader, answers)
    rows, unsorted = _rows_of_people(table, form, targets, reader, attendees, answers)
    everyone = []
    for row in rows:
        if fault := reader.fault(row):
            attendees.stop(row, *fault)
        else:
            everyone.append(reader.person(row, attendees.names[row.number]))
    attendees.add_all([person for person in everyone if person.standing is not Attendance.CANCELLED])
    gone = [person for person in everyone if person.standing is Attendance.CANCELLED]
    cancelled = [person for person in gone if not attendees.add_cancelled(person)]
    people = list(attendees.people.values())
    split_flags(people, [*known_names, *(person.name for person in people)])
    for person in [each for each in people if count_flags(each) > MOST_FLAGS]:
        people.remove(person)
        column = next(index for index, target in enumerate(targets) if target.field in FLAG_FIELDS)
        row = next(row for row in rows if row.number == person.row)
        attendees.stop(row, column, _("One person can name at most %(most)s others.", most=MOST_FLAGS))

    dates = [_date_question(table, index, row) for index, row in reader.undecided_dates.items()]
    lacks = [*_open_columns(table, columns), *reader.scale.problems, *unsorted, *dates]
    if len(gone) == len(everyone):
        lacks += reader.statuses.questions
    problems = [*lacks, *_notes(table, columns, people), *reader.problems]
    return PeopleRead(
        people, sorted(problems, key=lambda problem: problem.row), cancelled, lacks, bool(dates), attendees
    )


def _rows_of_people(
    table: Table,
    form: SignupLayout,
    targets: Sequence[Target],
    reader: SignupRowReader,
    attendees: Attendees,
    answers: Answers,
) -> tuple[list[Row], list[ImportProblem]]:
    """Without notes, totals and a shop's other goods, and with the products that must be asked about."""
    rows = []
    for row in table.rows:
        if attendees.is_a_remark(row):
            column = next(index for index, cell in enumerate(row.cells) if cell)
            reader.report(row, column, _("This row looks like a note or a total, not a person. It is not imported."))
        elif (shown_by := attendees.goods_in(row)) is not None:
            _report_goods(reader, row, shown_by)
        elif not attendees.is_left_out(row):
            rows.append(row)
    if Target(SignupField.TICKET) not in targets:
        return rows, []
    column = targets.index(Target(SignupField.TICKET))
    extras, unsettled = sort_products([attendees.sale(row) for row in rows if not row.spills], form.tickets, answers)
    goods = {row.number for row in rows if row.cells[column] in extras and not row.spills}
    for row in (row for row in rows if row.number in goods):
        _report_goods(reader, row, column)
    questions = [
        ImportProblem(
            table.header_row,
            table.title(column),
            _("“%(text)s” may be a ticket, or something else that the shop sells. Say which.", text=asked.key),
            blocks=True,
            option=asked.option,
        )
        for asked in unsettled
    ]
    return [row for row in rows if row.number not in goods], questions


def _report_goods(reader: SignupRowReader, row: Row, column: int) -> None:
    reader.report(row, column, _("“%(text)s” is not a ticket, so this row is not imported.", text=row.cells[column]))


def _missing_columns(table: Table, targets: Sequence[Target]) -> list[ImportProblem]:
    fields = {target.field for target in targets}
    missing = []
    if SignupField.EMAIL not in fields:
        message = _("No column of the attendees' mail addresses was found. Say which it is.")
        missing.append(ImportProblem(table.header_row, _("Email"), message, True, option="--column 'HEADER=email'"))
    if fields.isdisjoint(NAME_FIELDS):
        message = _("No column of names was found that is plainly the attendees'. Say which it is.")
        missing.append(ImportProblem(table.header_row, _("Name"), message, True, option="--column 'HEADER=name'"))
    return missing


def _open_columns(table: Table, columns: SignupColumns) -> list[ImportProblem]:
    problems = []
    for index in columns.unsettled:
        title, doubt = table.title(index), columns.doubts[index]
        name = title if table.headers.count(title) == 1 and "'" not in title else column_letter(index)
        option = f"--column '{name}=FIELD', where FIELD is one of: {doubt.likely_fields}, ignore"
        problems.append(ImportProblem(table.header_row, title, doubt.question, True, option=option))
    return problems


def _notes(table: Table, columns: SignupColumns, people: Sequence[SheetPerson]) -> list[ImportProblem]:
    unread = _("This column seems to hold limits or wishes, but matches nothing in the event's form. It is not read.")
    notes = [ImportProblem(table.header_row, table.title(index), unread) for index in columns.unread_wishes]
    if any(person.other_limits for person in people):
        column = next(index for index, target in enumerate(columns.targets) if target.field is SignupField.LIMITS)
        message = _(
            "Some of these limits are not among the event's topics, so casting cannot check them. "
            "They are kept as written for casters and the safety team, under the question “%(title)s”.",
            title=OTHER_LIMITS,
        )
        notes.append(ImportProblem(table.header_row, table.title(column), message))
    return notes


def _date_question(table: Table, index: int, row: Row) -> ImportProblem:
    message = _(
        "The dates in this column can be read day first or month first, and the column does not settle which. "
        "Say which comes first."
    )
    return ImportProblem(
        row.number, table.title(index), message, True, option="--dates day-first or --dates month-first"
    )
