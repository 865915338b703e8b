"""What organisers write about a person: notes, tags and corrections."""

import sqlalchemy as sa
from sqlalchemy.orm import Mapped, relationship

from larp.accounts.models import Account
from larp.database import Base, belongs_to, refers_to
from larp.registration.form_models import Question


class PersonNote(Base):
    __tablename__ = "person_note"

    registration_id: Mapped[int] = belongs_to("registration")
    author_id: Mapped[int | None] = refers_to("account")
    text: Mapped[str]

    author: Mapped[Account | None] = relationship()


class PersonTag(Base):
    __tablename__ = "person_tag"
    __table_args__ = (sa.UniqueConstraint("registration_id", "name"),)

    registration_id: Mapped[int] = belongs_to("registration")
    name: Mapped[str]


class Correction(Base):
    """An answer or an address that an organiser changed, as it read before and after."""

    __tablename__ = "correction"

    registration_id: Mapped[int] = belongs_to("registration")
    author_id: Mapped[int | None] = refers_to("account")
    # A standard question's key, or "email". Empty for one of the organiser's own questions.
    key: Mapped[str]
    question_id: Mapped[int | None] = belongs_to("question")
    before: Mapped[str]
    after: Mapped[str]

    author: Mapped[Account | None] = relationship()
    question: Mapped[Question | None] = relationship()
