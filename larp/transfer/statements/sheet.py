"""A bank's spreadsheet: its columns placed, its way of writing dates and amounts settled, and what to ask about it."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from larp.events.models import Event
from larp.foundation.errors import Refused
from larp.foundation.i18n import _, _l
from larp.foundation.text import fingerprint
from larp.registration.terms import terms_of
from larp.transfer import sheets
from larp.transfer.sheets import Corrections, File, ImportProblem
from larp.transfer.signups.dates import DateOrder
from larp.transfer.signups.words import fold
from larp.transfer.statements import date_order
from larp.transfer.statements.amounts import WrittenAmount, currency_code, evident_decimal_mark, read_amount
from larp.transfer.statements.columns import MOST_DIRECTIONS, Columns, dates_in, is_payment_row, place_columns
from larp.transfer.statements.words import currencies_in_titles, currency_in_header, direction_of, is_bank_header
from larp.transfer.tables import Table, read_table

DIRECTIONS = {"in": _l("Money in"), "out": _l("Money out")}
_DECIMALS = "decimals"
_MARKS = {"point": ".", "comma": ","}


@dataclass(frozen=True)
class SheetQuestion:
    key: str
    label: str
    options: Mapping[str, str]
    chosen: str


@dataclass
class BankSheet:
    table: Table
    columns: Columns
    event_currency: str
    currency: str = ""
    """As a header or a title row names it."""
    order: DateOrder | None = None
    decimal_mark: str = ""
    directions: dict[str, str] = field(default_factory=dict)
    """What each text in the column of directions means."""
    asks_date_order: bool = False
    questions: list[SheetQuestion] = field(default_factory=list)
    lacks: list[ImportProblem] = field(default_factory=list)
    """What must be settled before any row is read."""
    to_remember: dict[str, str] = field(default_factory=dict)

    def cells(self, *fields: str) -> list[str]:
        return [cell for index in self.columns.all(*fields) for cell in self.table.column(index) if cell]

    def ask(self, column: int | None, message: str, option: str) -> None:
        title = "" if column is None else self.table.title(column)
        self.lacks.append(ImportProblem(self.table.header_row, title, message, blocks=True, option=option))


def layout_of(table: Table) -> str:
    """What one bank's sheets have in common. The same header may mean another thing at another bank."""
    return f"statement-{fingerprint(sheets.header_keys(table))[:12]}"


def open_sheet(event: Event, file: File, said: Corrections) -> BankSheet:
    table = read_table(
        file.content, recognises=is_bank_header, is_data=is_payment_row, sheet=said.tab, encoding=said.encoding
    )
    layout, chosen = layout_of(table), sheets.chosen_columns(table, said)
    stored = sheets.stored_corrections(event).items()
    earlier = {key.removeprefix(f"{layout}/"): value for key, value in stored if key.startswith(f"{layout}/")}
    remembered = {index: earlier[f"#{index}"] for index in range(len(table.headers)) if f"#{index}" in earlier}
    named = {index: held for index, held in remembered.items() if index not in chosen} | chosen
    sheet = BankSheet(table, place_columns(table, named), terms_of(event).currency_code)
    sheet.to_remember = {f"#{index}": sheet.columns.fields.get(index, "ignore") for index in named}
    _check_columns(sheet)
    if not sheet.lacks:
        sheet.currency = _named_currency(sheet)
        answers = earlier | {fold(text) or text: answer.lower() for text, answer in said.answers.items()}
        _settle_decimals(sheet, answers)
        _settle_directions(sheet, answers)
        _settle_dates(sheet, said.dates, earlier.get("#dates"))
    return sheet


def remember_sheet(event: Event, sheet: BankSheet) -> None:
    """Keep what was said about the sheet for the campaign's next one in this layout."""
    layout = layout_of(sheet.table)
    sheets.store_corrections(event, {f"{layout}/{key}": value for key, value in sheet.to_remember.items()})


def _named_currency(sheet: BankSheet) -> str:
    table = sheet.table
    signs = {currency_in_header(table.headers[index]) for index in sheet.columns.all("amount", "in", "out")} - {""}
    signs = signs or currencies_in_titles([row.cells for row in table.title_rows])
    codes = {currency_code(sign, sheet.event_currency) for sign in signs}
    return codes.pop() if len(codes) == 1 else ""


