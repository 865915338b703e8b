"""The time limit, cancelling and progress."""

from collections.abc import Callable
from time import monotonic

POLL_SECONDS = 0.2


class Stopped(Exception):
    """Time ran out, or the caller cancelled."""


class TimeLimit:
    """Time only ever stops the search. It never steers it, so a proven cast does not depend on the machine's speed."""

    def __init__(self, seconds: float | None, cancelled: Callable[[], bool] | None = None) -> None:
        self._started = monotonic()
        self._seconds = float("inf") if seconds is None else seconds
        self._cancelled = cancelled
        self._next_poll = 0.0
        self.was_cancelled = False
        self.on_poll: Callable[[], None] = lambda: None

    @property
    def elapsed(self) -> float:
        return monotonic() - self._started

    @property
    def left(self) -> float:
        return max(self._seconds - self.elapsed, 0)

    def hold_back(self, seconds: float) -> None:
        """Stop this much earlier, to leave time for what follows the search."""
        self._seconds -= seconds

    def should_stop(self) -> bool:
        if self.elapsed >= self._next_poll and not self.was_cancelled:
            self.on_poll()
            self.was_cancelled = self._cancelled is not None and self._cancelled()
            self._next_poll = self.elapsed + POLL_SECONDS
        return self.was_cancelled or not self.left

    def check(self) -> None:
        if self.should_stop():
            raise Stopped
