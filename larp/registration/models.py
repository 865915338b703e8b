import enum
from datetime import date, datetime

import sqlalchemy as sa
from sqlalchemy.orm import Mapped, mapped_column, relationship, validates

from larp.accounts.models import Account
from larp.database import Base, Json, belongs_to, refers_to
from larp.events.models import Event
from larp.foundation import clock
from larp.foundation.i18n import _l
from larp.foundation.text import fold
from larp.registration.money import Currency


class SignupTerms(Base):
    """How one event gives out its places and is paid."""

    __tablename__ = "terms"

    event_id: Mapped[int] = belongs_to("event", unique=True)
    # True until the draw. After it, places go in order of arrival, behind those who did not win.
    lottery: Mapped[bool] = mapped_column(default=False)
    offer_hours: Mapped[int] = mapped_column(default=48)
    handovers: Mapped[bool] = mapped_column(default=True)
    # How long a place is held for someone who has opened the form. With 0 none is.
    hold_minutes: Mapped[int] = mapped_column(default=30, server_default="30")
    # Until then, only those who were invited can sign up.
    public_from: Mapped[datetime | None]
    currency_code: Mapped[str] = mapped_column(default="EUR")
    currency_exponent: Mapped[int] = mapped_column(default=2)
    payment_instructions: Mapped[str] = mapped_column(default="")
    # It may hold the placeholders of ``ways_to_pay``.
    payment_link: Mapped[str] = mapped_column(default="")
    account_holder: Mapped[str] = mapped_column(default="")
    iban: Mapped[str] = mapped_column(default="")
    bic: Mapped[str] = mapped_column(default="")
    # Days from getting a place to the one automatic reminder. With 0 there is none.
    remind_after_days: Mapped[int] = mapped_column(default=14)
    # The deposit and instalments, as ``price_steps`` stores them. They need ``rest_due_on``, which follows them all.
    instalments: Mapped[list[Json]] = mapped_column(default=list)
    rest_due_on: Mapped[date | None]
    # From getting a place, for whatever is due by then.
    days_to_pay: Mapped[int] = mapped_column(default=0)
    # Days from the warning to the lapse of an unpaid place. With 0 none lapses.
    lapse_after_days: Mapped[int] = mapped_column(default=0)
    cancellation_fees: Mapped[list[Json]] = mapped_column(default=list)
    # Whether people are asked if they would pay more, to sponsor others.
    sponsoring: Mapped[bool] = mapped_column(default=False)
    # The organiser's changes to the standard questions, by key.
    standard_questions: Mapped[Json] = mapped_column(default=dict)

    @property
    def currency(self) -> Currency:
        return Currency(self.currency_code, self.currency_exponent)


class TicketType(Base):
    __tablename__ = "ticket_type"

    event_id: Mapped[int] = belongs_to("event")
    name: Mapped[str]
    # In the currency's smallest unit.
    price: Mapped[int] = mapped_column(default=0)
    # For those who sign up from a day on, as ``price_steps`` stores them.
    later_prices: Mapped[list[Json]] = mapped_column(default=list)
    capacity: Mapped[int | None]
    # False for crew, who by default are not cast and earn no XP.
    plays: Mapped[bool] = mapped_column(default=True)
    description: Mapped[str] = mapped_column(default="")
    # False for a ticket that only an organiser can give.
    listed: Mapped[bool] = mapped_column(default=True)

    @property
    def on_sale(self) -> bool:
        """Whether people can ask for it. One with no places at all has no waiting list either."""
        return self.listed and self.capacity != 0


class Status(enum.StrEnum):
    DRAFT = "draft"
    IN_LOTTERY = "in-lottery"
    WAITING = "waiting"
    OFFERED = "offered"
    CONFIRMED = "confirmed"
    TOO_YOUNG = "too-young"
    CANCELLED = "cancelled"

    @property
    def label(self) -> str:
        return _STATUS_LABELS[self]


_STATUS_LABELS = {
    Status.DRAFT: _l("Not finished"),
    Status.IN_LOTTERY: _l("In the lottery"),
    Status.WAITING: _l("On the waiting list"),
    Status.OFFERED: _l("Offered a place"),
    Status.CONFIRMED: _l("Confirmed"),
    Status.TOO_YOUNG: _l("Too young"),
    Status.CANCELLED: _l("Cancelled"),
}
# An offer keeps its place from everyone else until it is answered or lapses.
HOLDS_A_PLACE = (Status.OFFERED, Status.CONFIRMED)
SIGNED_UP = (Status.IN_LOTTERY, Status.WAITING, *HOLDS_A_PLACE)


