from sqlalchemy.orm import Mapped, mapped_column

from larp.database import Base


class Submission(Base):
    """A form that was accepted."""

    __tablename__ = "submission"

    digest: Mapped[str] = mapped_column(unique=True)
    answer: Mapped[str]
