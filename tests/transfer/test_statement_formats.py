import io
import zipfile
from datetime import date, datetime
from decimal import Decimal

import pytest
from openpyxl import Workbook

from larp.transfer.sheets import Corrections, File
from larp.transfer.statements.amounts import read_amount
from larp.transfer.statements.reading import read_statement
from larp.transfer.statements.sheet import remember_sheet
from larp.transfer.tables import UnreadableFile
from tests.support import make
from tests.support.statements import DAY, FORMATS, Transfer, as_camt, as_mt940, as_ofx, camt_entry, camt_of

TRANSFERS = [Transfer("1234.56", "Deposit for Zoë & me", "Zoë Müller"), Transfer("-7.00", "Fee", "The Bank")]


@pytest.fixture
def event(app):
    return make.event()


def read(event, content, **said):
    content = content.encode() if isinstance(content, str) else content
    return read_statement(event, File("statement", content), Corrections(**said))[0]


def amounts(reading):
    assert [str(each) for each in reading.problems if each.blocks] == []
    return [f"{line.amount:.2f}" for line in reading.lines]


def test_every_format_gives_the_same_lines_however_it_was_saved(event):
    for write in FORMATS:
        for encoding in ("utf-8", "utf-8-sig", "utf-16"):
            lines = read(event, write(*TRANSFERS).decode().encode(encoding)).lines
            assert [
                Transfer(f"{each.amount:.2f}", each.text, each.payer, each.date, each.currency) for each in lines
            ] == TRANSFERS


@pytest.mark.parametrize(
    ("written", "value"),
    {
        "1.234,56": "1234.56",
        "1,234.56": "1234.56",
        "1'234.50": "1234.5",
        "1\u202f234,56 €": "1234.56",
        "−60,00": "-60",
        "60,00-": "-60",
        "(12.00)": "-12",
        "60.00 DR": "-60",
        "+£60": "60",
        "kr. 50,-": "50",
        "12,34,56": None,
        "1e5": None,
        "sixty": None,
    }.items(),
)
def test_an_amount_is_read_as_banks_write_it(written, value):
    amount = read_amount(written)
    assert (amount and amount.value()) == (value and Decimal(value))


LAYOUTS = {
    "title rows": "Umsatzanzeige;Verein\nIBAN;DE02 1203\nSaldo;1.000,00;EUR\n\n"
    "Buchung;Valuta;Auftraggeber/Empfänger;Verwendungszweck;Saldo;Währung;Betrag;Währung\n"
    "14.03.2026;14.03.2026;Jo Bell;RF14 0001;2.234,56;EUR;1.234,56;EUR\n"
    "15.03.2026;15.03.2026;Bank;Miete;2.227,56;EUR;-7,00;EUR\n",
    "paid in and out": "Date,Type,Description,Paid out,Paid in,Balance\n13 Mar 2026,,Opening balance,,,0.00\n"
    '14 Mar 2026,FPI,J BELL RF14 0001,,"1,234.56","1,234.56"\n15 Mar 2026,DD,RENT,7.00,,"1,227.56"\n'
    ',,Total,7.00,"1,234.56",\n',
    "a column for the direction": "Datum,Naam / Omschrijving,Af Bij,Bedrag (EUR),Mededelingen\n"
    '20260314,J Bell,Bij,"1234,56",RF14 0001\n20260315,Bank,Af,"7,00",Huur\n',
    "a summary with headers of its own": "Account,Currency,From,To,Balance\nClub,EUR,01.03.2026,31.03.2026,1.00\n\n"
    "Date,Text,Amount\n14.03.2026,RF14 0001,1234.56\n15.03.2026,Rent,-7.00\n",
    "only a type for the direction": "Date,Type,Description,Amount\n2026-03-14,Incoming transfer,RF14 0001,1234.56\n"
    "2026-03-15,Outgoing transfer,Refund RF14 0001,7.00\n",
    "no headers": '"03/14/2026","1234.56","*","","J BELL RF14 0001"\n"03/15/2026","-7.00","*","","RENT"\n',
    "unknown headers": "Kiedy;Co;Ile\n2026-03-14;RF14 0001 Bell;1234,56\n2026-03-15;Czynsz;-7,00\n",
    "a pending row": "Completed Date,Description,Amount,Fee,State\n"
    "2026-03-14 10:00:00,RF14 0001,1234.56,0.00,COMPLETED\n"
    "2026-03-15 10:00:00,Rent,-7.00,0.00,COMPLETED\n,Later,60.00,0.00,PENDING\n",
    "text that runs on": "Date;Libellé;Débit;Crédit\n14/03/2026;VIR BELL RF14;;1 234,56\n;0001;;\n"
    "15/03/2026;LOYER;-7,00;\n",
}


@pytest.mark.parametrize("layout", LAYOUTS)
def test_a_sheet_is_read_in_the_banks_own_layout(event, layout):
    reading = read(event, LAYOUTS[layout])
    assert amounts(reading) == ["1234.56", "-7.00"]
    assert (reading.lines[0].date, "RF14 0001" in reading.lines[0].text) == (DAY, True)


