"""The result of one of the doctor's checks: a verdict, what was seen, and the remedy."""

import enum
from typing import NamedTuple


class Verdict(enum.StrEnum):
    OK = "ok"
    WARNING = "warning"
    BROKEN = "BROKEN"


class Finding(NamedTuple):
    verdict: Verdict
    seen: str
    remedy: str = ""


def ok(seen: str) -> Finding:
    return Finding(Verdict.OK, seen)


def warning(seen: str, remedy: str) -> Finding:
    return Finding(Verdict.WARNING, seen, remedy)


def broken(seen: str, remedy: str) -> Finding:
    return Finding(Verdict.BROKEN, seen, remedy)


def cause_of(error: object) -> str:
    """An error's first line, as the end of a sentence."""
    return (str(error).strip().splitlines() or [type(error).__name__])[0].rstrip(".") + "."
