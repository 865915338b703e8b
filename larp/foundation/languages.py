"""The languages on offer, translating stored text, and writing in one that is not the request's."""

import functools
import re
from contextlib import AbstractContextManager
from pathlib import Path
from typing import cast

import flask_babel
from babel import Locale

from larp.foundation.catalogues import catalogue_files, compiled, current_file, has_model_mark, stored_messages
from larp.foundation.rule_words import colon, worded
from rules.words import Words

ENGLISH = "en"
_LONGEST_VALUE = 300
_PLACEHOLDER = re.compile(r"%\((\w+)\)[+]?[sd]")


def offered_languages() -> list[str]:
    """Return the code of English, and of each language that has a catalogue."""
    return [ENGLISH, *catalogue_files()]


def language_names() -> dict[str, str]:
    """Return each language's name for itself, by its code."""
    names = {code: Locale.parse(code).get_display_name() or code for code in offered_languages()}
    return {code: name[0].upper() + name[1:] for code, name in names.items()}


def is_model_translated(code: str) -> bool:
    return code != ENGLISH and has_model_mark(catalogue_files()[code])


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
    found = (compiled(file).gettext(english) for file in catalogue_files().values())
    return [each for each in found if each != english]


def translate_stored(text: str) -> str:
    """Return stored text in the current language, if it is still as ``_en`` or a built-in pack wrote it."""
    # A browser sends a paragraph back with other line ends.
    return stored_messages(current_file()).get(text.replace("\r\n", "\n"), text)


def translate_notice(text: str) -> str:
    """As ``translate_stored``, for a line that ``_en`` filled with values, or a list of such. Not for people's text."""
    if isinstance(text, Words):
        return worded(text, translate_notice)
    if (file := current_file()) is None or text in stored_messages(file):
        return translate_stored(text)
    for pattern, translation in _stored_patterns(file):
        if found := pattern.fullmatch(text):
            return translation % {name: translate_notice(value) for name, value in found.groupdict().items()}
    parts = re.split(r"(?<=.)([,;:] )(?=.)", text)
    return text if len(parts) == 1 else "".join(colon() if each == ": " else translate_notice(each) for each in parts)


@functools.cache
def _stored_patterns(file: Path) -> list[tuple[re.Pattern[str], str]]:
    stored = stored_messages(file)
    # The longest opening first, since one message may hold another.
    english = sorted(filter(_PLACEHOLDER.search, stored), key=lambda each: (-each.index("%("), -len(each)))
    return [(_pattern_of(each), _PLACEHOLDER.sub(r"%(\1)s", stored[each])) for each in english]


def _pattern_of(english: str) -> re.Pattern[str]:
    parts = enumerate(_PLACEHOLDER.split(english))
    return re.compile(
        "".join(f"(?P<{part}>.{{1,{_LONGEST_VALUE}}}?)" if index % 2 else re.escape(part % ()) for index, part in parts)
    )
