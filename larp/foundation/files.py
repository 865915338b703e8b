"""Writing files whole or not at all."""

import os
import shutil
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from datetime import timedelta
from pathlib import Path
from typing import BinaryIO

from larp.foundation import clock
from larp.foundation.errors import DiskFull, Refused
from larp.foundation.i18n import _
from larp.foundation.outages import NO_ROOM

PARTIAL = ".partial-"
ABANDONED_AFTER = timedelta(days=1)


def write_whole(path: Path, content: bytes) -> None:
    with writing_whole(path) as file:
        file.write(content)


@contextmanager
def writing_whole(path: Path) -> Iterator[BinaryIO]:
    """Write a file that only its owner can read. A failure leaves what was there before."""
    try:
        if path.exists() and not path.is_file():
            raise Refused(_("%(path)s could not be written: it is a folder or a device.", path=path))
        target = Path(os.path.realpath(path))
        target.parent.mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory(dir=target.parent, prefix=PARTIAL) as folder:
            partial = Path(folder) / target.name
            partial.touch(mode=0o600)
            with partial.open("w+b") as file:
                yield file
                file.flush()
                os.fsync(file.fileno())
            partial.replace(target)
    except OSError as error:
        raise unwritten(path, error) from error


def delete_abandoned(folder: Path) -> None:
    """Delete what was being written, anywhere under the folder, when a process was killed."""
    for path in list(folder.rglob(f"{PARTIAL}*")):
        with suppress(FileNotFoundError):
            if path.stat().st_mtime < (clock.now() - ABANDONED_AFTER).timestamp():
                shutil.rmtree(path)


def unwritten(path: Path, error: OSError) -> Refused:
    if error.errno in NO_ROOM:
        return DiskFull(_("%(name)s could not be written: the disk is full.", name=path.name))
    return Refused(_("%(path)s could not be written: %(cause)s.", path=path, cause=error.strerror))
