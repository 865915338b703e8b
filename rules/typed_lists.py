"""Lists as people type them in a cell: "Specialized Training (Fighting); Sixth Sense", "Melee 3, Stealth 2"."""

import re
import unicodedata
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import lru_cache
from itertools import groupby

from rules.pack import Named

_TOKEN = re.compile(r'"(?:[^"]|"")*"|.', re.DOTALL)
_NUMBER_LAST = re.compile(r"(.*?\S)(?:[\s:=–-]*|\s+(?:x|×|rank|level|lvl)\.?\s*)\+?(?<!\d)(\d{1,4})", re.IGNORECASE)
_MARKED_NUMBER = re.compile(
    r"(.*\S)\s+(?:x|×|rank|level|lvl)\.?\s*(\d{1,4})|(.*\S)\s*[(\[]\s*[x×+]?(\d{1,4})[)\]]", re.I
)
_NUMBER_FIRST = re.compile(r"\+?(\d{1,4})\s*(?:[x×]\s|in\s|to\s)?\s*(\D.*)", re.IGNORECASE)
_ROMAN = ("I", "II", "III", "IV", "V", "VI", "VII", "VIII", "IX", "X")
_BLANKS = {"", "none", "na", "nil", "nothing", "keine"}
LONGEST_ITEM = 400


@lru_cache(maxsize=8192)
def spelling_of(text: str) -> str:
    """The letters and digits of a name, the same in any case, with any spacing, and in British or American spelling."""
    words = re.findall(r"[^\W_]+", unicodedata.normalize("NFKD", re.sub("['’]", "", text)).casefold().translate(_BARE))
    bare = "".join(word for word in words if word not in ("the", "and")) or "".join(words)
    return bare.replace("z", "s").replace("our", "or").replace("ence", "ense")


_BARE = dict.fromkeys(range(0x300, 0x370))


class NameIndex:
    """Finds things by name, id or alias, as people type them. A slip of the pen is not found: that would be a guess."""

    def __init__(self, things: Iterable[Named]) -> None:
        self.things: Sequence[Named] = tuple(things)
        self.names = {each.id: each.name for each in self.things}
        self._exact = {each.id: each.id for each in self.things} | {e.name.casefold(): e.id for e in self.things}
        self._loose: dict[str, set[str]] = {}
        for each in self.things:
            for name in (each.name, each.id, *each.aliases):
                self._loose.setdefault(_singular(name), set()).add(each.id)

    def find(self, text: str) -> str | None:
        if exact := self._exact.get(text.strip().casefold()):
            return exact
        alike = self._loose.get(_singular(text), set()) if spelling_of(text) else set()
        return next(iter(alike)) if len(alike) == 1 else None


def _singular(name: str) -> str:
    return spelling_of(name).removesuffix("s")


def is_blank(text: str) -> bool:
    """Whether a cell is empty, or says so with a dash or a word."""
    return spelling_of(text) in _BLANKS and not any(
        unicodedata.category(each) == "So" or each in "?•*" for each in text
    )


def split_items(text: str, is_one: Callable[[str], object] = lambda _text: False) -> list[str]:
    """The items of a list. Nothing in brackets or double quotes is split, nor a name with a comma that ``is_one``."""
    items: list[str] = []
    for chunk in _split(text, ";\n|•·"):
        items += [chunk] if is_one(chunk) else _split(chunk, ",")
    return [item for item in items if not is_blank(item)]


def split_joined(item: str, joiners: Sequence[str]) -> list[str]:
    """The parts between these words or signs. Only "/" needs no spaces. Nothing in brackets or quotes is split."""
    pieces = [each for each in _split(item.replace("/", " / "), " ") if each] if len(item) <= LONGEST_ITEM else [item]
    groups = groupby(pieces, lambda piece: piece.casefold() in joiners)
    return [" ".join(words).replace(" / ", "/") for joins, words in groups if not joins]


def _split(text: str, separators: str) -> Iterator[str]:
    depth, piece = 0, []
    for token in (*_TOKEN.findall(text), ""):
        depth = max(0, depth + (token in ("(", "[")) - (token in (")", "]")))
        if token and (depth or token not in separators):
            piece.append(token)
        else:
            yield re.sub(r"^[-–*] ", "", "".join(piece).strip())
            piece = []


def readings_of(item: str) -> Iterator[tuple[str, str]]:
    """Each way to cut an item into a name and its choices, the longest name first. A name may hold brackets itself."""
    yield item, ""
    depth, cuts = 0, []
    for token in _TOKEN.finditer(item):
        if (
            not depth
            and token.start()
            and (token[0] in "([:" or item[token.start() : token.end() + 2] in (" - ", " – "))
        ):
            cuts.append(token.start())
        depth = max(0, depth + (token[0] in ("(", "[")) - (token[0] in (")", "]")))
    for cut in reversed(cuts[:4]):
        name, rest = item[:cut].strip(), item[cut:].strip()
        if rest[0] not in "([":
            yield name, rest[1:].strip()
        else:
            # "(Rhetoric) 2" and "(Fighting) (+2)" are read as if all stood in one bracket.
            inside, after = _close(rest)
            yield name, ", ".join(filter(None, [inside, _close(after)[0] if after[:1] in ("(", "[") else after]))


def _close(text: str) -> tuple[str, str]:
    """What is in the bracket that opens the text, and what follows it."""
    depth = 0
    for token in _TOKEN.finditer(text):
        depth += (token[0] in ("(", "[")) - (token[0] in (")", "]"))
        if not depth:
            return text[1 : token.start()].strip(), text[token.end() :].strip()
    return text[1:].strip(), ""


def split_number(item: str) -> tuple[str, int | None]:
    """A name and the number beside it: "Fighting 3", "Fighting: +3", "Toughness (2)", "2x Bow", "Toughness II"."""
    if len(item := item.strip()) > LONGEST_ITEM:
        return item, None
    if found := _MARKED_NUMBER.fullmatch(item):
        return found[1] or found[3], int(found[2] or found[4])
    if (found := _NUMBER_LAST.fullmatch(item)) and not item.isdecimal():
        return found[1], int(found[2])
    if found := _NUMBER_FIRST.fullmatch(item):
        return found[2], int(found[1])
    name, _space, last = item.rpartition(" ")
    return (name, _ROMAN.index(last) + 1) if name and last in _ROMAN else (item, None)


def as_text(text: str) -> str:
    """Free text as it is written in a list: in double quotes, if it could be taken for anything else."""
    plain = re.fullmatch(r"[^\W\d_][^\d;,|•·:()\[\]\"\n]*", text) and " - " not in text and " – " not in text
    return text if plain and not is_blank(text) else in_quotes(text)


def in_quotes(text: str) -> str:
    return '"' + text.replace('"', '""') + '"'


def text_in(part: str) -> str:
    """The reverse of ``as_text``."""
    return part[1:-1].replace('""', '"') if is_quoted(part) else part


def is_quoted(part: str) -> bool:
    return len(part) > 1 and part[0] == part[-1] == '"'


def with_choices(name: str, choices: Iterable[str]) -> str:
    inside = ", ".join(filter(None, choices))
    return f"{name} ({inside})" if inside else name
