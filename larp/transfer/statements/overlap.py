"""Which of a statement's lines an earlier one had, in the same format or another.

Each earlier line stands for one line only, so two like payments stay two.
"""

import re
from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping, Sequence
from datetime import date
from decimal import Decimal
from typing import NamedTuple

from larp.foundation.text import fingerprint, fold
from larp.transfer.statement_models import Clue, StatementLine
from larp.transfer.statements.lines import BankLine
from larp.transfer.statements.matching import Match
from larp.transfer.statements.names import name_words

# A shorter number only counts the lines of one download.
_SHORTEST_ID = 6


class Digests(NamedTuple):
    text_digest: str
    payer_digest: str
    id_digest: str


def digests_of(line: BankLine) -> Digests:
    letters = re.sub(r"[\W_]", "", fold(line.payer + line.text)) or "-"
    bank_id = line.bank_id if len(line.bank_id) >= _SHORTEST_ID else ""
    parts = letters, " ".join(sorted(name_words(line.payer))), bank_id
    return Digests(*(part and fingerprint(part)[:20] for part in parts))


def find_twins(
    layout: str, lines: Mapping[int, tuple[BankLine, Match]], earlier: Sequence[StatementLine]
) -> dict[int, StatementLine]:
    """The earlier line for each of these that has one. The surest likeness is looked for first."""
    if not earlier:
        return {}
    pairing = _Pairing(layout, lines, earlier)
    digests = pairing.digests

    def text(number: int) -> list[str]:
        return [digests[number].text_digest]

    def people(number: int) -> list[str]:
        return [each.reference for each in lines[number][1].people]

    def payer(number: int) -> list[str]:
        return [] if lines[number][1].clue is Clue.REFERENCE else [digests[number].payer_digest]

    def has_same_id(number: int, old: StatementLine) -> bool:
        return bool(old.id_digest) and old.id_digest == digests[number].id_digest

    def has_no_other_id(number: int, old: StatementLine) -> bool:
        return pairing.is_reworded(old) or not (old.id_digest and digests[number].id_digest)

    pairing.pair(text, has_same_id)
    pairing.pair(text, has_no_other_id)
    # Another number from the bank makes it another payment, unless the bank numbers each download afresh.
    days_of_id = {old.id_digest: old.booked_on for old in earlier if old.id_digest}
    reuses_ids = any(days_of_id.get(digests[n].id_digest, line.date) != line.date for n, (line, _) in lines.items())
    renumbered = pairing.pair(text, lambda _number, _old: True)
    if len(renumbered) == 1 and not reuses_ids:
        pairing.unpair(renumbered[0])
    pairing.pair(people, lambda number, old: pairing.is_reworded(old) or has_same_id(number, old))
    pairing.pair(payer, lambda _number, old: pairing.is_reworded(old))
    return pairing.twins


class _Pairing:
    def __init__(
        self, layout: str, lines: Mapping[int, tuple[BankLine, Match]], earlier: Sequence[StatementLine]
    ) -> None:
        self.layout, self.lines = layout, {number: line for number, (line, _match) in lines.items()}
        self.digests = {number: digests_of(line) for number, line in self.lines.items()}
        self.twins, self.taken = dict[int, StatementLine](), set[StatementLine]()
        self.index = defaultdict[tuple[Decimal, str, date | None, str], list[StatementLine]](list)
        for old in earlier:
            for day in {old.booked_on, old.valued_on} - {None}:
                for mark in filter(None, [old.text_digest, old.payer_digest, *old.payer_references]):
                    self.index[old.value, old.currency, day, mark].append(old)

    def is_reworded(self, old: StatementLine) -> bool:
        """Whether its text cannot be compared with this file's."""
        return old.statement.layout != self.layout or not old.text_digest

    def pair(self, marks: Callable[[int], Iterable[str]], fits: Callable[[int, StatementLine], bool]) -> list[int]:
        """Pair the lines that are left with earlier ones of the same amount, day and mark. Gives their numbers."""
        paired = []
        for number, line in self.lines.items():
            alike = (
                old
                for mark in (() if number in self.twins else marks(number))
                for day in (line.date, line.value_date)
                for old in self.index.get((line.amount, line.currency, day, mark), ())
                # One format may give the day of booking where another gives the value date.
                if old not in self.taken and (old.booked_on == line.date or old.statement.layout != self.layout)
            )
            if twin := next((old for old in alike if fits(number, old)), None):
                self.twins[number] = twin
                self.taken.add(twin)
                paired.append(number)
        return paired

    def unpair(self, number: int) -> None:
        self.taken.remove(self.twins.pop(number))
