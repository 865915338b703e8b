import enum

import sqlalchemy as sa
from sqlalchemy.orm import Mapped, mapped_column, relationship

from larp.characters.models import Character
from larp.database import Base, Json, always_loaded, belongs_to, refers_to
from larp.database.stored_words import WordsJson
from larp.events.models import Event
from larp.foundation.i18n import _l


class Montage(enum.StrEnum):
    TRAINING = "training"
    GESTALT = "gestalt"
    MOSAIC = "mosaic"

    @property
    def label(self) -> str:
        return _MONTAGE_LABELS[self]


_MONTAGE_LABELS = {
    Montage.TRAINING: _l("Training Montage: teacher and pupil score together"),
    Montage.GESTALT: _l("Gestalt Montage: everyone scores together"),
    Montage.MOSAIC: _l("Mosaic Montage: a race"),
}


class ActStage(enum.StrEnum):
    SETUP = "setup"
    CONFLICT = "conflict"
    RESOLUTION = "resolution"
    OVER = "over"

    @property
    def label(self) -> str:
        return _STAGE_LABELS[self]


_STAGE_LABELS = {
    ActStage.SETUP: _l("Setup"),
    ActStage.CONFLICT: _l("Conflict"),
    ActStage.RESOLUTION: _l("Resolution"),
    ActStage.OVER: _l("Over"),
}


class CallSheet(Base):
    """An act: the notes for its first two scenes, and who goes when in the third. Only its Directors see it."""

    __tablename__ = "call_sheet"
    __table_args__ = (sa.UniqueConstraint("event_id", "key"),)

    event_id: Mapped[int] = belongs_to("event")
    key: Mapped[str]
    name: Mapped[str]
    # Orders the event's acts.
    position: Mapped[int] = mapped_column(default=0)
    stage: Mapped[ActStage] = mapped_column(default=ActStage.RESOLUTION)
    setup: Mapped[str] = mapped_column(default="")
    conflict: Mapped[str] = mapped_column(default="")
    round_number: Mapped[int] = mapped_column(default=1)
    # A Montage has all three.
    montage: Mapped[Montage | None]
    difficulty: Mapped[int | None]
    goal: Mapped[int | None]

    event: Mapped[Event] = relationship()


class Turn(Base):
    """A character's place on a Call Sheet, and the Action Pool that they mean to roll."""

    __tablename__ = "turn"
    __table_args__ = (sa.UniqueConstraint("call_sheet_id", "character_id"),)

    call_sheet_id: Mapped[int] = belongs_to("call_sheet")
    character_id: Mapped[int] = belongs_to("character")
    attribute: Mapped[str]
    skill: Mapped[str]
    wild_card: Mapped[int]
    # As in rules.morra.table.CallSheetPlace, once they have chosen to go later.
    held: Mapped[int] = mapped_column(default=0)
    frozen_count: Mapped[int | None]

    character: Mapped[Character] = always_loaded()


class Roll(Base):
    """Dice as they fell, with the pool as it was then. The outcome is worked out from these."""

    __tablename__ = "roll"
    __table_args__ = (sa.UniqueConstraint("character_id", "key"),)

    character_id: Mapped[int] = belongs_to("character")
    key: Mapped[str]
    actor_id: Mapped[int | None] = refers_to("account")
    attribute: Mapped[str]
    skill: Mapped[str]
    parts: Mapped[list[Json]] = mapped_column(WordsJson)
    difficulty: Mapped[int]
    # The Difficulty came from another character, who is the target if one was picked.
    opposed: Mapped[bool]
    target_id: Mapped[int | None] = refers_to("character")
    dice: Mapped[list[int]]
    thrown_by_hand: Mapped[bool]

    # Morra.
    call_sheet_id: Mapped[int | None] = refers_to("call_sheet")
    round_number: Mapped[int | None]
    # What a law of magic multiplies a failure's Consequences by.
    failure_factor: Mapped[int] = mapped_column(default=1)
    # C.O.R.E.: how many d10 were thrown together, what failure deals, and the story points that bought success.
    dice_count: Mapped[int] = mapped_column(default=1)
    damage: Mapped[int] = mapped_column(default=0)
    rescue_id: Mapped[int | None] = refers_to("ledger_entry")
    # A key of rules.core_rpg.conflicts.SCOPES.
    scope: Mapped[str] = mapped_column(default="")

    character: Mapped[Character] = relationship(foreign_keys=[character_id])
    target: Mapped[Character | None] = relationship(foreign_keys=[target_id])
    call_sheet: Mapped[CallSheet | None] = relationship()

    @property
    def pool(self) -> int:
        return sum(int(part["points"]) for part in self.parts)
