"""Turning the cells of a flag's column into one flag a name."""

import re
import textwrap
from collections.abc import Callable, Iterable

from larp.accounts.addresses import LONGEST_NAME
from larp.consent.name_search import split_names
from larp.foundation import text
from larp.transfer.signups.cell_kinds import has_refusal
from larp.transfer.signups.column_targets import SignupField
from larp.transfer.signups.person import SheetPerson
from larp.transfer.signups.words import means, split_list

Finder = Callable[[str], str | None]
_BUT = re.compile(r"[,;]? (?:but|aber|mais|pero|maar)\b|[.;] |\n", re.IGNORECASE)
_REFUSING_SIGNS = frozenset("❌✗✘🚫⛔👎🔴🚩")


def split_flags(people: Iterable[SheetPerson], names: Iterable[str]) -> None:
    """Split each cell where its parts are these names. A wish that refuses someone becomes a flag to keep apart."""
    folded = set(map(text.fold, names))

    def known(part: str) -> str | None:
        return part.strip() if text.fold(part) in folded else None

    for person in people:
        typed: dict[SignupField, dict[str, str]] = {}
        for kind, cells in person.flags.items():
            for cell in cells:
                for filed_as, name in _flags_in(kind, cell, known):
                    for part in textwrap.wrap(name, LONGEST_NAME) if len(name) > LONGEST_NAME else [name]:
                        typed.setdefault(filed_as, {})[text.fold(part)] = part
        person.flags = {kind: list(each.values()) for kind, each in typed.items()}


def count_flags(person: SheetPerson) -> int:
    return sum(len({name for line in lines for name in split_names(line)}) for lines in person.flags.values())


def _flags_in(kind: SignupField, cell: str, known: Finder) -> list[tuple[SignupField, str]]:
    lines = {line: split_list(line, known) for line in map(str.strip, cell.splitlines()) if line}
    if kind is not SignupField.PLAY_WITH:
        # A line that is more than known names is also kept whole, for the safety team to make sense of.
        return [(kind, name) for line, (found, rest) in lines.items() for name in [*found, *[line][: len(rest)]]]
    if means("anything", cell):
        return []
    wished, *but = _BUT.split(cell, maxsplit=1)
    if but and _names_someone(but[0], known) and _refuses(but[0], known) and not _refuses(wished, known):
        return [*_flags_in(kind, wished, known), (SignupField.KEEP_APART, text.one_line(but[0]))]
    if _refuses(cell, known):
        return [(SignupField.KEEP_APART, text.one_line(cell))]
    return [(kind, name) for line, (found, rest) in lines.items() for name in ([line] if rest else found)]


def _refuses(typed: str, known: Finder) -> bool:
    """Somebody's name is no refusal, even if it is Mai or Red."""
    return any(map(has_refusal, split_list(typed, known)[1])) or not _REFUSING_SIGNS.isdisjoint(typed)


def _names_someone(typed: str, known: Finder) -> bool:
    return bool(split_list(typed, known)[0]) or any(word.istitle() for word in typed.split()[1:])
