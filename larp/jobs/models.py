import enum
from datetime import datetime

import sqlalchemy as sa
from sqlalchemy.orm import Mapped, mapped_column

from larp.database import Base, Json, belongs_to, refers_to
from larp.foundation import logs


class Lane(enum.StrEnum):
    """Each lane has a Celery queue and a worker to itself, so that a long print never holds up a spend."""

    QUICK = "quick"
    MAIL = "mail"
    BULK = "bulk"
    LONG = "long"


class JobState(enum.StrEnum):
    QUEUED = "queued"
    RUNNING = "running"
    DONE = "done"
    FAILED = "failed"
    CANCELLED = "cancelled"


class Job(Base):
    __tablename__ = "job"
    __table_args__ = (sa.Index(None, "state", "due_at"),)

    task: Mapped[str]
    lane: Mapped[Lane]
    arguments: Mapped[Json]
    # Set for scheduled work, so that it is done once however many workers there are.
    key: Mapped[str | None] = mapped_column(unique=True)
    title: Mapped[str] = mapped_column(default="")
    owner_id: Mapped[int | None] = refers_to("account")
    event_id: Mapped[int | None] = belongs_to("event")
    state: Mapped[JobState] = mapped_column(default=JobState.QUEUED)
    # When the sweeper sends it again. A running job's worker keeps moving this on.
    due_at: Mapped[datetime]
    attempts: Mapped[int] = mapped_column(default=0)
    # Runs in a row that began and never ended, the present one included.
    open_runs: Mapped[int] = mapped_column(default=0)
    percent: Mapped[int] = mapped_column(default=0)
    note: Mapped[str] = mapped_column(default="")
    # The page to go on to once it is done.
    result_path: Mapped[str | None]
    # Of the request that caused it. The job's lines in the log carry it too.
    request_id: Mapped[str] = mapped_column(default=lambda: logs.request_id())

    @property
    def finished(self) -> bool:
        return self.state not in (JobState.QUEUED, JobState.RUNNING)
