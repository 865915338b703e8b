"""Columns that name other people: a plain wish is read, and nothing else is guessed."""

import pytest

from larp.transfer.signups.column_targets import OwnQuestion, SignupField
from tests.support.transfer import as_csv
from tests.transfer.test_signups import read

PEOPLE = ["Ida Marsh", "Tom Reed", "Una Bell", "Łucja Żółć", "Kofi Mensah"]


def sheet(header, *cells, questions=(), **options):
    cells = [*cells, *[""] * len(PEOPLE)]
    rows = [[name, f"p{number}@example.org", cells[number]] for number, name in enumerate(PEOPLE)]
    return read(as_csv(["Name", "Email", header], *rows), *questions, **options)


def is_asked(reading, header):
    return [problem.column for problem in reading.lacks] == [header]


NO_WISHES = """Is there anyone you'd like to avoid playing with?|People I cannot play with|Anyone you can't play with
Anyone you don't feel safe playing with?|Who would you hate to play with?|Anyone you refuse to play with?
Who would you be uncomfortable playing with?|Who do you dread playing with?|I'd sooner stay home than play with
Least like to play with|Play with 🚫|No-play|Anyone you would rather not play opposite?|Who should we keep you from?
Mit wem möchtest du auf keinen Fall spielen?|Mit wem möchtest du ungern spielen?|Mit wem hast du Streit?
Avec qui refusez-vous de jouer ?|¿Con quién prefieres evitar jugar?|Con chi non vuoi giocare?|Z kim wolisz nie grać?
Met wie speel je liever nooit?|Vem vill du helst slippa spela med?|Kenen kanssa et halua pelata?
Not comfortable playing romance with|Who should not be in your faction?|Play with? (no)|Not in my room
Red flag|Yellow flags|Green flag|Flags|Blacklist|Name of anyone you want to avoid
Who would you not share a room with?"""
NO_WISHES = NO_WISHES.replace("\n", "|").split("|")
SPELLINGS = [
    "Tom Reed",
    "tom reed",
    "Reed, Tom",
    "Tom",
    "Tom R.",
    "p1@example.org",
    "Zebulon Quill",
    "Marcus",
    "Kofi & Una",
]


@pytest.mark.parametrize("header", NO_WISHES)
def test_a_column_of_people_that_is_no_plain_wish_keeps_them_apart_or_is_asked_about(header):
    for cell in SPELLINGS:
        reading = sheet(header, cell)
        flags = reading.people[0].flags
        assert (is_asked(reading, header) and not flags) or list(flags) == [SignupField.KEEP_APART], cell
        assert cell not in str(reading.problems)


@pytest.mark.parametrize("header", ["Notes", "Anything else?", "Q7", "Kivel?", "備考", "Nemesis"])
@pytest.mark.parametrize(
    "cell",
    ["Tom Reed", "Kofi", "Zebulon Quill", "Marcus", "Please keep me well clear of Łucja Żółć, thanks", "not near Tom"],
)
def test_names_are_noticed_under_a_header_that_says_nothing(header, cell):
    assert is_asked(sheet(header, cell), header)


@pytest.mark.parametrize(
    "header",
    "Who would you like to play with?|Play with|Is there anyone you'd especially love to play with? (optional)|"  # noqa: SIM905
    "Friends you want to be cast with|Mit wem möchtest du gerne spielen?|Avec qui aimeriez-vous jouer ?|"
    "¿Con quién te gustaría jugar?|Vem vill du spela med?|Z kim chcesz grać?".split("|"),
)
def test_a_plain_wish_is_read_with_no_question(header):
    reading = sheet(header, "Tom Reed and Una Bell", "Anyone!", "No one in particular")
    assert [person.flags for person in reading.people[:3]] == [
        {SignupField.PLAY_WITH: ["Tom Reed", "Una Bell"]},
        {},
        {},
    ]
    assert reading.problems == []


@pytest.mark.parametrize(
    ("cell", "wished"),
    [
        ("Anyone but Tom Reed", None),
        ("NOT Tom Reed", None),
        ("anyone except Tom Reed", None),
        ("Tom Reed, no thanks", None),
        ("Tom Reed ❌", None),
        ("Alle außer Tom Reed", None),
        ("Una Bell, but please not Tom Reed", ["Una Bell"]),
        ("Una Bell\nNever Tom Reed", ["Una Bell"]),
    ],
)
def test_a_refusal_typed_into_a_wish_pairs_nobody_and_reaches_the_safety_team(cell, wished):
    flags = sheet("Play with", cell).people[0].flags
    assert flags.get(SignupField.PLAY_WITH) == wished
    assert "Tom Reed" in flags[SignupField.KEEP_APART][0]


def test_an_ordinary_question_of_the_form_takes_no_names_but_one_for_the_safety_team_does():
    assert is_asked(sheet("Worries", "Tom Reed", questions=[OwnQuestion("7", "Worries")]), "Worries")
    reading = sheet("Worries", "Tom Reed", questions=[OwnQuestion("7", "Worries", restricted=True, for_safety=True)])
    assert (reading.problems, reading.people[0].answers) == ([], {"7": "Tom Reed"})


@pytest.mark.parametrize(
    ("header", "cells"),
    {
        "City": "New York|Milton Keynes|Florence",
        "Where are you travelling from?": "Saint Albans|Bath",
        "Character name": "Gaius Valerius|Marcus|Una",
        "Company": "Acme Props",
        "How did you hear about us?": "Tom Reed|Facebook Group|A friend",
        "Who would you like to share a room with?": "Tom Reed|Ida Marsh",
        "Emergency contact": "Tom Reed 07700900100|Maria Reed",
        "Buyer name": "Ida Marsh|Ida Marsh",
        "Type your name to agree": "Ida Marsh|Tom Reed|Una Bell",
        "Dietary needs": "Vegan|Same as Ida Marsh|No nuts",
        "Anything else?": "Looking forward to it!|No|I will arrive late on Friday|Thanks",
        "Comments": "Can't wait|I may need to cancel if my exam moves",
        "T-shirt size": "M|XL|Extra Large",
        "Previous larps": "College Of Wizardry|Odysseus",
        "Would you like to play with foam weapons?": "Yes|No|Yes",
        "How far away from the site do you live?": "20 km|3 hours",
        "I accept the cancellation policy": "Yes|Yes|Yes",
        "Can people take photos of you?": "Yes|No|Ask first",
        "Sex": "F|M|F|F|M",
        "Relationship status": "Single|Married",
        "Blood type": "A|0|AB",
        "How many people can you drive?": "3|2",
        "Age": "34|27|41",
        "Payment method": "Bank Transfer|Credit Card",
        "Experience": "First Time|Veteran",
        "Discord": "ida#1234|tomreed",
    }.items(),
)
def test_ordinary_columns_raise_no_question_and_no_flag(header, cells):
    reading = sheet(header, *cells.split("|"))
    assert (reading.lacks, [person.name for person in reading.people if not person.flags]) == ([], PEOPLE)


def test_a_flag_longer_than_a_name_loses_no_word_and_too_many_stop_the_row():
    story = "somebody " * 30 + "called Zebulon"
    assert " ".join(sheet("Keep apart", story).people[0].flags[SignupField.KEEP_APART]) == story
    crowd = sheet("Keep apart", ", ".join(f"Some One{number}" for number in range(101)))
    assert [(problem.row, problem.blocks) for problem in crowd.problems] == [(2, True)]
