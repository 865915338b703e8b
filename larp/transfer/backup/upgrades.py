"""The backup that is taken before an upgrade. It holds people who may since be erased, so it does not stay."""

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
        if path.stat().st_mtime < (clock.now() - KEPT).timestamp():
            path.unlink()
