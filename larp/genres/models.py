import sqlalchemy as sa
from sqlalchemy.orm import Mapped, mapped_column, relationship

from larp.database import Base, Json, belongs_to
from larp.events.models import Campaign, StoredPack


class GenreDraft(Base):
    """A Genre that a campaign's Directors are writing. Nobody plays it until it is published."""

    __tablename__ = "genre_draft"

    campaign_id: Mapped[int] = belongs_to("campaign")
    # A pack, perhaps unfinished. Its version is the next to be published.
    content: Mapped[Json]

    campaign: Mapped[Campaign] = relationship()
    editions: Mapped[list["Edition"]] = relationship(order_by="Edition.version.desc()", viewonly=True)

    @property
    def name(self) -> str:
        return str(self.content["name"])

    @property
    def game(self) -> str:
        return str(self.content["game"])


class Edition(Base):
    """A published version. It never changes."""

    __tablename__ = "genre_edition"
    __table_args__ = (sa.UniqueConstraint("genre_draft_id", "version"),)

    genre_draft_id: Mapped[int] = belongs_to("genre_draft")
    name: Mapped[str]
    version: Mapped[int]
    notes: Mapped[str]
    pack_digest: Mapped[str] = mapped_column(sa.ForeignKey("pack.digest"))

    pack: Mapped[StoredPack] = relationship()
