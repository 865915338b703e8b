"""The id that a name gives, and the forms in which names are compared."""

import re
import unicodedata

_APOSTROPHES = str.maketrans("’‘ʼ`´", "'''''")
_PLAIN = str.maketrans({"ł": "l", "ø": "o", "đ": "d", "ð": "d", "þ": "th", "æ": "ae", "œ": "oe", "ı": "i"})


def make_id(name: str) -> str:
    """The name in lower case, without apostrophes and colons, and with hyphens between its words."""
    text = re.sub("[':]", "", unicodedata.normalize("NFC", name).translate(_APOSTROPHES).lower())
    return "-".join("".join(each if unicodedata.category(each)[0] in "LMN" else " " for each in text).split())


def name_key(name: str) -> str:
    """The name whatever its case, spacing and kind of apostrophe."""
    return " ".join(unicodedata.normalize("NFKC", name.translate(_APOSTROPHES)).casefold().split())


def loose_key(name: str) -> str:
    """The name or id without its accents and punctuation too."""
    letters = unicodedata.normalize("NFKD", make_id(name)).casefold().translate(_PLAIN)
    return "".join(each for each in letters if not unicodedata.combining(each))


def by_loose_key(names: dict[str, str]) -> dict[str, str]:
    """The ids by the loose keys of their names, leaving out a key that two share."""
    found: dict[str, list[str]] = {}
    for key, name in names.items():
        found.setdefault(loose_key(name), []).append(key)
    return {loose: keys[0] for loose, keys in found.items() if len(keys) == 1}
