"""Who each row is: a name, and an address of their own."""

import re
from collections import defaultdict
from collections.abc import Sequence
from datetime import date

from larp.accounts.addresses import LONGEST_NAME
from larp.foundation import text
from larp.foundation.i18n import _
from larp.transfer.signups.cell_kinds import is_same_name, is_written_like_a_name
from larp.transfer.signups.cell_questions import ROW, Answers, CellQuestion
from larp.transfer.signups.cells import SignupRowReader, address_in
from larp.transfer.signups.column_targets import NAME_FIELDS, SignupField, Target
from larp.transfer.signups.columns import name_in
from larp.transfer.signups.person import SheetPerson, merge_people
from larp.transfer.signups.products import Sale, is_merchandise
from larp.transfer.signups.words import means, mentions
from larp.transfer.tables import Row, Table

_CONTROLS = re.compile("[\0-\x1f\x7f-\x9f]")
_PAIR = re.compile(r"(.+) (?:&|\+|and|und|et|och|og) (.+ .+)")
_TIMES = re.compile(r"^(\d{1,3}) ?[x×] |\s[x×] ?(\d{1,3})$|\b(\d\d?) (?:people|person)", re.IGNORECASE)
_A_GENERATION = 15


def is_same_person(one: SheetPerson, name: str, born: date | None) -> bool:
    if not one.name or text.fold(one.name) == text.fold(name):
        return True
    return is_same_name(one.name, name) and (not one.born or not born or one.born == born)


