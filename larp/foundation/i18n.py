"""Typed marks for text that people read: ``_`` translates now, ``_l`` when the text is shown."""

from typing import cast

import flask_babel


def _(message: str, **values: object) -> str:
    return cast(str, flask_babel.gettext(message, **values))


def _l(message: str, **values: object) -> str:
    return cast(str, flask_babel.lazy_gettext(message, **values))


def ngettext(singular: str, plural: str, num: int, **values: object) -> str:
    return cast(str, flask_babel.ngettext(singular, plural, num, **values))
