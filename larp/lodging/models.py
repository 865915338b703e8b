import enum

from sqlalchemy.orm import Mapped, mapped_column, relationship

from larp.database import Base, belongs_to
from larp.foundation.i18n import _l


class RoomKind(enum.StrEnum):
    ROOM = "room"
    TENT = "tent"

    @property
    def label(self) -> str:
        return _l("Room") if self is RoomKind.ROOM else _l("Tent")


class Room(Base):
    __tablename__ = "room"

    event_id: Mapped[int] = belongs_to("event")
    name: Mapped[str]
    kind: Mapped[RoomKind]
    beds: Mapped[int]
    step_free: Mapped[bool] = mapped_column(default=False)
    quiet: Mapped[bool] = mapped_column(default=False)
    # Those who sleep there read it.
    note: Mapped[str] = mapped_column(default="")


class Bed(Base):
    """That someone sleeps in a room."""

    __tablename__ = "bed"

    room_id: Mapped[int] = belongs_to("room")
    registration_id: Mapped[int] = belongs_to("registration", unique=True)

    room: Mapped[Room] = relationship()


class BedWish(Base):
    __tablename__ = "bed_wish"

    registration_id: Mapped[int] = belongs_to("registration", unique=True)
    needs_bed: Mapped[bool] = mapped_column(default=True)
    kind: Mapped[RoomKind | None]
    # A need, which placing people automatically always meets. The rest are wishes.
    step_free: Mapped[bool] = mapped_column(default=False)
    quiet: Mapped[bool] = mapped_column(default=False)
    # As typed, so that nobody can browse who is coming.
    share_with: Mapped[list[str]] = mapped_column(default=list)
