import enum

import sqlalchemy as sa
from sqlalchemy.orm import Mapped, mapped_column, relationship

from larp.accounts.models import Account
from larp.events.models import Campaign
from larp.foundation.database import Base, Json, belongs_to, refers_to


class Standing(enum.StrEnum):
    ACTIVE = "active"
    # Set aside by a recast, with its ledger.
    SHELVED = "shelved"
    RETIRED = "retired"
    DEAD = "dead"


class Character(Base):
    """Creation choices plus a ledger. It belongs to the campaign, and outlives both the event and its player."""

    __tablename__ = "character"

    campaign_id: Mapped[int] = belongs_to("campaign")
    # None for a written role's character that nobody holds, and after erasure.
    player_id: Mapped[int | None] = refers_to("account")
    name: Mapped[str]
    archetype: Mapped[str]
    faction: Mapped[str]
    standing: Mapped[Standing] = mapped_column(default=Standing.ACTIVE)
    # The last approved choices, as in a character file without its history. None until the first approval.
    creation: Mapped[Json | None]
    backstory: Mapped[str] = mapped_column(default="")
    secrets: Mapped[str] = mapped_column(default="")

    campaign: Mapped[Campaign] = relationship()
    player: Mapped[Account | None] = relationship(foreign_keys=[player_id])


class Appearance(Base):
    """A character's part in an event, which opens the character to that event's staff."""

    __tablename__ = "appearance"
    __table_args__ = (sa.UniqueConstraint("character_id", "event_id"),)

    character_id: Mapped[int] = belongs_to("character")
    event_id: Mapped[int] = belongs_to("event")
