"""How a worker shows that it is alive, to ``larp doctor`` and to a container's health check."""

import contextlib
import time
from pathlib import Path

from larp.foundation.settings import Settings


def beat(settings: Settings) -> None:
    """Record that a worker is alive now."""
    # A full disk must not stop the jobs that could free it.
    with contextlib.suppress(OSError):
        settings.run_dir.mkdir(exist_ok=True)
        _file(settings).touch()


def seconds_since_last(settings: Settings) -> float | None:
    """Return the seconds since a worker last showed that it is alive, or None if none ever ran."""
    try:
        return time.time() - _file(settings).stat().st_mtime
    except OSError:
        return None


def _file(settings: Settings) -> Path:
    return settings.run_dir / "heartbeat"
