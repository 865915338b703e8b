from sqlalchemy.orm import Mapped, mapped_column

from larp.database import Base, Json, belongs_to, refers_to


class AuditEntry(Base):
    __tablename__ = "audit_entry"

    action: Mapped[str] = mapped_column(index=True)
    # None for the command line and scheduled work, and once the actor is erased.
    actor_id: Mapped[int | None] = refers_to("account")
    subject_id: Mapped[int | None] = refers_to("account")
    campaign_id: Mapped[int | None] = belongs_to("campaign")
    event_id: Mapped[int | None] = belongs_to("event")
    detail: Mapped[Json]
