"""What every import shares, whatever its sheet holds: the file, the corrections to its reading, and its problems."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import NamedTuple

import sqlalchemy as sa

from larp.database import session
from larp.events.models import Event
from larp.events.rights import Scope
from larp.foundation.errors import Refused
from larp.foundation.i18n import _
from larp.transfer.models import ColumnCorrection
from larp.transfer.signups.words import fold
from larp.transfer.tables import Table, column_letter

_LONGEST_KEY = 400


class File(NamedTuple):
    name: str
    content: bytes


@dataclass(frozen=True)
class Corrections:
    """What the person importing has said about a file, on the mapping screen or in a command's options."""

    columns: Mapping[int, str] | Mapping[str, str] = field(default_factory=dict)
    """What a column holds, by its index, header or letter. Of two that contradict each other, the later holds."""
    answers: Mapping[str, str] = field(default_factory=dict)
    """What a text in the cells means."""
    dates: str | None = None
    tab: str | None = None
    encoding: str | None = None


@dataclass(frozen=True)
class ImportProblem:
    """Never quotes one person's restricted answer, so that an organiser may read it."""

    row: int
    column: str
    message: str
    blocks: bool = False
    """The file cannot be imported whole until this is settled."""
    file: str = ""
    """Given only where several files are read at once."""
    option: str = ""
    """What settles it on the command line, if it is a question."""

    @property
    def place(self) -> str:
        row = _("Row %(row)s", row=self.row) if self.row else ""
        return ", ".join(filter(None, (self.file, row, self.column)))

    def __str__(self) -> str:
        return f"{self.place}: {self.message}" if self.place else self.message


def chosen_columns(table: Table, corrections: Corrections) -> dict[int, str]:
    """The corrected columns by index. Refuses a header that the table lacks, or has twice."""
    return {_find_column(table, name): choice for name, choice in corrections.columns.items()}


def _find_column(table: Table, name: int | str) -> int:
    indices = range(len(table.headers))
    if isinstance(name, int):
        found = [name] if name in indices else []
    else:
        found = (
            [index for index in indices if name and table.headers[index] == name]
            or [index for index in indices if fold(name) and fold(table.headers[index]) == fold(name)]
            or [index for index in indices if column_letter(index) == name.upper()]
        )
    if not found:
        raise Refused(_("No column has the header or letter “%(name)s”.", name=name))
    if len(found) > 1:
        letters = ", ".join(map(column_letter, found))
        raise Refused(_("Several columns are “%(name)s”. Name one by its letter: %(all)s.", name=name, all=letters))
    return found[0]


def header_keys(table: Table) -> list[str]:
    """What a corrected mapping is remembered by. Two columns with one header stay two."""
    seen: Counter[str] = Counter()
    keys = []
    for header in (fold(header) or header for header in table.headers):
        seen[header] += 1
        keys.append(header if seen[header] == 1 or not header else f"{header}#{seen[header]}")
    return keys


def remembered_columns(scope: Scope, kind: str, table: Table) -> dict[int, str]:
    """What the campaign's earlier sheets of this kind were said to hold under the same headers."""
    stored = stored_corrections(scope)
    keys = {index: f"{kind}/{key}" for index, key in enumerate(header_keys(table))}
    return {index: stored[key] for index, key in keys.items() if key in stored}


def remember_columns(scope: Scope, kind: str, table: Table, choices: Mapping[int, str]) -> dict[str, str | None]:
    """Keep the choices for the campaign's next sheet of this kind. Gives what `store_corrections` does."""
    keys = header_keys(table)
    return store_corrections(scope, {f"{kind}/{keys[index]}": each for index, each in choices.items() if keys[index]})


def stored_corrections(scope: Scope) -> dict[str, str]:
    query = sa.select(ColumnCorrection.header, ColumnCorrection.target).filter_by(campaign_id=_campaign_id(scope))
    return dict(session.execute(query).all())


def store_corrections(scope: Scope, corrections: Mapping[str, str | None]) -> dict[str, str | None]:
    """Store each, or forget it for None. Gives those that were replaced: storing them takes this back."""
    stored = stored_corrections(scope)
    changed = {key: new for key, new in corrections.items() if new != stored.get(key) and len(key) <= _LONGEST_KEY}
    for key, new in changed.items():
        session.execute(sa.delete(ColumnCorrection).filter_by(campaign_id=_campaign_id(scope), header=key))
        if new is not None:
            session.add(ColumnCorrection(campaign_id=_campaign_id(scope), header=key, target=new))
    return {key: stored.get(key) for key in changed}


def _campaign_id(scope: Scope) -> int:
    return scope.campaign_id if isinstance(scope, Event) else scope.id
