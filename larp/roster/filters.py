"""Which people to list, in what order and with which columns. It is read from, and written to, a query string."""

from collections.abc import Iterable
from dataclasses import dataclass, fields
from typing import Self
from urllib.parse import parse_qs, urlencode

from larp.database import LARGEST_ID
from larp.foundation.errors import Refused
from larp.foundation.i18n import _

LONGEST_QUERY = 20_000
LONGEST_SEARCH = 200


@dataclass(frozen=True, kw_only=True)
class RosterFilter:
    q: str = ""
    # Without one: everyone who has finished signing up.
    status: str = ""
    need: str = ""
    ticket: str = ""
    tag: str = ""
    faction: str = ""
    archetype: str = ""
    checked_in: str = ""
    # The id of an option that they picked.
    option: str = ""
    # Only these registrations.
    id: tuple[str, ...] = ()
    column: tuple[str, ...] = ()
    # A column's key, after a minus sign for descending.
    sort: str = ""

    @classmethod
    def parse(cls, query: str) -> Self:
        if len(query) > LONGEST_QUERY:
            raise Refused(_("That is too many to pick one by one. Use a filter, and act on all that match."))
        given = parse_qs(query.replace("%00", ""))
        values = {
            each.name: tuple(given[each.name]) if each.default == () else given[each.name][-1].strip()
            for each in fields(cls)
            if each.name in given
        }
        return cls(**values)  # type: ignore[arg-type]

    def __post_init__(self) -> None:
        if len(self.q) > LONGEST_SEARCH:
            raise Refused(_("Search for up to %(most)s characters.", most=LONGEST_SEARCH))

    @property
    def query(self) -> str:
        return urlencode({name: value for name, value in vars(self).items() if value}, doseq=True)

    @property
    def filters(self) -> int:
        """How many are set, apart from the search."""
        return sum(bool(value) for name, value in vars(self).items() if name not in ("q", "column", "sort"))


def numbers(texts: Iterable[str]) -> list[int]:
    ids = [int(text) if text.isascii() and text.isdecimal() and len(text) < 11 else 0 for text in texts]
    if not all(0 < each <= LARGEST_ID for each in ids):
        raise Refused(_("This address holds an id that is not a number. Open the roster afresh."))
    return ids
