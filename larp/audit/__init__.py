"""The log of who read or changed what."""

from collections.abc import Iterable

from larp.audit.models import AuditEntry
from larp.database import insert, session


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


def record_for_each(
    action: str, actor_id: int | None, subject_ids: Iterable[int], *, event_id: int, **detail: object
) -> None:
    """``record`` one act on many accounts, in one statement."""
    act: dict[str, object] = {"action": action, "actor_id": actor_id, "event_id": event_id, "detail": detail}
    insert(AuditEntry, [act | {"subject_id": subject_id} for subject_id in subject_ids])
