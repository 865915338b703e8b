"""Gathering the text that players and the door can see."""

import ast
from collections.abc import Iterator
from pathlib import Path

from babel.messages import Catalog
from babel.messages.extract import extract_from_file

import rules
from larp.foundation.languages import STORED
from larp.foundation.staff_only import is_staff_only

ROOT = Path(__file__).parent.parent.parent
SOURCES = ("larp/**/*.py", "worker/**/*.py", "rules/**/*.py", "templates/**/*.html")
# How many of each one's arguments are text.
_MARKS = {"_": 1, "_l": 1, "_en": 1, "ngettext": 2, "say": 1, "say_count": 2}

MessageId = str | tuple[str, ...]


def source_files() -> list[str]:
    return sorted(file.relative_to(ROOT).as_posix() for pattern in SOURCES for file in ROOT.glob(pattern))


def extract_messages() -> Catalog:
    """Return the template from which every catalogue is updated."""
    template = Catalog(project="Dramatis", version="", fuzzy=False)

    def add(message: MessageId, path: str, is_stored: bool) -> None:
        # With no line numbers, so that moving code changes no catalogue.
        template.add(message, locations=[(path, None)], auto_comments=[STORED] * is_stored)  # type: ignore[list-item]

    for path in source_files():
        if path.endswith(".py"):
            for message, is_stored in _in_python(ROOT / path):
                # What staff cause to be stored, players read.
                if is_stored or not is_staff_only(path):
                    add(message, path, is_stored)
        elif not is_staff_only(path):
            for message in _in_template(ROOT / path):
                add(message, path, False)
    for genre_id in (rules.NO_RULES, *rules.builtin_ids()):
        pack = rules.builtin_pack(genre_id)
        topics = [topic.get(key) for topic in pack.get("ingredients", []) for key in ("name", "summary")]
        for text in filter(None, (*topics, *pack.get("notices", []))):
            add(text, f"rules/packs/{genre_id}", True)
    return template


def _in_python(file: Path) -> Iterator[tuple[MessageId, bool]]:
    # Babel's own reader misses what is marked inside an f-string before Python 3.12.
    calls = (node for node in ast.walk(ast.parse(file.read_bytes())) if isinstance(node, ast.Call))
    for call in sorted(calls, key=lambda each: (each.lineno, each.col_offset)):
        if isinstance(call.func, ast.Name) and call.func.id in _MARKS:
            texts = tuple(ast.literal_eval(each) for each in call.args[: _MARKS[call.func.id]])
            yield texts if len(texts) > 1 else texts[0], call.func.id == "_en"


def _in_template(file: Path) -> Iterator[MessageId]:
    options = {"trimmed": "true", "silent": "false"}
    for _line, message, _comments, _context in extract_from_file("jinja2.ext:babel_extract", file, options=options):
        yield message
