"""Comparing two versions of a text, and joining two writers' changes to one."""

import re
from collections.abc import Iterator, Sequence
from difflib import SequenceMatcher
from typing import NamedTuple

from larp.foundation.i18n import _

# Past this many words, a changed passage is shown whole: comparing word by word is quadratic.
MOST_WORDS = 2_000


class Edit(NamedTuple):
    start: int
    end: int
    lines: list[str]
    mine: bool


def merge_texts(base: str, theirs: str, mine: str) -> tuple[str, bool]:
    """The text with both writers' changes, and whether they clash. Where they do, it holds both passages, marked."""
    lines = base.split("\n")
    result: list[str] = []
    done, clash = 0, False
    for group in _touching(sorted([*_edits(lines, theirs, mine=False), *_edits(lines, mine, mine=True)])):
        start, end = group[0].start, max(edit.end for edit in group)
        sides = sorted({edit.mine for edit in group})
        versions = [_applied(lines, start, end, [edit for edit in group if edit.mine is side]) for side in sides]
        result += lines[done:start]
        if versions[0] == versions[-1]:
            result += versions[0]
        else:
            clash = True
            result += [_("[Saved meanwhile:]"), *versions[0], _("[Yours:]"), *versions[1], _("[End of both]")]
        done = end
    return "\n".join(result + lines[done:]), clash


def compare_texts(old: str, new: str) -> Iterator[tuple[str, str]]:
    """Runs of text, each "same", "removed" or "added"."""
    for tag, before, after in _runs(old.splitlines(keepends=True), new.splitlines(keepends=True)):
        words = [re.findall(r"\s+|\S+", text) for text in (before, after)]
        finely = tag == "replace" and max(map(len, words)) <= 2 * MOST_WORDS
        for kind, removed, added in _runs(*words) if finely else [(tag, before, after)]:
            marked = [("same", added)] if kind == "equal" else [("removed", removed), ("added", added)]
            yield from (run for run in marked if run[1])


def _runs(old: Sequence[str], new: Sequence[str]) -> list[tuple[str, str, str]]:
    opcodes = SequenceMatcher(None, old, new).get_opcodes()
    return [(tag, "".join(old[i:j]), "".join(new[k:m])) for tag, i, j, k, m in opcodes]


def _edits(base: list[str], text: str, *, mine: bool) -> list[Edit]:
    lines = text.split("\n")
    opcodes = SequenceMatcher(None, base, lines).get_opcodes()
    return [Edit(i, j, lines[k:m], mine) for tag, i, j, k, m in opcodes if tag != "equal"]


def _touching(edits: list[Edit]) -> list[list[Edit]]:
    groups: list[list[Edit]] = []
    reach = -1
    for edit in edits:
        if edit.start > reach:
            groups.append([])
        groups[-1].append(edit)
        reach = max(reach, edit.end)
    return groups


def _applied(base: list[str], start: int, end: int, edits: list[Edit]) -> list[str]:
    lines = []
    for edit in edits:
        lines += base[start : edit.start] + edit.lines
        start = edit.end
    return lines + base[start:end]
