"""What has happened to one person at an event."""

from dataclasses import dataclass
from datetime import datetime

import sqlalchemy as sa

from larp.accounts.models import Account, Actor
from larp.events import rights
from larp.events.rights import Privacy
from larp.foundation.database import session
from larp.foundation.i18n import _l
from larp.foundation.models import AuditEntry
from larp.registration import money
from larp.registration.models import Registration
from larp.registration.terms import terms_of

MOST_SHOWN = 200
# Only what is listed here is shown. The log also holds the safety team's work, and every reading of restricted answers.
SHOWN: dict[Privacy, dict[str, str]] = {
    Privacy.BASICS: {
        "place.confirmed": _l("Got a place"),
        "place.waiting": _l("Joined the waiting list"),
        "place.cancelled": _l("Cancelled"),
    },
}


@dataclass(frozen=True)
class Happening:
    at: datetime
    what: str
    by: str | None


def history_of(actor: Actor, registration: Registration) -> list[Happening]:
    """The latest first."""
    event = registration.event
    labels = {action: label for kind in rights.readable(actor, event) for action, label in SHOWN.get(kind, {}).items()}
    query = (
        sa.select(AuditEntry, Account.name)
        .filter_by(event_id=event.id, subject_id=registration.account_id)
        .where(AuditEntry.action.in_(labels))
        .outerjoin(Account, Account.id == AuditEntry.actor_id)
        .order_by(AuditEntry.id.desc())
    )
    currency = terms_of(event).currency
    return [
        Happening(entry.created_at, _described(str(labels[entry.action]), entry, currency), name)
        for entry, name in session.execute(query.limit(MOST_SHOWN))
    ]


def _described(label: str, entry: AuditEntry, currency: str) -> str:
    if "amount" in entry.detail:
        return f"{label}: {money.shown(abs(entry.detail['amount']), currency)}"
    return f"{label}: {entry.detail['reason']}" if entry.detail.get("reason") else label