def test_a_workbook_gives_its_dates_and_numbers(event):
    book, saved = Workbook(), io.BytesIO()
    for row in (["Our account"], [], ["Date", "Details", "Amount"], [datetime(2026, 3, 4), "Deposit", 60.1]):  # noqa: DTZ001
        book.active.append(row)
    book.save(saved)
    [line] = read(event, saved.getvalue()).lines
    assert (line.date, line.amount, line.currency) == (date(2026, 3, 4), Decimal("60.1"), "")


@pytest.mark.parametrize(
    ("content", "asked", "said", "amount"),
    [
        ("Date,Text,Amount\n2026-03-14,Jo,1.250\n", "two ways", {"answers": {"decimals": "comma"}}, "1250.00"),
        ("Date,Text,Amount\n03/04/2020,Jo,60.00\n", "two ways", {"dates": "day-first"}, "60.00"),
        ("Date,Text,X,Y\n2026-03-14,Jo,60.00,9.00\n", "which of these", {"columns": {"Y": "amount"}}, "9.00"),
        (
            "Date,Text,Amount,Type\n2026-03-14,Jo,6.00,Debit card\n",
            "in or",
            {"answers": {"Debit card": "out"}},
            "-6.00",
        ),
        ("Date,Text,Amount,Direction\n2026-03-14,Jo,6.00,Ven\n", "in or", {"answers": {"Ven": "out"}}, "-6.00"),
    ],
)
def test_what_cannot_be_told_is_asked_once_and_remembered(event, content, asked, said, amount):
    unsure = read(event, content)
    assert (unsure.lines, asked in unsure.problems[0].message, unsure.problems[0].blocks) == ([], True, True)
    reading, sheet = read_statement(event, File("statement", content.encode()), Corrections(**said))
    remember_sheet(event, sheet)
    assert amounts(reading) == amounts(read(make.event(event.campaign), content)) == [amount]


def test_a_sign_that_several_currencies_share_is_settled_by_the_column(event):
    assert read(event, "Date,Text,Amount,Currency\n2026-03-14,Jo,600.00 kr,NOK\n").lines[0].currency == "NOK"


@pytest.mark.parametrize(
    ("title", "currency"),
    [
        ('Währung:;="CHF"', "CHF"),
        ("Konto;Währung\nVerein;CHF", "CHF"),
        ("Kontostand vom 31.03.2026:;1'000.00 CHF", "CHF"),
        ("Buchungsart;ALL", ""),
    ],
)
def test_a_title_row_can_name_the_currency(event, title, currency):
    assert read(event, f"{title}\n\nDatum;Text;Betrag\n14.03.2026;Jo;60.00\n").lines[0].currency == currency


def test_a_row_that_cannot_be_read_is_named(event):
    rows = "Date,Text,Amount\n2026-03-14,Jo,60.00\n2026-03-14,Al,6O.00\n2026-03-15,Cy,1.00\n"
    assert [str(each) for each in read(event, rows).problems] == ["Row 3, Amount: “6O.00” is not an amount."]


def test_a_batch_gives_its_parts_and_a_pending_entry_is_left_out(event):
    batch = camt_entry(Transfer("185.00"), Transfer("60.00"), Transfer("125.00"))
    short = camt_entry(Transfer("100.00"), Transfer("60.00"), Transfer("30.00"))
    reading = read(event, camt_of(batch, camt_entry(Transfer("9.00"), status="PDNG"), short))
    assert amounts(reading) == ["60.00", "125.00", "60.00", "30.00"]
    assert [line.is_lump for line in reading.lines] == [False, False, True, True]
    assert [each.row for each in reading.problems] == [2, 3]


def test_mt940_joins_wrapped_text_and_reads_a_reversed_credit_as_money_out(event):
    text = "A long story about the weekend which the bank has cut into pieces"
    assert read(event, as_mt940(Transfer("60", text))).lines[0].text == text
    assert amounts(read(event, as_mt940(Transfer("60")).replace(b"C60,", b"RC60,"))) == ["-60.00"]


def test_an_archive_of_daily_statements_counts_a_repeated_payment_once(event):
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w") as archive:
        archive.writestr("1.xml", as_camt(Transfer("1.00"), Transfer("1.00")))
        archive.writestr("2.xml", as_camt(Transfer("1.00"), Transfer("2.00")))
    assert amounts(read(event, packed.getvalue())) == ["1.00", "1.00", "2.00"]


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (as_camt(*TRANSFERS)[:-40], "cut short"),
        (as_ofx(*TRANSFERS)[:-40], "cut short"),
        (as_camt(*TRANSFERS).replace(b"<Document", b'<!DOCTYPE d [<!ENTITY a "b">]><Document'), "DOCTYPE"),
        (b"%PDF-1.7", "a PDF"),
        (b"", "empty"),
    ],
    ids=["camt", "ofx", "doctype", "pdf", "empty"],
)
def test_a_file_that_is_no_whole_statement_is_refused_with_the_cause(event, content, cause):
    with pytest.raises(UnreadableFile, match=cause):
        read(event, content)
