"""The sample's people as other form tools, shops and languages would give them, and as broken files."""

# ruff: noqa: E501

import io
import random
import re
import zipfile
from datetime import date, datetime, timedelta
from xml.sax.saxutils import escape

import pytest
from openpyxl import Workbook

from larp.accounts.models import HOST
from larp.foundation.errors import Refused
from larp.transfer.sheets import Corrections, File
from larp.transfer.signup_plan import plan_import
from larp.transfer.signup_sheet import read_sheet
from tests.support import make
from tests.support.transfer import SAMPLES, as_csv
from tests.transfer.test_signups import EXPECTED, form, guessed, read, summary

FORM = form()
ANSWERS = {"want": "Want it", "fine": "Fine", "ask": "Ask me first", "off-screen": "Off-screen only", "no": "No"}
# Time, address, name, birth, three choices, factions, and the stem of the comfort grid.
HEADERS = {
    "de": "Zeitstempel|E-Mail-Adresse|Name|Geburtsdatum|Archetyp: 1. Wahl|Archetyp: 2. Wahl|Archetyp: 3. Wahl|Fraktionen|Komfort",
    "fr": "Horodateur|Adresse e-mail|Nom et prénom|Date de naissance|Archétype : 1er choix|Archétype : 2ème choix|Archétype : 3ème choix|Factions souhaitées|Confort",
    "es": "Marca temporal|Nombre de usuario|Nombre|Fecha de nacimiento|Arquetipo: 1ª opción|Arquetipo: 2ª opción|Arquetipo: 3ª opción|Facciones que te gustarían|Comodidad",
    "it": "Informazioni cronologiche|Indirizzo email|Come ti chiami?|Data di nascita|Archetipo: prima scelta|Archetipo: seconda scelta|Archetipo: terza scelta|Fazioni|Limiti",
    "pl": "Sygnatura czasowa|Nazwa użytkownika|Imię i nazwisko|Data urodzenia|Archetyp: pierwszy wybór|Archetyp: drugi wybór|Archetyp: trzeci wybór|Frakcje|Komfort",
    "sv": "Tidstämpel|E-postadress|Vad heter du?|Födelsedatum|Arketyp: förstahandsval|Arketyp: andrahandsval|Arketyp: tredjehandsval|Fraktioner|Gränser",
    "nb": "Tidsmerke|Brukernavn|Fullt navn|Fødselsdato|Arketype: førstevalg|Arketype: andrevalg|Arketype: tredjevalg|Fraksjoner|Grenser",
    "da": "Tidsstempel|Mailadresse|Kaldenavn|Fødselsdato|Arketype: første valg|Arketype: andet valg|Arketype: tredje valg|Fraktioner|Grænser",
    "fi": "Aikaleima|Sähköpostiosoite|Kutsumanimi|Syntymäaika|Arkkityyppi: ensimmäinen|Arkkityyppi: toinen|Arkkityyppi: kolmas|Faktiot|Rajat",
    "nl": "Tijdstempel|Gebruikersnaam|Voor- en achternaam|Geboortedatum|Archetype: 1e keuze|Archetype: 2e keuze|Archetype: 3e keuze|Facties|Grenzen",
}  # fmt: skip


def comfort(person):
    return [ANSWERS.get(person["comfort"].get(topic), "") for topic in FORM.topics]


def names(person, kind):
    return [getattr(FORM, kind)[each] for each in person[kind]]


def google_forms(language, spell=lambda day: day):
    *headers, grid = HEADERS[language].split("|")
    rows = [[*headers, *(f"{grid} [{name}]" for name in FORM.topics.values())]]
    for number, person in enumerate(EXPECTED):
        when, born = datetime(2026, 11, 3, 19) + timedelta(minutes=number), date.fromisoformat(person["born"])  # noqa: DTZ001
        wishes = [*[*names(person, "archetypes"), "", ""][:3], ", ".join(names(person, "factions"))]
        rows.append([when, person["email"], person["name"], spell(born), *wishes, *comfort(person)])
    return rows


