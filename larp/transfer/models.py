from datetime import datetime
from typing import Any

import sqlalchemy as sa
from sqlalchemy.orm import Mapped, mapped_column, relationship

from larp.accounts.models import Account
from larp.database import Base, Json, belongs_to, refers_to
from larp.events.models import Event
from larp.registration.models import Registration


class Import(Base):
    """One file brought in. A file that changed nothing leaves no record."""

    __tablename__ = "sheet_import"

    event_id: Mapped[int] = belongs_to("event")
    actor_id: Mapped[int | None] = refers_to("account")
    file_name: Mapped[str]
    added: Mapped[int]
    updated: Mapped[int]
    flag_ids: Mapped[list[int]] = mapped_column(default=list)
    # What the organiser answered about the file's cells, for the event's next file.
    answers: Mapped[Json | None]
    # For undoing it: the questions that it added, and the corrections and statuses that it replaced.
    side_effects: Mapped[Json | None]
    invited_at: Mapped[datetime | None]
    undone_at: Mapped[datetime | None]

    event: Mapped[Event] = relationship()
    actor: Mapped[Account | None] = relationship()

    def effect(self, name: str, default: object) -> Any:
        return (self.side_effects or {}).get(name, default)

    def note_effects(self, **effects: object) -> None:
        self.side_effects = (self.side_effects or {}) | effects

    @property
    def is_unfinished(self) -> bool:
        """Whether it is still running, or was cut short."""
        return bool(self.effect("unfinished", False))

    @property
    def payment_key(self) -> str:
        return f"import-{self.id}"


class ImportedPerson(Base):
    """What an import did to one registration, so that it can be undone."""

    __tablename__ = "imported_person"

    import_id: Mapped[int] = belongs_to("sheet_import")
    registration_id: Mapped[int] = belongs_to("registration")
    # Of their row, so that the same row imported again does not undo what has been corrected since.
    fingerprint: Mapped[str]
    submitted_at: Mapped[datetime | None]
    added: Mapped[bool]
    made_account: Mapped[bool] = mapped_column(default=False)
    invited: Mapped[bool] = mapped_column(default=False)
    # The answers that were overwritten. They may be about health, so they go as soon as no undo can need them.
    replaced: Mapped[Json | None]

    registration: Mapped[Registration] = relationship()


class ColumnCorrection(Base):
    """What an organiser said that a header means, for the campaign's next file that has it."""

    __tablename__ = "column_correction"
    __table_args__ = (sa.UniqueConstraint("campaign_id", "header"),)

    campaign_id: Mapped[int] = belongs_to("campaign")
    header: Mapped[str]
    target: Mapped[str]


class Upload(Base):
    """A file between its preview and its import, encrypted with a key that only the uploader's browser holds."""

    __tablename__ = "sheet_upload"

    # It has one of the two.
    event_id: Mapped[int | None] = belongs_to("event")
    campaign_id: Mapped[int | None] = belongs_to("campaign")
    account_id: Mapped[int] = belongs_to("account")
    file_name: Mapped[str]
    sealed: Mapped[str]
