"""Writing files whole or not at all."""

import os
import tempfile
from pathlib import Path

from larp.foundation.errors import Refused
from larp.foundation.i18n import _


def write_whole(path: Path, content: bytes) -> None:
    """Write a file that only its owner can read. A failure leaves what was there before."""
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory(dir=path.parent, prefix=".partial-") as folder:
            partial = Path(folder) / path.name
            partial.touch(mode=0o600)
            with partial.open("wb") as file:
                file.write(content)
                file.flush()
                os.fsync(file.fileno())
            partial.replace(path)
    except OSError as error:
        raise Refused(_("%(path)s could not be written: %(cause)s.", path=path, cause=error.strerror)) from error
