import csv
import io
import json
import random
from datetime import date
from pathlib import Path

import pytest

from larp.transfer.signups.cell_questions import Answers
from larp.transfer.signups.column_targets import AnswerKind, OwnQuestion, SignupField, SignupLayout, Target
from larp.transfer.signups.columns import place_columns
from larp.transfer.signups.dates import DateOrder
from larp.transfer.signups.headers import HeaderGuesser
from larp.transfer.signups.people import read_people
from larp.transfer.tables import read_table

SAMPLES = Path(__file__).parent / "signups"
EXPECTED = json.loads((SAMPLES / "expected.json").read_text("utf-8"))
ARCHETYPES = "artisan bureaucrat clergy criminal gladiator legionnaire merchant soothsayer"
FACTIONS = "gentes-maiores gentes-minores plebeians liberti slaves foreign-tribes collegia"
TOPICS = "violence gore romance sexual-content drugs slavery torture profanity"


def named(ids):
    return {id: id.replace("-", " ").title() for id in ids.split()}


def form(*questions):
    return SignupLayout(
        named(ARCHETYPES),
        named(FACTIONS) | {"collegia": "The Collegia"},
        named(TOPICS) | {"drugs": "Drugs and alcohol"},
        date(2026, 12, 1),
        questions,
    )


def read(data, *questions, columns=None, answers=None, **options):
    the_form = form(*questions)
    table = read_table(data.encode() if isinstance(data, str) else data, recognises=HeaderGuesser(the_form).recognises)
    said = {table.headers.index(header): Target.parse(choice) for header, choice in (columns or {}).items()}
    return read_people(table, the_form, place_columns(table, the_form, said), Answers(answers), **options)


def guessed(header):
    (target,) = place_columns(read_table(f'"{header}"\n'.encode()), form()).targets
    return str(target)


def column(header, *cells, questions=(), **options):
    out = io.StringIO()
    rows = [[f"Player {n}", f"p{n}@example.org", cell] for n, cell in enumerate(cells)]
    csv.writer(out).writerows([["Name", "Email", header], *rows])
    return read(out.getvalue(), *questions, **options)


def summary(reading):
    fields = ("name", "email", "archetypes", "factions", "comfort")
    return [{key: getattr(person, key) for key in fields} | {"born": str(person.born)} for person in reading.people]


def places(reading):
    return [(problem.row, problem.column) for problem in reading.problems]


@pytest.mark.parametrize("name", ["forms-download.csv", "linked-sheet.csv", "ticket-shop.csv", "kept-by-hand.xlsx"])
def test_each_sample_gives_the_expected_people_with_no_mapping_by_hand(name):
    reading = read((SAMPLES / name).read_bytes())
    assert (summary(reading), reading.problems) == (EXPECTED, [])


def test_the_long_sample_reads_whole_with_its_flags_and_texts():
    reading = read((SAMPLES / "weekend-120.csv").read_bytes())
    assert (len(reading.people), reading.problems) == (120, [])
    assert reading.people[10].flags == {
        SignupField.PLAY_WITH: ["Rafa Vance"],
        SignupField.KEEP_APART: ["Björn Castell"],
    }
    assert reading.people[4].never == ["artisan"]
    assert reading.people[2].texts == {
        SignupField.PRONOUNS: "she/her",
        SignupField.DIET: "Coeliac, no oats",
        SignupField.HEALTH: "None",
        SignupField.EMERGENCY: "07700900102",
    }


@pytest.mark.parametrize("seed", range(4))
@pytest.mark.parametrize(("name", "separator"), [("linked-sheet.csv", ","), ("ticket-shop.csv", ";")])
def test_column_order_and_letter_case_change_nothing(name, separator, seed):
    rows = list(csv.reader(io.StringIO((SAMPLES / name).read_text("utf-8-sig")), delimiter=separator))
    order = random.Random(seed).sample(range(len(rows[0])), len(rows[0]))
    case = (str.lower, str.upper)[seed % 2]
    rows = [[row[i] if "name" in rows[0][i].lower() else case(row[i]) for i in order] for row in rows]
    out = io.StringIO()
    csv.writer(out, delimiter="\t").writerows([["Name", "Saturnalia"], [], *rows])
    assert summary(read(out.getvalue())) == EXPECTED


