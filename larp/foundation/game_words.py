"""A game's own words in the product's sentences: "class" where another game says "Archetype"."""

import re
from collections.abc import Mapping
from functools import cache
from typing import Any

import flask_babel

Words = Mapping[str, str]
"""What to say in place of each word or phrase."""

_STARTS_SENTENCE = re.compile(r"(^|[.?!] |[“›] ?)$")


def use_words(words: Words) -> None:
    """Reword every marked sentence for the rest of this request or job. The values put into them stay as they are."""
    usual = flask_babel.get_babel().instance.domain_instance
    (_RewordedDomain(usual, tuple(words.items())) if words else usual).as_default()


@cache
def reworded(sentence: str, words: tuple[tuple[str, str], ...]) -> str:
    """The sentence with the longest matching phrases replaced, capitalised where they begin it."""
    instead = dict(words)

    def replace(found: re.Match[str]) -> str:
        word = instead[found[0]]
        return word[0].upper() + word[1:] if _STARTS_SENTENCE.search(sentence, 0, found.start()) else word

    phrases = "|".join(map(re.escape, sorted(instead, key=len, reverse=True)))
    return re.sub(rf"(?<![\w(])({phrases})\b", replace, sentence)


class _RewordedDomain(flask_babel.Domain):  # type: ignore[misc]
    """Rewords after translating, so a language that has its own word for the thing keeps it."""

    def __init__(self, usual: Any, words: tuple[tuple[str, str], ...]) -> None:
        super().__init__()
        self._usual, self._words = usual, words

    def get_translations(self) -> "_RewordedDomain":
        return self

    def ugettext(self, sentence: str) -> str:
        return reworded(self._usual.get_translations().ugettext(sentence), self._words)

    def ungettext(self, singular: str, plural: str, count: int) -> str:
        return reworded(self._usual.get_translations().ungettext(singular, plural, count), self._words)
