import sqlalchemy as sa
from sqlalchemy.orm import Mapped, mapped_column, relationship

from larp.characters.models import Character
from larp.database import Base, belongs_to
from larp.foundation.i18n import _


class Tie(Base):
    """What two characters are to each other. Its content counts for both."""

    __tablename__ = "tie"
    __table_args__ = (
        sa.UniqueConstraint("event_id", "character_id", "other_character_id"),
        sa.CheckConstraint("character_id < other_character_id", name="one_row_a_pair"),
    )

    event_id: Mapped[int] = belongs_to("event")
    character_id: Mapped[int] = belongs_to("character")
    other_character_id: Mapped[int] = belongs_to("character")
    # Both players read the first, and each of them one of the others.
    text: Mapped[str]
    own_text: Mapped[str]
    other_text: Mapped[str]
    # That side does not know of the tie at all.
    own_unaware: Mapped[bool] = mapped_column(default=False, server_default=sa.false())
    other_unaware: Mapped[bool] = mapped_column(default=False, server_default=sa.false())
    content: Mapped[dict[str, int]]
    released: Mapped[bool] = mapped_column(default=False)
    # A file of roles made it and nobody has edited it since, so a later file may take it away.
    imported: Mapped[bool] = mapped_column(default=False, server_default=sa.false())

    character: Mapped[Character] = relationship(foreign_keys="Tie.character_id", lazy="selectin")
    other_character: Mapped[Character] = relationship(foreign_keys="Tie.other_character_id", lazy="selectin")

    @property
    def character_ids(self) -> list[int]:
        return [self.character_id, self.other_character_id]

    @property
    def title(self) -> str:
        return _("%(one)s and %(other)s", one=self.character.name, other=self.other_character.name)

    def text_for(self, character_id: int) -> str:
        return f"{self.text}\n\n{self.own_text if character_id == self.character_id else self.other_text}".strip()

    def is_known_to(self, character_id: int) -> bool:
        """False for a side marked as unaware, and for one without words when the other side has some."""
        if self.own_unaware if character_id == self.character_id else self.other_unaware:
            return False
        return bool(self.text_for(character_id)) or not (self.own_text or self.other_text)

    def is_told_to(self, character_id: int) -> bool:
        return self.released and self.is_known_to(character_id)
