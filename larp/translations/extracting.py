"""Gathering the text that players and the door can see."""

import ast
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from babel.messages import Catalog
from babel.messages.extract import extract_from_file

import rules
from larp.foundation.catalogues import STORED
from larp.foundation.staff_only import is_staff_only

ROOT = Path(__file__).parent.parent.parent
SOURCES = ("larp/**/*.py", "worker/**/*.py", "rules/**/*.py", "templates/**/*.html")
# How many of each one's arguments are text.
_MARKS = {"_": 1, "_l": 1, "_en": 1, "pgettext": 2, "ngettext": 2, "say": 1, "say_count": 2}


class Marked(NamedTuple):
    text: str | tuple[str, ...]
    context: str | None = None
    is_stored: bool = False


def source_files() -> list[str]:
    return sorted(file.relative_to(ROOT).as_posix() for pattern in SOURCES for file in ROOT.glob(pattern))


def extract_messages() -> Catalog:
    """Return the template from which every catalogue is updated."""
    template = Catalog(project="Dramatis", version="", fuzzy=False)

    def add(marked: Marked, path: str) -> None:
        notes = [STORED] * marked.is_stored
        # With no line numbers, so that moving code changes no catalogue.
        template.add(marked.text, locations=[(path, None)], auto_comments=notes, context=marked.context)  # type: ignore[list-item]

    for path in source_files():
        if path.endswith(".py"):
            for marked in _in_python(ROOT / path):
                # What staff cause to be stored, players read.
                if marked.is_stored or not is_staff_only(path):
                    add(marked, path)
        elif not is_staff_only(path):
            for marked in _in_template(ROOT / path):
                add(marked, path)
    for genre_id in (rules.NO_RULES, *rules.builtin_ids()):
        pack = rules.builtin_pack(genre_id)
        topics = [topic.get(key) for topic in pack.get("ingredients", []) for key in ("name", "summary")]
        passages = [passage[key] for passage in pack.get("quick_reference", []) for key in ("title", "text")]
        for text in filter(None, (*topics, *passages, *pack.get("notices", []))):
            add(Marked(text, is_stored=True), f"rules/packs/{genre_id}")
    return template


def _in_python(file: Path) -> Iterator[Marked]:
    # Babel's own reader misses what is marked inside an f-string before Python 3.12.
    calls = (node for node in ast.walk(ast.parse(file.read_bytes())) if isinstance(node, ast.Call))
    for call in sorted(calls, key=lambda each: (each.lineno, each.col_offset)):
        if isinstance(call.func, ast.Name) and call.func.id in _MARKS:
            texts = tuple(ast.literal_eval(each) for each in call.args[: _MARKS[call.func.id]])
            if call.func.id == "pgettext":
                yield Marked(texts[1], context=texts[0])
            else:
                yield Marked(texts if len(texts) > 1 else texts[0], is_stored=call.func.id == "_en")


def _in_template(file: Path) -> Iterator[Marked]:
    options = {"trimmed": "true", "silent": "false"}
    for _line, message, _comments, context in extract_from_file("jinja2.ext:babel_extract", file, options=options):
        yield Marked(message, context)
