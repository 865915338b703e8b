import enum

import sqlalchemy as sa
from sqlalchemy.orm import Mapped, mapped_column

from larp.database import Base, belongs_to


class Focus(enum.StrEnum):
    """The part of a cover that stays in view where it is cut."""

    TOP = "top"
    MIDDLE = "middle"
    BOTTOM = "bottom"


class Website(Base):
    """The club's public pages, or an event's. The runs of a game share one, which any of them holds."""

    __tablename__ = "website"

    event_id: Mapped[int | None] = belongs_to("event", unique=True)
    club_id: Mapped[int | None] = belongs_to("club", unique=True)
    tagline: Mapped[str] = mapped_column(default="")
    # The club's. An event's is its description.
    pitch: Mapped[str] = mapped_column(default="")
    # As it was chosen, such as #7a1f2b, or empty for the game's.
    accent: Mapped[str] = mapped_column(default="")
    # Pictures' keys, or empty.
    cover: Mapped[str] = mapped_column(default="")
    logo: Mapped[str] = mapped_column(default="")
    focus: Mapped[Focus] = mapped_column(default=Focus.MIDDLE)
    shows_factions: Mapped[bool] = mapped_column(default=False)
    shows_teasers: Mapped[bool] = mapped_column(default=False)
    names_safety_team: Mapped[bool] = mapped_column(default=True)
    safety_note: Mapped[str] = mapped_column(default="")


class PublicPage(Base):
    __tablename__ = "public_page"
    __table_args__ = (sa.UniqueConstraint("website_id", "slug"),)

    website_id: Mapped[int] = belongs_to("website")
    # Made from its first title, and then kept, so that shared links go on working.
    slug: Mapped[str]
    title: Mapped[str]
    text: Mapped[str] = mapped_column(default="")
    published: Mapped[bool] = mapped_column(default=True)
    position: Mapped[int]


class Picture(Base):
    """It is kept in the database, so that it is saved, undone, backed up, exported and deleted with its website."""

    __tablename__ = "picture"
    __table_args__ = (sa.UniqueConstraint("website_id", "key"),)

    website_id: Mapped[int] = belongs_to("website")
    # Random. Addresses and pages' text name it, and a clone keeps it.
    key: Mapped[str]
    # The alternative text.
    description: Mapped[str]
    width: Mapped[int]
    height: Mapped[int]
    # WebP, for a phone and for a wide screen.
    small: Mapped[bytes] = mapped_column(deferred=True, sort_order=1)
    large: Mapped[bytes] = mapped_column(deferred=True, sort_order=1)

    @property
    def line(self) -> str:
        """The Markdown that shows it in a page."""
        return f"![](picture-{self.key})"
