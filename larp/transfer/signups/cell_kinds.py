"""What a column's cells look like, whatever its header says."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence

from larp.transfer.signups.words import comfort_answer, fold, is_tick, list_parts, means, mentions

ADDRESS = re.compile(r"[^\s<>,;]{1,64}@[^\s<>,;]{1,200}\.[^\s<>,;]{2,30}")
_WORD = re.compile(r"[^\W\d_]+(?:['’.-][^\W\d_]+)*\.?")
_REMARK = re.compile(r"\([^()]*\)")
_PARTICLES = frozenset("van von der den de del della di da dos du la le ten ter af al el bin ibn".split())  # noqa: SIM905
_MOST_WORDS_IN_A_NAME = 5


def mostly(values: Sequence[str], test: Callable[[str], object]) -> bool:
    return 2 * sum(bool(test(value)) for value in values) > len(values)


def says_something(cell: str) -> bool:
    """False for the ways of leaving a question unanswered: a dash, "none", "n/a"."""
    return bool(fold(cell)) and not means("nothing", cell)


def is_step(cell: str) -> bool:
    """Whether it could be a step of a scale: a small number, a colour, a sign, a yes."""
    folded = fold(cell)
    return bool(re.fullmatch(r"\d\d?( .*)?", folded)) or not folded or means("steps", cell) or is_tick(cell)


def is_calibration(header: str, values: Sequence[str]) -> bool:
    answers = {comfort_answer(value) for value in values} - {None, "no"}
    return mentions("comfort", header) or (bool(answers) and mostly(values, comfort_answer))


def is_written_like_a_name(text: str, *, fewest_words: int = 2) -> bool:
    """Capitalised words and no others. A single word counts if it is a common given name."""
    words = _REMARK.sub(" ", text).split()
    if not 0 < len(words) <= _MOST_WORDS_IN_A_NAME or not all(map(_WORD.fullmatch, words)):
        return False
    if mentions("not-a-name", text) or is_tick(text):
        return False
    if means("given-names", words[0]):
        return True
    return len(words) >= fewest_words and not any(word[0].islower() for word in words if word not in _PARTICLES)


def lists_names(cell: str, *, fewest_words: int = 2) -> bool:
    return any(is_written_like_a_name(part, fewest_words=fewest_words) for part in list_parts(cell[:500]))


def warns_of_someone(cell: str) -> bool:
    """Whether a sentence has both a common given name and a word of refusal: "please not near Tom"."""
    return has_refusal(cell) and any(word[0].isupper() and means("given-names", word) for word in _WORD.findall(cell))


def has_refusal(text: str) -> bool:
    return mentions("negation", text) or mentions("danger", text)


class KnownNames:
    """The people of a file and its event, to be looked for in cells. Each is known by a number, such as their row."""

    def __init__(self, people: Iterable[tuple[int, str]]) -> None:
        self._whole: dict[str, set[int]] = defaultdict(set)
        self._halves: dict[str, set[int]] = defaultdict(set)
        for number, name in people:
            if "@" in name:
                self._whole[name.lower()].add(number)
            elif words := fold(name).split():
                if len(words) > 1:
                    self._whole[" ".join(words)].add(number)
                    self._whole[" ".join([words[-1], *words[:-1]])].add(number)
                for half in {words[0], words[-1]}:
                    self._halves[half].add(number)

    def in_full(self, cell: str, own: int) -> bool:
        """Whether the whole name or the address of someone else stands anywhere in the cell."""
        words = fold(cell).split()
        runs = (
            " ".join(words[start : start + length])
            for start, word in enumerate(words)
            if word in self._halves
            for length in range(2, _MOST_WORDS_IN_A_NAME + 1)
        )
        addresses = ADDRESS.findall(cell.lower()) if "@" in cell else ()
        return any(self._is_anothers(self._whole, text, own) for text in (*runs, *addresses))

    def in_part(self, cell: str, own: int) -> bool:
        """Whether it lists someone else's first or last name, or has one in a sentence that refuses something."""
        if self._halves.keys().isdisjoint(fold(cell).split()):
            return False
        # "Tom R." is Tom.
        parts = [" ".join(word for word in fold(part).split() if len(word) > 1) for part in list_parts(cell)]
        if has_refusal(cell):
            parts += [fold(word) for word in _WORD.findall(cell) if word[0].isupper()]
        return any(
            self._is_anothers(self._halves, part, own) and part.isalpha() and not means("not-a-name", part)
            for part in parts
        )

    def is_own(self, cell: str, own: int) -> bool:
        return own in self._whole.get(fold(cell), ()) or own in self._halves.get(fold(cell), ())

    @staticmethod
    def _is_anothers(index: dict[str, set[int]], text: str, own: int) -> bool:
        return text in index and own not in index[text]


def is_same_name(one: str, other: str) -> bool:
    """Whether they differ only in the order of the words, in a middle name, or in that one is the first name alone."""
    short, long = sorted((fold(one).split() or [one], fold(other).split() or [other]), key=len)
    if sorted(short) == sorted(long):
        return True
    return short[0] == long[0] and (len(short) == 1 or (short[-1] == long[-1] and set(short) < set(long)))
