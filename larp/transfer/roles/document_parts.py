"""One role's stretch of a document, cut at its headings and at labels such as "Faction:"."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from itertools import takewhile

from larp.transfer.roles.headers import OWN_FIELDS, STAFF_FIELD, Headers, is_word
from larp.transfer.roles.outline import DocumentSection, plain_text

NAME, UNTITLED = "Name", "Text"
# After one of these labels, the text runs on to the next label or heading.
_PASSAGES = ("backstory", "secrets", "ties", STAFF_FIELD)
_PROSE = (*_PASSAGES, *OWN_FIELDS, "teaser", "content", None)
_ONCE = ("faction", "archetype", "teaser", "backstory")
_LONGEST_VALUE = 100
_LABEL = re.compile(r"(?:[-*+] +)?(?P<bold>\*\*|__)?(?P<title>[^:*|]{1,60})(?:\*\*)?(?::(?:\*\*|__)?(?P<value>.*))?")
_RULE = re.compile(r"[-*_=|: ]{3,}")


class RoleText:
    """`parts` has the lines under each title."""

    def __init__(self, headers: Headers) -> None:
        self._headers = headers
        self.parts: defaultdict[str, list[str]] = defaultdict(list)
        # Titles that one role has only once. They tell of a second role whose name is no heading.
        self.repeated: list[str] = []

    @classmethod
    def all_in(cls, section: DocumentSection, headers: Headers) -> list["RoleText"]:
        """Usually one. Each further "Name:" begins another."""
        names = [at for at, line in enumerate(section.lines) if labels_in([line], headers) == {"name"}]
        roles = []
        for start, end in zip([0, *names[1:]], [*names[1:], None], strict=True):
            roles.append(role := cls(headers))
            role._read_lines(section.lines[start:end], UNTITLED)
        for child in section.children:
            role._read_section(child, None)
        return roles

    @property
    def cells(self) -> dict[str, str]:
        texts = {title: re.sub(r"\n{3,}", "\n\n", "\n".join(lines)).strip() for title, lines in self.parts.items()}
        return {
            title: text if self._headers.meaning(title) in _PROSE else plain_text(text)
            for title, text in texts.items()
            if text or title != UNTITLED
        }

    def fill_in(self, meaning: str, title: str, text: str) -> None:
        if text and meaning not in map(self._headers.meaning, self.parts):
            self.parts = defaultdict(list, {title: [text], **self.parts})

    def _read_section(self, section: DocumentSection, inside: str | None) -> None:
        # Whatever stands under a heading for staff, or an unknown one, stays with it. Nothing joins a teaser.
        if inside and not self._is_teaser(inside) and (not section.is_part or self._is_closed(inside)):
            title = inside
            self.parts[title] += ["", f"### {section.title}"]
        else:
            title = self._begin(UNTITLED if is_word("facts", section.title) else section.title)
        if self._is_closed(title):
            self.parts[title] += section.lines
        else:
            self._read_lines(section.lines, title)
        for child in section.children:
            self._read_section(child, title)

    def _is_closed(self, title: str) -> bool:
        return self._headers.meaning(title) in (STAFF_FIELD, None)

    def _is_teaser(self, title: str) -> bool:
        return self._headers.meaning(title) == "teaser"

    def _read_lines(self, lines: list[str], passage: str) -> None:
        # `passage` takes the text again once a label's paragraph has ended.
        title, among_labels = passage, passage == UNTITLED
        for line in _without_tables(lines, self._headers):
            label = _label_in(line, self._headers, among_labels=among_labels and bool(self.parts.keys() - {UNTITLED}))
            if self._is_teaser(passage) and any(self.parts[passage]):
                # Under the heading of a teaser, any label ends it, whether it is known or not.
                if label:
                    passage = UNTITLED
                elif label := _bold_label_in(line):
                    passage = label[0]
            if label is None:
                among_labels = among_labels and not line.strip()
                # Every player reads a teaser, so only the rest of a wrapped sentence joins it.
                ends = not line.strip() or (self._is_teaser(title) and not line[0].islower())
                if ends and any(self.parts[title]):
                    title = passage
                self.parts[title].append(line.rstrip())
                continue
            title, meaning = self._begin(label[0]), self._headers.meaning(label[0])
            self.parts[title].append(label[1])
            if meaning in _PASSAGES and not (among_labels and label[1] and is_word("short", title)):
                passage, among_labels = title, False
            elif label[1] and meaning != "teaser":
                title = passage

    def _begin(self, title: str) -> str:
        if title != UNTITLED and title in self.parts and self._headers.meaning(title) in _ONCE:
            self.repeated.append(title)
        self.parts[title].append("")
        return title


def labels_in(lines: Iterable[str], headers: Headers) -> set[str | None]:
    """What the labels among these lines mean."""
    labels = (_label_in(line, headers) for line in _without_tables(list(lines), headers))
    return {headers.meaning(label[0]) for label in labels if label}


def table_rows(text: str, headers: Headers) -> list[RoleText]:
    """The rows of the document's table of roles, if it has one."""
    rows = [_cells(line) for line in text.splitlines() if not _RULE.fullmatch(line.strip())]
    for at, row in enumerate(rows):
        meanings = [headers.meaning(plain_text(cell)) for cell in row]
        if "name" in meanings and len(set(meanings) - {None}) > 1 and meanings[1:] != ["ties"]:
            roles = []
            for cells in takewhile(bool, rows[at + 1 :]):
                roles.append(role := RoleText(headers))
                for title, cell in zip(row, cells, strict=False):
                    role.parts[plain_text(title)] += re.split(r"<br ?/?>", cell)
            return roles
    return []


def _label_in(line: str, headers: Headers, *, among_labels: bool = False) -> tuple[str, str] | None:
    """A line's label and what follows it. An unknown label counts only in the block of labels that opens a role."""
    if not (found := _LABEL.fullmatch(line.strip())):
        return None
    title, value = found["title"].strip(" _"), (found["value"] or "").strip()
    meaning = headers.meaning(title)
    if found["value"] is None:
        is_label = meaning in _PROSE and meaning is not None and not title.endswith((".", "!", "?"))
    elif meaning is None:
        is_label = among_labels and 0 < len(value) <= _LONGEST_VALUE and len(title.split()) <= 3
    else:
        is_label = not is_word("direction", title) and (meaning in _PROSE or len(value) <= _LONGEST_VALUE)
    return (title, value) if is_label and len(title.split()) <= 5 else None


def _bold_label_in(line: str) -> tuple[str, str] | None:
    found = _LABEL.fullmatch(line.strip())
    if found and found["bold"] and not found["title"].endswith((".", "!", "?")):
        return found["title"].strip(" _"), (found["value"] or "").strip()
    return None


def _without_tables(lines: list[str], headers: Headers) -> Iterator[str]:
    """A row of a table becomes a label and its text. Rules, and rows of headers, are left out."""
    for line, below in zip(lines, [*lines[1:], ""], strict=False):
        if _RULE.fullmatch(line.strip()):
            continue
        if len(cells := _cells(line)) < 2:
            yield line
            continue
        first, second = (headers.meaning(plain_text(cell)) for cell in cells[:2])
        if not (first and second) and (first or not _RULE.fullmatch(below.strip())):
            yield f"{plain_text(cells[0]).rstrip(':')}: {' | '.join(cells[1:])}"


def _cells(line: str) -> list[str]:
    line = line.strip()
    cells = re.split(r"(?<!\\)\|", line)[1:-1] if line.startswith("|") and line.endswith("|") else []
    return [cell.strip().replace("\\|", "|") for cell in cells]