class Registration(Base):
    """One person at one event, with their answers to the standard questions."""

    __tablename__ = "registration"
    __table_args__ = (
        sa.UniqueConstraint("event_id", "account_id"),
        sa.Index(None, "event_id", "folded_name"),
        # With these, counting places and finding one's place in line read no row.
        sa.Index(None, "event_id", "status", "queue_number"),
        sa.Index(None, "ticket_type_id", "status"),
    )

    event_id: Mapped[int] = belongs_to("event")
    account_id: Mapped[int] = belongs_to("account")
    ticket_type_id: Mapped[int] = mapped_column(sa.ForeignKey("ticket_type.id"))
    # The ledger needs the status that a change replaces.
    status: Mapped[Status] = mapped_column(default=Status.DRAFT, active_history=True)
    steps_done: Mapped[list[str]] = mapped_column(default=list)
    # When they first asked for a place. From then on, only an organiser changes the date of birth.
    submitted_at: Mapped[datetime | None]
    confirmed_at: Mapped[datetime | None]
    # The waiting list's order, lowest first.
    queue_number: Mapped[int] = mapped_column(default=0)
    # It stays set on a registration that was cancelled because its offer lapsed.
    offer_expires_at: Mapped[datetime | None]
    # While cancelled: that staff did it, so that only staff can undo it.
    removed: Mapped[bool] = mapped_column(default=False)
    # What this person's ticket costs, where that is not its type's ``price``.
    price: Mapped[int | None]
    # That ``price`` is only the type's on the day of their sign-up, and was not agreed for this person.
    price_is_old: Mapped[bool] = mapped_column(default=False)
    price_reason: Mapped[str] = mapped_column(default="")
    discount_code_id: Mapped[int | None] = refers_to("discount_code")
    # What they pay on top, to sponsor others.
    sponsorship: Mapped[int] = mapped_column(default=0)
    # The fees that they signed up to, where the event's have changed since.
    agreed_fees: Mapped[list[Json] | None] = mapped_column(sa.JSON(none_as_null=True))
    # Since they gave up a place: the most that is kept of what they pay.
    cancellation_fee: Mapped[int] = mapped_column(default=0)
    # They were given until this day for whatever falls due before it.
    pay_by: Mapped[date | None]
    reminded_at: Mapped[datetime | None]

    name: Mapped[str]
    folded_name: Mapped[str]
    pronouns: Mapped[str] = mapped_column(default="")
    born: Mapped[date | None]
    phone: Mapped[str] = mapped_column(default="")
    diet: Mapped[str] = mapped_column(default="")
    access_needs: Mapped[str] = mapped_column(default="")
    health: Mapped[str] = mapped_column(default="")
    emergency_contact: Mapped[str] = mapped_column(default="")
    # They have asked that their health answers outlast this event, for the next.
    keep_health: Mapped[bool] = mapped_column(default=False)

    # Archetypes are ranked, best first. Factions are equal wishes.
    wished_archetypes: Mapped[list[str]] = mapped_column(default=list)
    wished_factions: Mapped[list[str]] = mapped_column(default=list)
    refused_archetypes: Mapped[list[str]] = mapped_column(default=list)
    refused_factions: Mapped[list[str]] = mapped_column(default=list)

    event: Mapped[Event] = relationship()
    account: Mapped[Account] = relationship(foreign_keys=[account_id])
    ticket_type: Mapped[TicketType] = relationship()

    @validates("name")
    def _fold_name(self, _column: str, name: str) -> str:
        self.folded_name = fold(name)
        return name

    @property
    def old_enough(self) -> bool | None:
        return is_old_enough(self.born, self.event)


def is_old_enough(born: date | None, event: Event) -> bool | None:
    """Judged on the event's first day. None when the date of birth is unknown and the event has a minimum age."""
    if born is None:
        return None if event.minimum_age else True
    day = event.first_day
    return day.year - born.year - ((day.month, day.day) < (born.month, born.day)) >= event.minimum_age


