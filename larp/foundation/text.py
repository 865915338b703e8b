"""Comparing and naming things as people do."""

import hashlib
import json
import re
import unicodedata

# Letters that Unicode does not split into a base and an accent, and the apostrophe that phones type.
_PLAIN = str.maketrans({"ł": "l", "ø": "o", "đ": "d", "ð": "d", "þ": "th", "æ": "ae", "œ": "oe", "ı": "i", "’": "'"})


def fold(text: str) -> str:
    """The text without case, accents, invisible marks or extra spaces: the form in which names are compared."""
    letters = unicodedata.normalize("NFKD", text).casefold()
    bare = "".join(letter for letter in letters if unicodedata.category(letter) not in ("Mn", "Cf"))
    return " ".join(bare.translate(_PLAIN).split())


def slugify(text: str) -> str:
    """An id for addresses. Empty when the text has no Latin letter or digit."""
    return "-".join(re.findall(r"[a-z0-9]+", fold(text).replace("'", "")))


def one_line(text: str) -> str:
    return " ".join(text.split())


def fingerprint(value: object) -> str:
    """A digest of JSON-like data that ignores the order of keys."""
    return hashlib.sha256(json.dumps(value, sort_keys=True, default=str).encode()).hexdigest()
