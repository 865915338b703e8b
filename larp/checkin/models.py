from sqlalchemy.orm import Mapped, mapped_column

from larp.foundation.database import Base, belongs_to


class Admission(Base):
    """That someone has checked in. The constraint is what admits a person once."""

    __tablename__ = "admission"

    event_id: Mapped[int] = belongs_to("event")
    registration_id: Mapped[int] = belongs_to("registration", unique=True)
    # False while they are checked out.
    on_site: Mapped[bool] = mapped_column(default=True)
