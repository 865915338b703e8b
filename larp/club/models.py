from datetime import datetime

from sqlalchemy.orm import Mapped, mapped_column

from larp.database import Base


class Club(Base):
    """Whose site this is. There is one row at most."""

    __tablename__ = "club"

    name: Mapped[str] = mapped_column(default="")
    # Shown at the foot of public pages: a postal address, or how to get in touch.
    contact: Mapped[str] = mapped_column(default="")
    # When a backup was last downloaded, or an owner last said that they had copied one elsewhere.
    backup_left_at: Mapped[datetime | None]
