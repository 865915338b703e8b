"""The shipped catalogues are whole, and the check that says so can fail."""

import re
from fnmatch import filter as matching
from io import BytesIO

import pytest
from babel.messages import Catalog
from babel.messages.pofile import read_po

from larp.foundation import catalogues
from larp.foundation.staff_only import PATTERNS, is_staff_only
from larp.translations.__main__ import update_catalogue, write_catalogue
from larp.translations.checking import find_faults
from larp.translations.extracting import ROOT, extract_messages, source_files

PLURAL = ("%(num)s day for %(name)s", "%(num)s days for %(name)s")


@pytest.fixture(scope="module")
def template():
    return extract_messages()


def read(file):
    return read_po(BytesIO(file.read_bytes()))


def test_no_language_lacks_a_message_or_breaks_one(template, marked_catalogues):
    files = [*marked_catalogues.rglob("*.po"), *catalogues.TRANSLATIONS.rglob("*.po")]
    faults = [f"{file.parent.parent.name}: {fault}" for file in files for fault in find_faults(read(file), template)]
    assert not faults, "Run `make translations`, and translate these:\n" + "\n".join(faults)


def test_the_catalogue_has_what_players_and_the_door_see_and_no_staff_page(template):
    for seen in ("Ask me first", "Already in", "Violence", "This field is required.", "Played by"):
        assert template.get(seen) is not None, seen
    assert "Copy this event" not in template


@pytest.mark.parametrize(
    ("english", "german", "flags", "fault"),
    [
        ("Pay %(amount)s", "Zahle %(amount)s", [], None),
        (PLURAL, ("Ein Tag für %(name)s", "%(num)s Tage für %(name)s"), [], None),
        ("Pay %(amount)s", "", [], "not translated"),
        (PLURAL, ("Ein Tag für %(name)s", ""), [], "not translated"),
        ("Pay", "Zahle", ["fuzzy"], "fuzzy"),
        ("Pay %(amount)s", "Zahle %(betrag)s", [], "placeholders"),
        ("Pay %(amount)s", "Zahle %(amount)d", [], "placeholders"),
        ("Pay %(amount)s", "Zahle", [], "placeholders"),
        ("Half", "50 %", [], "placeholders"),
        ("You took {amount}.", "Du hast {betrag}.", [], "placeholders"),
        ("Say cut", 'Sag "Stopp"', [], "placeholders"),
        ("Pay", "<b>Zahle</b>", [], "placeholders"),
    ],
)
def test_the_check_names_each_kind_of_fault(english, german, flags, fault):
    source, catalogue = Catalog(), Catalog("de")
    source.add(english)
    catalogue.add(english, german, flags=flags)
    assert [each[: len(fault or "")] for each in find_faults(catalogue, source)] == ([fault] if fault else [])


def test_updating_keeps_translations_and_the_mark_and_asks_for_what_is_new(tmp_path):
    file, before, after = tmp_path / "messages.po", Catalog(), Catalog()
    for source, messages in ((before, ["Pay", "Gone"]), (after, ["Pay", "Your ticket"])):
        for each in messages:
            source.add(each)
    catalogue = update_catalogue(file, "de", before)
    catalogue["Pay"].string, catalogue["Gone"].string = "Zahle", "Weg"
    write_catalogue(file, catalogue)
    assert [each.partition(":")[0] for each in find_faults(read(file), after)] == [
        "not in the catalogue as it is in the source",
        "no longer used",
    ]
    write_catalogue(file, update_catalogue(file, "de", after))
    assert list(find_faults(read(file), after)) == ["not translated: 'Your ticket'"]
    assert file.read_text(encoding="utf-8").startswith(catalogues.MODEL_TRANSLATED)


def test_each_path_said_to_be_for_staff_exists():
    files = source_files()
    assert [pattern for pattern in PATTERNS if not matching(files, pattern)] == []


def test_a_word_with_two_meanings_is_two_messages_and_each_is_checked(template):
    assert template.get("Phone").locations != template.get("Phone", "this device").locations
    source, catalogue = Catalog(), Catalog("de")
    source.add("Phone")
    source.add("Phone", context="this device")
    catalogue.add("Phone", "Telefon")
    catalogue.add("Phone", "Anrufen", context="button")
    assert list(find_faults(catalogue, source)) == [
        "not in the catalogue as it is in the source: 'Phone' (this device)",
        "no longer used: 'Phone' (button)",
    ]


def test_no_translated_template_borrows_from_one_for_staff():
    borrowed = {
        (path, name)
        for path in source_files()
        if path.endswith(".html") and not is_staff_only(path)
        for name in re.findall(r'"([\w/]+\.html)"', (ROOT / path).read_text(encoding="utf-8"))
        if is_staff_only(f"templates/{name}")
    }
    # The receipt takes only a cell for an amount, which has no words.
    assert borrowed == {("templates/books/receipt.html", "books/parts.html")}
