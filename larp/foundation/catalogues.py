"""The gettext catalogues. Each ``.po`` file is compiled when first needed, so that nobody has a step to run."""

import functools
from io import BytesIO
from pathlib import Path

import flask_babel
from babel.messages import Catalog
from babel.messages.mofile import write_mo
from babel.messages.pofile import read_po
from babel.support import Translations

TRANSLATIONS = Path(__file__).parent.parent / "translations"
CATALOGUE = "LC_MESSAGES/messages.po"
# A catalogue starts with this until someone who speaks the language has checked it.
MODEL_TRANSLATED = "# Model-translated."
# The note on each message that is stored in English, and translated when it is shown.
STORED = "Stored in English, and translated when shown."


def catalogue_files() -> dict[str, Path]:
    """Return each translated language's file, by the language's code."""
    return _files_in(TRANSLATIONS)


def current_file() -> Path | None:
    """Return the current language's file. English has none."""
    return catalogue_files().get(str(flask_babel.get_locale()))


def current_catalogue() -> Translations:
    return compiled(current_file())


@functools.cache
def compiled(file: Path | None) -> Translations:
    if file is None:
        return Translations()
    binary = BytesIO()
    write_mo(binary, _read(file))
    binary.seek(0)
    return Translations(binary)


@functools.cache
def has_model_mark(file: Path) -> bool:
    return file.read_text(encoding="utf-8").startswith(MODEL_TRANSLATED)


@functools.cache
def stored_messages(file: Path | None) -> dict[str, str]:
    """Return the translation of each message that is stored in English, by that English."""
    messages = _read(file) if file else ()
    return {
        str(each.id): str(each.string)
        for each in messages
        if STORED in each.auto_comments and each.string and not each.fuzzy
    }


@functools.cache
def _files_in(folder: Path) -> dict[str, Path]:
    return {file.parent.parent.name: file for file in sorted(folder.glob(f"*/{CATALOGUE}"))}


@functools.cache
def _read(file: Path) -> Catalog:
    with file.open("rb") as source:
        return read_po(source)
