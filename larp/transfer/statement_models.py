import enum
from datetime import date, datetime
from decimal import Decimal

from sqlalchemy.orm import Mapped, mapped_column, relationship

from larp.accounts.models import Account
from larp.database import Base, always_loaded, belongs_to, refers_to
from larp.foundation.i18n import _l


class StatementImport(Base):
    """One statement brought in. One that brought nothing new leaves no record."""

    __tablename__ = "statement_import"

    event_id: Mapped[int] = belongs_to("event")
    actor_id: Mapped[int | None] = refers_to("account")
    first_day: Mapped[date]
    last_day: Mapped[date]
    # As in ``StatementReading``.
    layout: Mapped[str]
    undone_at: Mapped[datetime | None]

    actor: Mapped[Account | None] = relationship()

    @property
    def payment_key(self) -> str:
        """How the outside keys of its payments begin."""
        return f"statement:{self.id}:"


class Clue(enum.StrEnum):
    """What points from a line to someone, or keeps it from being recorded unasked."""

    REFERENCE = "reference"
    NEAR_REFERENCE = "near-reference"
    NAME = "name"
    SEVERAL = "several"
    ONE_OF = "one-of"
    OTHER_EVENT = "other-event"
    TWO_EVENTS = "two-events"
    REFUND = "refund"
    OTHER_CURRENCY = "other-currency"
    ODD_AMOUNT = "odd-amount"
    BY_HAND = "by-hand"
    NONE = "none"

    @property
    def label(self) -> str:
        return _CLUE_LABELS[self]


_CLUE_LABELS = {
    Clue.REFERENCE: _l("It has their reference."),
    Clue.NEAR_REFERENCE: _l("It has nearly their reference."),
    Clue.NAME: _l("It has their name, or one like it."),
    Clue.SEVERAL: _l("It seems to be for several people."),
    Clue.ONE_OF: _l("It could be from more than one person."),
    Clue.OTHER_EVENT: _l("Its reference is for another event."),
    Clue.TWO_EVENTS: _l("It also has a reference for another event, where a part may belong."),
    Clue.REFUND: _l("It went out, and seems to be a refund to them."),
    Clue.OTHER_CURRENCY: _l("It is in another currency."),
    Clue.ODD_AMOUNT: _l("The amount may not be one person's payment."),
    Clue.BY_HAND: _l("A payment of this amount was already recorded for them by hand."),
    Clue.NONE: _l("Nothing in it points to anyone."),
}


class LineState(enum.StrEnum):
    OPEN = "open"
    RECORDED = "recorded"
    SET_ASIDE = "set-aside"


class StatementLine(Base):
    """Money in, or a refund. The bank's text is soon blanked; the digests then know the line in a later statement."""

    __tablename__ = "statement_line"

    import_id: Mapped[int] = belongs_to("statement_import")
    # Its place in the file.
    number: Mapped[int]
    state: Mapped[LineState]
    booked_on: Mapped[date]
    valued_on: Mapped[date | None]
    # A signed decimal, because it need not be in the event's currency.
    amount: Mapped[str]
    currency: Mapped[str]
    payer: Mapped[str]
    text: Mapped[str]
    clue: Mapped[Clue]
    # Of those whom it points to, or was recorded for. A reference outlives an erasure.
    payer_references: Mapped[list[str]] = mapped_column(default=list)
    # Set while it is recorded for one person alone.
    registration_id: Mapped[int | None] = refers_to("registration")
    text_digest: Mapped[str]
    payer_digest: Mapped[str]
    id_digest: Mapped[str]

    statement: Mapped[StatementImport] = always_loaded()

    @property
    def value(self) -> Decimal:
        return Decimal(self.amount)

    @property
    def payment_key(self) -> str:
        return f"{self.statement.payment_key}{self.number}:"