class ErasedPayer(Base):
    """What stays in an event's books of someone who erased their account."""

    __tablename__ = "erased_payer"

    event_id: Mapped[int] = belongs_to("event")
    reference: Mapped[str]
    ticket_type_id: Mapped[int | None] = refers_to("ticket_type")
    cancellation_fee: Mapped[int] = mapped_column(default=0)


class PaymentMethod(enum.StrEnum):
    BANK = "bank"
    CARD = "card"
    CASH = "cash"
    OTHER = "other"
    # No money moves: a handover's two entries add up to 0.
    HANDOVER = "handover"

    @property
    def label(self) -> str:
        return _METHOD_LABELS[self]


_METHOD_LABELS = {
    PaymentMethod.BANK: _l("Bank transfer"),
    PaymentMethod.CARD: _l("Card"),
    PaymentMethod.CASH: _l("Cash"),
    PaymentMethod.OTHER: _l("Other"),
    PaymentMethod.HANDOVER: _l("Handover"),
}


class Payment(Base):
    """Money that changed hands elsewhere. A refund is negative. It outlives its payer, and is undone by another."""

    __tablename__ = "payment"
    __table_args__ = (sa.UniqueConstraint("registration_id", "key"), sa.UniqueConstraint("event_id", "outside_key"))

    event_id: Mapped[int] = belongs_to("event")
    registration_id: Mapped[int | None] = refers_to("registration")
    erased_payer_id: Mapped[int | None] = refers_to("erased_payer")
    amount: Mapped[int]
    # When the money changed hands, at the event's place. An entry that undoes another has its day and method.
    paid_on: Mapped[date] = mapped_column(default=lambda: clock.now().date())
    method: Mapped[PaymentMethod] = mapped_column(default=PaymentMethod.OTHER)
    # The entry that this one undoes.
    reverses_id: Mapped[int | None] = belongs_to("payment", unique=True)
    note: Mapped[str] = mapped_column(default="")
    # Chosen by the sender, so that a payment sent twice is recorded once.
    key: Mapped[str | None]
    # What a bank or a card processor knows it by. It passes to a correction and outlives the payer, so names nobody.
    outside_key: Mapped[str | None]
    recorded_by_id: Mapped[int | None] = refers_to("account")


class Draw(Base):
    """A lottery that has been drawn, with all that is needed to repeat it."""

    __tablename__ = "draw"

    event_id: Mapped[int] = belongs_to("event")
    seed: Mapped[str]
    # The entrants' registration ids, in the order drawn.
    entries: Mapped[list[int]]
    winners: Mapped[int] = mapped_column(default=0)


class Handover(Base):
    """A ticket on its way to someone else. The giver keeps the place until the taker has signed up."""

    __tablename__ = "handover"

    giver_id: Mapped[int] = belongs_to("registration", unique=True)
    taker_id: Mapped[int | None] = refers_to("registration")
    token: Mapped[str] = mapped_column(unique=True)

    giver: Mapped[Registration] = relationship(foreign_keys=[giver_id])


class PassedTicket(Base):
    """A finished handover, so that the door can say who has an old ticket now."""

    __tablename__ = "passed_ticket"

    giver_id: Mapped[int] = belongs_to("registration")
    taker_id: Mapped[int] = belongs_to("registration")


class CodeKind(enum.StrEnum):
    TICKET = "ticket"
    PACKET = "packet"


class CheckinCode(Base):
    """What a QR code holds. It is random, means nothing by itself and signs nobody in."""

    __tablename__ = "code"
    __table_args__ = (
        sa.Index(
            "uq_code_live",
            "registration_id",
            "kind",
            unique=True,
            sqlite_where=sa.text("revoked_at IS NULL"),
            postgresql_where=sa.text("revoked_at IS NULL"),
        ),
    )

    registration_id: Mapped[int] = belongs_to("registration")
    kind: Mapped[CodeKind]
    token: Mapped[str] = mapped_column(unique=True)
    short: Mapped[str] = mapped_column(unique=True)
    revoked_at: Mapped[datetime | None]
    # Revoked only by a reprint of a packet that had changed. It still checks its owner in.
    outdated: Mapped[bool] = mapped_column(default=False)
    mailed_at: Mapped[datetime | None]

    registration: Mapped[Registration] = relationship()
