"""Which of the data folder's files a backup holds."""

from collections.abc import Iterator
from pathlib import Path

from larp.foundation.settings import FLAG_KEY

KEPT = ("secret-key", FLAG_KEY, "last-address", "demo-logins.json", "events", "https", "mail", "portraits")


def is_kept(name: str) -> bool:
    """Whether this path, from the data folder, belongs in a backup. None that could leave the folder does."""
    parts = name.split("/")
    plain = all(part and not part.startswith(".") and part.isprintable() and not {*part} & {*"\\:"} for part in parts)
    # PDFs are made again on demand, and must not outlive their day.
    printed = parts[0] == "events" and parts[2:3] == ["print"]
    return plain and parts[0] in KEPT and not printed


def kept_files(data_dir: Path) -> Iterator[str]:
    for top in KEPT:
        for path in sorted([data_dir / top, *(data_dir / top).rglob("*")]):
            if path.is_file() and is_kept(name := path.relative_to(data_dir).as_posix()):
                yield name
