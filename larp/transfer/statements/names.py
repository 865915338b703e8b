"""Finding people's names in a bank's text, which may be in capitals, reversed, cut short or without accents."""

import re
from collections import defaultdict
from collections.abc import Iterable

from rapidfuzz import fuzz, process

from larp.foundation.text import fold
from larp.transfer.statements.people import Candidate

# How strongly each points to a person. Someone named in the text comes before the payer, who may be paying for them.
IN_TEXT, WHOLE, NEARLY, SURNAME = 6, 4, 3, 1
_LIKENESS = 88
_SHORTEST_ALONE = 4
# Banks write Müller as MUELLER or MULLER, and Åsa as AASA or ASA.
_SPELT_OUT = re.compile(r"(?<=[aou])e|(?<=a)a")


def name_words(text: str) -> list[str]:
    return re.findall(r"[^\W\d_]+", _SPELT_OUT.sub("", fold(text).replace("'", "")))


class NameIndex:
    def __init__(self, people: Iterable[Candidate]) -> None:
        self.words = {
            each: words for each in people if each.registration and (words := name_words(each.registration.name))
        }
        self.by_surname, self.by_run, self.by_sorted = (defaultdict[str, list[Candidate]](list) for _each in range(3))
        for person, words in self.words.items():
            for surname in dict.fromkeys(words[1:][-2:]):
                if len(surname) >= _SHORTEST_ALONE or surname == words[-1]:
                    self.by_surname[surname].append(person)
            for run in {"".join(words), "".join(reversed(words))}:
                self.by_run[run].append(person)
            self.by_sorted[" ".join(sorted(words))].append(person)
        self.sorted_names = list(self.by_sorted)

    def find(self, payer: str, text: str) -> dict[Candidate, int]:
        """Those whom the line may name, with how strongly."""
        from_payer, from_text = name_words(payer), name_words(text)
        every, found = {*from_payer, *from_text}, dict[Candidate, int]()
        for word in dict.fromkeys([*from_payer, *from_text]):
            for person in self.by_surname.get(word, ()):
                if strength := self._strength(person, word, from_payer, from_text, every):
                    found[person] = max(strength, found.get(person, 0))
            for person in self.by_run.get(word, ()) if len(word) >= _SHORTEST_ALONE or not word.isascii() else ():
                found.setdefault(person, WHOLE if len(self.words[person]) > 1 else NEARLY)
        for person in self.by_run.get("".join(from_payer), ()):
            found[person] = max(WHOLE, found.get(person, 0))
        if from_payer and max(found.values(), default=0) < NEARLY:
            written = " ".join(sorted(from_payer))
            for name, *_rest in process.extract(written, self.sorted_names, scorer=fuzz.ratio, score_cutoff=_LIKENESS):
                found |= dict.fromkeys(self.by_sorted[name], NEARLY)
        return found

    def _strength(self, person: Candidate, surname: str, payer: list[str], text: list[str], every: set[str]) -> int:
        first = self.words[person][0]
        if first in every and first != surname:
            # A middle name tells two people with the same first and last names apart.
            return (IN_TEXT if first in text else WHOLE) - (not every.issuperset(self.words[person]))
        if surname in payer:
            # The bank has an initial for the first name, or Benjamin for Ben.
            others = (word for word in payer if word != surname)
            return NEARLY if any(first.startswith(word) or word.startswith(first) for word in others) else SURNAME
        before = text[: text.index(surname)][-1:]
        return NEARLY if before == [first[0]] else 0
