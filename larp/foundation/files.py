"""Writing files whole or not at all."""

import os
import shutil
import tempfile
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from datetime import timedelta
from io import BytesIO
from pathlib import Path
from typing import BinaryIO

from larp.foundation import clock
from larp.foundation.errors import DiskFull, Refused
from larp.foundation.i18n import _
from larp.foundation.outages import NO_ROOM

PARTIAL = ".partial-"
ABANDONED_AFTER = timedelta(days=1)


def write_whole(path: Path, content: bytes) -> None:
    """Write a file that only its owner can read. A failure leaves what was there before."""
    with _destination(path) as target:
        _replace(target, BytesIO(content))


@contextmanager
def writing_whole(path: Path) -> Iterator[BinaryIO]:
    """``write_whole`` for long work. The file has no name meanwhile, so a killed process leaves nothing."""
    with _destination(path) as target, tempfile.TemporaryFile(dir=target.parent) as file:
        yield file
        file.seek(0)
        _delete_if_abandoned(target.parent.glob(f"{PARTIAL}*"))
        _replace(target, file)


def delete_abandoned(folder: Path) -> None:
    """Delete what was being written, anywhere under the folder, when a process was killed."""
    _delete_if_abandoned(folder.rglob(f"{PARTIAL}*"))


@contextmanager
def _destination(path: Path) -> Iterator[Path]:
    try:
        if path.exists() and not path.is_file():
            raise Refused(_("%(path)s could not be written: it is a folder or a device.", path=path))
        target = Path(os.path.realpath(path))
        target.parent.mkdir(parents=True, exist_ok=True)
        yield target
    except OSError as error:
        raise write_error(path, error) from error


def _replace(target: Path, content: BinaryIO) -> None:
    with tempfile.TemporaryDirectory(dir=target.parent, prefix=PARTIAL) as folder:
        partial = Path(folder) / target.name
        partial.touch(mode=0o600)
        with partial.open("wb") as file:
            shutil.copyfileobj(content, file)
            file.flush()
            os.fsync(file.fileno())
        partial.replace(target)


def _delete_if_abandoned(paths: Iterable[Path]) -> None:
    for path in list(paths):
        # It may be gone by now, or be another user's in a shared folder.
        with suppress(OSError):
            if path.stat().st_mtime < (clock.now() - ABANDONED_AFTER).timestamp():
                shutil.rmtree(path)


def write_error(path: Path, error: OSError) -> Refused:
    """Return the refusal that tells a person why this file could not be written."""
    if error.errno in NO_ROOM:
        return DiskFull(_("%(name)s could not be written: the disk is full.", name=path.name))
    return Refused(_("%(path)s could not be written: %(cause)s.", path=path, cause=error.strerror))
