from datetime import datetime

from sqlalchemy.orm import Mapped, relationship

from larp.accounts.models import Account
from larp.database import Base, Json, belongs_to, refers_to
from larp.events.models import Event


class CharacterImport(Base):
    """One sheet of characters brought in. A sheet that changed nothing leaves no record."""

    __tablename__ = "character_import"

    event_id: Mapped[int] = belongs_to("event")
    actor_id: Mapped[int | None] = refers_to("account")
    # The import that gave its players their places.
    signups_id: Mapped[int | None] = refers_to("sheet_import")
    file_name: Mapped[str]
    # What the names in it were said to mean, for the campaign's next sheet.
    answers: Mapped[Json]
    # For undoing it: the ids of the characters that it added, gave and put in the event, and what it corrected.
    effects: Mapped[Json]
    undone_at: Mapped[datetime | None]

    event: Mapped[Event] = relationship()
    actor: Mapped[Account | None] = relationship()
