"""Invented bank statements, in each format, and importing them in a line."""

from datetime import date
from decimal import Decimal
from typing import NamedTuple
from xml.sax.saxutils import escape

from larp.accounts.models import HOST
from larp.database import lock, session
from larp.registration import payments
from larp.transfer.sheets import Corrections, File
from larp.transfer.statements.importing import import_statement
from larp.transfer.statements.planning import plan_statement
from tests.support import make, registration
from tests.support.transfer import as_csv

DAY = date(2026, 3, 14)


class Transfer(NamedTuple):
    amount: str
    text: str = ""
    payer: str = "A Stranger"
    day: date = DAY
    currency: str = "EUR"
    bank_id: str = ""


def as_sheet(*transfers):
    rows = [[each.day, each.payer, each.text, each.amount, each.currency] for each in transfers]
    return as_csv(["Date", "Name", "Description", "Amount", "Currency"], *rows)


def camt_of(*entries):
    namespace = "urn:iso:std:iso:20022:tech:xsd:camt.053.001.02"
    body = f"<BkToCstmrStmt><Stmt>{''.join(entries)}</Stmt></BkToCstmrStmt>"
    return f'<?xml version="1.0" encoding="UTF-8"?>\n<Document xmlns="{namespace}">{body}</Document>\n'.encode()


def camt_entry(total, *parts, status="BOOK"):
    details = "".join(
        f'<TxDtls><AmtDtls><TxAmt><Amt Ccy="{each.currency}">{each.amount.lstrip("-")}</Amt></TxAmt></AmtDtls>'
        f"<RltdPties><{role}><Nm>{escape(each.payer)}</Nm></{role}></RltdPties>"
        f"<RmtInf>{''.join(f'<Ustrd>{line}</Ustrd>' for line in escape(each.text).splitlines())}</RmtInf></TxDtls>"
        for each in parts or [total]
        for role in ["Cdtr" if "-" in each.amount else "Dbtr"]
    )
    return (
        f'\n<Ntry><Amt Ccy="{total.currency}">{total.amount.lstrip("-")}</Amt>'
        f"<CdtDbtInd>{'DBIT' if '-' in total.amount else 'CRDT'}</CdtDbtInd><Sts>{status}</Sts>"
        f"<BookgDt><Dt>{total.day}</Dt></BookgDt><AcctSvcrRef>{total.bank_id}</AcctSvcrRef>"
        f"<NtryDtls>{details}</NtryDtls></Ntry>"
    )


def as_camt(*transfers):
    return camt_of(*map(camt_entry, transfers))


def as_mt940(*transfers):
    lines = [":20:STARTUMS", ":25:10020030/1234567", ":28C:1/1", f":60F:C260301{transfers[0].currency}0,00"]
    for each in transfers:
        amount = f"{'D' if '-' in each.amount else 'C'}{abs(Decimal(each.amount)):.2f}".replace(".", ",")
        purpose = "SVWZ+" + " ".join(each.text.split())
        pieces = "".join(f"?{20 + start // 27}{purpose[start : start + 27]}" for start in range(0, len(purpose), 27))
        remarks = f":86:166?00GUTSCHRIFT{pieces}?32{each.payer}"
        lines += [f":61:{each.day:%y%m%d%m%d}{amount}NTRFNONREF"]
        lines += [remarks[start : start + 65] for start in range(0, len(remarks), 65)]
    return "\r\n".join([*lines, f":62F:C260331{transfers[0].currency}0,00", "-", ""]).encode()


def as_ofx(*transfers):
    entries = "".join(
        f"<STMTTRN>\n<TRNTYPE>OTHER\n<DTPOSTED>{each.day:%Y%m%d}120000[+1:CET]\n<TRNAMT>{each.amount}\n"
        f"<FITID>{each.bank_id or number}\n<NAME>{escape(each.payer)}\n<MEMO>{escape(each.text)}\n</STMTTRN>\n"
        for number, each in enumerate(transfers)
    )
    statement = f"<STMTRS><CURDEF>{transfers[0].currency}\n<BANKTRANLIST>\n{entries}</BANKTRANLIST></STMTRS>"
    return f"OFXHEADER:100\nDATA:OFXSGML\nVERSION:102\n\n<OFX>{statement}</OFX>\n".encode()


FORMATS = [as_sheet, as_camt, as_mt940, as_ofx]


def cast_of(event, *names):
    """People who each owe 185 EUR."""
    ticket = registration.ticket(event, "Weekend", price=18500)
    return [make.registration(event, name, ticket_type=ticket) for name in names]


def plan_of(event, content):
    return plan_statement(HOST, event, File("statement", content), Corrections())


def upload(event, content):
    """Import a statement, and give each line's outcome."""
    import_statement(HOST, plan := plan_of(lock(event), content))
    return [each.outcome for each in plan.lines]


def paid(*people):
    session.commit()
    return [payments.balance_of(each).paid for each in people]
