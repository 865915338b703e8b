"""What has happened to one person at an event."""

from collections.abc import Iterator
from dataclasses import dataclass
from datetime import datetime

import sqlalchemy as sa

from larp.accounts.models import Account, Actor
from larp.audit.models import AuditEntry
from larp.consent.models import Acceptance, Agreement
from larp.database import session
from larp.events import rights
from larp.events.rights import Privacy
from larp.foundation.i18n import _, _l
from larp.registration import money
from larp.registration.models import Registration
from larp.registration.terms import terms_of

MOST_SHOWN = 200
# Only what is listed here is shown. The log also holds the safety team's work, and every reading of restricted answers.
SHOWN: dict[Privacy, dict[str, str]] = {
    Privacy.BASICS: {
        "import.added": _l("Imported from a spreadsheet"),
        "import.updated": _l("Updated from a spreadsheet"),
        "import.undone": _l("An import was undone"),
        "registration.edited": _l("Changed their answers"),
        "registration.checked": _l("Checked their imported answers"),
        "place.in-lottery": _l("Entered the lottery"),
        "place.waiting": _l("Joined the waiting list"),
        "place.first-in-line": _l("Put first on the waiting list"),
        "place.offered": _l("Offered a place"),
        "place.offer-renewed": _l("The offer was renewed"),
        "place.offer-lapsed": _l("The offer lapsed"),
        "place.confirmed": _l("Got a place"),
        "place.beyond-capacity": _l("Let in beyond the capacity"),
        "place.too-young": _l("Too young"),
        "place.moved-from-run": _l("Moved here from another run"),
        "place.cancelled": _l("Cancelled"),
        "place.handover-started": _l("Began to hand their ticket over"),
        "place.handover-withdrawn": _l("Stopped handing their ticket over"),
        "place.handed-over": _l("Handed their ticket over"),
        "place.taken-over": _l("Took over someone's ticket"),
        "ticket.replaced": _l("Got a new ticket code"),
        "door.walked-in": _l("Signed up at the door"),
        "door.admitted": _l("Checked in"),
        "door.undone": _l("A check-in was undone"),
        "door.checked-out": _l("Checked out"),
        "door.came-back": _l("Came back in"),
    },
    Privacy.CONTACT: {
        "registration.birth-date-recorded": _l("Date of birth recorded"),
        "registration.corrected": _l("Answers corrected"),
        "registration.address-corrected": _l("Address corrected"),
        "registration.ticket-changed": _l("Ticket changed"),
        "payment.corrected": _l("Payment or refund corrected"),
        "payment.discount-set": _l("Discount code changed"),
        "payment.fee-set": _l("Cancellation fee changed"),
        "payment.sponsorship-set": _l("Sponsoring changed"),
        "payment.time-given": _l("Given more time to pay"),
        "payment.warned": _l("Warned that the unpaid place will lapse"),
        "place.lapsed": _l("Unpaid place lapsed to the waiting list"),
        "payment.price-set": _l("Price set"),
        "payment.recorded": _l("Payment recorded"),
        "payment.refunded": _l("Refund recorded"),
        "payment.undone": _l("Payment or refund undone"),
        "payment.reminded": _l("Reminded to pay"),
        "door.deferred": _l("Let in with something still to settle"),
        "bed.given": _l("Given a bed"),
        "bed.removed": _l("Taken out of their bed"),
    },
    Privacy.CHARACTER: {
        "cast.wished": _l("Changed their wishes for roles"),
        "cast.placed": _l("Cast"),
        "cast.unplaced": _l("Taken out of the cast"),
        "cast.accepted": _l("Accepted their role"),
        "cast.wants-another": _l("Asked for another role"),
    },
}


@dataclass(frozen=True)
class HistoryItem:
    at: datetime
    what: str
    by: str | None


def history_of(actor: Actor, registration: Registration) -> list[HistoryItem]:
    """List what has happened to one person at an event, the latest first."""
    event = registration.event
    labels = {
        action: label for kind in rights.readable_kinds(actor, event) for action, label in SHOWN.get(kind, {}).items()
    }
    query = (
        sa.select(AuditEntry, Account.name)
        .filter_by(event_id=event.id, subject_id=registration.account_id)
        .where(AuditEntry.action.in_(labels))
        .outerjoin(Account, Account.id == AuditEntry.actor_id)
        .order_by(AuditEntry.id.desc())
    )
    currency = terms_of(event).currency
    logged = [
        HistoryItem(entry.created_at, _described(str(labels[entry.action]), entry, currency), name)
        for entry, name in session.execute(query.limit(MOST_SHOWN))
    ]
    return sorted([*logged, *_acceptances(registration)], key=lambda each: each.at, reverse=True)


def _acceptances(registration: Registration) -> Iterator[HistoryItem]:
    query = sa.select(Acceptance, Agreement.version, Account.name).filter_by(registration_id=registration.id)
    query = query.join(Agreement).outerjoin(Account, Account.id == Acceptance.recorded_by_id)
    for acceptance, version, name in session.execute(query):
        signed = _("Signed version %(number)s of the agreement on paper", number=version)
        accepted = _("Accepted version %(number)s of the agreement", number=version)
        yield HistoryItem(acceptance.created_at, signed if acceptance.on_paper else accepted, name)


def _described(label: str, entry: AuditEntry, currency: money.Currency) -> str:
    if "amount" in entry.detail:
        return f"{label}: {money.format_amount(abs(entry.detail['amount']), currency)}"
    named = entry.detail.get("role") or entry.detail.get("ticket")
    return f"{label}: {named}" if named else label
