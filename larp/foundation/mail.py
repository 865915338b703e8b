"""Mail: queued with its cause, then sent through SMTP, or kept in the data folder when none is set."""

import smtplib
import ssl
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from email.message import EmailMessage
from email.policy import SMTP
from email.utils import format_datetime, make_msgid
from io import BytesIO
from pathlib import Path
from urllib.parse import unquote, urlsplit

import qrcode
import sqlalchemy as sa

from larp.foundation import outbox
from larp.foundation.database import session, transaction
from larp.foundation.files import write_whole
from larp.foundation.models import Lane, Mail, MailMention, MailState
from larp.foundation.settings import settings
from larp.foundation.text import one_line

DELIVER = "mail.deliver"
SMTP_PORTS = {"smtp": 25, "smtp+starttls": 587, "smtps": 465}
SMTP_SECONDS = 20


def is_set_up() -> bool:
    return settings().smtp_url is not None


def queue(
    account_id: int, address: str, subject: str, body: str, *, event_id: int | None = None, secret: bool = False
) -> Mail:
    """Send plain text once this transaction commits. Calibration, flags and health never go in a mail."""
    mail = Mail(account_id=account_id, event_id=event_id, address=address, subject=subject, body=body, secret=secret)
    queue_all([mail])
    return mail


def queue_all(mails: Sequence[Mail]) -> None:
    """``queue`` for many, with one flush."""
    for mail in mails:
        mail.subject = one_line(mail.subject)
    session.add_all(mails)
    session.flush()
    for mail in mails:
        outbox.enqueue(DELIVER, Lane.MAIL, event_id=mail.event_id, mail_id=mail.id)


def mention(mail: Mail, *account_ids: int | None) -> None:
    """Note whom a mail names, besides its reader."""
    session.add_all(MailMention(mail_id=mail.id, account_id=each) for each in set(account_ids) if each)


def deliver(mail_id: int) -> None:
    """Send one mail, outside any transaction. A failure is recorded on it, then raised so that it is retried."""
    with transaction():
        mail = session.get(Mail, mail_id)
        if mail is None or mail.state in (MailState.SENT, MailState.KEPT):
            return
        message, body = _compose(mail), "" if mail.secret else Mail.body
    this_mail = sa.update(Mail).filter_by(id=mail_id)
    try:
        state = _hand_over(message, mail_id)
    except OSError as error:
        with transaction():
            session.execute(this_mail.values(state=MailState.FAILED, failure=one_line(str(error))))
        raise
    with transaction():
        session.execute(this_mail.values(state=state, failure="", body=body))


def kept_file(mail_id: int) -> Path:
    return settings().data_dir / "mail" / f"{mail_id:06}.eml"


def _compose(mail: Mail) -> EmailMessage:
    host = urlsplit(settings().base_url).hostname
    # Long lines stay unwrapped where they can, so that a link can be copied out of a kept file.
    message = EmailMessage(policy=SMTP.clone(max_line_length=900))
    message["From"] = settings().mail_from or f"Dramatis <dramatis@{host}>"
    message["To"] = mail.address
    message["Subject"] = mail.subject
    message["Date"] = format_datetime(mail.created_at)
    message["Message-ID"] = make_msgid(domain=host)
    message.set_content(mail.body, cte=None if mail.body.isascii() or not is_set_up() else "quoted-printable")
    if mail.qr_text:
        picture = BytesIO()
        qrcode.make(mail.qr_text, mask_pattern=0).save(picture)
        message.add_attachment(picture.getvalue(), "image", "png", filename="ticket.png", disposition="inline")
    return message


def _hand_over(message: EmailMessage, mail_id: int) -> MailState:
    if not (smtp_url := settings().smtp_url):
        write_whole(kept_file(mail_id), message.as_bytes())
        return MailState.KEPT
    with connected(smtp_url) as server:
        server.send_message(message)
    return MailState.SENT


@contextmanager
def connected(smtp_url: str) -> Iterator[smtplib.SMTP]:
    """The mail server, signed in to."""
    url = urlsplit(smtp_url)
    host, port = url.hostname or "localhost", url.port or SMTP_PORTS[url.scheme]
    with (
        smtplib.SMTP_SSL(host, port, timeout=SMTP_SECONDS, context=ssl.create_default_context())
        if url.scheme == "smtps"
        else smtplib.SMTP(host, port, timeout=SMTP_SECONDS)
    ) as server:
        if url.scheme == "smtp+starttls":
            server.starttls(context=ssl.create_default_context())
        if url.username:
            server.login(unquote(url.username), unquote(url.password or ""))
        yield server
