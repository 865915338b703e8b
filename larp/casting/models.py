import sqlalchemy as sa
from sqlalchemy.orm import Mapped, mapped_column, relationship

from larp.characters.models import Character
from larp.foundation.database import Base, belongs_to, refers_to
from larp.registration.models import Registration


class Role(Base):
    """A written role is one seat with a prewritten character. An open role's players each get their own."""

    __tablename__ = "role"

    event_id: Mapped[int] = belongs_to("event")
    faction: Mapped[str]
    archetype: Mapped[str]
    seats: Mapped[int] = mapped_column(default=1)
    # How strong each topic is, from 1 to 3. A key is a topic, or a topic and one side of it: "torture:to-me".
    content: Mapped[dict[str, int]] = mapped_column(default=dict)
    name: Mapped[str] = mapped_column(default="")
    teaser: Mapped[str] = mapped_column(default="")
    character_id: Mapped[int | None] = refers_to("character")

    character: Mapped[Character | None] = relationship()


class Placement(Base):
    """One player's role in the published cast. Drafts are kept apart, so nothing here is unpublished."""

    __tablename__ = "placement"

    event_id: Mapped[int] = belongs_to("event")
    registration_id: Mapped[int] = belongs_to("registration", unique=True)
    role_id: Mapped[int] = mapped_column(sa.ForeignKey("role.id"), index=True)
    character_id: Mapped[int] = mapped_column(sa.ForeignKey("character.id"), index=True)

    registration: Mapped[Registration] = relationship()
    role: Mapped[Role] = relationship()
    character: Mapped[Character] = relationship()