@pytest.mark.parametrize(
    ("target", "headers"),
    {
        "email": "E-Mail-Adresse|Adresse e-mail|Dirección de correo electrónico|Адрес электронной почты|メールアドレス",
        "name": "Nom|Wie heißt du?|What should we call you?|Imię i nazwisko|Nombre|Your full name *",
        "born": "Geburtsdatum|Date de naissance|D.O.B.|Date of birth (dd/mm/yyyy)|Födelsedatum|Fødselsdato",
        "submitted": "Zeitstempel|Horodateur|Marca temporal",
        "archetypes:2": "Archetype 2|Archetyp: zweite Wahl|Archétype : deuxième choix|2nd archetype",
        "never": "Archetypen, die du nicht spielen möchtest|Factions you would not join",
        "factions:slaves": "Factions you would enjoy [Slaves]|Fraktionen – Slaves",
        "comfort:slavery": "Slavery|Komfort [Sklaverei]|Comfort: slavery",
        "keep-apart": "Who would you NOT like to play with?|Anyone you don't want to play with?|Mit wem nicht?",
        "emergency": "Emergency contact name|Emergency contact email|Notfallkontakt",
        "health": "Allergies or medical conditions|Medizinische Hinweise",
        "ignore": "Character name|Parent's email|Event name|Cast archetype|City|Place of birth",
    }.items(),
)
def test_headers_are_known_in_other_words_and_languages(target, headers):
    for header in headers.split("|"):
        assert (header, guessed(header)) == (header, target)


def test_a_name_in_two_columns_is_joined():
    for headers in ("First name,Last name", "Vorname,Name", "Nombre,Apellidos"):
        assert read(f"{headers},Email\nJo,Reyes,jo@example.org").people[0].name == "Jo Reyes"


@pytest.mark.parametrize(
    "spelling",
    "1991-12-28|28/12/1991|12/28/91|28.12.1991|28. 12. 1991|28-Dec-91|December 28th, 1991|Sat, 28 Dec 1991|"  # noqa: SIM905
    "28. Dezember 1991|28 déc. 1991|28 de diciembre de 1991|28 grudnia 1991|28 декабря 1991 г.|1991年12月28日|19911228|"
    "33600|1991/12/28 12:00:00 AM|1991-12-28T00:00:00.000Z|1991-12-28 00:00:00+05:30|1991-Dec-28|28DEC1991".split("|"),
)
def test_dates_are_read_however_they_are_spelled(spelling):
    assert column("Born", spelling).people[0].born == date(1991, 12, 28)


def test_one_telling_date_settles_day_and_month_for_the_column():
    assert column("Born", "1/2/1990", "13/2/1990").people[0].born == date(1990, 2, 1)
    assert column("Born", "1/2/1990", "2/13/1990").people[0].born == date(1990, 1, 2)


@pytest.mark.parametrize("others", [["3/3/1990"], ["13/2/1990", "2/13/1990"]])
def test_dates_that_could_be_either_are_asked_about_not_guessed(others):
    reading = column("Born", "1/2/1990", *others)
    assert (reading.people[0].born, reading.asks_date_order, places(reading)) == (None, True, [(2, "Born")])
    answered = column("Born", "1/2/1990", *others, date_order=DateOrder.MONTH_FIRST)
    assert (answered.people[0].born, answered.problems) == (date(1990, 1, 2), [])


@pytest.mark.parametrize("cell", ["31/02/1990", "1990", "34", "soon", "2090-01-01", "1890-01-01", "May 1990"])
def test_what_is_no_date_of_birth_is_reported_and_the_person_kept(cell):
    reading = column("Born", cell)
    assert (reading.people[0].born, places(reading)) == (None, [(2, "Born")])


@pytest.mark.parametrize("cell", ["Yes", "OK", "3", "not fine", "Fine?", "Fine, No", "Fine ❌", "don't want it", "-"])
def test_an_answer_that_is_not_understood_is_never_consent_and_never_quoted(cell):
    reading, other = (column("Comfort [Gore]", each, "Fine", "Ask me first") for each in (cell, "other"))
    assert (reading.people[0].comfort, places(reading), reading.lacks) == ({}, [(2, "Comfort [Gore]")], [])
    assert reading.problems[0].message == other.problems[0].message


def test_limits_on_a_topic_that_the_event_lacks_are_reported():
    assert places(column("Comfort [Spiders]", "No")) == [(1, "Comfort [Spiders]")]


def test_ticks_are_read_in_other_languages():
    reading = column("Factions – Liberti", "Ja", "Nein", "VRAI", "faux", "x", "", "Sí", "0", "perhaps")
    assert [bool(person.factions) for person in reading.people] == [True, False] * 4 + [False]
    assert places(reading) == [(10, "Factions – Liberti")]


