"""The organiser's own questions, and the answers to them."""

import enum
from datetime import datetime

import sqlalchemy as sa
from sqlalchemy.orm import Mapped, mapped_column, relationship, validates

from larp.database import Base, Json, belongs_to, refers_to
from larp.events.models import Event
from larp.events.rights import Privacy
from larp.foundation.i18n import _l


class Survey(Base):
    """A form that is sent to some of the roster. Its one section and its questions carry its id."""

    __tablename__ = "survey"

    event_id: Mapped[int] = belongs_to("event")
    title: Mapped[str]
    introduction: Mapped[str] = mapped_column(default="")
    anonymous: Mapped[bool] = mapped_column(default=False)
    remind_after_days: Mapped[int | None]
    sent_at: Mapped[datetime | None]
    closed_at: Mapped[datetime | None]
    # Anonymous replies by question id, and how many people gave them. Only ``larp.surveys.anonymous`` writes these.
    pool: Mapped[Json | None] = mapped_column(deferred=True)
    pooled: Mapped[int] = mapped_column(default=0)

    event: Mapped[Event] = relationship()

    @property
    def is_open(self) -> bool:
        return self.sent_at is not None and self.closed_at is None

    @property
    def is_frozen(self) -> bool:
        """A question that only later people were asked would narrow down who answered it."""
        return self.anonymous and self.sent_at is not None


class Section(Base):
    """One page of the organiser's own questions."""

    __tablename__ = "section"

    event_id: Mapped[int] = belongs_to("event")
    # None on the sign-up form.
    survey_id: Mapped[int | None] = belongs_to("survey")
    position: Mapped[int]
    title: Mapped[str]
    introduction: Mapped[str] = mapped_column(default="")


class QuestionKind(enum.StrEnum):
    SHORT_TEXT = "short-text"
    LONG_TEXT = "long-text"
    NUMBER = "number"
    DATE = "date"
    ONE = "one"
    SEVERAL = "several"
    RANKING = "ranking"
    EXTRAS = "extras"

    @property
    def label(self) -> str:
        return _KIND_LABELS[self]

    @property
    def has_options(self) -> bool:
        return self in (QuestionKind.ONE, QuestionKind.SEVERAL, QuestionKind.RANKING, QuestionKind.EXTRAS)


_KIND_LABELS = {
    QuestionKind.SHORT_TEXT: _l("Short text"),
    QuestionKind.LONG_TEXT: _l("Long text"),
    QuestionKind.NUMBER: _l("Number"),
    QuestionKind.DATE: _l("Date"),
    QuestionKind.ONE: _l("One choice"),
    QuestionKind.SEVERAL: _l("Several choices"),
    QuestionKind.RANKING: _l("Ranking"),
    QuestionKind.EXTRAS: _l("Options with a price or limited places"),
}


class Question(Base):
    """One of the organiser's own questions. It is known by its id, so two with one title stay two."""

    __tablename__ = "question"

    event_id: Mapped[int] = belongs_to("event")
    # None on the sign-up form.
    survey_id: Mapped[int | None] = belongs_to("survey")
    # None once it is retired: no longer asked, and kept for its answers.
    section_id: Mapped[int | None] = refers_to("section")
    position: Mapped[int]
    title: Mapped[str]
    hint: Mapped[str] = mapped_column(default="")
    kind: Mapped[QuestionKind]
    privacy: Mapped[Privacy]
    required: Mapped[bool] = mapped_column(default=False)
    # Whether extras exclude each other, as kinds of bed do.
    only_one: Mapped[bool] = mapped_column(default=False)
    # The id of an earlier question's option. Not a foreign key, because options refer to questions.
    shown_after: Mapped[int | None]

    options: Mapped[list["QuestionOption"]] = relationship(
        back_populates="question",
        order_by="QuestionOption.position",
        cascade="all, delete-orphan",
        passive_deletes=True,
    )

    @property
    def retired(self) -> bool:
        return self.section_id is None

    @property
    def takes_one(self) -> bool:
        return self.kind is QuestionKind.ONE or (self.kind is QuestionKind.EXTRAS and self.only_one)


class QuestionOption(Base):
    __tablename__ = "question_option"

    question_id: Mapped[int] = belongs_to("question")
    position: Mapped[int]
    label: Mapped[str]
    price: Mapped[int] = mapped_column(default=0)
    places: Mapped[int | None]
    # No longer offered. Those who picked it keep it.
    retired: Mapped[bool] = mapped_column(default=False)

    question: Mapped[Question] = relationship(back_populates="options")


class Answer(Base):
    """An answer, with the words that the person saw when they gave it. A blank one has no row."""

    __tablename__ = "answer"
    __table_args__ = (sa.UniqueConstraint("registration_id", "question_id"),)

    registration_id: Mapped[int] = belongs_to("registration")
    question_id: Mapped[int] = belongs_to("question")
    asked: Mapped[str]
    # For every kind, as it reads in a list or a spreadsheet. A date is in ISO form.
    text: Mapped[str]
    # For a question of the flags' kind: the safety team has read this text.
    seen: Mapped[bool] = mapped_column(default=False, server_default=sa.false())

    question: Mapped[Question] = relationship()
    picks: Mapped[list["PickedOption"]] = relationship(
        back_populates="answer", order_by="PickedOption.position", cascade="all, delete-orphan", passive_deletes=True
    )

    @validates("text")
    def _mark_unseen(self, _column: str, text: str) -> str:
        self.seen = False
        return text


class PickedOption(Base):
    """One option in an answer, with its label and price as they were when it was picked."""

    __tablename__ = "pick"

    answer_id: Mapped[int] = belongs_to("answer")
    option_id: Mapped[int] = belongs_to("question_option")
    position: Mapped[int]
    label: Mapped[str]
    price: Mapped[int]

    answer: Mapped[Answer] = relationship(back_populates="picks")
