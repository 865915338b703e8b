"""The vocabulary of `words.yaml`, and comparing text the way people spell it."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import cache, lru_cache
from importlib.resources import files
from typing import TypeVar

import yaml

from larp.foundation.text import fold as fold_letters
from larp.transfer.signups import our_labels

Key = TypeVar("Key")
Translations = Mapping[str, Sequence[str]]
_NOT_A_WORD = re.compile(r"[^\w✓✔☑✅☒☐]+|_")
_LIST_SEPARATOR = re.compile(r"[,;|\n>/+&]|\b(?:and|or|und|oder|et|ou|och)\b", re.IGNORECASE)
_MOST_PARTS_IN_A_NAME = 6
_TEXT_LOADER = getattr(yaml, "CBaseLoader", yaml.BaseLoader)
_NUMBERING = re.compile(r"^\d+ ")


@lru_cache(maxsize=4096)
def fold(text: str) -> str:
    """Words alone: no letter case, accents or punctuation."""
    return " ".join(_NOT_A_WORD.sub(" ", fold_letters(text)).split())


class Phrases:
    """Phrases to look for in folded text. In those that are ``literal``, a comma or a star is no more than that."""

    def __init__(self, listed: str = "", literal: Iterable[str] = ()) -> None:
        self._each = [r"\w*".join(map(_escaped, phrase.strip().split("*"))) for phrase in listed.split(",") if phrase]
        self._each += [re.escape(fold(phrase)) for phrase in literal if fold(phrase)]
        self._any = re.compile(rf"(?<!\w)(?:{'|'.join(self._each) or '(?!)'})(?!\w)")

    def within(self, folded: str) -> bool:
        return bool(self._any.search(folded))

    def equal(self, folded: str) -> bool:
        return bool(self._any.fullmatch(folded))

    def removed_from(self, folded: str) -> str:
        return " ".join(self._any.sub(" ", folded).split())

    def position(self, folded: str) -> int | None:
        """Which phrase the text equals, the first being 0."""
        if not self.equal(folded):
            return None
        return next(index for index, phrase in enumerate(self._each) if re.fullmatch(phrase, folded))


def _escaped(part: str) -> str:
    return " " * part.startswith(" ") + re.escape(fold(part))


@dataclass(frozen=True)
class Vocabulary:
    headers: Mapping[str, tuple[Phrases, Phrases, Phrases]]
    """For each field: what its header is, has, and must not have."""
    words: Mapping[str, Phrases]
    ranks: tuple[Phrases, ...]
    comfort: Mapping[str, Phrases]
    topics: Mapping[str, Phrases]


@cache
def vocabulary() -> Vocabulary:
    # Everything is read as text: YAML would otherwise take "no" for a boolean.
    data = yaml.load(files(__package__).joinpath("words.yaml").read_text("utf-8"), _TEXT_LOADER)
    our_words, our_answers = our_labels.words(), our_labels.answers()
    return Vocabulary(
        headers={
            field: (Phrases(rule.get("is", "")), Phrases(rule.get("has", "")), Phrases(rule.get("unless", "")))
            for field, rule in data["headers"].items()
        },
        words={name: Phrases(listed, our_words.get(name, ())) for name, listed in data["words"].items()},
        ranks=tuple(map(Phrases, data["ranks"])),
        comfort={name: Phrases(listed, our_answers[name]) for name, listed in data["comfort"].items()},
        topics={name: Phrases(listed) for name, listed in data["topics"].items()},
    )


@lru_cache(maxsize=1024)
def means(word: str, cell: str) -> bool:
    """Whether the whole cell is one of the phrases listed under `word`."""
    return vocabulary().words[word].equal(fold(cell))


def mentions(word: str, text: str) -> bool:
    return vocabulary().words[word].within(fold(text))


def has_symbol(text: str) -> bool:
    """Whether it has a sign such as ❌, which may turn its meaning round and which `fold` drops."""
    return any(unicodedata.category(letter).startswith("S") for letter in text)


def is_tick(cell: str) -> bool:
    return means("ticked", cell) or means("unticked", cell)


@lru_cache(maxsize=256)
def comfort_answer(cell: str) -> str | None:
    folded = fold(cell)
    # Folding drops marks, but "Fine?" and "Fine ❌" are not a yes.
    hedged = "?" in cell or "¿" in cell or has_symbol(cell)
    # The strictest first, in case two languages mean different things by one word.
    answer = next(
        (answer for answer, phrases in reversed([*vocabulary().comfort.items()]) if phrases.equal(folded)), None
    )
    return None if hedged and answer != "no" else answer


def rank_in(text: str) -> int | None:
    return next((rank for rank, words in enumerate(vocabulary().ranks, 1) if words.within(fold(text))), None)


def by_translation(named: Iterable[tuple[Key, str]], translations: Translations) -> dict[str, Key]:
    """Return each key by the folded translations of its name, without those that several keys share."""
    found: dict[str, set[Key]] = defaultdict(set)
    for key, name in named:
        for translation in translations.get(name, ()):
            found[fold(translation)].add(key)
    return {text: keys.pop() for text, keys in found.items() if text and len(keys) == 1}


class Options:
    """Finds options by their name, or by an id that is a word: a number in a cell is never a row's id.

    ``translations`` gives the other languages' words for a name. One that two options share finds neither.
    """

    def __init__(self, names: Mapping[str, str], translations: Translations | None = None) -> None:
        exact = {fold(text): key for key, name in names.items() for text in (name if key.isdigit() else key, name)}
        near = {spelling: key for text, key in exact.items() for spelling in _near_spellings(text)}
        self._spellings = {
            text: key
            for text, key in (near | by_translation(names.items(), translations or {}) | exact).items()
            if text
        }
        self._names = {name.casefold(): key for key, name in names.items()}
        self._lists: dict[str, tuple[list[str], list[str]]] = {}

    def one(self, text: str) -> str | None:
        folded = fold(text)
        found = self._names.get(text.strip().casefold()) or self._spellings.get(folded)
        return found or self._spellings.get(_NUMBERING.sub("", folded))

    def several(self, cell: str) -> tuple[list[str], list[str]]:
        """The options in a list, in its order, and the parts that are none."""
        if cell not in self._lists:
            self._lists[cell] = split_list(cell, self.one)
        found, unknown = self._lists[cell]
        return list(found), list(unknown)

    def named_in(self, text: str) -> str | None:
        """The option with the longest name that stands in the text."""
        padded = f" {fold(text)} "
        spelling = max((spelling for spelling in self._spellings if f" {spelling} " in padded), key=len, default="")
        return self._spellings.get(spelling)


def split_list(cell: str, find: Callable[[str], str | None]) -> tuple[list[str], list[str]]:
    """What `find` makes of each part, taking the longest parts that it knows, and the parts that it does not."""
    cuts = [*(separator.span() for separator in _LIST_SEPARATOR.finditer(cell)), (len(cell), len(cell))]
    found: list[str] = []
    unknown: list[str] = []
    start = first = 0
    while first < len(cuts):
        reach = reversed(range(first, min(first + _MOST_PARTS_IN_A_NAME, len(cuts))))
        last = next((cut for cut in reach if find(cell[start : cuts[cut][0]])), first)
        part = cell[start : cuts[last][0]].strip()
        if key := find(part):
            found.append(key)
        elif fold(part):
            unknown.append(part)
        start, first = cuts[last][1], last + 1
    return list(dict.fromkeys(found)), unknown


def list_parts(cell: str) -> list[str]:
    return [part.strip() for part in _LIST_SEPARATOR.split(cell) if part.strip()]


def _near_spellings(text: str) -> list[str]:
    bare = text.removeprefix("the ")
    return [bare, f"the {bare}", f"{bare}s", bare.removesuffix("s")] if len(bare) > 3 else []
