import enum
from datetime import datetime

import sqlalchemy as sa
from sqlalchemy.orm import Mapped, mapped_column, relationship

from larp.characters.models import Character
from larp.database import Base, Json, belongs_to
from larp.foundation.i18n import _l


class DraftStage(enum.StrEnum):
    DRAFT = "draft"
    SUBMITTED = "submitted"
    RETURNED = "returned"

    @property
    def label(self) -> str:
        return _STAGE_LABELS[self]


_STAGE_LABELS = {
    DraftStage.DRAFT: _l("Draft"),
    DraftStage.SUBMITTED: _l("Waiting for the Director"),
    DraftStage.RETURNED: _l("Returned with notes"),
}


class SheetDraft(Base):
    """Choices that are not in force yet. Approval moves them to the character, and removes this row."""

    __tablename__ = "sheet_draft"
    __table_args__ = (sa.UniqueConstraint("character_id", "player_id"),)

    character_id: Mapped[int] = belongs_to("character")
    # Whose work it is, so that a recast hands it to nobody else. None for the one that the staff share.
    player_id: Mapped[int | None] = belongs_to("account")
    stage: Mapped[DraftStage] = mapped_column(index=True)
    submitted_at: Mapped[datetime | None]
    # The Director's, from the last time it was returned.
    notes: Mapped[str] = mapped_column(default="")

    creation: Mapped[Json]
    # None leaves the character's own as it is.
    backstory: Mapped[str | None]
    # What a suggestion started from, until the next edit.
    before_suggestion: Mapped[Json | None]
    # Names the builder's page that saved it last. Empty after a change from anywhere else.
    saved_from: Mapped[str] = mapped_column(default="")
    # From a character file that staff imported. It becomes the ledger.
    history: Mapped[list[Json]] = mapped_column(default=list)

    character: Mapped[Character] = relationship()

    @property
    def story(self) -> str:
        return self.character.backstory if self.backstory is None else self.backstory
