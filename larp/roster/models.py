import sqlalchemy as sa
from sqlalchemy.orm import Mapped

from larp.database import Base, belongs_to, refers_to


class SavedView(Base):
    """One staff member's filters, columns and order, under a name."""

    __tablename__ = "saved_view"
    __table_args__ = (sa.UniqueConstraint("event_id", "account_id", "name"),)

    event_id: Mapped[int] = belongs_to("event")
    account_id: Mapped[int] = belongs_to("account")
    name: Mapped[str]
    query: Mapped[str]


class Letter(Base):
    """A message from staff to part of the roster."""

    __tablename__ = "letter"
    __table_args__ = (sa.UniqueConstraint("event_id", "key"),)

    event_id: Mapped[int] = belongs_to("event")
    author_id: Mapped[int | None] = refers_to("account")
    # Made with the form, so that a letter sent twice goes once.
    key: Mapped[str]
    subject: Mapped[str]
    body: Mapped[str]


class LetterCopy(Base):
    __tablename__ = "letter_copy"

    letter_id: Mapped[int] = belongs_to("letter")
    mail_id: Mapped[int] = belongs_to("mail", unique=True)


class Unsubscription(Base):
    """That someone reads an event's letters under Messages only, and is not mailed them."""

    __tablename__ = "unsubscription"
    __table_args__ = (sa.UniqueConstraint("account_id", "event_id"),)

    account_id: Mapped[int] = belongs_to("account")
    event_id: Mapped[int] = belongs_to("event")
