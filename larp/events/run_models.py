import sqlalchemy as sa
from sqlalchemy.orm import Mapped

from larp.database import Base, Json, belongs_to


class Twin(Base):
    """That a row of one run is the same role, page, ticket or question as the other runs' rows with its key."""

    __tablename__ = "twin"
    __table_args__ = (sa.UniqueConstraint("kind", "row_id"),)

    event_id: Mapped[int] = belongs_to("event")
    # The row's table. The link outlasts the row until the other runs have lost theirs.
    kind: Mapped[str]
    row_id: Mapped[int]
    key: Mapped[int]
    # The row's values when they were last passed on, so that only what was corrected since reaches the other runs.
    shared: Mapped[Json]
