"""Answers on comfort that are not the form's own: Green, Yellow and Red, or 1 to 5. None is ever guessed."""

from collections import Counter, defaultdict
from collections.abc import Sequence

from larp.consent.limits import LIMITS
from larp.foundation.errors import Refused
from larp.foundation.i18n import _
from larp.foundation.text import one_line
from larp.transfer.sheets import ImportProblem
from larp.transfer.signups.cell_kinds import is_step
from larp.transfer.signups.cell_questions import SCALE, Answers, CellQuestion, text_key
from larp.transfer.signups.column_targets import SignupField, Target
from larp.transfer.signups.words import comfort_answer, means
from larp.transfer.tables import Table

MOST_STEPS = 30
# One person's longer answer is in their own words, which an organiser may not read.
_MOST_WORDS = 8


def _is_more_than_a_blank(text: str) -> bool:
    return text not in ("-", "–", "—") and not means("nothing", text)


class Scale:
    """What each text in a table's columns of comfort means. `problems` has the texts that must be answered first."""

    def __init__(self, table: Table, targets: Sequence[Target], answers: Answers) -> None:
        self._table, self._answers = table, answers
        self._columns = {
            index: Counter(filter(None, table.column(index)))
            for index, target in enumerate(targets)
            if target.field is SignupField.COMFORT
        }
        self._headers = sorted(table.headers[index] for index in self._columns)
        # Under "Is this a limit?", "No" is the opposite of the form's own No.
        self._foreign = {
            index
            for index, cells in self._columns.items()
            if {comfort_answer(cell) for cell in cells} in ({None}, {None, "no"})
        }
        self._meanings = {
            (index, cell): self._meaning(index, cell) for index, cells in self._columns.items() for cell in cells
        }
        self.problems: list[ImportProblem] = []
        self._pending: set[str] = set()
        self._ask()

    def meaning(self, index: int, cell: str) -> str | None:
        """One of `SCALE`, or None for a text that is not understood."""
        return self._meanings[index, cell]

    def is_pending(self, cell: str) -> bool:
        return text_key(cell) in self._pending

    def _said(self, cell: str) -> str:
        return self._answers.to(cell, SCALE, [self._headers, text_key(cell)])

    def _meaning(self, index: int, cell: str) -> str | None:
        own, said = comfort_answer(cell), self._said(cell)
        if own and LIMITS.get(said, 0) > LIMITS[own] and index not in self._foreign:
            if own == "no" and self._foreign:
                return own
            raise Refused(_("“%(text)s” is a limit that a player has set, and only they can loosen it.", text=cell))
        return said or own

    def _ask(self) -> None:
        uses: Counter[str] = Counter()
        columns: dict[str, list[int]] = defaultdict(list)
        spelling: dict[str, str] = {}
        understood = 0
        for index, cells in self._columns.items():
            for cell, count in cells.items():
                own = comfort_answer(cell)
                if own and not (own == "no" and index in self._foreign):
                    understood += count * (own != "no")
                    continue
                uses[key := text_key(cell)] += count
                columns[key].append(index)
                spelling.setdefault(key, one_line(cell))
        if not any(map(_is_more_than_a_blank, uses)):
            return
        strange = sum(count for key, count in uses.items() if not comfort_answer(key))
        all_cells = sum(cells.total() for cells in self._columns.values())
        group = _("What does each of these answers on comfort mean? It holds for every topic.")
        for key in sorted(key for key, _count in uses.most_common(MOST_STEPS)):
            text, is_repeated, is_common = spelling[key], uses[key] > 1, 1 < all_cells <= 10 * uses[key]
            has_own_column = any(index in self._foreign and self._columns[index].total() > 1 for index in columns[key])
            is_scale = strange >= understood or (uses[key] > 2 and is_common) or (has_own_column and is_step(text))
            is_scale = is_scale or (has_own_column and is_repeated)
            is_a_step = is_repeated or (is_scale and len(text.split()) <= _MOST_WORDS and (is_step(text) or is_common))
            if not is_a_step or len(text) > 200:
                continue
            chosen = self._said(text) or comfort_answer(text) or ""
            asked = self._answers.ask(CellQuestion(text, text, group, SCALE, chosen))
            if is_scale and not chosen:
                self._pending.add(key)
                message = _("“%(text)s” is not one of the form's answers. Say what it means.", text=text)
                column = self._table.title(columns[key][0])
                self.problems.append(ImportProblem(self._table.header_row, column, message, True, option=asked.option))
