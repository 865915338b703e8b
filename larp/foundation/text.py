"""Text helpers: folding names to compare them, slugs, one-line text and fingerprints."""

import hashlib
import json
import re
import unicodedata

import regex

# A letter with its accents, or an emoji with its parts, in code points. The longest in real use have about ten, and the
# memory that typesetting one takes grows with the square.
LONGEST_LETTER = 32
# Only a long run of characters beyond the Latin alphabets can hold a longer one, and runs are quicker to find.
_LONG_RUN = regex.compile(rf"[^\x00-\xa8]{{{LONGEST_LETTER},}}")
_LETTER = regex.compile(r"\X")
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


def trim_letters(text: str) -> str:
    """The text with the excess of accents, joiners and other marks taken off any letter that has too many."""

    def trim(run: regex.Match[str]) -> str:
        # Less one, for the Latin letter that the run's first marks may sit on.
        return "".join(letter[: LONGEST_LETTER - 1] for letter in _LETTER.findall(run[0]))

    return _LONG_RUN.sub(trim, text)


def has_overloaded_letter(text: str) -> bool:
    return trim_letters(text) != text


def fingerprint(value: object) -> str:
    """A digest of JSON-like data that ignores the order of keys."""
    return hashlib.sha256(json.dumps(value, sort_keys=True, default=str).encode()).hexdigest()
