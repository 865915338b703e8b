"""People in JSON, as an export writes them, to rows."""

import json
import re
from collections import Counter
from collections.abc import Iterator

from larp.foundation.i18n import _
from larp.transfer.tables.table import MAX_COLUMNS, UnreadableFile, too_many_columns

_START = re.compile(r'\s*(\[\s*[{\]]|\{\s*")')
_LONE_SURROGATE = re.compile("[\ud800-\udfff]")


def is_json(text: str) -> bool:
    return bool(_START.match(text))


def json_rows(text: str) -> Iterator[list[str]]:
    """A row of headers, then a row for each object in the list, or in the list under "people"."""
    try:
        data = json.loads(text)
    except (ValueError, RecursionError) as error:
        raise UnreadableFile(_("The file is not valid JSON: %(cause)s.", cause=error)) from None
    people = data.get("people") if isinstance(data, dict) else data
    if not isinstance(people, list) or not all(isinstance(person, dict) for person in people):
        raise UnreadableFile(_("A JSON file must hold a list of people, as an export does."))
    records = [_numbered(_cells(person)) for person in people]
    keys = list(dict.fromkeys(key for record in records for key in record))
    if len(keys) > MAX_COLUMNS:
        raise too_many_columns()
    yield [_text(header) for header, _count in keys]
    for record in records:
        yield [_text(record.get(key)) for key in keys]


def _cells(person: dict[str, object]) -> Iterator[tuple[str, object]]:
    for key, value in person.items():
        if isinstance(value, dict):
            yield from ((f"{key} [{inner}]", each) for inner, each in value.items())
        elif key == "answers" and isinstance(value, list):
            yield from ((str(each.get("question")), each.get("answer")) for each in value if isinstance(each, dict))
        else:
            yield key, value


def _numbered(cells: Iterator[tuple[str, object]]) -> dict[tuple[str, int], object]:
    """Two questions with one title stay two."""
    seen: Counter[str] = Counter()
    record = {}
    for header, value in cells:
        seen[header] += 1
        record[header, seen[header]] = value
    return record


def _text(value: object) -> str:
    text = "\n".join(map(str, value)) if isinstance(value, list) else "" if value is None else str(value)
    return _LONE_SURROGATE.sub("\ufffd", text)