def test_a_grid_of_ranks_orders_archetypes_and_a_refusal_beats_a_wish():
    reading = read(
        "Name,Email,Archetypes [Clergy],Archetypes [Artisan],Archetypes [Merchant],Archetypes you would not play\n"
        "Jo,jo@example.org,3rd,1st,2nd,Merchants and wizards\n"
    )
    assert (reading.people[0].archetypes, reading.people[0].never) == (["artisan", "clergy"], ["merchant"])
    assert len(reading.problems) == 2


def test_of_two_rows_the_later_wins_but_never_loosens():
    reading = read(
        "Name,Email,Diet,Pronouns,Gore,Romance,Torture,Violence,Never,Keep apart\n"
        "Jo,JO@Example.org,Vegan,she,No,Fine,Fine,Fine,Clergy,Al\n"
        "Al,al@example.org\n"
        "Jo Reyes,jo@example.org,,they,Want it,Ask me first,,no way!!,Artisan,Bo\n"
    )
    jo, _al = reading.people
    assert (jo.name, jo.texts) == ("Jo Reyes", {SignupField.DIET: "Vegan", SignupField.PRONOUNS: "they"})
    assert jo.comfort == {"gore": "no", "romance": "ask", "torture": "fine"}
    assert (jo.never, jo.flags) == (["artisan", "clergy"], {SignupField.KEEP_APART: ["Al", "Bo"]})
    assert (4, "Email") in places(reading)


def test_later_means_by_timestamp_when_the_sheet_was_sorted():
    reading = read(
        "Timestamp,Name,Email\n2026/11/14 1:00:00 PM GMT+1,Jo New,a@example.org\n"
        "2026/11/14 4:00:00 PM GMT+5:30,Jo,a@example.org\n"
    )
    assert reading.people[0].name == "Jo New"


def test_a_cancelled_order_gives_no_place_and_does_not_cancel_a_paid_one():
    reading = read(
        "Status,Name,Email\ncanceled,Al,al@example.org\npaid,Jo,jo@example.org\nstorniert,Jo,jo@example.org\n"
    )
    assert [person.name for person in reading.people] == ["Jo"]
    assert {(2, "Status"), (4, "Status")} <= set(places(reading))


def test_a_buyers_address_serves_one_attendee_but_never_two():
    reading = read("Email,Attendee name,Attendee email\na@example.org,Al,\nb@example.org,Bo,\nb@example.org,Cy,\n")
    assert [person.email for person in reading.people] == ["a@example.org"]
    assert [problem.row for problem in reading.problems if problem.blocks] == [3, 4]


def test_a_row_that_is_nobody_blocks_but_a_footer_does_not():
    reading = read(
        "Timestamp,Name,Email,Diet,Gore,Born\n,Al,al at example,,,\n,,bo@example.org,,,\n,Cy,,,,\n"
        ",Di,di@example.org,Vegan, no oats,Fine,1990-01-01\n,Ed,Ed <ED@example.org>,,,\nTotal: 5,,,,,\n"
    )
    assert [person.email for person in reading.people] == ["ed@example.org"]
    assert [(problem.row, problem.blocks) for problem in reading.problems] == [
        *((row, True) for row in (2, 3, 4, 5)),
        (7, False),
    ]


def test_a_list_of_names_is_split_only_where_the_parts_are_people():
    cells = ["Reyes, Jr., player 1 and Player 2", "My ex, Player 0", "N/A", "-"]
    people = column("Keep apart", *cells, known_names=["Reyes, Jr."]).people
    assert [person.flags.get(SignupField.KEEP_APART) for person in people] == [
        ["Reyes, Jr.", "player 1", "Player 2"],
        ["Player 0", "My ex, Player 0"],
        None,
        None,
    ]


@pytest.mark.parametrize(
    ("kind", "good", "answer", "bad"),
    [
        (AnswerKind.NUMBER, "2,5", "2.5", "1,200"),
        (AnswerKind.DATE, "14 Feb 27", "2027-02-14", "later"),
        (AnswerKind.ONE, "tent, shared", "t", "Hut; Tent, shared"),
        (AnswerKind.SEVERAL, "Hut, Tent, shared", ["h", "t"], "Castle"),
    ],
)
def test_the_organisers_own_questions_are_read_by_kind(kind, good, answer, bad):
    question = OwnQuestion("7", "Mine?", kind, {"t": "Tent, shared", "h": "Hut"}, restricted=True)
    reading = column("MINE", good, bad, questions=[question])
    assert [person.answers for person in reading.people] == [{"7": answer}, {}]
    assert places(reading) == [(3, "MINE")]
    assert bad not in reading.problems[0].message
