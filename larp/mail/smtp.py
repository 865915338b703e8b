"""Handing a message to the mail server, and telling what its refusals mean."""

import contextlib
import re
import smtplib
import ssl
from collections.abc import Iterator
from email.message import EmailMessage
from urllib.parse import unquote, urlsplit

from larp.foundation.text import one_line
from larp.mail.models import MailTrouble

PORTS = {"smtp": 25, "smtp+starttls": 587, "smtps": 465}
GREETING_SECONDS = 20
# RFC 5321, 4.5.3.2.6: a server may take this long to accept a message, and leaving sooner would deliver it twice.
MESSAGE_SECONDS = 600
LONGEST_REPLY = 500

# RFC 3463: the class, subject and detail that lead a reply's text.
_STATUS = re.compile(r"[245](\.\d{1,3}\.\d{1,3})\b")
# No code stands for a sender's limit, so providers say it in words, and many with a 5xx code.
_LIMIT = re.compile(
    r"quota|throttl|(rate|send\w*|relay|daily|hourly) ?limit|too many (e-?mails|messages)"
    r"|(messages|e-?mails|recipients) (per|an?) (minute|hour|day)",
    re.IGNORECASE,
)
_FULL_MAILBOX = re.compile(r"mailbox.{0,20}(full|quota)|(recipient|user).{0,20}over quota", re.IGNORECASE)
_CLOSING, _TOO_MANY_RECIPIENTS, SIGN_IN_FIRST = 421, 552, 530


class NotSent(Exception):
    """The server did not take a message. ``reply`` is its own words, if it gave any."""

    def __init__(self, trouble: MailTrouble, reply: str = "") -> None:
        super().__init__(trouble.value)
        self.trouble, self.reply = trouble, one_line(reply)[:LONGEST_REPLY]


def send_message(smtp_url: str, message: EmailMessage) -> None:
    """Return once the server has taken the message, or raise ``NotSent``."""
    try:
        with connected(smtp_url) as server:
            _transmit(server, message)
    except smtplib.SMTPResponseException as error:
        raise _refusal(error.smtp_code, error.smtp_error, error) from error
    except (ssl.SSLEOFError, smtplib.SMTPServerDisconnected) as error:
        raise NotSent(MailTrouble.UNREACHABLE) from error
    except (ssl.SSLError, smtplib.SMTPException, UnicodeError) as error:
        raise NotSent(MailTrouble.SETTINGS) from error
    except OSError as error:
        raise NotSent(MailTrouble.UNREACHABLE) from error


@contextlib.contextmanager
def connected(smtp_url: str) -> Iterator[smtplib.SMTP]:
    """The mail server, signed in to."""
    url = urlsplit(smtp_url)
    host, port = url.hostname or "localhost", url.port or PORTS[url.scheme]
    server = (
        smtplib.SMTP_SSL(host, port, timeout=GREETING_SECONDS, context=ssl.create_default_context())
        if url.scheme == "smtps"
        else smtplib.SMTP(host, port, timeout=GREETING_SECONDS)
    )
    with contextlib.closing(server):
        try:
            if url.scheme == "smtp+starttls":
                server.starttls(context=ssl.create_default_context())
            if url.username:
                server.login(unquote(url.username), unquote(url.password or ""))
            yield server
        finally:
            # What the server has accepted stays accepted, however the goodbye goes.
            with contextlib.suppress(OSError):
                _wait_up_to(server, GREETING_SECONDS)
                server.quit()


def _transmit(server: smtplib.SMTP, message: EmailMessage) -> None:
    server.ehlo_or_helo_if_needed()
    _wait_up_to(server, MESSAGE_SECONDS)
    try:
        server.send_message(message)
    except smtplib.SMTPRecipientsRefused as error:
        [(code, text)] = error.recipients.values()
        raise _refusal(code, text, error) from error
    except smtplib.SMTPNotSupportedError as error:
        raise NotSent(MailTrouble.NON_ASCII) from error


def _wait_up_to(server: smtplib.SMTP, seconds: int) -> None:
    if server.sock:
        server.sock.settimeout(seconds)


def _refusal(code: int, words: bytes | str, error: smtplib.SMTPException) -> NotSent:
    text = words.decode(errors="replace").replace("\0", "") if isinstance(words, bytes) else words
    return NotSent(_trouble_of(code, text, error), f"{code} {text}")


def _trouble_of(code: int, text: str, error: smtplib.SMTPException) -> MailTrouble:
    status = match[1] if (match := _STATUS.match(text)) else ""
    about_recipient = isinstance(error, smtplib.SMTPRecipientsRefused)
    about_this_mail = about_recipient or isinstance(error, smtplib.SMTPDataError)
    # Replies quote the address, and words in that mean nothing.
    words = " ".join(word for word in text.split() if "@" not in word)
    if status == ".2.2" or _FULL_MAILBOX.search(words):
        return MailTrouble.MAILBOX_FULL
    if status == ".4.5" or _LIMIT.search(words):
        return MailTrouble.LIMIT
    # RFC 5321, 4.5.3.1.10: a 552 to a recipient is to be taken as temporary.
    if code < 500 or (about_recipient and code == _TOO_MANY_RECIPIENTS):
        return MailTrouble.DEFERRED if about_this_mail and code != _CLOSING else MailTrouble.UNREACHABLE
    if not about_this_mail or code == SIGN_IN_FIRST or status in (".1.7", ".1.8"):
        return MailTrouble.SETTINGS
    return MailTrouble.NO_MAILBOX if about_recipient and not status.startswith(".7.") else MailTrouble.REFUSED
