"""Turning a submitted form's texts into the values of a creation or a purchase."""

from collections.abc import Sequence

from rules.errors import BadInput, quoted
from rules.ledger import Json
from rules.views import SheetField
from rules.words import say


def answer_to(field: SheetField, sent: Sequence[str]) -> str | int | bool | list[str]:
    texts = [" ".join(text.split()) for text in ([sent] if isinstance(sent, str) else sent) if text.strip()]
    last = texts[-1] if texts else ""
    match field.kind:
        case "choices" | "texts":
            return list(dict.fromkeys(texts))
        case "flag":
            return bool(texts)
        case "number":
            if last and not (last.isdecimal() and len(last) <= 3):
                raise BadInput(field.name, say("must be a whole number, 0 or more, not %(text)s", text=quoted(last)))
            return int(last or 0)
        case _:
            return last


def put(target: Json, key: str, value: object) -> None:
    """Set a dotted key in place. An empty value removes it, so that stored sheets stay small."""
    first, _, rest = key.partition(".")
    if rest:
        inner = dict(target.get(first) or {})
        put(inner, rest, value)
        value = inner
    if value:
        target[first] = value
    else:
        target.pop(first, None)
