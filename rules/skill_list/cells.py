"""Reading one cell of a skill list: its prices, its ranks, or the skills that it names."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from difflib import get_close_matches

from rules.errors import BadInput, quoted
from rules.ids import by_loose_key, loose_key, name_key
from rules.skill_list.pack import HIGHEST_PRICE, MOST_RANKS
from rules.skill_list.wording import sentence

DASHES = ("-", "–", "—", "−")
BARE_PAIR = re.compile(r"[-+]?\d+,\d+")
"""Two prices, or one with a decimal comma."""
_MINUS = str.maketrans("–—−", "---")
_WHOLE = re.compile(r"([-+]?\d{1,12})(?:\.0{1,2}|,00)?")
_JOINER = re.compile(r"(\s*[,;\n][,;\s]*(?:and\s+)?|\s+(?:or|and)\s+)", re.IGNORECASE)
_RANKED = re.compile(r"(.*?\S)\s+(?:rank\s+|x)?(\d{1,6})", re.IGNORECASE | re.DOTALL)
_NOTHING = ("none", *DASHES)
# Looking for a near name compares it with every skill's, so a list that is wrong throughout gets only so many.
_MOST_SEARCHES = 100


def whole_number(text: str) -> int | None:
    found = _WHOLE.fullmatch(text.translate(_MINUS).strip())
    return int(found[1]) if found else None


def read_prices(cell: str, *, decimals_shown: bool = False) -> tuple[int, ...]:
    """The prices in a cell, and none for a dash. ``decimals_shown`` says that "2,0" may be how the sheet writes 2."""
    if cell in DASHES:
        return ()
    text, shown = cell.translate(_MINUS), quoted(cell, "")
    if (one := whole_number(text)) is not None:
        prices: list[int | None] = [one]
    elif re.fullmatch(r"[-+]?\d+\.\d+", text):
        raise BadInput("", sentence("fraction", text=shown, listed=shown.replace(".", ", ")))
    elif BARE_PAIR.fullmatch(text) and re.search(r",0" if decimals_shown else r",0\d", text):
        raise BadInput("", sentence("comma", text=shown, listed=re.sub(r",0*(?=\d)", ", ", shown)))
    else:
        prices = [whole_number(each) for each in re.split(r"[,;/]", text.rstrip(",; "))]
    known = tuple(each for each in prices if each is not None)
    if len(known) < len(prices):
        raise BadInput("", sentence("not-a-price", text=shown))
    if max(map(abs, known)) > HIGHEST_PRICE:
        raise BadInput("", sentence("price-too-high", most=f"{HIGHEST_PRICE:,}"))
    return known


def read_ranks(cell: str) -> int | None:
    """None for an empty cell."""
    if cell in ("", *DASHES):
        return None
    ranks = whole_number(cell.removesuffix(",0"))
    if ranks is None or not 1 <= ranks <= MOST_RANKS:
        raise BadInput("", sentence("not-ranks", text=quoted(cell, ""), most=f"{MOST_RANKS:,}"))
    return ranks


@dataclass(frozen=True, slots=True)
class Mention:
    """A skill as a cell names it."""

    text: str
    skill: str | None
    """Its id. None if the list has no such skill."""
    rank: int | None = None


class SkillNames:
    """Finds the list's skills in a cell, although their names may hold commas, digits, "and" and "or"."""

    def __init__(self, names: Mapping[str, str]) -> None:
        self._names = dict(names)
        self._exact = {name_key(name): key for key, name in reversed(self._names.items())}
        self._loose = by_loose_key(self._names)
        self._most_parts = max((len(_JOINER.split(name)) for name in names.values()), default=1)
        self._near: dict[str, str | None] = {}

    def read(self, cell: str) -> list[list[Mention]]:
        """What the cell asks for: one mention out of each inner list. The longest name that fits is taken."""
        cell = cell.strip(",; \n")
        if not cell or (name_key(cell) in _NOTHING and name_key(cell) not in self._exact):
            return []
        # Pieces stand at the even places, and what joins them at the odd ones.
        parts = _JOINER.split(cell)
        clauses: list[list[Mention]] = []
        for start, mention in self._best_reading(parts):
            joiner = parts[start - 1].strip().lower() if start else ","
            if joiner == "or":
                clauses[-1].append(mention)
            elif joiner == "and" and not (mention.skill or clauses[-1][-1].skill):
                clauses[-1][-1] = Mention(f"{clauses[-1][-1].text} and {mention.text}", None)
            else:
                clauses.append([mention])
        return clauses

    def nearest(self, text: str) -> str | None:
        """The name that an unknown one may be a slip for."""
        if text not in self._near and len(self._near) < _MOST_SEARCHES:
            close = get_close_matches(name_key(text)[:110], self._exact, n=1, cutoff=0.7)
            self._near[text] = self._names[self._exact[close[0]]] if close else None
        return self._near.get(text)

    def _best_reading(self, parts: list[str]) -> tuple[tuple[int, Mention], ...]:
        """Each mention with its first part: the fewest unknown, then the fewest loosely spelt, then the fewest."""
        best: dict[int, tuple[tuple[int, int, int], tuple[tuple[int, Mention], ...]]] = {
            len(parts) + 1: ((0, 0, 0), ())
        }
        for start in range(len(parts) - 1, -1, -2):
            readings = []
            for end in range(min(len(parts), start + self._most_parts), start, -2):
                mention, is_loose = self._mention("".join(parts[start:end]))
                if mention.skill or end == start + 1:
                    (unknown, loose, count), rest = best[end + 1]
                    score = (unknown + (mention.skill is None), loose + is_loose, count + 1)
                    readings.append((score, ((start, mention), *rest)))
            best[start] = min(readings, key=lambda reading: reading[0])
        return best[0][1]

    def _mention(self, text: str) -> tuple[Mention, bool]:
        """The skill that the whole text names, and whether it is spelt loosely. "Lore 2" is a name before a rank."""
        ranked = _RANKED.fullmatch(text)
        for known, key_of in ((self._exact, name_key), (self._loose, loose_key)):
            if skill := known.get(key_of(text)):
                return Mention(text, skill), key_of is loose_key
            if ranked and (skill := known.get(key_of(ranked[1]))):
                return Mention(text, skill, int(ranked[2])), key_of is loose_key
        return Mention(text, None), False
