import sqlalchemy as sa
from sqlalchemy.orm import Mapped, mapped_column

from larp.database import Base, belongs_to


class Badge(Base):
    """The code on a character's badge. Everyone can see it, so it is no ticket: the door has never heard of it."""

    __tablename__ = "badge"
    __table_args__ = (sa.UniqueConstraint("event_id", "character_id"),)

    event_id: Mapped[int] = belongs_to("event")
    character_id: Mapped[int] = belongs_to("character")
    token: Mapped[str] = mapped_column(unique=True)


class BadgeCopy(Base):
    """A badge or an envelope's label on paper. Its run says which."""

    __tablename__ = "badge_copy"

    event_id: Mapped[int] = belongs_to("event")
    run_id: Mapped[int] = belongs_to("print_run")
    registration_id: Mapped[int] = belongs_to("registration")
    fingerprint: Mapped[str]
