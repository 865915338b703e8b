"""The backup's file: a ZIP of tables and files, with a manifest and checksums. See docs/reference/formats.md."""

import hashlib
import json
import lzma
import os
import zipfile
import zlib
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from datetime import datetime
from typing import IO, BinaryIO

from pydantic import BaseModel, ValidationError

from larp.database import schema
from larp.foundation.errors import Refused
from larp.transfer.backup.included_files import is_kept

FORMAT, VERSION = "dramatis-backup", 1
MANIFEST = "manifest.json"
LARGEST_MANIFEST = 256 * 1024 * 1024
CHUNK = 1024 * 1024
SEAL_LENGTH = 64
UNREADABLE = (zipfile.BadZipFile, zlib.error, lzma.LZMAError, EOFError, OSError, RuntimeError, ValueError)


class SavedTable(BaseModel):
    columns: list[str]
    rows: int
    last_id: int
    sha256: str


class Manifest(BaseModel):
    format: str = FORMAT
    version: int = VERSION
    revision: str
    made_at: datetime
    tables: dict[str, SavedTable] = {}
    # Each file's checksum, by its path from the data folder.
    files: dict[str, str] = {}

    @property
    def checksums(self) -> dict[str, str]:
        tables = {table_member(name): table.sha256 for name, table in self.tables.items()}
        return tables | {file_member(name): checksum for name, checksum in self.files.items()}

    @property
    def rows(self) -> int:
        return sum(table.rows for table in self.tables.values())


@dataclass(frozen=True)
class Backup:
    """One that has passed every check."""

    # What to call the file in a message.
    name: str
    members: zipfile.ZipFile
    manifest: Manifest


def table_member(name: str) -> str:
    return f"tables/{name}.jsonl"


def file_member(name: str) -> str:
    return f"files/{name}"


@contextmanager
def writing_archive(file: BinaryIO, manifest: Manifest) -> Iterator[zipfile.ZipFile]:
    """Add members, and note them in the manifest. It is written last, and the file is then sealed."""
    with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED) as members:
        members.comment = b"0" * SEAL_LENGTH
        yield members
        members.writestr(MANIFEST, manifest.model_dump_json(indent=1))
    seal = _seal_of(file)
    file.write(seal)


def add_member(members: zipfile.ZipFile, name: str, chunks: Iterable[bytes]) -> str:
    """Add a member, and give its checksum."""
    digest = hashlib.sha256()
    with members.open(name, "w", force_zip64=True) as member:
        for chunk in chunks:
            digest.update(chunk)
            member.write(chunk)
    return digest.hexdigest()


def read_backup(file: IO[bytes], name: str) -> Backup:
    """The backup in an open file, having read all of it. One that is damaged, foreign or too new is refused."""
    try:
        members = zipfile.ZipFile(file)
        manifest = _manifest_of(name, members)
        _check_members(name, members, manifest)
        if _seal_of(file) != file.read():
            raise damaged_error(name, "its checksum does not match")
    except UNREADABLE as error:
        raise Refused(f"{name} is damaged, cut short or not a Dramatis backup. Nothing was changed.") from error
    return Backup(name, members, manifest)


def damaged_error(file_name: str, cause: str) -> Refused:
    return Refused(f"{file_name} is damaged: {cause}. Nothing was changed.")


def _manifest_of(file_name: str, members: zipfile.ZipFile) -> Manifest:
    found = None
    if MANIFEST in members.namelist():
        with members.open(MANIFEST) as member:
            found = json.loads(member.read(LARGEST_MANIFEST))
    if not isinstance(found, dict) or found.get("format") != FORMAT:
        raise Refused(f"{file_name} is not a Dramatis backup: it has no manifest of ours.")
    if found.get("version") != VERSION or found.get("revision") not in schema.revisions():
        raise Refused(f"{file_name} was made by a newer Dramatis. Upgrade Dramatis to restore it.")
    try:
        return Manifest.model_validate(found)
    except ValidationError as error:
        raise damaged_error(
            file_name, f"its manifest has a bad {'.'.join(map(str, error.errors()[0]['loc']))}"
        ) from error


def _check_members(file_name: str, members: zipfile.ZipFile, manifest: Manifest) -> None:
    for name in manifest.files:
        if not is_kept(name):
            raise damaged_error(file_name, f"it holds {name!r}, which has no place in the data folder")
    checksums = manifest.checksums
    if odd := set(members.namelist()) ^ {MANIFEST, *checksums}:
        raise damaged_error(file_name, f"it and its manifest disagree about {min(odd)!r}")
    for name, checksum in checksums.items():
        digest = hashlib.sha256()
        with members.open(name) as member:
            while chunk := member.read(CHUNK):
                digest.update(chunk)
        if digest.hexdigest() != checksum:
            raise damaged_error(file_name, f"the checksum of {name!r} does not match")


def _seal_of(file: IO[bytes]) -> bytes:
    """The checksum of all that comes before the seal, which is where this leaves the file's position."""
    left = file.seek(-SEAL_LENGTH, os.SEEK_END)
    file.seek(0)
    digest = hashlib.sha256()
    while chunk := file.read(min(left, CHUNK)):
        digest.update(chunk)
        left -= len(chunk)
    return digest.hexdigest().encode()
