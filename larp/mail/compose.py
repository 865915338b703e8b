"""A stored mail as an Internet message (RFC 5322)."""

from dataclasses import dataclass
from email.header import Header
from email.headerregistry import Address
from email.message import EmailMessage
from email.policy import SMTP
from email.utils import format_datetime, parseaddr
from io import BytesIO
from urllib.parse import urlsplit

import idna
import qrcode

from larp.foundation.i18n import _
from larp.foundation.languages import in_language
from larp.foundation.settings import settings
from larp.foundation.text import fingerprint
from larp.mail.models import Mail

LONGEST_LINE = 998
# RFC 2045 and 2047 allow no more for encoded text.
_POLICY = SMTP.clone(max_line_length=76)


@dataclass(frozen=True)
class ReplyAddresses:
    """How the reader answers a mail, or stops others like it."""

    reply_to: str = ""
    unsubscribe_url: str = ""


@dataclass(frozen=True)
class _Folded:
    """A header as it is to be written. The email package would encode a long URL, and decode a typed "=?"."""

    name: str
    value: str

    def fold(self, *, policy: object) -> str:
        return f"{self.name}: {self.value}\r\n"


def compose_message(
    mail: Mail, replies: ReplyAddresses, *, for_server: bool, sender: str | None = None
) -> EmailMessage:
    """Build the message. It is the same on every try, so that a mail program can drop a second copy."""
    host = _ascii_domain(urlsplit(settings().base_url).hostname or "localhost")
    name, address = parseaddr(sender or settings().mail_from or f"Dramatis <dramatis@{host}>")
    message, body = EmailMessage(policy=_POLICY), mail.body
    message["From"] = author = _address(address, name)
    message["To"] = _address(mail.address)
    if replies.reply_to:
        message["Reply-To"] = _address(replies.reply_to)
    charset = "us-ascii" if _fits_plainly(mail.subject) else "utf-8"
    subject = Header(mail.subject, charset, maxlinelen=76, header_name="Subject").encode(linesep="\r\n")
    _add_folded(message, "Subject", subject)
    message["Date"] = format_datetime(mail.created_at)
    unique = fingerprint([mail.id, mail.created_at, mail.address])[:32]
    _add_folded(message, "Message-ID", f"<{unique}@{author.domain or host}>")
    if url := replies.unsubscribe_url:
        _add_folded(message, "List-Unsubscribe", f"<{url}>")
        if url.startswith("https:"):  # as RFC 8058 requires
            message["List-Unsubscribe-Post"] = "List-Unsubscribe=One-Click"
        with in_language(mail.language):
            body += "\n\n-- \n" + _("To stop getting announcements like this by mail: %(link)s", link=url)
    else:
        # RFC 3834: it keeps out-of-office replies away.
        message["Auto-Submitted"] = "auto-generated"
    message.set_content(body, cte=_transfer_encoding(body, for_server=for_server))
    if mail.qr_text:
        picture = BytesIO()
        qrcode.make(mail.qr_text, mask_pattern=0).save(picture)
        name = "ticket.png" if mail.qr_text.startswith("http") else "bank-transfer.png"
        message.add_attachment(picture.getvalue(), "image", "png", filename=name, disposition="inline")
    return message


def _add_folded(message: EmailMessage, name: str, value: str) -> None:
    message[name] = _Folded(name, value)


def _fits_plainly(subject: str) -> bool:
    return subject.isascii() and subject.isprintable() and "=?" not in subject and len(subject) < LONGEST_LINE // 2


def _transfer_encoding(body: str, *, for_server: bool) -> str:
    """Unencoded where that is allowed, so that a link can be copied out of a kept file."""
    if any(len(line) > LONGEST_LINE for line in body.encode().splitlines()):
        return "quoted-printable"
    return "7bit" if body.isascii() else "quoted-printable" if for_server else "8bit"


def _address(address: str, name: str = "") -> Address:
    user, _at, domain = address.rpartition("@")
    return Address(name, user, _ascii_domain(domain))


def _ascii_domain(domain: str) -> str:
    """As DNS spells it, which every server takes. Python's own codec would turn straße.de into another domain."""
    return domain if domain.isascii() else idna.encode(domain, uts46=True).decode()
