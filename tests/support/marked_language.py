"""A made-up language. It is the English in Cyrillic letters, so any Latin word left on a page was not translated.

It passes for Bulgarian, whose dates are in those letters too. Its text is about two fifths longer than the English.
"""

import re
import string

import pytest

from larp.foundation import catalogues
from larp.translations.__main__ import update_catalogue, write_catalogue
from larp.translations.extracting import extract_messages

MARKED = "bg"
_LETTERS = "абцдефгхийклмнопярстувшжыз"
_TO_CYRILLIC = str.maketrans(string.ascii_letters, _LETTERS + _LETTERS.upper())
_WORD_OR_CODE = re.compile(r"%\(\w+\)[-+.\d]*[a-z]|\{\w+\}|<[^>]*>|([A-Za-z]+)")


def marked(english):
    def lengthen(found):
        word = found[1]
        return (word + word[::-1][: round(len(word) * 0.5)].lower()).translate(_TO_CYRILLIC) if word else found[0]

    return _WORD_OR_CODE.sub(lengthen, english)


def is_marked(text):
    return re.search(f"[{_LETTERS}]{{3}}", text) is not None


@pytest.fixture(scope="session")
def marked_catalogues(tmp_path_factory):
    folder = tmp_path_factory.mktemp("translations")
    file = folder / MARKED / catalogues.CATALOGUE
    catalogue = update_catalogue(file, MARKED, extract_messages())
    for message in catalogue:
        if message.id:
            message.string = tuple(map(marked, message.id)) if message.pluralizable else marked(message.id)
    write_catalogue(file, catalogue)
    return folder


@pytest.fixture
def marked_language(marked_catalogues, monkeypatch):
    """It is on offer, in place of the real translations."""
    monkeypatch.setattr(catalogues, "TRANSLATIONS", marked_catalogues)
    return MARKED
