from sqlalchemy.orm import Mapped

from larp.database import Base, Json, belongs_to


class RoleImport(Base):
    """What an event's latest import of roles changed, so that it can be undone."""

    __tablename__ = "role_import"

    event_id: Mapped[int] = belongs_to("event", unique=True)
    # Each changed row's values before and after, by its table and then its id. None where there was no such row.
    changes: Mapped[Json]
