"""Turning plain data into a PDF, a batch at a time, so that memory does not grow with the event."""

import itertools
import json
import os
import shutil
import subprocess
import sys
import tempfile
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field
from pathlib import Path
from typing import cast

from larp.database import Json
from larp.foundation.errors import Refused
from larp.foundation.files import write_error
from larp.foundation.i18n import _, _en
from larp.foundation.outages import NO_ROOM
from larp.foundation.rule_words import worded
from larp.foundation.settings import RESOURCES
from larp.jobs.progress import Progress
from larp.printing.models import PrintedCopy
from larp.printing.rich_text import printable

LAYOUTS = Path(__file__).parent / "layouts"
FONTS = RESOURCES / "static" / "vendor" / "fonts"
SECONDS_A_BATCH, SECONDS_AT_LEAST = 600, 60
WORKING = "working-"


@dataclass(frozen=True)
class Drawing:
    """SVG that we made ourselves."""

    svg: str


@dataclass(frozen=True)
class PrintDocument:
    """``items`` are read only as they are needed. One that is about a person has their registration's ``id``."""

    layout: str
    common: Json
    items: Iterable[Json]
    count: int
    # Each batch starts a new sheet.
    batch: int
    # What to remember once it is printed.
    copies: list[PrintedCopy] = field(default_factory=list)
    # Likewise: each badge's or envelope label's fingerprint, by registration id.
    badges: dict[int, str] = field(default_factory=dict)
    # What is printed in place of an item that cannot be set. Without it, the item is left out.
    stand_in: Callable[[Json], Json] | None = None


@dataclass(frozen=True)
class TypesetResult:
    pages: int
    # As in ``PrintRun``.
    unprintable: dict[str, str | None]


class TypesetterFailed(Refused):
    """``people`` has the registration ids of those whose pages are the cause, where that is known."""

    def __init__(self, message: str, people: Iterable[int] = ()) -> None:
        super().__init__(message)
        self.people = list(people)


def typeset(document: PrintDocument, heading: Json, target: Path, progress: Progress) -> TypesetResult:
    """Write the PDF, readable only by its owner. One person's pages failing does not stop the others'.

    The work is done beside ``target``, and stays there if the process is killed: give it a folder that is swept.
    """
    try:
        target.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory(dir=target.parent, prefix=WORKING) as name:
            folder = Path(name)
            printed = _typeset_in(folder, document, heading, progress)
            (folder / "bound").chmod(0o600)
            (folder / "bound").replace(target)
    except OSError as error:
        raise write_error(target, error) from error
    return printed


def _typeset_in(folder: Path, document: PrintDocument, heading: Json, progress: Progress) -> TypesetResult:
    # Typst may read nothing outside this folder.
    for layout in LAYOUTS.glob("*.typ"):
        shutil.copyfile(layout, folder / layout.name)
    letters: dict[str, set[str]] = defaultdict(set)
    given = heading | document.common
    words = {"page-count": _("Page {number} of {last}"), **given.get("words", {})}
    common = _plain(given | {"words": words}, letters[""], folder)
    items, failed = iter(document.items), list[int]()
    for done in range(0, document.count, document.batch):
        progress(95 * done // document.count, _en("Laid out %(done)s of %(all)s", done=done, all=document.count))
        batch = [
            _plain(item, letters[str(item.get("id", ""))], folder) for item in itertools.islice(items, document.batch)
        ]
        failed += _set_batch(folder, document, common, cast(list[Json], batch))
    if not any(folder.glob("*.pdf")):
        raise TypesetterFailed(_("Nobody's pages could be laid out."), failed)
    progress(95, _en("Joining the pages and checking the fonts"))
    pages, missing = json.loads(_run("bind", folder, "".join(set().union(*letters.values()))))
    lacking = {key: "".join(sorted(used.intersection(missing))) for key, used in letters.items()}
    return TypesetResult(pages, {key: text for key, text in lacking.items() if text} | dict.fromkeys(map(str, failed)))


def _set_batch(folder: Path, document: PrintDocument, common: object, batch: list[Json]) -> list[int]:
    """Add the batch's pages to the folder, and give the ids of the people whose own could not be set."""

    def run(step: str, items: list[Json]) -> None:
        data = json.dumps({"common": common, "items": items}, ensure_ascii=False)
        seconds = max(SECONDS_AT_LEAST, SECONDS_A_BATCH * len(items) // len(batch))
        _run(step, folder, data, document.layout, seconds=seconds)

    def culprits(items: list[Json]) -> Iterator[int]:
        """Among items that fail together, found by halving."""
        if len(items) == 1:
            yield items[0]["id"]
            return
        for half in (items[: len(items) // 2], items[len(items) // 2 :]):
            try:
                run("try", half)
            except TypesetterFailed:
                yield from culprits(half)

    try:
        run("set", batch)
    except TypesetterFailed:
        # If it fails with nobody in it, nobody is the cause.
        run("try", [])
        if not all("id" in item for item in batch) or not (failed := list(culprits(batch))):
            raise
    else:
        return []
    stand_in = document.stand_in or (lambda _item: {})
    if rest := list(filter(None, (stand_in(item) if item["id"] in failed else item for item in batch))):
        run("set", rest)
    return list(dict.fromkeys(failed))


def _plain(value: object, letters: set[str], folder: Path) -> object:
    """The value as JSON. It notes the letters used, and brings pictures into the folder."""
    if isinstance(value, str):
        text = printable(worded(value))
        if not text.isascii():
            letters.update(text)
        return text
    if isinstance(value, dict):
        return {key: _plain(each, letters, folder) for key, each in value.items()}
    if isinstance(value, list | tuple):
        return [_plain(each, letters, folder) for each in value]
    if value is None or isinstance(value, int):
        return value
    if isinstance(value, Drawing):
        return value.svg
    if isinstance(value, Path):
        return shutil.copyfile(value, folder / value.name).name
    return _plain(str(value), letters, folder)


def _run(step: str, folder: Path, data: str, *arguments: str, seconds: int = SECONDS_A_BATCH) -> bytes:
    # By path, and with -P, so that it is this installation's code whatever the working folder holds.
    command = [sys.executable, "-P", str(Path(__file__).with_name("typesetter.py")), step, str(folder), str(FONTS)]
    try:
        result = subprocess.run(
            [*command, *arguments], input=data.encode(), capture_output=True, timeout=seconds, check=False
        )
    except subprocess.TimeoutExpired:
        raise TypesetterFailed(_("Laying out the pages took too long. Print fewer at a time.")) from None
    # PDFium carries on past a failed write, so the exit status alone could pass a PDF with its end missing.
    for number in NO_ROOM:
        if os.strerror(number).encode() in result.stderr:
            raise OSError(number, os.strerror(number))
    if result.returncode:
        lines = result.stderr.decode(errors="replace").strip().splitlines()
        # A negative status is a signal, and Rust's last words on one say only how to debug it.
        cause = lines[-1] if lines and result.returncode > 0 else _("it was stopped, perhaps for lack of memory")
        raise TypesetterFailed(_("The PDF could not be made: %(cause)s", cause=cause))
    return result.stdout