def microsoft_forms(own=("ID", "Start time", "Completion time", "Email", "Name", "Last modified time")):
    """An anonymous form has an address and a name column of its own, which say nothing."""
    asked = ["Name2", "Email2", "Date of birth", "Rank the archetypes", "Which factions would you enjoy?\xa0"]
    rows = [[*own, *asked, *FORM.topics.values()]]
    for number, person in enumerate(EXPECTED, 1):
        lists = ["".join(f"{name};" for name in names(person, kind)) for kind in ("archetypes", "factions")]
        about = [person["name"], person["email"], date.fromisoformat(person["born"])]
        rows.append(
            [number, "11/3/26 19:00:00", "11/3/26 19:05:00", "anonymous", "", "", *about, *lists, *comfort(person)]
        )
    return rows


def shop(headers, status, tick):
    """Order, status, the buyer's name and address, then the attendee's."""
    rows = [[*headers.split("|"), "Date of birth", "Archetypes, best first", *FORM.factions.values(), *FORM.topics]]
    for person in EXPECTED:
        given, _, family = person["name"].partition(" ")
        who = ["K7", status, "Pat Buyer", "buyer@example.org", given, family, person["email"], person["born"]]
        ticks = [tick[faction in person["factions"]] for faction in FORM.factions]
        rows.append([*who, " | ".join(names(person, "archetypes")), *ticks, *comfort(person)])
    return rows


def as_xlsx(rows):
    book, out = Workbook(), io.BytesIO()
    for row in rows:
        book.active.append(row)
    for cell in (cell for row in book.active for cell in row if cell.data_type == "f"):
        cell.data_type = "s"
    book.save(out)
    return out.getvalue()


def as_ods(rows):
    def cell(value):
        if isinstance(value, date):
            return f'<table:table-cell office:value-type="date" office:date-value="{value.isoformat()}"/>'
        return f'<table:table-cell office:value-type="string"><text:p>{escape(str(value))}</text:p></table:table-cell>'

    body = "".join(f"<table:table-row>{''.join(map(cell, row))}</table:table-row>" for row in rows)
    spaces = " ".join(f'xmlns:{n}="urn:oasis:names:tc:opendocument:xmlns:{n}:1.0"' for n in ("office", "table", "text"))
    out = io.BytesIO()
    with zipfile.ZipFile(out, "w") as archive:
        archive.writestr("mimetype", "application/vnd.oasis.opendocument.spreadsheet")
        archive.writestr("META-INF/manifest.xml", "<manifest/>")
        archive.writestr(
            "content.xml",
            f'<office:document-content {spaces}><office:body><office:spreadsheet><table:table table:name="Svar">'
            f"{body}</table:table></office:spreadsheet></office:body></office:document-content>",
        )
    return out.getvalue()


SOURCES = {
    **{f"google-{each}": as_csv(*google_forms(each, lambda day: f"{day:%d.%m.%Y}")) for each in HEADERS},
    "google-xlsx": as_xlsx([["Anmeldungen"], [], *google_forms("de")]),
    "google-ods": as_ods(google_forms("sv")),
    "microsoft": as_xlsx(microsoft_forms()),
    "microsoft-de": as_xlsx(microsoft_forms(("ID", "Startzeit", "Fertigstellungszeit", "E-Mail", "Name", "Geändert"))),
    "eventbrite": as_csv(
        *shop("Order #|Attendee Status|Buyer Name|Buyer Email|First Name|Last Name|Email", "Attending", ("", "x"))
    ),
    **{
        f"pretix-{language}": as_csv(*shop(headers, status, tick))
        for language, headers, status, tick in [
            ("en", "Order code|Status|Invoice address name|E-mail|Attendee name: Given name|Attendee name: Family name|Attendee e-mail", "paid", ("No", "Yes")),
            ("de", "Bestellnummer|Status|Rechnungsadresse Name|E-Mail|Name Teilnehmer*in: Vorname|Name Teilnehmer*in: Nachname|E-Mail Teilnehmer*in", "bezahlt", ("Nein", "Ja")),
            ("fr", "Code de commande|Statut|Nom de l'acheteur|E-mail|Nom du participant : Prénom|Nom du participant : Nom de famille|Adresse e-mail du participant", "payé", ("Non", "Oui")),
            ("es", "Código|Estado|Nombre del comprador|Correo electrónico|Nombre del asistente|Apellidos del asistente|Correo electrónico del asistente", "pagado", ("No", "Sí")),
            ("it", "Codice ordine|Stato|Nome acquirente|Email|Nome partecipante|Cognome partecipante|Email partecipante", "pagato", ("No", "Sì")),
            ("nl", "Bestelcode|Status|Naam koper|E-mail|Voornaam deelnemer|Achternaam deelnemer|E-mailadres van aanwezige", "betaald", ("Nee", "Ja")),
            ("pl", "Kod|Status|Nabywca|E-mail|Imię uczestnika|Nazwisko uczestnika|Adres e-mail uczestnika", "opłacone", ("Nie", "Tak")),
        ]
    },
}  # fmt: skip


