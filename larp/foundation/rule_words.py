"""Turning the rules' codes and values into the reader's sentences.

Templates, PDFs, mail and the values of ``_`` do it by themselves. Call ``worded`` only before working on such text.
"""

from collections.abc import Callable, Mapping
from decimal import Decimal
from typing import TypeVar, cast

import flask_babel
from babel.numbers import format_decimal

from larp.foundation.catalogues import current_catalogue
from rules.words import Words, labelled

Value = TypeVar("Value")


def worded(value: Value, plain: Callable[[str], str] = str) -> Value:
    """Return ``Words`` in the current language, and anything else as it is. ``plain`` gets the other text in them."""
    if not isinstance(value, Words):
        return value
    catalogue = current_catalogue()
    if value.plural is None:
        sentence = catalogue.gettext(value.code)
    else:
        sentence = catalogue.ngettext(value.code, value.plural, cast(int, value.values["num"]))
    return cast(Value, sentence % {name: _shown(each, plain) for name, each in value.values.items()})


def colon() -> str:
    """Return what the current language puts between a label and its value, for where the two are not plain text."""
    return worded(labelled("|", "|")).strip("|")


def all_worded(values: Mapping[str, object]) -> dict[str, object]:
    return {name: worded(value) for name, value in values.items()}


def _shown(value: object, plain: Callable[[str], str]) -> object:
    if isinstance(value, Words):
        return worded(value, plain)
    if isinstance(value, Decimal):
        # With as many places as it was given.
        places = "0" * len(str(value).partition(".")[2])
        return format_decimal(value, f"#,##0.{places}".rstrip("."), locale=flask_babel.get_locale() or "en")
    return plain(value) if isinstance(value, str) else value
