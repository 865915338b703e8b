"""SWIFT MT940 statements, and their sibling MT942.

The mt-940 library reads each entry. It gets them one at a time: given a whole file, it merges an entry that has no
type code into the next, and adds a statement's closing remarks to the last payment's text.
"""

import re
from dataclasses import dataclass, field
from datetime import date
from typing import Any

from mt940.models import Transactions
from mt940.options import Options
from mt940.tags import StatementGLS

from larp.foundation.i18n import _
from larp.transfer.statements.lines import BankLine, StatementReading, join_text

_TAG = re.compile(r"(?:^[ \t\x01]*|(?<=\{4:)):(\d\d[A-Z]?|NS):", re.MULTILINE)
_END_OF_MESSAGE = re.compile(r"\n-(?:\}|XXX|\x03|[ \t]*(?:\n|$))")
# This variant takes references of any length, which several banks write.
_ENTRY = StatementGLS()
# Without these, a reversed credit is read as money in.
_OPTIONS = Options.all()
_CURRENCY = re.compile(r"(?:[CD]\d{6})?([A-Z]{3})")
_SUBFIELDS = re.compile(r"\w{0,4}([?>~<^])\d\d")
_SEPA_LABEL = re.compile(r"(?:EREF|KREF|MREF|CRED|DEBT|SVWZ|ABWA|ABWE)\+(?:NOTPROVIDED)?")
_CODE_WORD = re.compile(
    r"/(TRTP|IBAN|BIC|NAME|REMI|EREF|ORDP|BENM|CNTP|ISDT|MARF|CSID|ADDR|PREF|RTRN|PURP|ULT[CD])(?=/)"
)
_FULL_SUBFIELD, _FULL_LINE = 27, 61


@dataclass
class _Entry:
    value: str
    currency: str
    remarks: list[str] = field(default_factory=list)


def read_mt940(text: str) -> StatementReading:
    reading, entries = StatementReading("mt940"), list[_Entry]()
    # Some German banks end a line with @@.
    pieces = _TAG.split(re.sub(r"\r\n?|@@", "\n", text))
    currency, in_entry, is_closed = "", False, True
    for tag, piece in zip(pieces[1::2], pieces[2::2], strict=True):
        value = _END_OF_MESSAGE.split(piece)[0].strip("\n")
        if tag == "61":
            entries.append(_Entry(value.strip(), currency))
        elif tag in ("86", "NS") and in_entry:
            entries[-1].remarks.append(re.sub(r"(?m)^\d\d", "", value) if tag == "NS" else value)
        elif tag[:2] in ("60", "34") and (named := _CURRENCY.match(value.strip())):
            currency = named[1]
        in_entry = tag == "61" or (in_entry and tag in ("86", "NS"))
        is_closed = tag[:2] == "62" or (is_closed and tag[:2] != "60")
    for number, entry in enumerate(entries, 1):
        if data := _parse(entry.value):
            reading.add(_line(number, entry, data))
        else:
            reading.refuse_row(number, _("This entry (:61:) lacks a readable date, amount or direction."))
    if not is_closed:
        reading.note(0, _("The statement has no closing balance, so it may be cut short. Download it again."))
    return reading


def _parse(value: str) -> dict[str, Any] | None:
    # The library would read 60.50 as 60.
    value = re.sub(r"^([\d ]{6,10}R?[CD][A-Z]? ?\d+)\.", r"\1,", "\n".join(value.split("\n")[:2]), flags=re.IGNORECASE)
    # Asked first, because the library logs the text of an entry that it cannot read.
    match = _ENTRY.re.match(value)
    if not match or not (match["id"] or "," in match["amount"]) or re.match(r"[.,]", match["customer_reference"]):
        return None
    try:
        return Transactions(tags={_ENTRY.id: _ENTRY}, options=_OPTIONS).parse(f":61:{value}")[0].data
    except (ValueError, ArithmeticError, RuntimeError):
        return None


def _line(number: int, entry: _Entry, data: dict[str, Any]) -> BankLine:
    valued, booked = (date.fromordinal(day.toordinal()) for day in (data["date"], data.get("entry_date", data["date"])))
    payer, text = _payer_and_text("\n".join(entry.remarks))
    reference = re.sub(r"NONREF|NOTPROVIDED|^[EKMP]REF\+?", "", data["customer_reference"] or "")
    text = join_text(text, reference, data["extra_details"])
    return BankLine(number, booked, data["amount"].amount, entry.currency, join_text(payer), text, valued)


def _payer_and_text(remarks: str) -> tuple[str, str]:
    """From field 86, which has numbered subfields in Germany and Poland, code words in the Netherlands, or neither."""
    unwrapped = remarks.replace("\n", "").strip()
    if start := _SUBFIELDS.match(unwrapped):
        pieces = re.split(rf"{re.escape(start[1])}(\d\d)", unwrapped)
        numbered = [(int(number), text) for number, text in zip(pieces[1::2], pieces[2::2], strict=True)]
        payer = _unwrap([text for number, text in numbered if number in (32, 33)], _FULL_SUBFIELD)
        purpose = _unwrap([text for number, text in numbered if number // 10 in (2, 6)], _FULL_SUBFIELD)
        return payer, _SEPA_LABEL.sub(" ", purpose) or dict(numbered).get(0, "")
    if _CODE_WORD.match(unwrapped):
        pieces = _CODE_WORD.split(unwrapped)
        coded = {word: text.strip("/") for word, text in zip(pieces[1::2], pieces[2::2], strict=True)}
        # CNTP holds an account, a bank, a name and a town.
        party = (re.search(r"/CNTP/[^/]*/[^/]*/([^/]*)", unwrapped) or ["", ""])[1]
        purpose = re.sub(r"^(?:USTD|STRD/\w*)/+", "", coded.get("REMI", ""))
        return coded.get("NAME", party), join_text(purpose, coded.get("EREF", "").replace("NOTPROVIDED", ""))
    return "", _unwrap(remarks.split("\n"), _FULL_LINE)


def _unwrap(pieces: list[str], full: int) -> str:
    """A full piece was cut wherever it ended, even within a word."""
    return "".join(piece if len(piece) >= full else f"{piece} " for piece in pieces).strip()
