"""Typed marks for text that people read: ``_`` translates now, ``_l`` when the text is shown."""

from typing import cast

import flask_babel

from larp.foundation.languages import ENGLISH, in_language


def _(message: str, **values: object) -> str:
    return cast(str, flask_babel.gettext(message, **values))


def _l(message: str, **values: object) -> str:
    return cast(str, flask_babel.lazy_gettext(message, **values))


def _en(message: str, **values: object) -> str:
    """Return the English, for storing. ``translate_stored`` gives each reader their own language."""
    with in_language(ENGLISH):
        return message % values if values else message


def ngettext(singular: str, plural: str, num: int, **values: object) -> str:
    return cast(str, flask_babel.ngettext(singular, plural, num, **values))
