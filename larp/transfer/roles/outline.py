"""A Markdown document as a tree of its headings."""

import re
from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass, field
from itertools import pairwise

from markdown_it import MarkdownIt

from larp.foundation.text import one_line

_MARKDOWN = MarkdownIt("js-default")
_BLOCKS = MarkdownIt("js-default").disable(["inline", "table"])
_LONGEST_LINE = 500
_FRONT_MATTER = re.compile(r"\A\s*---\n((?:.*\n){0,100}?)---\n")
_COMMENT = re.compile(r"<!--.*?(?:-->|\Z)", re.DOTALL)
_BOLD_LINE = re.compile(r"\s*\*\*([^*]{1,100}[^*.!?])\*\*\s*")
_BOLD_LEVEL = 7


@dataclass
class DocumentSection:
    title: str
    level: int
    # It is a part of a role, such as Secrets, and so not a role's name.
    is_part: bool = False
    lines: list[str] = field(default_factory=list)
    children: list["DocumentSection"] = field(default_factory=list)

    @property
    def others(self) -> list["DocumentSection"]:
        return [child for child in self.children if not child.is_part]


def plain_text(markdown: str) -> str:
    """A name or another short text on one line, without its marks."""
    tokens = _MARKDOWN.parseInline(one_line(markdown)[:_LONGEST_LINE])[0].children or []
    return one_line("".join(token.content for token in tokens))


def outline(text: str, is_part: Callable[[str], bool]) -> DocumentSection:
    """The whole document, as a section without a title. Comments are left out."""
    text = _COMMENT.sub("", re.sub("\r\n?", "\n", text))
    text = _FRONT_MATTER.sub(lambda found: re.sub(r"""(?m): *(["'])(.*)\1$""", r": \2", found[1]) + "\n", text)
    lines = text.split("\n")
    headings = _headings(text) or _bold_lines(lines)
    sections = [DocumentSection(title, level, is_part(title)) for title, level, _start, _end in headings]
    starts = [start for _title, _level, start, _end in headings] + [len(lines)]
    repeats = Counter((each.level, each.title.casefold() if each.is_part else "") for each in sections)
    root = DocumentSection("", 0, lines=lines[: starts[0]])
    path = [root]
    for section, (_title, _level, _start, end), stop in zip(sections, headings, starts[1:], strict=True):
        section.lines = lines[end:stop]
        # Writers give a name and its parts one style of heading. A lone part after many names is an appendix.
        follows_name = section.is_part and (
            repeats[section.level, section.title.casefold()] > 1 or repeats[section.level, ""] == 1
        )
        while path[-1].level > section.level or (
            path[-1].level == section.level and (path[-1].is_part or not follows_name)
        ):
            path.pop()
        path[-1].children.append(section)
        path.append(section)
    return root


def _headings(text: str) -> list[tuple[str, int, int, int]]:
    """The title and level of each, with its first line and the one after it."""
    tokens = _BLOCKS.parse(text)
    return [
        (title, int(token.tag[1]), token.map[0], token.map[1])
        for token, inline in pairwise(tokens)
        if token.type == "heading_open" and token.map and not token.level
        # Dashes under a paragraph are more often meant as a rule between two roles.
        if not (token.markup == "-" and (":" in inline.content or "\n" in inline.content or inline.content[-1] == "."))
        if (title := plain_text(inline.content).rstrip(":"))
    ]


def _bold_lines(lines: list[str]) -> list[tuple[str, int, int, int]]:
    found = ((number, _BOLD_LINE.fullmatch(line)) for number, line in enumerate(lines))
    titles = ((number, plain_text(line[1]).rstrip(":")) for number, line in found if line)
    return [(title, _BOLD_LEVEL, number, number + 1) for number, title in titles if title and ":" not in title]
