"""ISO 20022 statements: camt.053 in any version, and its siblings camt.052 and camt.054."""

from collections.abc import Iterator
from contextlib import suppress
from datetime import date
from decimal import Decimal
from xml.etree.ElementTree import Element, ParseError, TreeBuilder, XMLParser

from larp.foundation.i18n import _
from larp.transfer.statements.amounts import read_plain_amount
from larp.transfer.statements.lines import BankLine, StatementReading, join_text
from larp.transfer.tables import UnreadableFile

_KINDS = {"BkToCstmrStmt": "camt.053", "BkToCstmrAcctRpt": "camt.052", "BkToCstmrDbtCdtNtfctn": "camt.054"}
_PART_AMOUNTS = ("Amt", *(f"AmtDtls/{kind}/Amt" for kind in ("TxAmt", "CntrValAmt", "PrtryAmt", "InstdAmt")))
_NO_REFERENCE = ("NOTPROVIDED", "NONREF", "NOT PROVIDED")


class _WithoutDoctype(TreeBuilder):
    """Entities, whether they expand or point at a file, can only be declared in a DOCTYPE."""

    def doctype(self, _name: str, _public_id: str | None, _system: str | None) -> None:
        raise UnreadableFile(_("The XML has a DOCTYPE, which no bank statement has. Download it from the bank again."))


def read_camt(text: str) -> StatementReading:
    root = _parse(text)
    reading = StatementReading(next((_KINDS[each.tag] for each in root.iter() if each.tag in _KINDS), ""))
    if not reading.layout:
        raise UnreadableFile(_("The file is XML, but is not a camt.053 statement."))
    for number, entry in enumerate(root.iter("Ntry"), 1):
        if (_text(entry, "Sts/Cd") or _text(entry, "Sts")) in ("PDNG", "INFO", "FUTR"):
            reading.note_unbooked(number)
        else:
            _read_entry(reading, number, entry)
    return reading


def _parse(text: str) -> Element:
    parser = XMLParser(target=_WithoutDoctype())
    try:
        parser.feed(text.strip(" \t\r\n\0\x1a"))
        root: Element = parser.close()
    except ParseError as error:
        message = _("The XML is damaged or cut short at line %(line)s. Download it again.", line=error.position[0])
        raise UnreadableFile(message) from None
    # Each version has a namespace of its own, and the same names.
    for element in root.iter():
        element.tag = element.tag.rpartition("}")[2]
    return root


def _read_entry(reading: StatementReading, number: int, entry: Element) -> None:
    booked, valued = _date(entry, "BookgDt"), _date(entry, "ValDt")
    # On a reversal too, this says which way the money went.
    direction, amount = _text(entry, "CdtDbtInd"), entry.find("Amt")
    total, day = _signed(amount, direction), booked or valued
    if amount is None or total is None or day is None:
        reading.refuse_row(number, _("This entry lacks a readable date, amount or direction."))
        return
    currency, parts = amount.get("Ccy", "").upper(), entry.findall("NtryDtls/TxDtls")
    shares = [share for part in parts if (share := _share(part, currency, direction)) is not None]
    is_batch = len(parts) > 1 or _text(entry, "NtryDtls/Btch/NbOfTxs").lstrip("0") not in ("", "1")
    if len(shares) == len(parts) > 1:
        is_lump = sum(shares) != total and entry.find(".//Chrgs") is None
        if is_lump:
            reading.note(number, _("The parts of this batch do not add up to its total of %(total)s.", total=total))
        payments = [(share, [part], "") for share, part in zip(shares, parts, strict=True)]
    else:
        is_lump = is_batch and shares != [total]
        payments = [(total, parts, _text(entry, "AddtlNtryInf"))]
    for share, details, about in payments:
        payer = join_text(*(_other_party(each, share) for each in details))
        text = join_text(*(each for part in details for each in _remarks(part)), about)
        bank_id = _text(entry, "AcctSvcrRef") or "".join(_text(each, "Refs/AcctSvcrRef") for each in details)
        reading.add(BankLine(number, day, share, currency, payer, text, valued, bank_id, is_lump))


def _share(part: Element, currency: str, direction: str) -> Decimal | None:
    """What one part of a batch comes to in the account's currency."""
    amounts = (amount for path in _PART_AMOUNTS for amount in part.findall(path))
    amount = next((each for each in amounts if each.get("Ccy", currency).upper() == currency), None)
    return _signed(amount, _text(part, "CdtDbtInd") or direction)


def _signed(amount: Element | None, direction: str) -> Decimal | None:
    value = None if amount is None else read_plain_amount(amount.text or "")
    if value is None or direction not in ("CRDT", "DBIT"):
        return None
    return abs(value) if direction == "CRDT" else -abs(value)


def _other_party(part: Element, amount: Decimal) -> str:
    roles = ("Dbtr", "UltmtDbtr") if amount >= 0 else ("Cdtr", "UltmtCdtr")
    names = (_text(part, f"RltdPties/{role}/{path}") for role in roles for path in ("Nm", "Pty/Nm"))
    return next(filter(None, names), "")


def _remarks(part: Element) -> Iterator[str]:
    yield " ".join(each.text or "" for each in part.findall("RmtInf/Ustrd"))
    for path in ("RmtInf/Strd/CdtrRefInf/Ref", "RmtInf/Strd/RfrdDocInf/Nb", "RmtInf/Strd/AddtlRmtInf", "AddtlTxInf"):
        yield " ".join(each.text or "" for each in part.findall(path))
    if (reference := _text(part, "Refs/EndToEndId")).upper() not in _NO_REFERENCE:
        yield reference


def _date(entry: Element, name: str) -> date | None:
    with suppress(ValueError):
        return date.fromisoformat((_text(entry, f"{name}/Dt") or _text(entry, f"{name}/DtTm"))[:10])
    return None


def _text(element: Element, path: str) -> str:
    return (element.findtext(path) or "").strip()
