"""Columns that keep the rules' sentences as codes and values, so that each reader gets their own language.

Other text is stored as it is, as all text once was.
"""

import json
from collections.abc import Callable
from decimal import Decimal
from typing import Any

import sqlalchemy as sa

from rules.words import Words, words_from

# Starts a text that is JSON.
_MARK = "\x1e"


class WordsText(sa.TypeDecorator[str]):
    impl = sa.Text
    cache_ok = True

    def process_bind_param(self, value: str | None, dialect: sa.Dialect) -> str | None:
        return value and _pack(value)

    def process_result_value(self, value: str | None, dialect: sa.Dialect) -> str | None:
        return value and _unpack(value)


class WordsJson(sa.TypeDecorator[Any]):
    impl = sa.JSON
    cache_ok = True

    def process_bind_param(self, value: Any, dialect: sa.Dialect) -> Any:
        return _with_each_text(value, _pack)

    def process_result_value(self, value: Any, dialect: sa.Dialect) -> Any:
        return _with_each_text(value, _unpack)


def _with_each_text(value: Any, change: Callable[[str], str]) -> Any:
    if isinstance(value, list):
        return [_with_each_text(each, change) for each in value]
    if isinstance(value, dict):
        return {key: _with_each_text(each, change) for key, each in value.items()}
    return change(value) if isinstance(value, str) else value


def _pack(text: str) -> str:
    # Someone's own text that starts with the mark is packed too, so it is never taken for a code.
    if isinstance(text, Words) or text.startswith(_MARK):
        return _MARK + json.dumps(_as_json(text), ensure_ascii=False)
    return text


def _unpack(stored: str) -> str:
    if not stored.startswith(_MARK):
        return stored
    try:
        text = _from_json(json.loads(stored[1:]))
    except (ValueError, LookupError, TypeError, ArithmeticError, RecursionError):
        # Typed before this column packed anything.
        return stored
    return text if isinstance(text, str) else stored


def _as_json(value: object) -> object:
    if isinstance(value, Words):
        return [value.code, value.plural, {name: _as_json(each) for name, each in value.values.items()}]
    return {"decimal": str(value)} if isinstance(value, Decimal) else value


def _from_json(value: Any) -> object:
    if isinstance(value, list):
        code, plural, values = value
        return words_from(code, plural, {name: _from_json(each) for name, each in dict(values).items()})
    return Decimal(value["decimal"]) if isinstance(value, dict) else value