def _check_columns(sheet: BankSheet) -> None:
    if sheet.columns.first("date") is None:
        sheet.ask(None, _("No column is known to hold the date. Say which does."), "--column 'HEADER=date'")
    if not sheet.columns.has_amount:
        titles = ", ".join(f"“{sheet.table.title(index)}”" for index in sheet.columns.unsettled)
        unclear = _(
            "Say which of these holds the amount, or the money paid in and paid out: %(titles)s.", titles=titles
        )
        message = unclear if titles else _("No column is known to hold the amount. Say which does.")
        sheet.ask(None, message, "--column 'HEADER=amount', or =in and =out")


def _settle_decimals(sheet: BankSheet, answers: Mapping[str, str]) -> None:
    paid = _amounts(sheet, "amount", "in", "out", "part")
    sheet.decimal_mark = evident_decimal_mark([*paid, *_amounts(sheet, "balance")]) or ""
    unclear = next((each for each in paid if each.decimal_mark is None), None)
    if unclear and not sheet.decimal_mark:
        options = {name: f"{abs(unclear.value(mark)).normalize():f}" for name, mark in _MARKS.items()}
        label = _("How much is %(amount)s?", amount=unclear.digits)
        chosen = _answer(sheet, SheetQuestion(_DECIMALS, label, options, answers.get(_DECIMALS, "")))
        sheet.decimal_mark = _MARKS.get(chosen, "")
        if not chosen:
            message = _("The amount %(amount)s can be read in two ways.", amount=unclear.digits)
            column = sheet.columns.all("amount", "in")[0]
            sheet.ask(column, message, "--answer decimals=point or --answer decimals=comma")


def _amounts(sheet: BankSheet, *fields: str) -> list[WrittenAmount]:
    return [amount for cell in dict.fromkeys(sheet.cells(*fields)) if (amount := read_amount(cell))]


def _settle_directions(sheet: BankSheet, answers: Mapping[str, str]) -> None:
    if (column := sheet.columns.first("direction")) is None:
        return
    is_signed = any(each.is_negative for each in _amounts(sheet, "amount"))
    texts = dict.fromkeys(row.cells[column] for row in sheet.table.rows if is_payment_row(row.cells))
    for text in list(filter(None, texts))[:MOST_DIRECTIONS]:
        key = fold(text) or text
        if known := direction_of(text) or ("in" if is_signed else None):
            sheet.directions[text] = known
        elif chosen := _answer(sheet, SheetQuestion(key, text, DIRECTIONS, answers.get(key, ""))):
            sheet.directions[text] = chosen
        else:
            message = _("Does “%(text)s” mean money in or money out?", text=text)
            sheet.ask(column, message, f"--answer '{text}=in' or =out")


def _answer(sheet: BankSheet, question: SheetQuestion) -> str:
    if question.chosen and question.chosen not in question.options:
        options = ", ".join(question.options)
        raise Refused(_("“%(answer)s” is not an answer. Choose from %(all)s.", answer=question.chosen, all=options))
    sheet.questions.append(question)
    if question.chosen:
        sheet.to_remember[question.key] = question.chosen
    return question.chosen


def _settle_dates(sheet: BankSheet, said: str | None, earlier: str | None) -> None:
    cells = list(dict.fromkeys(sheet.cells("date", "value-date")))
    given, remembered = (next((each for each in DateOrder if each == text), None) for text in (said, earlier))
    if order := given or date_order.proven_order(cells) or remembered:
        sheet.order, sheet.to_remember["#dates"] = order, order
    elif unclear := next((cell for cell in cells if len(set(dates_in(cell).values())) > 1), None):
        signs = [*sheet.cells("currency"), *(each.currency_sign for each in _amounts(sheet, "amount", "in"))]
        currency = (
            currency_code(next(filter(None, signs), sheet.currency), sheet.event_currency) or sheet.event_currency
        )
        headers = " ".join(sheet.table.headers)
        sheet.order = date_order.implied_order(cells, headers, currency, has_decimal_comma=sheet.decimal_mark == ",")
        # An implied order can still be overruled.
        sheet.asks_date_order = True
        if sheet.order is None:
            message = _("The date %(date)s can be read in two ways.", date=unclear)
            sheet.ask(sheet.columns.first("date"), message, "--dates day-first or --dates month-first")
