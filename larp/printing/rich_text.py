"""People's text as plain data for the layouts. None of it is ever read as Typst markup."""

import re
import unicodedata
from collections.abc import Iterator

from markdown_it.token import Token

from larp.database import Json
from larp.foundation.markdown import markdown_parser
from larp.foundation.text import trim_letters

_MARKDOWN = markdown_parser("table")
_DEEPEST_INDENT = 4
_CONTROLS = re.compile("[\x00-\x09\x0b-\x1f\x7f-\x9f\ud800-\udfff]")
# Thai, Lao and the East Asian scripts are left out: lines break within them as it is.
_LONG_WORD = re.compile("[^\\s\u0e00-\u0eff\u2e80-\ud7ff]{21,}")
_PIECE = 10
_JOINER, _MAY_BREAK = "\u200d", "\u200b"


def printable(text: str) -> str:
    """The text without control characters or piles of accents, and with places to break any very long word."""
    if not text.isascii():
        text = trim_letters(text)
    if not text.isprintable():
        text = _CONTROLS.sub(" ", text)
    return _LONG_WORD.sub(_breakable, text) if len(text) > 2 * _PIECE else text


def blocks(markdown: str) -> list[Json]:
    """Paragraphs, each with its ``spans``, its ``depth`` in lists and quotes, and a list item's ``marker``."""
    found: list[Json] = []
    depth, marker, heading = 0, "", False
    for token in _MARKDOWN.parse(markdown):
        if token.tag in ("li", "blockquote"):
            depth += token.nesting
        if token.type == "list_item_open":
            marker = f"{token.info}{token.markup}" if token.info else "•"
        elif token.type.startswith("heading"):
            heading = token.nesting > 0
        elif token.type in ("inline", "fence", "code_block"):
            spans = list(_spans(token.children or [token], bold=int(heading)))
            found.append({"spans": spans, "depth": min(depth, _DEEPEST_INDENT), "marker": marker, "heading": heading})
            marker = ""
    return found


def _spans(tokens: list[Token], bold: int) -> Iterator[tuple[str, bool, bool, bool]]:
    """Each run of text, and whether it is bold, italic and struck out."""
    inside = {"strong": bold, "em": 0, "s": 0}
    address = ""
    for token in tokens:
        text = "\n" if token.type.endswith("break") else token.content
        if token.tag in inside:
            inside[token.tag] += token.nesting
        elif token.type == "link_open":
            address = "" if token.markup == "autolink" else f" ({token.attrs['href']})"
        elif token.type == "link_close":
            text = address
        if text:
            yield text, inside["strong"] > 0, inside["em"] > 0, inside["s"] > 0


def _breakable(word: re.Match[str]) -> str:
    letters: list[str] = []
    run = 0
    for letter in word[0]:
        starts_a_glyph = unicodedata.category(letter) not in ("Mn", "Mc", "Me", "Cf", "Sk")
        if run >= _PIECE and starts_a_glyph and letters[-1] != _JOINER:
            letters.append(_MAY_BREAK)
            run = 0
        letters.append(letter)
        run = 0 if letter in "-/" else run + 1
    return "".join(letters)
