"""The Markdown that pages and packets share."""

import unicodedata

from markdown_it import MarkdownIt
from markdown_it.rules_inline import StateInline, emphasis

# What ends an operand, as in 5%*2 or (a)*(b).
_CLOSERS = ")]%"


def markdown_parser(*disabled: str) -> MarkdownIt:
    """A parser without HTML or images, in which a star inside a word or a sum is only a star."""
    # Images are off, because no page of ours calls another host.
    parser = MarkdownIt("js-default", {"breaks": True}).disable(["image", *disabled])
    parser.inline.ruler.at("emphasis", _emphasis_from_word_starts)
    return parser


def _emphasis_from_word_starts(state: StateInline, silent: bool) -> bool:
    start, known = state.pos, len(state.delimiters)
    if not emphasis.tokenize(state, silent):
        return False
    before, after = state.src[max(0, start - 1) : start], state.src[state.pos : state.pos + 1]
    if _is_in_word(before):
        for delimiter in state.delimiters[known:]:
            delimiter.open = False
            delimiter.close = delimiter.close and not (before.isdigit() and after.isdigit())
    return True


def _is_in_word(letter: str) -> bool:
    # Chinese and Japanese have no spaces, so there emphasis may start anywhere.
    return bool(letter) and (letter in _CLOSERS or (letter.isalnum() and unicodedata.east_asian_width(letter) != "W"))
