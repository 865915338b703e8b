"""The roles in a document. Each becomes a row, with a column for each of its headings and labels."""

import re
from collections.abc import Iterator
from pathlib import PurePath

from larp.events.models import Event
from larp.foundation.i18n import _
from larp.transfer.roles.document_parts import NAME, RoleText, labels_in, table_rows
from larp.transfer.roles.headers import Headers, has_word, is_word
from larp.transfer.roles.outline import DocumentSection, outline, plain_text
from larp.transfer.roles.questions import Questions
from larp.transfer.signups.words import Options, fold

_SIGNS_OF_A_ROLE = {"name", "faction", "archetype", "need", "teaser", "backstory", "secrets", "ties"}
_NUMBERING = re.compile(r"^(?:(?:role|character)(?: \d+)?\s*[:–—-]\s*|#?\d{1,4}\s*[.):_–—-]\s*)", re.IGNORECASE)
_LONGEST_NAME_LINE = 60


class RoleDocument:
    """`roles` has each role's texts by title. `passed_over` has the headings whose text is no role's."""

    def __init__(self, event: Event, headers: Headers, questions: Questions, name: str, *, alone: bool) -> None:
        self._event, self._headers, self._questions, self._alone = event, headers, questions, alone
        self._stem = " ".join(_NUMBERING.sub("", PurePath(name).stem).replace("_", " ").split())
        self._factions = Options({each.name: each.name for each in event.genre.factions})
        self.roles: list[RoleText] = []
        self.passed_over: list[str] = []

    def read(self, text: str) -> None:
        root = outline(text, lambda title: bool(self._headers.meaning(title)) or is_word("facts", title))
        if not any(map(self._has_signs, _below(root))) and (rows := table_rows(text, self._headers)):
            self.roles = rows
        elif not root.others or self._opens_with_its_parts(root):
            self._take_unnamed(root)
        elif len(root.children) == 1 and self._is_role(only := root.children[0]):
            only.lines = [*root.lines, *only.lines]
            self._take(only, "")
        else:
            self._look_in(root, "")

    def _opens_with_its_parts(self, root: DocumentSection) -> bool:
        parts_lead = root.children[0].is_part and len(root.others) < len(root.children) - len(root.others)
        named = "name" in labels_in(root.lines, self._headers) and len(root.children) > 1
        return (parts_lead or named) and not any(map(self._holds_a_role, root.others))

    def _look_in(self, section: DocumentSection, faction: str) -> None:
        if any(map(str.strip, section.lines)):
            self.passed_over.append(section.title or _("The opening"))
        for child in section.children:
            if child.is_part and not any(map(self._holds_a_role, child.others)):
                self.passed_over.append(child.title)
            elif not child.is_part and self._is_role(child):
                self._take(child, faction)
            else:
                self._look_in(child, self._factions.one(child.title) or faction)

    def _is_role(self, section: DocumentSection) -> bool:
        """False for a title over roles. Where that is a close call, it is put as a question with a likely answer."""
        title, others = section.title, section.others
        if section.is_part or self._factions.one(title) or is_word("list-of-roles", title):
            return False
        if not others:
            return True
        inner = sum(map(self._holds_a_role, others))
        if self._has_signs(section):
            likely = inner < 2
        else:
            of_a_list = has_word("list-of-roles", title) or fold(self._event.name) in fold(title)
            likely = not inner and not of_a_list and (not self._alone or fold(self._stem) in fold(title))
        if inner == len(others) > 1 or (likely and 2 * len(others) <= len(section.children)):
            return likely
        options = {"role": _("One role"), "title": _("A title over several roles")}
        return (
            self._questions.confirm(title, _("What is this heading?"), options, "role" if likely else "title") == "role"
        )

    def _has_signs(self, section: DocumentSection) -> bool:
        parts = [child for child in section.children if child.is_part]
        lines = [*section.lines, *(line for part in parts if is_word("facts", part.title) for line in part.lines)]
        found = labels_in(lines, self._headers) | {self._headers.meaning(part.title) for part in parts}
        return not found.isdisjoint(_SIGNS_OF_A_ROLE)

    def _holds_a_role(self, section: DocumentSection) -> bool:
        return self._has_signs(section) or any(map(self._holds_a_role, section.others))

    def _take(self, section: DocumentSection, faction: str) -> None:
        if is_word("no-role", section.title):
            self.passed_over.append(section.title)
            return
        for role in RoleText.all_in(section, self._headers):
            role.fill_in("name", NAME, _NUMBERING.sub("", section.title))
            role.fill_in("faction", "Faction", faction)
            self.roles.append(role)

    def _take_unnamed(self, root: DocumentSection) -> None:
        """Without a heading or a label, its name is its first line if that is short, and else the file's."""
        root.title, lines = self._stem, [line for line in root.lines if line.strip()]
        if not lines and not root.children:
            return
        first = plain_text(lines[0]) if lines else ""
        is_name = 0 < len(first) <= _LONGEST_NAME_LINE and not re.search(r"[:|]|[.!?,]$", first)
        if is_name and (len(lines) > 1 or root.children) and not self._headers.meaning(first):
            root.title, root.lines = first, root.lines[root.lines.index(lines[0]) + 1 :]
        elif root.title.islower():
            root.title = root.title.replace("-", " ").title()
        self._take(root, "")


def _below(section: DocumentSection) -> Iterator[DocumentSection]:
    for child in section.children:
        yield child
        yield from _below(child)
