"""What a file's lists of ties change in an event's ties."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace

from larp.casting.content import strongest_content
from larp.foundation.text import one_line
from larp.story.revisions import details_of
from larp.ties.models import Tie
from larp.ties.tie_writing import TieDetails
from larp.transfer.roles.tie_lines import ListedTies, TieSide

_UNKNOWN_TO_BOTH = TieDetails(own_unaware=True, other_unaware=True)


@dataclass(frozen=True)
class TieChange:
    # Folded names. `own` in the details is the first one's side.
    pair: tuple[str, str]
    tie: Tie | None
    before: TieDetails | None
    # None removes it.
    after: TieDetails | None


def read_by_first(details: TieDetails | None) -> str | None:
    """What the first side reads, or None if it does not know of the tie."""
    if details is None or details.own_unaware:
        return None
    text = f"{details.text}\n\n{details.own_text}".strip()
    return text if text or not details.other_text else None


def tie_changes(listed: Mapping[str, ListedTies], stored: Mapping[tuple[str, str], Tie]) -> Iterator[TieChange]:
    """Yield the ties to add, change or remove. `listed` has each role with a list of ties, even an empty one.

    A side that is no longer listed is taken away only from a tie that nobody has written by hand.
    """
    pairs = {frozenset(pair): pair for pair, tie in stored.items() if tie.imported and listed.keys() & set(pair)}
    for key, each in listed.items():
        for other in each.sides:
            pairs.setdefault(frozenset((key, other)), (other, key) if (other, key) in stored else (key, other))
    for one, other in pairs.values():
        tie = stored.get((one, other))
        before = details_of(tie, TieDetails) if tie else None
        own, theirs = (listed[a].sides.get(b) if a in listed else None for a, b in ((one, other), (other, one)))
        # Words that both read and only one side lists are that side's alone.
        quoted = {one_line(side.text) for side in (own, theirs) if side and side.text}
        whole = tie is None or tie.imported or (tie.text in quoted and not (tie.own_text or tie.other_text))
        after = _with_side(before or _UNKNOWN_TO_BOTH, own, drop=whole and one in listed)
        after = _with_side(after.reversed(), theirs, drop=whole and other in listed).reversed()
        after = _with_both_told(after, own, theirs)
        if given := strongest_content(*(side.content for side in (own, theirs) if side)):
            after = replace(after, content={topic: level for topic, level in (after.content | given).items() if level})
        if after != before:
            yield TieChange((one, other), tie, before, None if after.own_unaware and after.other_unaware else after)


def _with_side(details: TieDetails, side: TieSide | None, *, drop: bool) -> TieDetails:
    read = read_by_first(details)
    if side is None:
        return replace(_unshared(details), own_text="", own_unaware=True) if drop and read is not None else details
    if not side.text or one_line(side.text) == one_line(read or ""):
        return replace(details, own_unaware=False)
    return replace(_unshared(details), own_text=side.text, own_unaware=False)


def _unshared(details: TieDetails) -> TieDetails:
    """The same tie, with what both read given to each."""
    own, other = (f"{details.text}\n\n{text}".strip() for text in (details.own_text, details.other_text))
    return replace(details, text="", own_text=own, other_text=other)


def _with_both_told(details: TieDetails, own: TieSide | None, theirs: TieSide | None) -> TieDetails:
    """A side without words would be kept in the dark, so one that lists the other by name alone reads that name."""
    if own and read_by_first(details) is None:
        return replace(details, own_text=own.name)
    if theirs and read_by_first(details.reversed()) is None:
        return replace(details, other_text=theirs.name)
    return details
