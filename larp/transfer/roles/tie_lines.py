"""A role's ties as its writer listed them. Whatever is read here is that role's side alone."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field

from rapidfuzz import fuzz, process

from larp.casting.content import strongest_content
from larp.foundation.i18n import _
from larp.foundation.text import fold
from larp.transfer.roles.cells import is_blank, topics_in
from larp.transfer.roles.columns import RoleColumns
from larp.transfer.roles.headers import TIE_FIELDS, Headers, is_word
from larp.transfer.roles.questions import MOST_QUESTIONS, Questions
from larp.transfer.roles.sources import RoleEntry

KEEP = "keep"
_BULLET = re.compile(r"^(?:#{1,6} |[-*+•·] ?(?!\*)|\d{1,2}[.)] )\s*")
_EMPHASIS = re.compile(r"^(\*\*|__|\*|_)(.{1,150}?)\1")
_SEPARATOR = re.compile(r"\||:|\t|=>|->|→|=|\s[-–—]+\s|[–—]|\(|,(?= [a-z])")
_LIST = re.compile(r"[;,]|\s(?:and|&)\s")
_STRENGTH_AT_END = re.compile(r"[^\W\d][\w -]{0,30} [0-9]")
_LONGEST_NAME = 110
_MOST_WORDS_IN_A_NAME = 5


@dataclass
class TieSide:
    name: str
    text: str = ""
    content: dict[str, int] = field(default_factory=dict)


@dataclass
class ListedTies:
    # By the folded name of the other role.
    sides: dict[str, TieSide] = field(default_factory=dict)
    # Ties to someone who is no role, which the player is to read all the same.
    kept: list[TieSide] = field(default_factory=list)
    faults: list[str] = field(default_factory=list)


class TieReader:
    def __init__(self, names: Mapping[str, str], headers: Headers, columns: RoleColumns, questions: Questions) -> None:
        """`names` has every written role, the file's and the event's, by its folded name."""
        self._names, self._headers, self._columns, self._questions = names, headers, columns, questions

    def read(self, entry: RoleEntry, listed: ListedTies) -> None:
        for side in self._sides(entry):
            key = self._role(side.name) or self._ask(side.name)
            if key is None:
                listed.faults.append(self._unknown(side.name))
            elif key == KEEP and key not in self._names:
                listed.kept.append(side)
            else:
                known = listed.sides.setdefault(key, TieSide(self._names[key]))
                known.text = f"{known.text}\n\n{self._take_content(side, listed)}".strip()
                known.content = strongest_content(known.content, side.content)

    def _sides(self, entry: RoleEntry) -> Iterator[TieSide]:
        for index in self._columns.holding(*TIE_FIELDS):
            cell, title = entry.cells.get(index, ""), self._columns.table.title(index)
            if is_blank(cell) or is_word("no", cell):
                continue
            if self._columns.choices[index] == "tie-with":
                yield TieSide(title, "" if is_word("yes", cell) else cell)
            elif self._columns.choices[index] == "ties":
                beside = entry.cells.get(index + 1, "") if index + 1 in self._columns.holding("tie-text") else ""
                for side in self._lines(cell):
                    side.text = f"{side.text}\n{beside}".strip() or (title if is_word("kinship", title) else "")
                    yield side

    def _lines(self, cell: str) -> list[TieSide]:
        sides: list[TieSide] = []
        gap, under_a_name, in_sentences = "\n", False, False
        for raw in cell.splitlines():
            if not (line := _EMPHASIS.sub(r"\2", _BULLET.sub("", raw.strip()))):
                gap = "\n\n"
                continue
            indented = raw.startswith(("  ", "\t")) and bool(sides)
            found = [] if indented else self._ties_in(line, under_a_name=under_a_name)
            if not (found or indented or under_a_name):
                # Among sentences or bullets each line is a tie. After "Name | text" it goes on with the text.
                stands_alone = not sides or in_sentences or bool(_BULLET.match(raw.strip()))
                found = self._in_a_sentence(line, stands_alone=stands_alone)
                in_sentences = in_sentences or bool(found)
            if not (found or sides):
                found = [TieSide(line[:_LONGEST_NAME], line)]
            if found:
                sides += found
                under_a_name = len(found) == 1 and not found[0].text
            else:
                sides[-1].text = f"{sides[-1].text}{gap}{raw.strip()}".strip()
            gap = "\n"
        return sides

    def _ties_in(self, line: str, *, under_a_name: bool) -> list[TieSide]:
        """Empty for a line of prose."""
        if self._role(line):
            return [TieSide(line)]
        listed = [each.strip() for each in _LIST.split(line) if each.strip()]
        if listed and all(map(self._role, listed)):
            return [TieSide(each) for each in listed]
        if self._opening(line):
            return [side for part in self._split(line) if (side := self._opening(part))]
        name, *rest = _SEPARATOR.split(line, maxsplit=1)
        if rest and self._role(rest[0].strip(" .)")):
            return [TieSide(rest[0].strip(" .)"), name.strip())]
        if "|" in line or (rest and _is_name_like(name) and not under_a_name):
            name, text = line.split("|", 1) if "|" in line else (name, rest[0])
            return [TieSide(name.strip(), text.strip())]
        if listed and all(map(_is_name_like, listed)) and not line.endswith((".", "!", "?")):
            return [TieSide(each) for each in listed]
        return []

    def _in_a_sentence(self, line: str, *, stands_alone: bool) -> list[TieSide]:
        """A tie to the one role that the line names in full."""
        words = " " + re.sub(r"'s\b|[^\w\s'-]", " ", fold(line)) + " "
        named = [key for key in self._names if f" {key} " in words]
        named = [key for key in named if not any(key != other and key in other for other in named)]
        if len(named) == 1 and (stands_alone or words.startswith(f" {named[0]} ")):
            return [TieSide(self._names[named[0]], line)]
        return []

    def _opening(self, line: str) -> TieSide | None:
        """The tie of a line that opens with a role's name and a separator. Of two such names, the longer."""
        cuts = [cut for cut in _SEPARATOR.finditer(line[:_LONGEST_NAME]) if self._role(line[: cut.start()])]
        if not cuts:
            return None
        name, text = line[: cuts[-1].start()], line[cuts[-1].end() :].strip()
        if cuts[-1][0] == "(":
            text = text[:-1] if text.endswith(")") and text.count(")") == 1 else f"({text}"
        return TieSide(name, text)

    def _split(self, line: str) -> list[str]:
        """Several ties on one line, as in "Livia (sister), Otho (rival)"."""
        cuts = [0]
        for cut in re.finditer(r"(?:;|(?<=\)),)\s*", line):
            if self._opening(line[cut.end() : cut.end() + _LONGEST_NAME]):
                cuts.append(cut.end())
        return [line[start:end].rstrip(";, ") for start, end in zip(cuts, [*cuts[1:], None], strict=True)]

    def _take_content(self, side: TieSide, listed: ListedTies) -> str:
        """The side's text, without the topics that end its first line."""
        first, newline, rest = side.text.partition("\n")
        words, _bar, last = f"|{first}".rpartition("|")
        topics, unknown = topics_in(last, self._headers.topic)
        if not words or (unknown and not topics and not _STRENGTH_AT_END.fullmatch(last.strip())):
            return side.text
        for item in unknown:
            listed.faults.append(_("“%(text)s” is not a topic and a strength, like “romance 2”.", text=item[:100]))
        side.content = topics
        return f"{words[1:].strip()}{newline}{rest}".strip()

    def _role(self, name: str) -> str | None:
        keys = (fold(each) for each in (name, name.strip(' "“”*_[].:')) if len(name) <= _LONGEST_NAME)
        return next((key for key in keys if key in self._names), None)

    def _nearest(self, name: str, *, least: int = 0) -> list[str]:
        found = process.extract(fold(name), list(self._names), scorer=fuzz.WRatio, limit=50, score_cutoff=least)
        return [key for key, _score, _index in found]

    def _ask(self, name: str) -> str | None:
        def options() -> dict[str, str]:
            roles = {key: self._names[key] for key in self._nearest(name)}
            return {KEEP: _("No role: keep the words for the player")} | roles

        def understand(answer: str) -> str | None:
            return self._role(answer) or (KEEP if fold(answer) == KEEP else None)

        return self._questions.ask(name, _("Whom do these ties name?"), options, understand, "ties")

    def _unknown(self, name: str) -> str:
        message = _("No written role is called “%(name)s”.", name=name[:_LONGEST_NAME])
        near = self._nearest(name, least=80) if len(self._questions.asked) < MOST_QUESTIONS else []
        return " ".join([message, *(_("Is it %(name)s?", name=self._names[key]) for key in near[:1])])


def _is_name_like(text: str) -> bool:
    words = text.split()
    return 0 < len(words) <= _MOST_WORDS_IN_A_NAME and not words[0][0].islower()
