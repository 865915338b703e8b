"""What the door knows of people. It is kept on volunteers' phones, so it holds no more than the door needs."""

import enum
import hashlib
from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass

import sqlalchemy as sa

from larp.accounts.models import Account, Actor
from larp.casting.models import Placement
from larp.characters.models import Character
from larp.checkin.acts import AT_THE_DOOR
from larp.checkin.models import Admission, StaffPresence
from larp.events import rights
from larp.events.models import Event, StaffGrant
from larp.foundation.database import session
from larp.foundation.lookups import count_of, rows
from larp.printing.models import Copy
from larp.registration.models import Code, CodeKind, PassedTicket, Registration, Status, TicketType

HASH_DIGITS = 24


class Where(enum.StrEnum):
    EXPECTED = "expected"
    IN = "in"
    OUT = "out"


@dataclass(frozen=True)
class Guest:
    id: int
    name: str
    # Its name. Empty for crew, and before casting.
    faction: str
    crew: bool
    has_place: bool
    has_packet: bool
    where: Where


@dataclass(frozen=True)
class StaffMember:
    id: int
    name: str
    on_site: bool


_HAS_CODE = sa.exists().where(Code.registration_id == Registration.id)
_GUESTS = (
    sa.select(
        Registration.id,
        Registration.name,
        Character.faction,
        TicketType.plays,
        Registration.status,
        _HAS_CODE.where(Code.kind == CodeKind.PACKET, Code.revoked_at.is_(None)),
        Admission.on_site,
    )
    .join(Registration.ticket_type)
    .outerjoin(Placement, Placement.registration_id == Registration.id)
    .outerjoin(Character, Character.id == Placement.character_id)
    .outerjoin(Admission, Admission.registration_id == Registration.id)
    .where((Registration.status == Status.CONFIRMED) | _HAS_CODE | Admission.id.is_not(None))
    .where(Registration.event_id == sa.bindparam("event"))
    .order_by(Registration.folded_name, Registration.id)
)
_SOME_GUESTS = _GUESTS.where(Registration.id.in_(sa.bindparam("only", expanding=True)))
_PRESENT = _GUESTS.where(Admission.on_site)
_EXPECTED = sa.select(sa.func.count(Registration.id)).where(
    Registration.event_id == sa.bindparam("event"),
    Registration.status == Status.CONFIRMED,
    ~sa.exists().where(Admission.registration_id == Registration.id),
)


def guests(actor: Actor, event: Event, only: Collection[int] | None = None) -> list[Guest]:
    """Everyone who has a place, or had one and may still turn up, by name. Any member of staff may see this."""
    rights.open_answers(actor, event, rights.Privacy.BASICS)
    return _guests(event, rows(_GUESTS if only is None else _SOME_GUESTS, event=event.id, only=[*(only or ())]))


def present(actor: Actor, event: Event) -> list[Guest]:
    """Those who are on site now."""
    rights.open_answers(actor, event, rights.Privacy.BASICS)
    return _guests(event, rows(_PRESENT, event=event.id))


def count_absent(actor: Actor, event: Event) -> dict[Where, int]:
    """How many with a place have yet to come, and how many have checked out."""
    rights.open_answers(actor, event, rights.Privacy.BASICS)
    [(expected,)] = rows(_EXPECTED, event=event.id)
    return {Where.EXPECTED: expected, Where.OUT: count_of(Admission, event_id=event.id, on_site=False)}


def _guests(event: Event, found: Iterable[tuple[int, str, str, bool, Status, bool, bool]]) -> list[Guest]:
    factions = {faction.id: faction.name for faction in event.genre.factions}
    return [
        Guest(key, name, factions.get(faction, ""), not plays, status is Status.CONFIRMED, packet, _where(on_site))
        for key, name, faction, plays, status, packet, on_site in found
    ]


def whereabouts(actor: Actor, event: Event) -> dict[int, Where]:
    """Of those who have checked in, by registration id."""
    rights.open_answers(actor, event, rights.Privacy.BASICS)
    admitted = sa.select(Admission.registration_id, Admission.on_site).filter_by(event_id=event.id)
    return {key: _where(on_site) for key, on_site in rows(admitted)}


def staff_members(actor: Actor, event: Event) -> list[StaffMember]:
    """Staff without a place. Those with one check in as anyone does, and are counted once."""
    rights.open_answers(actor, event, rights.Privacy.BASICS)
    here = Account.id.in_(sa.select(StaffPresence.account_id).filter_by(event_id=event.id))
    granted = Account.id.in_(sa.select(StaffGrant.account_id).where(rights.grants_over(event)))
    with_place = sa.select(Registration.account_id).filter_by(event_id=event.id, status=Status.CONFIRMED)
    query = sa.select(Account.id, Account.name, here).where(here | (granted & Account.id.not_in(with_place)))
    return [StaffMember(*row) for row in session.execute(query.order_by(Account.name, Account.id))]


def hashed_codes(actor: Actor, event: Event, salt: str) -> dict[str, Mapping[str, object]]:
    """Each of the event's codes under two hashes: of its token, and of its short code."""
    rights.require(actor, event, *AT_THE_DOOR)
    columns = sa.select(Code.id, Code.registration_id, Code.kind, Code.revoked_at, Code.token, Code.short)
    found = rows(columns.join(Code.registration).where(Registration.event_id == event.id))
    heirs = successors(event)
    hashed: dict[str, Mapping[str, object]] = {}
    for key, person, kind, revoked_at, *secrets in found:
        entry = {"id": key, "person": person, "kind": kind}
        if revoked_at:
            entry |= {"revoked": True, "successor": heirs.get(key)}
        hashed |= {hashlib.sha256(f"{salt}{each}".encode()).hexdigest()[:HASH_DIGITS]: entry for each in secrets}
    return hashed


def successors(event: Event, only: Sequence[int] | None = None) -> dict[int, int]:
    """Who to look for instead, by revoked code: whoever now plays the packet's character, or else has the ticket."""
    revoked = sa.select(Code.id).where(Code.revoked_at.is_not(None), sa.true() if only is None else Code.id.in_(only))
    takers = (
        revoked.add_columns(Registration.id)
        .join(PassedTicket, PassedTicket.giver_id == Code.registration_id)
        .join(Registration, Registration.id == PassedTicket.taker_id)
        .where(Registration.event_id == event.id, Registration.status == Status.CONFIRMED)
    )
    players = (
        revoked.add_columns(Placement.registration_id)
        .join(Copy, Copy.code_id == Code.id)
        .join(Placement, (Placement.event_id == Copy.event_id) & (Placement.registration_id != Code.registration_id))
        .join(Character, (Character.id == Placement.character_id) & (Character.name == Copy.character_name))
        .where(Copy.event_id == event.id, Character.written)
    )
    return dict([*session.execute(takers.order_by(PassedTicket.id)), *session.execute(players)])


def _where(on_site: bool | None) -> Where:
    return Where.EXPECTED if on_site is None else Where.IN if on_site else Where.OUT