class Attendees:
    """Collects a table's people by address. A row that may be several people, or another's, becomes a question."""

    def __init__(self, table: Table, targets: Sequence[Target], reader: SignupRowReader, answers: Answers) -> None:
        self._targets, self._reader, self._answers = targets, reader, answers
        self._columns = {target.field: index for index, target in reversed(list(enumerate(targets)))}
        self._email = self._columns[SignupField.EMAIL]
        self._name = next(self._columns[field] for field in NAME_FIELDS if field in self._columns)
        self._rows = {row.number: row for row in table.rows}
        self.names = {row.number: text.one_line(_CONTROLS.sub(" ", name_in(row, self._columns))) for row in table.rows}
        self._names_at: dict[str, set[str]] = defaultdict(set)
        self._names_in_order: dict[str, set[str]] = defaultdict(set)
        self.people: dict[str, SheetPerson] = {}

    def _cell(self, row: Row, field: SignupField) -> str:
        return row.cells[self._columns[field]] if field in self._columns else ""

    def _any_address(self, row: Row) -> str:
        return (row.cells[self._email] or self._cell(row, SignupField.BUYER_EMAIL)).lower()

    def _order(self, row: Row) -> str:
        return (
            self._cell(row, SignupField.ORDER)
            or self._cell(row, SignupField.BUYER_EMAIL).lower()
            or self._any_address(row)
        )

    def sale(self, row: Row) -> Sale:
        has_date = bool(self._cell(row, SignupField.BORN))
        return Sale(self._cell(row, SignupField.TICKET), self.names[row.number], self._order(row), has_date)

    def is_a_remark(self, row: Row) -> bool:
        filled = [cell for cell in row.cells if cell]
        named = row.cells[self._name] and self._name > 0
        return len(filled) <= min(2, len(row.cells) // 3) and not named and not any("@" in cell for cell in filled)

    def goods_in(self, row: Row) -> int | None:
        """The column that shows a nameless row to be for a T-shirt or the like, in a sheet with no product there."""
        if self.names[row.number] or self._cell(row, SignupField.TICKET):
            return None
        unread = (index for index, target in enumerate(self._targets) if target.field is SignupField.IGNORE)
        return next((index for index in unread if is_merchandise(row.cells[index])), None)

    def add_all(self, people: Sequence[SheetPerson]) -> None:
        """Add the people who are coming, as read from their rows so far."""
        for person in people:
            row = self._rows[person.row]
            self._names_in_order[self._order(row)].add(text.fold(person.name))
            if "@" not in self._said(row):
                self._names_at[self._any_address(row)].add(text.fold(person.name))
        for person in people:
            self._add(person, self._rows[person.row])

    def add_cancelled(self, person: SheetPerson) -> bool:
        """Give False if they have no other row. Otherwise the limits and flags in this one count too."""
        row = self._rows[person.row]
        person.email = address_in(self._any_address(row)) or ""
        other = self.people.get(person.email)
        if other and person.name and is_same_person(person, other.name, other.born):
            self.people[person.email] = merge_people(person, other)
        return other is not None

    def _said(self, row: Row) -> str:
        about = [self.names[row.number], self._any_address(row), self._quantity(row)]
        return self._answers.to(f"Row {row.number}", ROW, about, takes_address=True)

    def ask(self, number: int, *options: str, takes_address: bool = False) -> CellQuestion:
        label = _("Row %(row)s: %(name)s", row=number, name=self.names[number][:60]).rstrip(": ")
        said = self._said(self._rows[number])
        offered = {key: ROW[key] for key in ROW if key in (*options, "leave-out", said)}
        group = _("What should happen to these rows?")
        return self._answers.ask(
            CellQuestion(f"Row {number}", label, group, offered, said, takes_address or "@" in said)
        )

    def stop(self, row: Row, index: int, message: str, *options: str, takes_address: bool = False) -> None:
        asked = self.ask(row.number, *options, takes_address=takes_address)
        self._reader.report(row, index, message, blocks=True, option=asked.option)

    def is_left_out(self, row: Row) -> bool:
        if self._said(row) != "leave-out":
            return False
        self.ask(row.number, "same-person", "one-place", takes_address=True)
        self._reader.report(row, self._name, _("This row is left out, as you said."))
        return True

    def _add(self, person: SheetPerson, row: Row) -> None:
        if said := self._said(row):
            self.ask(row.number)
        person.email = said if "@" in said else self._address(row)
        person.may_rename = said == "same-person"
        if not person.email or self._is_several(row, is_settled=bool(said)):
            return
        earlier = self.people.get(person.email)
        if len(person.name) > LONGEST_NAME or not (person.name or self._is_an_update(earlier, row)):
            self.stop(row, self._name, _("A name is needed, of at most %(most)s characters.", most=LONGEST_NAME))
        elif not earlier:
            self.people[person.email] = person
        elif person.may_rename or earlier.may_rename or self._is_a_repeat(person, earlier):
            self.people[person.email] = self._combined(earlier, person, row)
        else:
            message = _(
                "%(name)s has the same address as %(other)s in row %(row)s. "
                "Give one of them an address of their own, or say that they are one person.",
                name=person.name,
                other=earlier.name,
                row=earlier.row,
            )
            self.ask(earlier.row, takes_address=True)
            self.stop(row, self._email, message, "same-person", takes_address=True)

    def _is_a_repeat(self, person: SheetPerson, earlier: SheetPerson) -> bool:
        """Not a second ticket that a shop has put the buyer's name on, nor a child who is named after a parent."""
        rows = self._rows[person.row], self._rows[earlier.row]
        bought = {(self._cell(row, SignupField.ORDER), self._cell(row, SignupField.TICKET)) for row in rows}
        if len(bought) == 1 and self._cell(rows[0], SignupField.ORDER):
            return False
        if person.born and earlier.born and abs(person.born.year - earlier.born.year) >= _A_GENERATION:
            return False
        return is_same_person(person, earlier.name, earlier.born)

    def _is_an_update(self, earlier: SheetPerson | None, row: Row) -> bool:
        """In a form, a nameless second row adds to the first. In a shop, it is a ticket that nobody has yet."""
        return (
            earlier is not None and not self._cell(row, SignupField.ORDER) and not self._cell(row, SignupField.TICKET)
        )

    def _address(self, row: Row) -> str:
        own, buyers = row.cells[self._email], self._cell(row, SignupField.BUYER_EMAIL)
        if own and (email := address_in(own)):
            return email
        # A buyer's address will do for one attendee. For two, it would make them one person.
        if not own and (email := address_in(buyers)) and len(self._names_at[buyers.lower()] - {""}) <= 1:
            self._reader.report(row, self._email, _("The attendee has no address, so the buyer's is used."))
            return email
        if own:
            message = _("This is not one mail address, such as jo@example.org.")
        else:
            message = _("The mail address is missing. Each person needs their own.")
        self.stop(row, self._email, message, takes_address=True)
        return ""

    def _quantity(self, row: Row) -> tuple[int, int] | None:
        """The column that says for how many people the row stands, and that number, unless it is one."""
        if SignupField.QUANTITY not in self._columns and SignupField.TICKET not in self._columns:
            return None
        for index, (target, cell) in enumerate(zip(self._targets, row.cells, strict=True)):
            count = 1
            if target.field is SignupField.TICKET and (times := _TIMES.search(cell)):
                count = int(times[1] or times[2] or times[3])
            elif target.field is SignupField.TICKET and mentions("for-two", cell):
                count = 2
            elif target.field is SignupField.QUANTITY and cell and not means("nothing", cell) and cell != "-":
                number = re.search(r"\d{1,6}", cell)
                count = int(number[0]) + bool(target.key) if number else 2 - means("unticked", cell)
            if count != 1:
                return index, count
        return None

    def _is_several(self, row: Row, *, is_settled: bool) -> bool:
        index, count = self._quantity(row) or (self._name, 1)
        pair = _PAIR.fullmatch(self.names[row.number][:LONGEST_NAME])
        if pair and all(is_written_like_a_name(part, fewest_words=1) for part in pair.groups()):
            count = 2
        # Some shops repeat the order's quantity on the row of each attendee.
        elif 0 < count <= len(self._names_in_order[self._order(row)]):
            return False
        if is_settled:
            self._reader.report(row, index, _("This row seems to be for %(count)s places. It gives one.", count=count))
            return False
        message = _(
            "This row seems to be for %(count)s places, and each needs a name and an address. "
            "Add a row for each person, or say that this one gets one place.",
            count=count,
        )
        self.stop(row, index, message, "one-place")
        return True

    def _combined(self, first: SheetPerson, second: SheetPerson, row: Row) -> SheetPerson:
        earlier, later = first, second
        if first.submitted and second.submitted and second.submitted < first.submitted:
            earlier, later = second, first
        message = _(
            "This person appears twice: the address is also in row %(first)s. The answers in row %(later)s win, "
            "but the stricter limits and all flags and refusals are kept.",
            first=first.row,
            later=later.row,
        )
        self._reader.report(row, self._email, message)
        return merge_people(earlier, later)
