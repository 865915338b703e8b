"""An owner's backups: one each night on the server, and encrypted ones to take away."""

import tempfile
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta
from pathlib import Path
from typing import BinaryIO

import sqlalchemy as sa

from larp.accounts.models import Actor
from larp.club.details import locked_club
from larp.club.models import Club
from larp.club.owners import require_owner
from larp.database import session
from larp.events.models import Campaign
from larp.foundation import clock
from larp.foundation.errors import NotFound
from larp.foundation.files import PARTIAL
from larp.foundation.i18n import _
from larp.foundation.settings import settings
from larp.hosting.safety_notices import record_copy
from larp.transfer.backup import encryption, saving

SAVE_NIGHTLY = "backups.save-nightly"
NIGHTS_KEPT = 7
# By the server's clock.
QUIET_HOUR = 4
WARN_AFTER = timedelta(days=14)
_IN_USE_SINCE = sa.select(Campaign.created_at).order_by(Campaign.id).limit(1)


@dataclass(frozen=True)
class NightlyBackup:
    path: Path
    made_at: datetime
    size: int


def list_nightly() -> list[NightlyBackup]:
    """Newest first."""
    paths = sorted((settings().data_dir / "nightly").glob("????-??-??-????.zip"), reverse=True)
    return [
        NightlyBackup(path, datetime.strptime(path.stem, "%Y-%m-%d-%H%M").replace(tzinfo=UTC), path.stat().st_size)
        for path in paths
    ]


def is_nightly_due() -> bool:
    """At the quiet hour, or at any hour on a machine that was off then. Never before there is something to lose."""
    last = next((each.made_at for each in list_nightly()), None) or session.scalar(_IN_USE_SINCE)
    if last is None:
        return False
    now = clock.now()
    return now - last > (timedelta(hours=12) if now.astimezone().hour == QUIET_HOUR else timedelta(hours=25))


def save_nightly() -> None:
    saving.save(settings().data_dir / "nightly" / f"{clock.now():%Y-%m-%d-%H%M}.zip")
    for old in list_nightly()[1:]:
        # By age and not by count, since they hold people who have since been erased.
        if clock.now() - old.made_at > timedelta(days=NIGHTS_KEPT, hours=-2):
            old.path.unlink(missing_ok=True)


def days_without_copy(connection: sa.Connection) -> int | None:
    """How long it is since a backup left the machine, once that is long enough for a warning."""
    since = connection.scalar(sa.select(Club.backup_left_at)) or connection.scalar(_IN_USE_SINCE)
    return (clock.now() - since).days if since and clock.now() - since > WARN_AFTER else None


def take_away(actor: Actor, key: str, night: str = "") -> BinaryIO:
    """An encrypted backup, of now or of the named night, in a file that is deleted when it is closed."""
    require_owner(actor)
    identity = encryption.read_key(key)
    if night:
        backup = next((each for each in list_nightly() if each.path.stem == night), None)
        if backup is None:
            raise NotFound(_("That night's backup has been deleted. Reload the page, and choose another."))
        file = encryption.encrypt(backup.path, identity)
    else:
        with tempfile.TemporaryDirectory(dir=settings().data_dir, prefix=PARTIAL) as folder:
            saving.save(path := Path(folder) / "backup.zip")
            file = encryption.encrypt(path, identity)
    record_copy(actor, "read.backup", session.scalars(sa.select(Campaign.id)).all())
    note_copied(actor)
    return file


def note_copied(actor: Actor) -> None:
    require_owner(actor)
    locked_club().backup_left_at = clock.now()
