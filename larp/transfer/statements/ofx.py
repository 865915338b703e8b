"""OFX and QFX statements: version 1, which is SGML and may leave out end tags, and version 2, which is XML.

ofxtools refuses files that bend the standard, such as one with two lists of transactions in a statement.
Here only the few values of each transaction are picked out, so that, a bank's own tags
and a faulty header do no harm.
"""

import re
from contextlib import suppress
from datetime import date
from html import escape, unescape

from larp.foundation.i18n import _
from larp.transfer.statements.amounts import read_plain_amount
from larp.transfer.statements.lines import BankLine, StatementReading, join_text
from larp.transfer.tables import UnreadableFile

_CDATA = re.compile(r"<!\[CDATA\[((?:(?!<!\[).)*?)\]\]>", re.DOTALL)
# A lone < in a payer's text, as in "<3", is no tag.
_TAG = re.compile(r"<(/?[A-Za-z][\w.]*)\s*/?>")
_ENDS_A_TRANSACTION = ("/STMTTRN", "/BANKTRANLIST", "STMTTRNP")


def read_ofx(text: str) -> StatementReading:
    reading, transactions = StatementReading("ofx"), _transactions(text)
    # A few banks leave the sign off, and give only the type.
    is_unsigned = not any("-" in each.get("TRNAMT", "") for each in transactions)
    for number, values in enumerate(transactions, 1):
        amount, day = read_plain_amount(values.get("TRNAMT", "")), _date(values.get("DTPOSTED", ""))
        if amount is None or day is None:
            reading.refuse_row(number, _("This entry lacks a readable date or amount."))
            continue
        if is_unsigned and values.get("TRNTYPE", "").upper() == "DEBIT":
            amount = -amount
        # CURRENCY says that the amount is in another currency, and ORIGCURRENCY that it was converted from one.
        currency = ("CURRENCY" in values and values.get("CURSYM")) or values["CURDEF"]
        payer = join_text(values.get("EXTDNAME") or values.get("NAME"))
        about = join_text(values.get("MEMO") or payer, values.get("REFNUM"))
        valued = _date(values.get("DTAVAIL") or values.get("DTUSER", ""))
        reading.add(BankLine(number, day, amount, currency.upper(), payer, about, valued, values.get("FITID", "")))
    return reading


def _transactions(text: str) -> list[dict[str, str]]:
    pieces = _TAG.split(_CDATA.sub(lambda match: escape(match[1]), text))
    tags = [tag.upper() for tag in pieces[1::2]]
    if "/OFX" not in tags:
        raise UnreadableFile(_("The OFX file is cut short. Download it again."))
    if not {"STMTRS", "CCSTMTRS", "STMTTRN"}.intersection(tags):
        raise UnreadableFile(_("The OFX file holds no bank statement. Download it again."))
    transactions: list[dict[str, str]] = []
    currency, current = "", None
    for tag, value in zip(tags, pieces[2::2], strict=True):
        if tag == "CURDEF":
            currency = value.strip()
        elif tag == "STMTTRN":
            transactions.append(current := {"CURDEF": currency})
        elif tag in _ENDS_A_TRANSACTION:
            current = None
        elif current is not None:
            current.setdefault(tag, unescape(value).strip())
    return transactions


def _date(text: str) -> date | None:
    """The day as the bank wrote it, whatever time and zone follow."""
    with suppress(ValueError):
        return date.fromisoformat(text.replace("-", "")[:8])
    return None
