"""How long work tells a job page or a terminal how it is going."""

from typing import Protocol


class Cancelled(Exception):
    """Raised by a progress report when the job has been cancelled."""


class Progress(Protocol):
    def __call__(self, percent: int, note: str) -> None:
        """Report, outside any transaction that writes. May raise ``Cancelled``."""


def ignore_progress(percent: int, note: str) -> None:
    """A ``Progress`` that reports to nobody."""
