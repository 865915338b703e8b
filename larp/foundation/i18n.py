"""Typed marks for text that people read: ``_`` translates now, ``_l`` when the text is shown."""

from typing import cast

import flask_babel

from larp.foundation.catalogues import current_catalogue
from larp.foundation.languages import ENGLISH, in_language
from larp.foundation.rule_words import all_worded
from rules.words import Words, words_from


def _(message: str, **values: object) -> str:
    return _filled(current_catalogue().gettext(message), values)


def _l(message: str, **values: object) -> str:
    return cast(str, flask_babel.LazyString(_, message, **values))


def _en(message: str, **values: object) -> str:
    """Return the English, for storing. ``translate_stored`` gives each reader their own language."""
    with in_language(ENGLISH):
        if any(isinstance(each, Words) for each in values.values()):
            # Lazy text becomes English now, while the rules' words keep their codes.
            fixed = {name: each if isinstance(each, str | int) else str(each) for name, each in values.items()}
            return words_from(message, None, fixed)
        return message % values if values else message


def pgettext(context: str, message: str, **values: object) -> str:
    """As ``_``, for a word that English also uses in another sense. ``context`` tells translators which this is."""
    return _filled(cast(str, current_catalogue().pgettext(context, message)), values)


def ngettext(singular: str, plural: str, num: int, **values: object) -> str:
    return _filled(current_catalogue().ngettext(singular, plural, num), {"num": num} | values)


def _filled(message: str, values: dict[str, object]) -> str:
    return message % all_worded(values) if values else message
