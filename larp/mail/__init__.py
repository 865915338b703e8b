"""Mail: queued with its cause, then sent through SMTP, or kept in the data folder when none is set."""

from collections.abc import Sequence
from datetime import timedelta
from pathlib import Path

import sqlalchemy as sa

from larp.database import session, transaction
from larp.foundation import clock
from larp.foundation.files import write_whole
from larp.foundation.settings import settings
from larp.foundation.text import one_line
from larp.jobs import outbox
from larp.jobs.models import Lane
from larp.mail import smtp
from larp.mail.compose import ReplyAddresses, compose_message
from larp.mail.models import Mail, MailMention, MailState, MailTrouble

DELIVER = "mail.deliver"
# An act that sends more is a mailing. It has a lane of its own, so that no sign-in link waits behind it.
MOST_AT_ONCE = 10
RETRY_AFTER = [timedelta(seconds=seconds) for seconds in (5, 30, 300, 1800)]
# RFC 5321, 4.5.4.1.
GIVE_UP_AFTER = timedelta(days=5)
# Fewer may be trouble with those mails alone, which must hold up no others.
FAILURES_BEFORE_PAUSE = 5
UNSENT = (MailState.WAITING, MailState.FAILED)
_FINAL = (MailTrouble.NO_MAILBOX, MailTrouble.REFUSED, MailTrouble.NON_ASCII)
_STOPS_ALL_MAIL = (MailTrouble.LIMIT, MailTrouble.UNREACHABLE, MailTrouble.SETTINGS)
# The ids of the mails that have met such trouble in this process since one last went, or since the last pause.
_failed_in_a_row: set[int] = set()


def is_set_up() -> bool:
    return settings().smtp_url is not None


def queue_all(mails: Sequence[Mail]) -> None:
    """Send these once this transaction commits. ``accounts.writing_to`` makes them."""
    for mail in mails:
        mail.subject = one_line(mail.subject)
    session.add_all(mails)
    session.flush()
    lane = Lane.BULK if outbox.count_uncommitted() + len(mails) > MOST_AT_ONCE else Lane.MAIL
    for mail in mails:
        outbox.enqueue(DELIVER, lane, event_id=mail.event_id, mail_id=mail.id)


def mention(mail: Mail, *account_ids: int | None) -> None:
    """Note whom a mail names, besides its reader."""
    session.add_all(MailMention(mail_id=mail.id, account_id=each) for each in set(account_ids) if each)


def deliver(mail_id: int, replies: ReplyAddresses | None = None) -> None:
    """Send one mail, outside any transaction. Trouble is recorded on it, and then postpones or ends its job."""
    smtp_url = settings().smtp_url
    with transaction():
        mail = session.get(Mail, mail_id)
        if mail is None or mail.state not in UNSENT:
            return
        message = compose_message(mail, replies or ReplyAddresses(), for_server=smtp_url is not None)
        body = "" if mail.secret else Mail.body
    try:
        if smtp_url:
            smtp.send_message(smtp_url, message)
        else:
            write_whole(kept_file(mail_id), message.as_bytes())
    except smtp.NotSent as refusal:
        with transaction():
            outcome = _record_trouble(mail_id, refusal)
        raise outcome from refusal
    _failed_in_a_row.clear()
    state = MailState.SENT if smtp_url else MailState.KEPT
    with transaction():
        session.execute(sa.update(Mail).filter_by(id=mail_id).values(state=state, trouble=None, failure="", body=body))


def kept_file(mail_id: int) -> Path:
    return settings().data_dir / "mail" / f"{mail_id:06}.eml"


def _record_trouble(mail_id: int, refusal: smtp.NotSent) -> outbox.Postponed | outbox.Abandoned:
    """Note it on the mail, and give what is to become of its job."""
    mail, trouble, now = session.get_one(Mail, mail_id), refusal.trouble, clock.now()
    mail.trouble, mail.failure, mail.tries = trouble, refusal.reply, mail.tries + 1
    tried_long_enough = mail.tries > len(RETRY_AFTER) and now - mail.created_at > GIVE_UP_AFTER
    if trouble in _FINAL or (tried_long_enough and trouble is not MailTrouble.LIMIT):
        mail.state = MailState.FAILED
        return outbox.Abandoned(trouble.value)
    mail.state, until = MailState.WAITING, now + RETRY_AFTER[min(mail.tries, len(RETRY_AFTER)) - 1]
    if trouble in _STOPS_ALL_MAIL:
        _failed_in_a_row.add(mail_id)
    if len(_failed_in_a_row) >= FAILURES_BEFORE_PAUSE:
        _failed_in_a_row.clear()
        # Thousands of further tries would only make the provider block the sender.
        outbox.postpone_lane(Lane.BULK, until)
    return outbox.Postponed(trouble.value, until)
