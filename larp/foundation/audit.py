"""The log of who read or changed what."""

from larp.foundation.database import session
from larp.foundation.models import AuditEntry


def record(
    action: str,
    actor_id: int | None,
    *,
    subject_id: int | None = None,
    event_id: int | None = None,
    campaign_id: int | None = None,
    **detail: object,
) -> None:
    """Log an act, named ``area.verb``, on the account ``subject_id``. ``detail`` never holds a person's answers."""
    session.add(
        AuditEntry(
            action=action,
            actor_id=actor_id,
            subject_id=subject_id,
            event_id=event_id,
            campaign_id=campaign_id,
            detail=detail,
        )
    )