@pytest.mark.parametrize("source", SOURCES)
def test_the_same_people_are_read_from_other_tools_and_languages(source):
    reading = read(SOURCES[source])
    assert (reading.problems, summary(reading)) == ([], EXPECTED)


@pytest.mark.parametrize(
    ("target", "headers"),
    {
        "never": "Archetypen, die du nicht spielen willst|Arquetipos que no jugarías|Arketyper du inte vill spela|"
        "Archetypy, których nie chcesz grać|Archetypes to avoid|Unwanted archetypes|Arkkityypit, joita et halua",
        "keep-apart": "Von wem möchtest du getrennt werden?|Qui souhaitez-vous éviter ?|Keep-apart list|"
        "Någon du vill hållas isär från?|Noen du må holdes adskilt fra?|Anyone you would rather avoid?",
        "name": "Name you go by|Wie möchtest du genannt werden?|Spielername|Nickname|Name des Teilnehmers|Tilltalsnamn",
        "born": "Birth-date|Geb.-Datum|Date naissance|Fecha nac.|Birth day|Geboren am",
        "ignore": "Name of your character|Discord name|Name des Charakters|Rechnungsadresse Name|Nom de l'événement",
    }.items(),
)
def test_more_headers_are_known(target, headers):
    for header in headers.split("|"):
        assert (header, guessed(header)) == (header, target)


def test_two_archetype_columns_are_ranked_by_their_headers_not_their_order():
    reading = read("Name,Email,Backup archetype,Preferred archetype\nJo,jo@example.org,Clergy,Artisan\n")
    assert reading.people[0].archetypes == ["artisan", "clergy"]


SCRAPS = [b'"', b",", b";", b"\n", b"\0", b"\xff", b"=", b"99999", b"0001-01-01 00:00+14", b"1/1/9999 99:99", b"[{"]


def damaged(content, chance):
    content = bytearray(content)
    for _ in range(chance.randint(1, 8)):
        start = chance.randrange(len(content) + 1)
        content[start : start + chance.choice([0, 1, 10, 60])] = chance.choice([*SCRAPS, chance.randbytes(3), b""])
    return bytes(content)


def damaged_inside(content, chance):
    """Damage to the archive itself never gets past its checksums."""
    out = io.BytesIO()
    with zipfile.ZipFile(io.BytesIO(content)) as source, zipfile.ZipFile(out, "w") as archive:
        victim = chance.choice(source.namelist())
        for name in source.namelist():
            part = source.read(name)
            if name == victim:
                part = re.sub(rb"\d+", lambda n: chance.choice(NUMBERS) if chance.random() < 0.02 else n[0], part)
            archive.writestr(name, damaged(part, chance) if name == victim and chance.random() < 0.3 else part)
    return out.getvalue()


NUMBERS = [b"0", b"-1", b"", b"999", b"1e308", b"4294967296", b"NaN"]


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(2))
def test_a_damaged_file_is_read_or_refused_and_no_row_goes_unmentioned(app, seed):
    event, chance, outcomes = make.event(), random.Random(seed), set()
    originals = [(SAMPLES / "ticket-shop.csv").read_bytes(), (SAMPLES / "linked-sheet.csv").read_bytes()]
    for original in [*originals, SOURCES["google-xlsx"], SOURCES["google-ods"]] * 12:
        spoil = damaged_inside if original.startswith(b"PK") and chance.random() < 0.8 else damaged
        try:
            plan = plan_import(HOST, read_sheet(HOST, event, File("file", spoil(original, chance)), Corrections()))
        except Refused:
            outcomes.add("refused")
            continue
        outcomes.add("read")
        mentioned = {each.row for each in (*plan.reading.people, *plan.problems)}
        unmentioned = {row.number for row in plan.sheet.table.rows} - mentioned
        assert plan.reading.lacks or len(unmentioned) <= sum("twice" in each.message for each in plan.problems)
    assert outcomes == {"read", "refused"}
