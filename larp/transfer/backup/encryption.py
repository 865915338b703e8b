"""Encrypting a backup with age, so that the ``age`` program opens it too.

The key is age's own and not a passphrase, which age stretches with up to a gigabyte of memory: more than a small
server has.
"""

import re
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import IO, BinaryIO

import pyrage
from pyrage.x25519 import Identity

from larp.foundation.errors import Refused
from larp.foundation.i18n import _
from larp.foundation.settings import settings

HEADER = b"age-encryption.org/v1\n"


def new_key() -> str:
    return str(Identity.generate())


def read_key(text: str) -> Identity:
    """The key in a text, which may be a whole key file or be broken over lines."""
    found = re.search(r"AGE-SECRET-KEY-1[0-9A-Z]{58}", "".join(text.split()).upper())
    try:
        return Identity.from_str(found[0] if found else "")
    except pyrage.IdentityError:
        message = _("That is not a whole backup key. One begins with AGE-SECRET-KEY-1, and has 74 characters.")
        raise Refused(message, field="key") from None


def encrypt(path: Path, identity: Identity) -> BinaryIO:
    """The file encrypted, in one that is deleted when it is closed."""
    encrypted = tempfile.TemporaryFile(dir=settings().data_dir)  # noqa: SIM115 - the caller closes it
    with path.open("rb") as plain:
        pyrage.encrypt_io(plain, encrypted, [identity.to_public()])
    encrypted.seek(0)
    return encrypted


@contextmanager
def decrypted(file: IO[bytes], name: str, key: str) -> Iterator[IO[bytes]]:
    """The backup as a ZIP, for the length of the block. ``key`` is needed only if it is encrypted."""
    start = file.read(len(HEADER))
    file.seek(0)
    if start != HEADER:
        yield file
    elif not key.strip():
        raise Refused(_("%(file)s is encrypted. Give its backup key.", file=name), field="key")
    else:
        with tempfile.TemporaryFile() as plain:
            _decrypt(file, plain, name, read_key(key))
            yield plain


def _decrypt(file: IO[bytes], plain: BinaryIO, name: str, identity: Identity) -> None:
    try:
        pyrage.decrypt_io(file, plain, [identity])
    except pyrage.DecryptError as error:
        raise Refused(_("That key does not open %(file)s. Is it another backup's?", file=name), field="key") from error
    except OSError as error:
        # A full disk has an error number, and a chunk that fails its check has none.
        if error.errno:
            raise
        raise Refused(_("%(file)s is damaged or cut short. Nothing was changed.", file=name), field="file") from error
