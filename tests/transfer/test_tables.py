import csv
import io
import zipfile
from datetime import date

import openpyxl
import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

from larp.transfer.tables import UnreadableFile, read_table, write_csv, write_xlsx


def cells(table):
    return [list(row.cells) for row in table.rows]


def xlsx(**sheets):
    book = openpyxl.Workbook()
    book.remove(book.active)
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        for row in rows:
            sheet.append(row)
    out = io.BytesIO()
    book.save(out)
    return out.getvalue()


def zipped(parts):
    out = io.BytesIO()
    with zipfile.ZipFile(out, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in parts.items():
            archive.writestr(name, content)
    return out.getvalue()


def ods(rows):
    spaces = " ".join(f'xmlns:{n}="urn:oasis:names:tc:opendocument:xmlns:{n}:1.0"' for n in ("office", "table", "text"))
    return zipped(
        {
            "mimetype": "application/vnd.oasis.opendocument.spreadsheet",
            "META-INF/manifest.xml": "<manifest/>",
            "content.xml": f"<office:document-content {spaces}><office:body><office:spreadsheet>"
            f'<table:table table:name="One">{rows}</table:table>'
            "</office:spreadsheet></office:body></office:document-content>",
        }
    )


def ods_row(*texts, repeat=1):
    row = "".join(
        f'<table:table-cell office:value-type="string"><text:p>{t}</text:p></table:table-cell>' for t in texts
    )
    padding = '<table:table-cell table:number-columns-repeated="1000"/>'
    return f'<table:table-row table:number-rows-repeated="{repeat}">{row}{padding}</table:table-row>'


@pytest.mark.parametrize("separator", [",", ";", "\t", "|"])
@pytest.mark.parametrize("newline", ["\n", "\r\n", "\r"])
def test_any_separator_and_line_ending_reads_alike(separator, newline):
    rows = [["Title, with; marks"], [], ["Name", "Likes"], ["Jo", "a, b; c"], [], ["Al", "two\nlines"]]
    out = io.StringIO()
    csv.writer(out, delimiter=separator, lineterminator="\n").writerows(rows)
    table = read_table(out.getvalue().replace("\n", newline).encode())
    assert table.headers == ("Name", "Likes")
    assert [(row.number, *row.cells) for row in table.rows] == [(4, "Jo", "a, b; c"), (6, "Al", "two\nlines")]


@pytest.mark.parametrize(
    ("encoding", "names"),
    [
        ("utf-8-sig", ["李明"]),
        ("utf-16", ["李明"]),
        ("utf-16-le", ["Łucja"]),
        ("utf-16-be", ["Łucja"]),
        ("utf-32", ["🦅"]),
        ("cp1252", ["Siobhán O’Neill"]),
        ("cp1252", ["Björn Müller", "Søren Ødegård", "François – Zoë", "Iñaki"]),
        ("cp1250", ["Łucja Żółć", "Paweł Wiśniewski"]),
        ("cp1250", ["Jiří Dvořák", "Šárka Černá"]),
        ("cp1254", ["Ayşe Yılmaz", "Çağrı Doğan"]),
        ("mac_roman", ["Björn Müller", "Siobhán", "Renée"]),
        ("cp850", ["Björn Müller", "Jürgen Weiß"]),
        ("cp1251", ["Мария Соколова", "Иван Петров", "Ольга Смирнова"]),
        ("cp1253", ["Ελένη Παππά", "Γιώργος Νικολάου", "Μαρία Οικονόμου"]),
        ("cp932", ["山田 さくら", "鈴木 たろう", "タナカ ユキ"]),
    ],
)
def test_names_survive_the_encoding_they_were_saved_in(encoding, names):
    table = read_table(("Name,Age\n" + "".join(f"{name},30\n" for name in names)).encode(encoding))
    assert table.column(0) == names
    assert bool(table.notes) == (not encoding.startswith("utf"))


def test_an_encoding_that_is_given_overrules_the_guess():
    data = "Name,Age\nZoë,2\n".encode("cp1252")
    assert read_table(data, encoding="cp1251").column(0) == ["Zoл"]
    with pytest.raises(UnreadableFile, match="Line 2 is not utf-8"):
        read_table(data, encoding="utf-8")


def test_one_accent_at_the_end_of_a_long_file_is_seen():
    assert read_table(b"Name,Age\n" + b"Somebody Plain,2\n" * 15_000 + "Zoë,2".encode()).column(0)[-1] == "Zoë"


@pytest.mark.parametrize(
    ("name", "content"), [("Form.csv", b"A,B\n1,2\n"), ("x/B.XLSX", xlsx(One=[["A", "B"], [1, 2]]))]
)
def test_a_zip_that_holds_one_sheet_is_read(name, content):
    assert cells(read_table(zipped({name: content, "__MACOSX/._Form.csv": b"\0", "README.txt": "Hi"}))) == [["1", "2"]]


def test_excels_separator_hint_and_repeated_headers_are_not_rows():
    assert cells(read_table(b"sep=;\r\nA;B\r\n1,5;2\r\nA;B\r\n3\r\n")) == [["1,5", "2"], ["3", ""]]


def test_a_row_with_too_many_cells_is_marked():
    assert [row.spills for row in read_table(b"A,B\n1,2\nReyes, Jr.,2\n1,2,\n").rows] == [False, True, False]


def test_unquoted_tsv_keeps_its_quotation_marks():
    assert cells(read_table(b'A\tB\n"Badger" Reyes\t2\nJo\t3\n')) == [['"Badger" Reyes', "2"], ["Jo", "3"]]


def test_the_sheet_with_the_expected_headers_is_read_and_the_others_named():
    data = xlsx(Budget=[["Item", "Cost"], ["Hay", 1], ["Wax", 2]], People=[["Name", "Born"], ["Jo", date(1990, 2, 1)]])
    table = read_table(data, recognises={"Name", "Born"}.__contains__)
    assert (table.sheet, table.other_sheets, cells(table)) == ("People", ("Budget",), [["Jo", "1990-02-01"]])
    assert cells(read_table(data, sheet="Budget")) == [["Hay", "1"], ["Wax", "2"]]
    with pytest.raises(UnreadableFile, match="“Budget”, “People”"):
        read_table(data, sheet="Crew")


def test_ods_padded_to_a_million_rows_reads():
    table = read_table(ods(ods_row("Name", "Age") + ods_row("Jo", "3") + ods_row(repeat=1_048_000)))
    assert (table.headers, cells(table)) == (("Name", "Age"), [["Jo", "3"]])


def with_a_far_cell():
    book = openpyxl.Workbook()
    book.active["A1"] = book.active["RZ1000000"] = "x"
    out = io.BytesIO()
    book.save(out)
    return out.getvalue()


REFUSED = {
    "empty": lambda: b" \n,,\n",
    "larger than 10 MB": lambda: b"a,b\n" * 2_700_000,
    "20,000 rows": lambda: b"A,B\n" + b"1,2\n" * 20_001,
    "more than 20,000": lambda: ods(ods_row("x", repeat=900_000)),
    "500 columns": lambda: b"a," * 600,
    "4,000,000 cells": with_a_far_cell,
    "100 MB": lambda: zipped({"xl/sharedStrings.xml": bytes(101 * 2**20)}),
    "Row 2 opens a quotation": lambda: b'A,B\n"Jo,1\nAl,2\n"Bo",3\n',
    "damaged": lambda: xlsx(One=[["a"]])[:-200],
    "not an XLSX": lambda: zipped({"word/document.xml": "<a/>"}),
    "a PDF": lambda: b"%PDF-1.7",
    "web page": lambda: b"<!DOCTYPE html><p>Sign in",
    "Line 2 is not utf-8 text": lambda: bytes(range(256)),
    "Row 3, column B holds a null": lambda: b'A,B\n"two\nlines",1\nJo,a\0b\n',
    "holds 2 sheets": lambda: zipped({"a.csv": "A,B", "b.csv": "A,B"}),
    "file is larger than": lambda: zipped({"a.csv": bytes(11 * 2**20)}),
}


@pytest.mark.parametrize("cause", REFUSED)
def test_a_refused_file_is_told_why(cause):
    with pytest.raises(UnreadableFile, match=cause):
        read_table(REFUSED[cause]())


def test_exactly_the_most_rows_allowed_are_read():
    assert len(read_table(b"Title\nA,B\n" + b"1,2\n" * 20_000).rows) == 20_000


@given(st.binary(max_size=60) | st.text('a,;"\n\r\t ', max_size=30).map(str.encode))
def test_any_bytes_give_a_rectangle_or_a_refusal(data):
    try:
        table = read_table(data)
    except UnreadableFile:
        return
    assert all(len(row.cells) == len(table.headers) for row in table.rows)


TEXT = st.text("=+-@';,\"\t\n\x0b\x01 a0_xż🦅<&", max_size=8).map(str.strip)


@pytest.mark.parametrize("write", [write_csv, write_xlsx])
@settings(max_examples=40)
@given(st.lists(TEXT, min_size=1, max_size=12))
@example(["=1+1", "'=1", "a;=1", "_x0041_", "a\x0bb", "007", "#N/A", "None", "a;b;c;d;e;f"])
def test_what_is_written_reads_back_unchanged(write, texts):
    rows = [[str(number), text] for number, text in enumerate(texts)]
    assert cells(read_table(write(["Number", "Text"], rows), recognises={"Number", "Text"}.__contains__)) == rows


def test_text_that_a_bank_wraps_in_a_formula_is_read_as_that_text():
    table = read_table(b'Account;Amount;Note;Sum\n="007";="1.234,56";"=""a;b""";="a"&"b"\n')
    assert table.rows[0].cells == ("007", "1.234,56", "a;b", '="a"&"b"')
    assert read_table(write_csv(["A", "B"], [['="007"', "x"]])).rows[0].cells == ('="007"', "x")


def test_no_written_cell_is_a_live_formula():
    rows = [[text] for text in ("=1+1", "+1", "-1", "@SUM(A1)", "\t=1", " =1", "a;=1")]
    for separator in ",;":
        for row in csv.reader(io.StringIO(write_csv(["=A1"], rows).decode("utf-8-sig")), delimiter=separator):
            assert not any(cell.strip().startswith(tuple("=+-@")) for cell in row)
    sheet = openpyxl.load_workbook(io.BytesIO(write_xlsx(["=A1"], rows, title="a/b: c"))).active
    assert {cell.data_type for (cell,) in sheet} == {"s"}
