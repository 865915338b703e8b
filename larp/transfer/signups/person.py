"""One person as a file describes them, and how two sets of their answers become one."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from datetime import date, datetime
from enum import StrEnum

from larp.consent import limits
from larp.transfer.signups.column_targets import SignupField

Answer = str | list[str]


class Attendance(StrEnum):
    ATTENDING = "attending"
    WAITING = "waiting"
    CANCELLED = "cancelled"


@dataclass
class SheetPerson:
    row: int
    name: str = ""
    email: str = ""
    born: date | None = None
    submitted: datetime | None = None
    standing: Attendance = Attendance.ATTENDING
    paid: bool = False
    may_rename: bool = False
    """The organiser has said that whoever else has this address is the same person."""
    archetypes: list[str] = field(default_factory=list)
    factions: list[str] = field(default_factory=list)
    never: list[str] = field(default_factory=list)
    comfort: dict[str, str] = field(default_factory=dict)
    unclear: set[str] = field(default_factory=set)
    """Topics that were answered, but not in a way that is understood."""
    other_limits: list[str] = field(default_factory=list)
    """Limits in their own words, which the event's topics do not cover."""
    flags: dict[SignupField, list[str]] = field(default_factory=dict)
    texts: dict[SignupField, str] = field(default_factory=dict)
    answers: dict[str, Answer] = field(default_factory=dict)


def stricter(earlier: Mapping[str, str], later: Mapping[str, str], unclear: Iterable[str] = ()) -> dict[str, str]:
    """The stricter answer on each topic. An unclear one may have been a refusal, so it takes back any consent."""
    merged = limits.stricter_answers(earlier, later)
    doubted = set(unclear)
    return {key: answer for key, answer in merged.items() if limits.topic_of(key) not in doubted or answer == "no"}


def merge_people(earlier: SheetPerson, later: SheetPerson) -> SheetPerson:
    """Join two rows of one person. The later answer wins, but limits only tighten, and flags add up."""
    never = sorted({*earlier.never, *later.never})
    unclear = earlier.unclear | later.unclear
    return replace(
        later,
        name=later.name or earlier.name,
        born=later.born or earlier.born,
        archetypes=[wish for wish in later.archetypes or earlier.archetypes if wish not in never],
        factions=[wish for wish in later.factions or earlier.factions if wish not in never],
        never=never,
        may_rename=earlier.may_rename or later.may_rename,
        paid=later.paid or (earlier.paid and earlier.standing is not Attendance.CANCELLED),
        other_limits=list(dict.fromkeys([*earlier.other_limits, *later.other_limits])),
        comfort=stricter(earlier.comfort, later.comfort, unclear),
        unclear=unclear,
        flags={
            kind: list(dict.fromkeys([*earlier.flags.get(kind, ()), *later.flags.get(kind, ())]))
            for kind in earlier.flags | later.flags
        },
        texts=earlier.texts | later.texts,
        answers=earlier.answers | later.answers,
    )
