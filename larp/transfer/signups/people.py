"""A table and its mapping to the people in it, each once, with every problem by row and column."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field

from larp.accounts.addresses import LONGEST_NAME
from larp.foundation import text
from larp.foundation.i18n import _
from larp.transfer.sheets import Problem
from larp.transfer.signups.cells import RowReader, address_in
from larp.transfer.signups.columns import ColumnGuesser
from larp.transfer.signups.dates import DateOrder
from larp.transfer.signups.form import IGNORED, Field, Form, Target
from larp.transfer.signups.person import Person, Standing, merged
from larp.transfer.signups.words import split_list
from larp.transfer.tables import Row, Table

_NAME_FIELDS = (Field.NAME, Field.GIVEN_NAME, Field.FAMILY_NAME)
_CONTROLS = re.compile("[\0-\x1f\x7f-\x9f]")


@dataclass
class Reading:
    people: list[Person] = field(default_factory=list)
    problems: list[Problem] = field(default_factory=list)
    cancelled: list[Person] = field(default_factory=list)
    """Those whose only rows are cancelled orders."""
    lacks: list[Problem] = field(default_factory=list)
    """Those of the problems that no row can be left out to solve: a column is missing, or the order of dates."""
    asks_date_order: bool = False


def read_people(
    table: Table,
    form: Form,
    targets: Sequence[Target],
    *,
    date_order: DateOrder | None = None,
    known_names: Iterable[str] = (),
) -> Reading:
    """`date_order` serves the columns that do not show theirs. `known_names` help to split lists of names."""
    if lacks := _missing_columns(table, targets):
        return Reading(problems=lacks, lacks=lacks)
    reader = RowReader(table, form, targets, date_order)
    identities = _Identities(table, targets, reader)
    everyone: dict[str, Person] = {}
    for row in table.rows:
        if person := identities.person(row):
            reader.answers(row, person)
            earlier = everyone.get(person.email)
            everyone[person.email] = identities.combined(earlier, person, row) if earlier else person
            identities.report_if_cancelled(person, row)
    people = [person for person in everyone.values() if person.standing is not Standing.CANCELLED]
    _split_flags(people, known_names)
    lacks = [_date_question(table, index, row) for index, row in reader.undecided_dates.items()]
    problems = [*_unread_columns(table, form, targets), *lacks, *reader.problems]
    return Reading(
        people=people,
        problems=sorted(problems, key=lambda problem: problem.row),
        cancelled=[person for person in everyone.values() if person.standing is Standing.CANCELLED],
        lacks=lacks,
        asks_date_order=bool(lacks),
    )


def _missing_columns(table: Table, targets: Sequence[Target]) -> list[Problem]:
    fields = {target.field for target in targets}
    missing = []
    if Field.EMAIL not in fields:
        missing.append((_("Email"), _("No column of mail addresses was found. Give one the header “Email”.")))
    if fields.isdisjoint(_NAME_FIELDS):
        missing.append((_("Name"), _("No column of names was found. Give one the header “Name”.")))
    return [Problem(table.header_row, column, message, blocks=True) for column, message in missing]


def _unread_columns(table: Table, form: Form, targets: Sequence[Target]) -> list[Problem]:
    guesser = ColumnGuesser(form)
    message = _("This column seems to hold limits or wishes, but matches nothing in the event's form. It is not read.")
    return [
        Problem(table.header_row, table.title(index), message)
        for index, target in enumerate(targets)
        if target == IGNORED and guesser.matters(table.headers[index], list(filter(None, table.column(index)))[:200])
    ]


def _date_question(table: Table, index: int, row: Row) -> Problem:
    message = _(
        "The dates in this column can be read day first or month first, and the column does not settle which. "
        "Say which comes first."
    )
    return Problem(row.number, table.title(index), message, blocks=True)


class _Identities:
    """Who each row is."""

    def __init__(self, table: Table, targets: Sequence[Target], reader: RowReader) -> None:
        self._columns = {target.field: index for index, target in reversed(list(enumerate(targets)))}
        self._email = self._columns[Field.EMAIL]
        self._name = next(self._columns[field] for field in _NAME_FIELDS if field in self._columns)
        self._report = reader.report
        self._uses = Counter(
            (self._cell(row, Field.EMAIL) or self._cell(row, Field.BUYER_EMAIL)).lower() for row in table.rows
        )
        self._seen: set[str] = set()

    def _cell(self, row: Row, field: Field) -> str:
        return row.cells[self._columns[field]] if field in self._columns else ""

    def person(self, row: Row) -> Person | None:
        if row.spills:
            message = _("This row has more cells than there are headers, so its answers may be in the wrong columns.")
            self._report(row, len(row.cells) - 1, message, blocks=True)
            return None
        if self._is_a_remark(row):
            column = next(index for index, cell in enumerate(row.cells) if cell)
            self._report(row, column, _("This row looks like a note or a total, not a person. It is not imported."))
            return None
        if not (email := self._address(row)):
            return None
        halves = f"{self._cell(row, Field.GIVEN_NAME)} {self._cell(row, Field.FAMILY_NAME)}"
        name = text.one_line(_CONTROLS.sub(" ", self._cell(row, Field.NAME) or halves))
        if len(name) > LONGEST_NAME or not (name or email in self._seen):
            message = _("A name is needed, of at most %(most)s characters.", most=LONGEST_NAME)
            self._report(row, self._name, message, blocks=True)
            return None
        self._seen.add(email)
        return Person(row.number, name, email)

    def _is_a_remark(self, row: Row) -> bool:
        filled = [cell for cell in row.cells if cell]
        named = row.cells[self._name] and self._name > 0
        return len(filled) <= min(2, len(row.cells) // 3) and not named and not any("@" in cell for cell in filled)

    def _address(self, row: Row) -> str | None:
        own, buyers = row.cells[self._email], self._cell(row, Field.BUYER_EMAIL)
        if own:
            email = address_in(own)
        # A buyer's address will do for one attendee. For two, it would make them one person.
        elif (email := address_in(buyers)) and self._uses[buyers.lower()] == 1:
            self._report(row, self._email, _("The attendee has no address, so the buyer's is used."))
        else:
            self._report(row, self._email, _("The mail address is missing. Each person needs their own."), blocks=True)
            return None
        if not email:
            self._report(row, self._email, _("This is not one mail address, such as jo@example.org."), blocks=True)
        return email

    def report_if_cancelled(self, person: Person, row: Row) -> None:
        if person.standing is Standing.CANCELLED:
            self._report(
                row, self._columns[Field.STATUS], _("This sign-up is cancelled or unfinished, and gives no place.")
            )

    def combined(self, first: Person, second: Person, row: Row) -> Person:
        earlier, later = first, second
        if (first.standing is Standing.CANCELLED) != (second.standing is Standing.CANCELLED):
            earlier, later = sorted((first, second), key=lambda person: person.standing is not Standing.CANCELLED)
        elif first.submitted and second.submitted and second.submitted < first.submitted:
            earlier, later = second, first
        message = _(
            "This person appears twice: the address is also in row %(first)s. The answers in row %(later)s win, "
            "but the stricter limits and all flags and refusals are kept.",
            first=first.row,
            later=later.row,
        )
        if second.name and text.fold(first.name) != text.fold(second.name):
            message += " " + _("The names differ. If these are two people, give each an address of their own.")
        self._report(row, self._email, message)
        return merged(earlier, later)


def _split_flags(people: list[Person], known_names: Iterable[str]) -> None:
    names = {text.fold(name) for name in (*known_names, *(person.name for person in people))}

    def known(part: str) -> str | None:
        return part.strip() if text.fold(part) in names else None

    for person in people:
        for kind, cells in person.flags.items():
            typed: dict[str, str] = {}
            for line in (line.strip() for cell in cells for line in cell.splitlines()):
                found, unknown = split_list(line, known)
                # A line that is more than known names is also kept whole, for the safety team to make sense of.
                typed |= {text.fold(name): name for name in ([*found, line] if unknown else found)}
            person.flags[kind] = list(typed.values())
