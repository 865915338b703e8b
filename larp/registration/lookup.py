"""Finding registrations."""

import re

import sqlalchemy as sa
from sqlalchemy.orm import joinedload

from larp.accounts.models import Account
from larp.accounts.unproven_addresses import require_proof_for
from larp.database import session
from larp.events.models import Event
from larp.foundation.errors import NotFound
from larp.foundation.i18n import _
from larp.foundation.text import fold
from larp.registration.models import Registration, Status, TicketType

MOST_WORDS = 20
_THEIRS = (
    sa.select(Registration)
    .filter_by(account_id=sa.bindparam("account"), event_id=sa.bindparam("event"))
    .options(joinedload(Registration.ticket_type, innerjoin=True))
)


def find_registration(account: Account, event: Event) -> Registration | None:
    """Return the account's registration, for its own use. Refuse one that staff entered for an unproven address."""
    if registration := find_any_registration(account, event):
        require_proof_for(account, event.id)
    return registration


def require_all_open(account: Account) -> None:
    """Refuse if any of the account's registrations waits for its address to be proven."""
    for event_id in session.scalars(sa.select(Registration.event_id).filter_by(account_id=account.id)):
        require_proof_for(account, event_id)


def find_any_registration(account: Account, event: Event) -> Registration | None:
    """Return the account's registration, proven address or not. For staff, or to learn whether there is one."""
    return session.scalar(_THEIRS, {"account": account.id, "event": event.id})


def own_registration(account: Account, event: Event) -> Registration:
    if (registration := find_registration(account, event)) is None:
        raise NotFound(_("You have not signed up for %(event)s.", event=event.name))
    return registration


def name_matches(text: str) -> sa.ColumnElement[bool]:
    """A search by name, whatever the case, accents, punctuation and order of words. Empty text finds everyone."""
    words = re.findall(r"[^\s,.;-]+", fold(text).replace("'", ""))[:MOST_WORDS]
    name: sa.ColumnElement[str] = Registration.folded_name.expression
    for mark in "'-.":
        name = sa.func.replace(name, mark, "", type_=sa.Text)
    return sa.and_(sa.true(), *(name.contains(word, autoescape=True) for word in words))


def confirmed(event: Event) -> sa.Select[Registration]:
    """Everyone with a place, crew too."""
    return sa.select(Registration).where(Registration.event_id == event.id, Registration.status == Status.CONFIRMED)


def confirmed_players(event: Event) -> sa.Select[Registration]:
    """Those who are cast, and who earn XP."""
    return confirmed(event).where(Registration.ticket_type.has(TicketType.plays))
