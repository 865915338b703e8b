"""The languages on offer, their catalogues, and writing in one that is not the request's."""

import functools
import re
from contextlib import AbstractContextManager
from io import BytesIO
from pathlib import Path
from typing import cast

import flask_babel
from babel import Locale
from babel.messages import Catalog
from babel.messages.mofile import write_mo
from babel.messages.pofile import read_po
from babel.support import NullTranslations, Translations

from larp.foundation.rule_words import colon, worded
from rules.words import Words

ENGLISH = "en"
TRANSLATIONS = Path(__file__).parent.parent / "translations"
CATALOGUE = "LC_MESSAGES/messages.po"
# A catalogue starts with this until someone who speaks the language has checked it.
MODEL_TRANSLATED = "# Model-translated."
# The note on each message that is stored in English, and translated when it is shown.
STORED = "Stored in English, and translated when shown."
_LONGEST_VALUE = 300
_PLACEHOLDER = re.compile(r"%\((\w+)\)[+]?[sd]")


def offered_languages() -> list[str]:
    """Return the code of English, and of each language that has a catalogue."""
    return [ENGLISH, *_catalogues_in(TRANSLATIONS)]


def language_names() -> dict[str, str]:
    """Return each language's name for itself, by its code."""
    names = {code: Locale.parse(code).get_display_name() or code for code in offered_languages()}
    return {code: name[0].upper() + name[1:] for code, name in names.items()}


def is_model_translated(code: str) -> bool:
    return code != ENGLISH and _starts_with_mark(_catalogues_in(TRANSLATIONS)[code])


def first_offered(*wanted: str | None) -> str:
    """Return the first of these that is on offer, or else English. A stored language may have been withdrawn."""
    return next((code for code in wanted if code and code in offered_languages()), ENGLISH)


def current_locale() -> Locale:
    return flask_babel.get_locale() or Locale(ENGLISH)


def current_language() -> str:
    return str(current_locale())


def language_tag() -> str:
    """Return the current language as HTML names it."""
    return current_language().replace("_", "-")


def in_language(code: str | None) -> AbstractContextManager[None]:
    """Within the block, marked text, dates and amounts come out in this language."""
    return cast(AbstractContextManager[None], flask_babel.force_locale(first_offered(code)))


def translations_of(english: str) -> list[str]:
    """Return a message in each language whose catalogue words it differently."""
    found = (_compiled(file).gettext(english) for file in _catalogues_in(TRANSLATIONS).values())
    return [each for each in found if each != english]


def translate_stored(text: str) -> str:
    """Return stored text in the current language, if it is still as ``_en`` or a built-in pack wrote it."""
    # A browser sends a paragraph back with other line ends.
    return _stored_messages(_current_catalogue()).get(text.replace("\r\n", "\n"), text)


def translate_notice(text: str) -> str:
    """As ``translate_stored``, for a line that ``_en`` filled with values, or a list of such. Not for people's text."""
    if isinstance(text, Words):
        return worded(text, translate_notice)
    if (file := _current_catalogue()) is None or text in _stored_messages(file):
        return translate_stored(text)
    for pattern, translation in _stored_patterns(file):
        if found := pattern.fullmatch(text):
            return translation % {name: translate_notice(value) for name, value in found.groupdict().items()}
    parts = re.split(r"(?<=.)([,;:] )(?=.)", text)
    return text if len(parts) == 1 else "".join(colon() if each == ": " else translate_notice(each) for each in parts)


class Catalogues(flask_babel.Domain):  # type: ignore[misc]
    """Compiles a language's ``.po`` file when it is first needed, so that nobody has a step to run."""

    def get_translations(self) -> NullTranslations:
        return _compiled(_current_catalogue())


def _current_catalogue() -> Path | None:
    return _catalogues_in(TRANSLATIONS).get(current_language())


@functools.cache
def _catalogues_in(folder: Path) -> dict[str, Path]:
    return {file.parent.parent.name: file for file in sorted(folder.glob(f"*/{CATALOGUE}"))}


@functools.cache
def _starts_with_mark(file: Path) -> bool:
    return file.read_text(encoding="utf-8").startswith(MODEL_TRANSLATED)


@functools.cache
def _read(file: Path) -> Catalog:
    with file.open("rb") as source:
        return read_po(source)


@functools.cache
def _compiled(file: Path | None) -> NullTranslations:
    if file is None:
        return Translations()
    compiled = BytesIO()
    write_mo(compiled, _read(file))
    compiled.seek(0)
    return Translations(compiled)


@functools.cache
def _stored_messages(file: Path | None) -> dict[str, str]:
    messages = _read(file) if file else ()
    return {
        str(each.id): str(each.string)
        for each in messages
        if STORED in each.auto_comments and each.string and not each.fuzzy
    }


@functools.cache
def _stored_patterns(file: Path) -> list[tuple[re.Pattern[str], str]]:
    stored = _stored_messages(file)
    # The longest opening first, since one message may hold another.
    english = sorted(filter(_PLACEHOLDER.search, stored), key=lambda each: (-each.index("%("), -len(each)))
    return [(_pattern_of(each), _PLACEHOLDER.sub(r"%(\1)s", stored[each])) for each in english]


def _pattern_of(english: str) -> re.Pattern[str]:
    parts = enumerate(_PLACEHOLDER.split(english))
    return re.compile(
        "".join(f"(?P<{part}>.{{1,{_LONGEST_VALUE}}}?)" if index % 2 else re.escape(part % ()) for index, part in parts)
    )
