"""The charges in an event's ledger, discount codes, and warnings that a place will lapse."""

import enum
from datetime import date, datetime

import sqlalchemy as sa
from sqlalchemy.orm import Mapped, mapped_column

from larp.database import Base, belongs_to, refers_to
from larp.foundation.i18n import _l


class ChargeKind(enum.StrEnum):
    TICKET = "ticket"
    DISCOUNT = "discount"
    EXTRA = "extra"
    SPONSORSHIP = "sponsorship"
    FEE = "fee"

    @property
    def label(self) -> str:
        return _KIND_LABELS[self]


_KIND_LABELS = {
    ChargeKind.TICKET: _l("Ticket"),
    ChargeKind.DISCOUNT: _l("Discount"),
    ChargeKind.EXTRA: _l("Option"),
    ChargeKind.SPONSORSHIP: _l("Sponsoring others"),
    ChargeKind.FEE: _l("Cancellation fee"),
}


class Charge(Base):
    """A change to what someone is charged. Only ``charges.post_charges`` adds one, and a later one takes it back."""

    __tablename__ = "charge"

    event_id: Mapped[int] = belongs_to("event")
    registration_id: Mapped[int | None] = belongs_to("registration")
    erased_payer_id: Mapped[int | None] = belongs_to("erased_payer")
    kind: Mapped[ChargeKind]
    # Of a ticket only.
    ticket_type_id: Mapped[int | None] = refers_to("ticket_type")
    # An option's label, or a discount's code.
    label: Mapped[str] = mapped_column(default="")
    amount: Mapped[int]


class DiscountCode(Base):
    """Takes an amount or a percentage off a ticket. Everyone who has signed up with it counts as one use."""

    __tablename__ = "discount_code"
    __table_args__ = (sa.UniqueConstraint("event_id", "code"),)

    event_id: Mapped[int] = belongs_to("event")
    # Capital letters and digits.
    code: Mapped[str]
    amount: Mapped[int] = mapped_column(default=0)
    percent: Mapped[int] = mapped_column(default=0)
    most_uses: Mapped[int | None]
    last_day: Mapped[date | None]
    # None for every ticket type.
    ticket_type_id: Mapped[int | None] = belongs_to("ticket_type")


class LapseWarning(Base):
    """That someone was told to pay or lose their place. It goes once they have paid, or have no place."""

    __tablename__ = "lapse_warning"

    registration_id: Mapped[int] = belongs_to("registration", unique=True)
    mail_id: Mapped[int] = belongs_to("mail")
    # What they must have paid in all, and the days that the mail gave them.
    amount: Mapped[int]
    days: Mapped[int]
    # When the mail server was first known to have taken the mail. The days run from then.
    sent_at: Mapped[datetime | None]
