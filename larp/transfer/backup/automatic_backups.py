"""The backups taken before an upgrade, or before the demo is cleared. Their people may since be erased, so they go."""

from contextlib import suppress
from datetime import timedelta
from pathlib import Path

from larp.foundation import clock
from larp.foundation.settings import settings
from larp.transfer.backup import saving

KEPT = timedelta(days=30)


def path_for(revision: str) -> Path:
    return settings().data_dir / "upgrades" / f"from-{revision}.zip"


def save(revision: str) -> None:
    saving.save(path_for(revision))


def delete_old() -> None:
    pattern = path_for("*")
    for path in pattern.parent.glob(pattern.name):
        # Another process may be deleting it too.
        with suppress(FileNotFoundError):
            if path.stat().st_mtime < (clock.now() - KEPT).timestamp():
                path.unlink()
