import secrets

import sqlalchemy as sa
from sqlalchemy.orm import Mapped, mapped_column

from larp.database import Base, belongs_to, refers_to
from larp.foundation.i18n import _


def new_token() -> str:
    return secrets.token_hex(16)


class Prop(Base):
    """Its number and its code stay the same in other runs and in clones, as the label stays on the thing."""

    __tablename__ = "prop"
    __table_args__ = (sa.UniqueConstraint("token", "event_id"),)

    event_id: Mapped[int] = belongs_to("event")
    number: Mapped[int]
    # All staff and its bringer read the name, the quantity and the place.
    name: Mapped[str]
    quantity: Mapped[int]
    place: Mapped[str]
    bringer_id: Mapped[int | None] = refers_to("account")
    # Only writers read the notes, and who needs it.
    notes: Mapped[str]
    character_ids: Mapped[list[int]]
    scene_ids: Mapped[list[int]]
    # Anyone may read this.
    public_name: Mapped[str]
    in_envelopes: Mapped[bool]
    has_label: Mapped[bool]
    # What a player reads on scanning its label.
    page_id: Mapped[int | None] = refers_to("story_page")
    packed: Mapped[bool] = mapped_column(default=False)
    token: Mapped[str] = mapped_column(default=new_token)

    @property
    def numbered(self) -> str:
        return _("Prop %(number)s", number=self.number)
