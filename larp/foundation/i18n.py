"""Typed marks for text that people read: ``_`` translates now, ``_l`` when the text is shown."""

from gettext import NullTranslations
from typing import cast

import flask
import flask_babel
from flask_babel.speaklater import LazyString


def translations() -> NullTranslations:
    """The reader's catalogue, found once a request: Flask-Babel would search for it again for every string."""
    if not flask.has_app_context():
        return NullTranslations()
    if (found := flask.g.get("translations")) is None:
        found = flask.g.translations = flask_babel.get_translations()
    return cast(NullTranslations, found)


def _(message: str, **values: object) -> str:
    text = translations().gettext(message)
    return text % values if values else text


def _l(message: str, **values: object) -> str:
    return cast(str, LazyString(_, message, **values))


def ngettext(singular: str, plural: str, num: int, **values: object) -> str:
    return translations().ngettext(singular, plural, num) % {"num": num, **values}
