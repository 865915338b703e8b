"""Keeping compiled templates in the system's temporary folder, so that a new process's first pages are quick too."""

import pickle
from contextlib import suppress
from pathlib import Path

import jinja2
from jinja2.bccache import Bucket, FileSystemBytecodeCache

from larp.foundation.text import fingerprint


class _Cache(FileSystemBytecodeCache):
    def dump_bytecode(self, bucket: Bucket) -> None:
        # A full disk, or a folder that has been swept away, must not cost anyone their page.
        with suppress(OSError):
            super().dump_bytecode(bucket)

    def load_bytecode(self, bucket: Bucket) -> None:
        # A power cut can leave a file empty or cut short.
        with suppress(OSError, EOFError, pickle.UnpicklingError):
            super().load_bytecode(bucket)


def compiled_templates() -> FileSystemBytecodeCache | None:
    """None where there is no folder that only this user can write to."""
    # Jinja notices a changed template by itself, but not a change in how templates are compiled.
    compiler = fingerprint([jinja2.__version__, Path(__file__).with_name("templating.py").read_text()])[:12]
    try:
        return _Cache(pattern=f"dramatis-{compiler}-%s")
    except (OSError, RuntimeError):
        return None
