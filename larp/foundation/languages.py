"""The languages on offer, their catalogues, and writing in one that is not the request's."""

import functools
from contextlib import AbstractContextManager
from io import BytesIO
from pathlib import Path
from typing import cast

import flask_babel
from babel import Locale
from babel.messages.mofile import write_mo
from babel.messages.pofile import read_po
from babel.support import NullTranslations, Translations

ENGLISH = "en"
TRANSLATIONS = Path(__file__).parent.parent / "translations"
CATALOGUE = "LC_MESSAGES/messages.po"


def offered_languages() -> list[str]:
    """Return the code of English, and of each language that has a catalogue."""
    return [ENGLISH, *_catalogues_in(TRANSLATIONS)]


def language_names() -> dict[str, str]:
    """Return each language's name for itself, by its code."""
    names = {code: Locale.parse(code).get_display_name() or code for code in offered_languages()}
    return {code: name[0].upper() + name[1:] for code, name in names.items()}


def first_offered(*wanted: str | None) -> str:
    """Return the first of these that is on offer, or else English. A stored language may have been withdrawn."""
    return next((code for code in wanted if code and code in offered_languages()), ENGLISH)


def current_locale() -> Locale:
    return flask_babel.get_locale() or Locale(ENGLISH)


def current_language() -> str:
    return str(current_locale())


def in_language(code: str | None) -> AbstractContextManager[None]:
    """Within the block, marked text, dates and amounts come out in this language."""
    return cast(AbstractContextManager[None], flask_babel.force_locale(first_offered(code)))


class Catalogues(flask_babel.Domain):  # type: ignore[misc]
    """Compiles a language's ``.po`` file when it is first needed, so that nobody has a step to run."""

    def get_translations(self) -> NullTranslations:
        return _compiled(_catalogues_in(TRANSLATIONS).get(current_language()))


@functools.cache
def _catalogues_in(folder: Path) -> dict[str, Path]:
    return {file.parent.parent.name: file for file in sorted(folder.glob(f"*/{CATALOGUE}"))}


@functools.cache
def _compiled(file: Path | None) -> NullTranslations:
    if file is None:
        return Translations()
    compiled = BytesIO()
    with file.open("rb") as source:
        write_mo(compiled, read_po(source))
    compiled.seek(0)
    return Translations(compiled)
