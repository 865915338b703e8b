import enum

from sqlalchemy.orm import Mapped, mapped_column

from larp.database import Base, belongs_to
from larp.foundation.i18n import _l
from larp.foundation.languages import ENGLISH


class MailState(enum.StrEnum):
    WAITING = "waiting"
    SENT = "sent"
    KEPT = "kept"
    FAILED = "failed"
    # A letter that its reader asked not to be mailed.
    UNSUBSCRIBED = "unsubscribed"


class MailTrouble(enum.StrEnum):
    """Why the mail server did not take a mail."""

    NO_MAILBOX = "no-mailbox"
    NON_ASCII = "non-ascii"
    REFUSED = "refused"
    MAILBOX_FULL = "mailbox-full"
    DEFERRED = "deferred"
    LIMIT = "limit"
    UNREACHABLE = "unreachable"
    SETTINGS = "settings"

    @property
    def label(self) -> str:
        return _TROUBLE_LABELS[self]


_TROUBLE_LABELS = {
    MailTrouble.NO_MAILBOX: _l("There is no such mailbox. Check the address for a slip."),
    MailTrouble.NON_ASCII: _l("Your mail server cannot send to an address with accents before the @. Ask for another."),
    MailTrouble.REFUSED: _l("The mail server refused this mail, perhaps as spam. Show its answer to your host."),
    MailTrouble.MAILBOX_FULL: _l("Their mailbox is full."),
    MailTrouble.DEFERRED: _l("The mail server asked for this mail to be sent later."),
    MailTrouble.LIMIT: _l("Your mail provider's limit on sending is reached. All mail waits until it lifts."),
    MailTrouble.UNREACHABLE: _l("The mail server cannot be reached, or is busy."),
    MailTrouble.SETTINGS: _l("The mail server refuses this site's password, sender or encryption. Tell your host."),
}


class Mail(Base):
    __tablename__ = "mail"

    account_id: Mapped[int] = belongs_to("account")
    event_id: Mapped[int | None] = belongs_to("event")
    address: Mapped[str]
    subject: Mapped[str]
    body: Mapped[str]
    language: Mapped[str] = mapped_column(default=ENGLISH, server_default=ENGLISH)
    # Attached as the picture of a QR code.
    qr_text: Mapped[str] = mapped_column(default="")
    # It holds a link that signs someone in: no page shows its body, which is wiped once it has gone.
    secret: Mapped[bool] = mapped_column(default=False)
    state: Mapped[MailState] = mapped_column(default=MailState.WAITING)
    # Of the last try: what went wrong, and the server's own words.
    trouble: Mapped[MailTrouble | None]
    failure: Mapped[str] = mapped_column(default="")
    tries: Mapped[int] = mapped_column(default=0)
    # It offers a place, which is kept for as long as the mail has not gone.
    offers_place: Mapped[bool] = mapped_column(default=False)


class MailMention(Base):
    """That a mail names someone other than its reader, so that it can be erased with them."""

    __tablename__ = "mail_mention"

    mail_id: Mapped[int] = belongs_to("mail")
    account_id: Mapped[int] = belongs_to("account")
