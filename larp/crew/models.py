import enum
from datetime import datetime

import sqlalchemy as sa
from sqlalchemy.orm import Mapped, mapped_column, relationship

from larp.casting.content import is_within_limits, strongest_content
from larp.database import Base, Json, always_loaded, belongs_to
from larp.foundation.i18n import _l
from larp.registration.models import Registration
from larp.story.models import Scene


class ShiftKind(enum.StrEnum):
    WORK = "work"
    PART = "part"
    MEAL = "meal"

    @property
    def label(self) -> str:
        return _LABELS[self]


_LABELS = {ShiftKind.WORK: _l("Shift"), ShiftKind.PART: _l("Crew part"), ShiftKind.MEAL: _l("Meal")}


class Shift(Base):
    """Work, a crew part or a meal. A meal has no places, and is on everyone's schedule."""

    __tablename__ = "shift"

    event_id: Mapped[int] = belongs_to("event")
    kind: Mapped[ShiftKind]
    name: Mapped[str]
    # A part in a scene has the scene's place and time in place of the next three.
    scene_id: Mapped[int | None] = belongs_to("scene")
    place: Mapped[str]
    # Told as a scene's time is, so that the rota moves with the event. Setting up may start before 0.
    starts: Mapped[int]
    ends: Mapped[int]
    places: Mapped[int]
    takes_volunteers: Mapped[bool]
    brief: Mapped[str]
    content: Mapped[dict[str, int]]

    scene: Mapped[Scene | None] = relationship(lazy="joined")
    duties: Mapped[list["Duty"]] = relationship(
        back_populates="shift", order_by="Duty.id", cascade="all, delete-orphan", passive_deletes=True
    )

    @property
    def slot(self) -> "Shift | Scene":
        """What gives it its place and time."""
        return self.scene or self

    @property
    def all_content(self) -> dict[str, int]:
        return strongest_content(self.content, self.scene.content if self.scene else {})

    @property
    def free(self) -> int:
        return self.places - len(self.duties)

    def duty_of(self, registration_id: int) -> "Duty | None":
        return next((each for each in self.duties if each.registration_id == registration_id), None)


class Duty(Base):
    """One person's place on a shift."""

    __tablename__ = "duty"
    __table_args__ = (sa.UniqueConstraint("shift_id", "registration_id"),)

    shift_id: Mapped[int] = belongs_to("shift")
    registration_id: Mapped[int] = belongs_to("registration")
    # The content that was found to fit them. None until a caster has looked, and till then they know nothing of it.
    checked_content: Mapped[Json | None]
    # A later import of the rota may take it away again.
    imported: Mapped[bool] = mapped_column(default=False)
    # When the safety team heard that it has stopped fitting.
    reported_at: Mapped[datetime | None]

    shift: Mapped[Shift] = relationship(back_populates="duties")
    registration: Mapped[Registration] = always_loaded()

    @property
    def is_told(self) -> bool:
        return self.checked_content is not None

    @property
    def waits(self) -> bool:
        """Whether a caster has yet to release it, or content that was added since."""
        return self.checked_content is None or not is_within_limits(self.shift.all_content, self.checked_content)
