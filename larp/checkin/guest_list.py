"""What the door knows of people. It is kept on volunteers' phones, so it holds no more than the door needs."""

import hashlib
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass

import sqlalchemy as sa

from larp.accounts.models import Account, Actor
from larp.casting.models import Placement
from larp.characters.models import Character
from larp.checkin import who_is_on_site
from larp.checkin.acts import AT_THE_DOOR
from larp.checkin.models import ActKind, Admission, DoorAct
from larp.checkin.who_is_on_site import Presence
from larp.database import session
from larp.events import rights
from larp.events.models import Event, StaffGrant
from larp.foundation.i18n import _
from larp.printing.models import PrintedCopy
from larp.registration.models import CheckinCode, CodeKind, PassedTicket, Registration, Status, TicketType

HASH_DIGITS = 24


@dataclass(frozen=True)
class Guest:
    id: int
    name: str
    # Its name. Empty for crew, and before casting.
    faction: str
    crew: bool
    has_place: bool
    has_packet: bool
    where: Presence


@dataclass(frozen=True)
class StaffMember:
    # Their account's. For someone who erased theirs on site, it is minus the id of the act that stands in for them.
    id: int
    name: str
    on_site: bool


_HAS_CODE = sa.exists().where(CheckinCode.registration_id == Registration.id)
_MAY_TURN_UP = (
    (Registration.status == Status.CONFIRMED)
    | _HAS_CODE
    | sa.exists().where(Admission.registration_id == Registration.id)
)
_GUESTS = (
    sa.select(
        Registration.id,
        Registration.account_id,
        Registration.name,
        Character.faction,
        TicketType.plays,
        Registration.status == Status.CONFIRMED,
        _HAS_CODE.where(CheckinCode.kind == CodeKind.PACKET, CheckinCode.revoked_at.is_(None)),
    )
    .join(Registration.ticket_type)
    .outerjoin(Placement, Placement.registration_id == Registration.id)
    .outerjoin(Character, Character.id == Placement.character_id)
    .where(_MAY_TURN_UP)
    .order_by(Registration.folded_name, Registration.id)
)


def guests(actor: Actor, event: Event, only: Collection[int] | None = None) -> list[Guest]:
    """Everyone who has a place, or had one and may still turn up, by name. Any member of staff may see this."""
    rights.open_answers(actor, event, rights.Privacy.BASICS)
    query = _GUESTS.where(Registration.event_id == event.id)
    found = session.execute(query if only is None else query.where(Registration.id.in_(only))).all()
    where = who_is_on_site.whereabouts(event, None if only is None else [row.account_id for row in found])
    if not all(has_place for *_others, has_place, _packet in found):
        where |= dict.fromkeys(session.scalars(_staff_without_place(event)), Presence.EXPECTED)
    factions = {faction.id: faction.name for faction in event.genre.factions}
    return [
        Guest(key, name, factions.get(faction, ""), not plays, has_place, packet, where[account])
        for key, account, name, faction, plays, has_place, packet in found
    ]


def on_site(actor: Actor, event: Event) -> tuple[dict[int, Presence], list[StaffMember]]:
    """Where the guests who have come are, by registration id, and the staff who are not guests.

    Nobody is in both: staff with a place are guests, and staff who have lost their place are staff.
    """
    rights.open_answers(actor, event, rights.Privacy.BASICS)
    where = who_is_on_site.whereabouts(event)
    staff = set(session.scalars(_staff_without_place(event)))
    listed = sa.select(Registration.account_id, Registration.id).filter_by(event_id=event.id).where(_MAY_TURN_UP)
    guest_ids = {account: key for account, key in session.execute(listed) if account not in staff}
    staff |= {account for account, place in where.items() if place.on_site and account not in guest_ids}
    names = sa.select(Account.id, Account.name).where(Account.id.in_(staff)).order_by(Account.name, Account.id)
    members = [StaffMember(account, name, where[account].on_site) for account, name in session.execute(names)]
    erased = sa.select(DoorAct.id).filter_by(event_id=event.id, account_id=None, kind=ActKind.ERASED, undone=False)
    members += [StaffMember(-key, _("Someone who erased their account"), True) for key in session.scalars(erased)]
    return {guest_ids[account]: place for account, place in where.items() if account in guest_ids}, members


def version(event: Event) -> str:
    """Return a value that changes when someone gets or loses a place or a code, so that phones fetch a new list."""
    counts = sa.select(sa.func.max(CheckinCode.id), sa.func.count(CheckinCode.revoked_at)).join(
        CheckinCode.registration
    )
    return "-".join(map(str, session.execute(counts.where(Registration.event_id == event.id)).one()))


def _staff_without_place(event: Event) -> sa.Select[int]:
    with_place = sa.select(Registration.account_id).filter_by(event_id=event.id, status=Status.CONFIRMED)
    return sa.select(StaffGrant.account_id).where(rights.grants_over(event), StaffGrant.account_id.not_in(with_place))


def hashed_codes(actor: Actor, event: Event, salt: str) -> dict[str, Mapping[str, object]]:
    """Each of the event's codes under two hashes: of its token, and of its short code."""
    rights.require(actor, event, *AT_THE_DOOR)
    columns = sa.select(
        CheckinCode.id,
        CheckinCode.registration_id,
        CheckinCode.kind,
        CheckinCode.revoked_at,
        CheckinCode.outdated,
        CheckinCode.token,
        CheckinCode.short,
    )
    found = session.execute(columns.join(CheckinCode.registration).where(Registration.event_id == event.id))
    heirs = successors_by_code(event)
    hashed: dict[str, Mapping[str, object]] = {}
    for key, person, kind, revoked_at, outdated, *secrets in found.all():
        entry = {"id": key, "person": person, "kind": kind}
        if outdated:
            entry |= {"outdated": True}
        elif revoked_at:
            entry |= {"revoked": True, "successor": heirs.get(key)}
        hashed |= {hashlib.sha256(f"{salt}{each}".encode()).hexdigest()[:HASH_DIGITS]: entry for each in secrets}
    return hashed


def successors_by_code(event: Event, only: Sequence[int] | None = None) -> dict[int, int]:
    """By revoked code, the registration that now plays the packet's character, or else holds the ticket."""
    revoked = sa.select(CheckinCode.id).where(
        CheckinCode.revoked_at.is_not(None), sa.true() if only is None else CheckinCode.id.in_(only)
    )
    takers = (
        revoked.add_columns(Registration.id)
        .join(PassedTicket, PassedTicket.giver_id == CheckinCode.registration_id)
        .join(Registration, Registration.id == PassedTicket.taker_id)
        .where(Registration.event_id == event.id, Registration.status == Status.CONFIRMED)
    )
    players = (
        revoked.add_columns(Placement.registration_id)
        .join(PrintedCopy, PrintedCopy.code_id == CheckinCode.id)
        .join(
            Placement,
            (Placement.event_id == PrintedCopy.event_id) & (Placement.registration_id != CheckinCode.registration_id),
        )
        .join(Character, (Character.id == Placement.character_id) & (Character.name == PrintedCopy.character_name))
        .where(PrintedCopy.event_id == event.id, Character.written)
    )
    return dict([*session.execute(takers.order_by(PassedTicket.id)), *session.execute(players)])
