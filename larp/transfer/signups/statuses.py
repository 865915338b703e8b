"""What an order's status means for a place. One that is not understood gives none."""

import re
from collections.abc import Sequence
from dataclasses import replace
from functools import lru_cache

from larp.foundation.i18n import _
from larp.foundation.text import one_line
from larp.transfer.sheets import ImportProblem
from larp.transfer.signups import our_labels
from larp.transfer.signups.cell_kinds import mostly
from larp.transfer.signups.cell_questions import STATUS, Answers, CellQuestion, text_key
from larp.transfer.signups.column_targets import SignupField, Target
from larp.transfer.signups.person import Attendance, SheetPerson
from larp.transfer.signups.words import fold, is_tick, means, mentions, vocabulary
from larp.transfer.tables import Row, Table

# The weightiest first.
MEANINGS = ("cancelled", "waiting", "paid", "attending")
_PRETIX_LETTERS = {"c": "cancelled", "e": "cancelled"}
_MOST_WORDS = 6


@lru_cache(maxsize=1024)
def meanings_of(cell: str, key: str = "") -> frozenset[str]:
    """Which of `MEANINGS` the cell has: none, if it is not understood. `key` is what a yes in its column means."""
    if key == "notes":
        return frozenset({"cancelled" if is_cancellation(cell) else "attending"})
    if key and (is_tick(cell) or not fold(cell).strip("0 ")):
        if means("ticked", cell):
            return frozenset({key})
        return frozenset({"cancelled" if key == "attending" else "attending"})
    if found := _plain_meanings(cell):
        return found
    if key == "cancelled" and (means("nothing", cell) or fold(cell).startswith(("not ", "nicht "))):
        return frozenset({"attending"})
    if key == "cancelled" and re.match(r"\d{1,4}[-./]\d\d?[-./]\d", cell):
        return frozenset({"cancelled"})
    # An amount or a remark under "Paid" is no reason to doubt the place.
    return frozenset({"attending"} if key == "paid" else ())


def is_cancellation(cell: str) -> bool:
    return len(cell.split()) <= _MOST_WORDS and mentions("cancelled", cell) and not mentions("undecided", cell)


def _plain_meanings(cell: str) -> frozenset[str]:
    if "?" not in cell:
        cell = next((label for ours, label in our_labels.statuses().items() if fold(ours) == fold(cell)), cell)
    if is_cancellation(cell):
        return frozenset({"cancelled"})
    if whole := _meaning(cell):
        return frozenset({whole})
    parts = {_meaning(part) for part in re.split(r"[,;/()]| [-–] ", cell) if _without_means(part)}
    return frozenset() if None in parts else frozenset(filter(None, parts))


def _meaning(text: str) -> str | None:
    spellings = (text, _without_means(text.strip("✓✔✅")))
    found = (meaning for meaning in MEANINGS for spelling in spellings if means(meaning, spelling))
    return None if "?" in text else next(found, _PRETIX_LETTERS.get(text.lower()))


def _without_means(text: str) -> str:
    return vocabulary().words["means-of-payment"].removed_from(fold(text))


def ticked_by(header: str) -> str | None:
    """What a yes means in a column with this header: "Void", "Paid?", "Attending"."""
    if mentions("ticks-cancelled", header) and len(header.split()) <= 4 and not mentions("terms", header):
        return "attending" if mentions("negation", header) else "cancelled"
    return next((key for key in MEANINGS[1:] if means(f"ticks-{key}", header)), None)


def are_statuses(header: str, values: Sequence[str]) -> bool:
    """Whether the cells show a column to be one of statuses, under a header that does not."""
    found = [meanings_of(value) for value in set(values) if len(value) > 1]
    if not any(meanings - {"attending"} for meanings in found):
        return False
    return mentions("status", header) or (all(found) and all(len(value.split()) <= 3 for value in values))


def may_cancel(header: str, values: Sequence[str]) -> bool:
    """Whether an unread column seems to say that somebody is not coming."""
    if mentions("ticks-cancelled", header) and not mentions("terms", header) and mostly(values, is_tick):
        return any(means("ticked", value) for value in values)
    return any(is_cancellation(value) and mentions("ticks-cancelled", value) for value in set(values))


class Statuses:
    """Reads a table's columns of statuses. The weightiest of a row's holds."""

    def __init__(self, table: Table, targets: Sequence[Target], answers: Answers) -> None:
        self._table = table
        self._meanings: dict[int, dict[str, frozenset[str]]] = {}
        self._open: dict[str, ImportProblem] = {}
        group = _("What does each of these statuses mean? Until you say, it gives no place.")
        for index, (field, key) in enumerate(targets):
            for cell in dict.fromkeys(filter(None, table.column(index))) if field is SignupField.STATUS else ():
                text, found = one_line(cell), meanings_of(cell, key)
                said = answers.to(text, STATUS, [table.headers[index], text_key(text)])
                self._meanings.setdefault(index, {})[cell] = frozenset({said}) if said else found
                if said or not found:
                    asked = answers.ask(CellQuestion(text, text[:60], group, STATUS, said))
                if not said and not found:
                    message = _("The status “%(text)s” is not understood, so it gives no place.", text=text[:60])
                    self._open[cell] = ImportProblem(table.header_row, table.title(index), message, option=asked.option)

    @property
    def questions(self) -> list[ImportProblem]:
        """Return the problems to report when the statuses would give nobody a place."""
        return [replace(problem, blocks=True) for problem in self._open.values()]

    def apply(self, row: Row, person: SheetPerson) -> list[ImportProblem]:
        """Give the person the row's standing. Gives the reason, if they get no place."""
        for index, meanings in self._meanings.items():
            if not (cell := row.cells[index]):
                continue
            if not meanings[cell] or "cancelled" in meanings[cell]:
                person.standing, person.paid = Attendance.CANCELLED, False
                message = _("This sign-up is cancelled or unfinished, and gives no place.")
                why = ImportProblem(0, self._table.title(index), message) if meanings[cell] else self._open[cell]
                return [replace(why, row=row.number)]
            person.paid |= "paid" in meanings[cell]
            if "waiting" in meanings[cell]:
                person.standing = Attendance.WAITING
        return []
