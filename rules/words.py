"""What the rules say to people, as a code and its values, so that the caller can word it in any language.

The code is the English with named placeholders, as in gettext. Nothing here translates.
"""

from collections.abc import Iterable, Mapping
from decimal import Decimal


class Words(str):
    """Reads as its English, which is what commands print and what is stored.

    Any operation on it gives a plain ``str``, which cannot be translated. Build on it with ``say`` and ``joined``.
    """

    code: str
    # For a code that depends on the value ``num``.
    plural: str | None
    # Names, numbers and other ``Words``. A ``Decimal`` is written as the reader's language writes numbers.
    values: Mapping[str, object]


def say(code: str, /, **values: object) -> str:
    return words_from(code, None, values)


def say_count(singular: str, plural: str, num: int, /, **values: object) -> str:
    return words_from(singular, plural, {"num": num, **values})


def joined(separator: str, parts: Iterable[str]) -> str:
    """Return the parts that are not empty, with punctuation between them."""
    kept = [part for part in parts if part]
    if len(kept) < 2:
        return kept[0] if kept else ""
    if not any(isinstance(part, Words) for part in kept):
        return separator.join(kept)
    values = {str(place): part for place, part in enumerate(kept)}
    code = separator.join(f"%({place})s" for place in values)
    return words_from(code, None, values)


def sentences(*parts: str) -> str:
    return joined(" ", parts)


def labelled(label: str, value: str) -> str:
    """Return "Body: strong", or whichever of the two is not empty. Languages space the colon differently."""
    return say("%(label)s: %(value)s", label=label, value=value) if label and value else label or value


def bracketed(name: str, detail: str) -> str:
    """Return "Literacy (Greek)", or the name alone."""
    return joined("", (name, " (", detail, ")")) if detail else name


def span(least: object, most: object = None) -> str:
    """Return "2 to 4", or the one number."""
    return str(least) if most in (None, least) else say("%(least)s to %(most)s", least=least, most=most)


def words_from(code: str, plural: str | None, values: Mapping[str, object]) -> Words:
    """For a code that is not written out here, such as a stored one. It reaches no catalogue."""
    english = code if plural is None or values["num"] == 1 else plural
    shown = {name: f"{value:,}" if isinstance(value, Decimal) else value for name, value in values.items()}
    words = Words(english % shown)
    words.code, words.plural, words.values = code, plural, values
    return words
