from sqlalchemy.orm import Mapped

from larp.database import Base, belongs_to


class RunRanking(Base):
    """The runs that someone can attend. Without one, they can attend only the run that they are in."""

    __tablename__ = "run_ranking"

    registration_id: Mapped[int] = belongs_to("registration", unique=True)
    # Of events, best first.
    run_ids: Mapped[list[int]]
