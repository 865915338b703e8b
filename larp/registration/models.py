import enum
from datetime import date, datetime

import sqlalchemy as sa
from sqlalchemy.orm import Mapped, mapped_column, relationship, validates

from larp.accounts.models import Account
from larp.events.models import Event
from larp.foundation.database import Base, belongs_to
from larp.foundation.text import fold


class TicketType(Base):
    __tablename__ = "ticket_type"

    event_id: Mapped[int] = belongs_to("event")
    name: Mapped[str]
    # In the currency's smallest unit.
    price: Mapped[int] = mapped_column(default=0)
    capacity: Mapped[int | None]
    # False for crew, who by default are not cast and earn no XP.
    plays: Mapped[bool] = mapped_column(default=True)


class Status(enum.StrEnum):
    DRAFT = "draft"
    IN_LOTTERY = "in-lottery"
    WAITING = "waiting"
    OFFERED = "offered"
    CONFIRMED = "confirmed"
    TOO_YOUNG = "too-young"
    CANCELLED = "cancelled"


class Registration(Base):
    """One person at one event, with their answers to the standard questions."""

    __tablename__ = "registration"
    __table_args__ = (
        sa.UniqueConstraint("event_id", "account_id"),
        sa.Index(None, "event_id", "folded_name"),
        sa.Index(None, "event_id", "status"),
    )

    event_id: Mapped[int] = belongs_to("event")
    account_id: Mapped[int] = belongs_to("account")
    ticket_type_id: Mapped[int] = mapped_column(sa.ForeignKey("ticket_type.id"), index=True)
    status: Mapped[Status] = mapped_column(default=Status.DRAFT)

    name: Mapped[str]
    folded_name: Mapped[str]
    pronouns: Mapped[str] = mapped_column(default="")
    born: Mapped[date | None]
    phone: Mapped[str] = mapped_column(default="")
    diet: Mapped[str] = mapped_column(default="")
    access_needs: Mapped[str] = mapped_column(default="")
    health: Mapped[str] = mapped_column(default="")
    emergency_contact: Mapped[str] = mapped_column(default="")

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
        """Judged on the event's first day. None when the date of birth is unknown and the event has a minimum age."""
        if self.born is None:
            return None if self.event.minimum_age else True
        day, born = self.event.first_day, self.born
        return day.year - born.year - ((day.month, day.day) < (born.month, born.day)) >= self.event.minimum_age


class CodeKind(enum.StrEnum):
    TICKET = "ticket"
    PACKET = "packet"


class Code(Base):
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

    registration: Mapped[Registration] = relationship()
