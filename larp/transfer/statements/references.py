"""Finding payment references in what a payer typed and a bank rewrapped."""

import re
import unicodedata
from collections.abc import Iterator
from dataclasses import dataclass

from larp.registration.payments import reference_of

_GAP = r"[\W_]*"
_SHORTEST, _LONGEST = 6, 11
_WRITTEN = re.compile(rf"R{_GAP}F((?:{_GAP}[0-9]){{4,{_LONGEST + 1}}})")
# RF mistyped, or left out.
_WITHOUT_RF = re.compile(r"(?<![\w.,/-])(?:R\w?|\w?F|FR)? ?([0-9]{2} ?[0-9]{4,5})(?![\w/-]|[.,]\d)")
_LOOK_ALIKES = re.compile(r"(?<=RF)[ 0-9OIL]{6,9}")


@dataclass(frozen=True)
class WrittenReference:
    """The letters RF and the digits after them, of which the last may belong to something else."""

    digits: str
    breaks: tuple[int, ...]
    """After how many digits there is a gap, or the end."""
    starts_a_word: bool

    def valid_ids(self) -> dict[int, int]:
        """The registration's id for each length at which the check digits hold."""
        starts = (self.digits[:length] for length in range(_SHORTEST, min(len(self.digits), _LONGEST) + 1))
        return {len(start): int(start[2:]) for start in starts if reference_of(int(start[2:])) == f"RF{start}"}

    def endings(self) -> set[str]:
        """What the payer may have meant for the whole reference."""
        return {f"RF{self.digits[:length]}" for length in self.breaks if length >= _SHORTEST - 1}


def written_references(text: str) -> list[WrittenReference]:
    text, found = _plain(text), []
    for match in _WRITTEN.finditer(text):
        groups = re.findall(r"[0-9]+", match[1])
        breaks = tuple(len("".join(groups[:count])) for count in range(1, len(groups) + 1))
        found.append(WrittenReference("".join(groups), breaks, not text[: match.start()][-1:].isalpha()))
    return found


def mentions_reference(text: str) -> bool:
    return any(each.valid_ids() or each.starts_a_word for each in written_references(text))


def mended_references(text: str) -> Iterator[str]:
    """What would be references, had the payer written RF before them and no letter for a digit."""
    text = _LOOK_ALIKES.sub(lambda match: match[0].translate(str.maketrans("OIL", "011")), _plain(text))
    yield from (reference_of(each) for written in written_references(text) for each in written.valid_ids().values())
    yield from (f"RF{digits.replace(' ', '')}" for digits in _WITHOUT_RF.findall(text))


def _plain(text: str) -> str:
    return unicodedata.normalize("NFKC", text).upper()
