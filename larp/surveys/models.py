"""Who was asked, and an anonymous survey's newest answers. The survey itself is in ``registration.form_models``."""

from datetime import datetime

import sqlalchemy as sa
from sqlalchemy.orm import Mapped, mapped_column, relationship

from larp.database import Base, belongs_to
from larp.registration.form_models import Survey
from larp.registration.models import Registration


class SurveyRecipient(Base):
    __tablename__ = "survey_recipient"
    __table_args__ = (sa.UniqueConstraint("survey_id", "registration_id"),)

    survey_id: Mapped[int] = belongs_to("survey")
    registration_id: Mapped[int] = belongs_to("registration")
    # Someone may be asked because they cancelled. Whoever cancels afterwards is not reminded.
    had_cancelled: Mapped[bool] = mapped_column(default=False)
    reminded_at: Mapped[datetime | None]
    # In an anonymous survey this is set for five people at once, and cleared when it closes.
    answered: Mapped[bool] = mapped_column(default=False)

    survey: Mapped[Survey] = relationship()
    registration: Mapped[Registration] = relationship()


class SealedAnswers(Base):
    """The anonymous answers that do not yet make up five, encrypted. No backup holds them."""

    __tablename__ = "sealed_answers"

    survey_id: Mapped[int] = belongs_to("survey", unique=True)
    content: Mapped[str]
