"""Whom to print for, and in what order."""

import enum
from dataclasses import asdict, dataclass, replace
from typing import NamedTuple, Self

import sqlalchemy as sa

from larp.casting.models import Placement
from larp.characters.models import Character
from larp.database import Json, session
from larp.events.models import Event
from larp.foundation.text import fold
from larp.printing.staleness import PrintStatus, packet_status
from larp.registration.lookup import name_matches
from larp.registration.models import Registration, Status, TicketType


class PrintOrder(enum.StrEnum):
    NAME = "name"
    FACTION = "faction"


class PrintFilter(enum.StrEnum):
    """By the state of the person's packet, or of their badge."""

    ALL = "all"
    STALE = "stale"
    UNPRINTED = "unprinted"
    # Stale or not yet printed.
    DUE = "due"

    def among(self, print_status: PrintStatus) -> set[int]:
        return {
            PrintFilter.STALE: print_status.stale,
            PrintFilter.UNPRINTED: print_status.unprinted,
            PrintFilter.DUE: print_status.stale | print_status.unprinted,
        }[self]


@dataclass(frozen=True)
class Selection:
    which: PrintFilter = PrintFilter.ALL
    order: PrintOrder = PrintOrder.NAME
    faction: str = ""
    # Part of the player's name.
    search: str = ""
    registration_id: int | None = None

    def to_json(self) -> Json:
        return asdict(self)

    @classmethod
    def from_json(cls, stored: Json) -> Self:
        return replace(cls(**stored), which=PrintFilter(stored["which"]), order=PrintOrder(stored["order"]))


class PrintedPerson(NamedTuple):
    """What anyone on the staff may know of someone. The last three are empty for someone who is not cast."""

    id: int
    name: str
    pronouns: str
    ticket: str
    character_id: int | None
    character: str
    faction: str


def select_people(event: Event, selection: Selection, *, cast_only: bool = False) -> list[PrintedPerson]:
    """List the chosen people in order: of the published cast, or of everyone with a place."""
    columns = Registration.id, Registration.name, Registration.pronouns, TicketType.name
    query = (
        sa.select(*columns, Character.id, Character.name, Character.faction)
        .select_from(Registration)
        .join(Registration.ticket_type)
        .outerjoin(Placement, Placement.registration_id == Registration.id)
        .outerjoin(Placement.character)
        .where(Registration.event_id == event.id)
        .where(Placement.id.is_not(None) if cast_only else Registration.status == Status.CONFIRMED)
    )
    if selection.faction:
        query = query.where(Character.faction == selection.faction)
    if selection.search:
        query = query.where(name_matches(selection.search))
    if selection.registration_id is not None:
        query = query.where(Registration.id == selection.registration_id)
    factions = faction_names(event)
    found = [
        PrintedPerson(key, name, pronouns, ticket, character_id, character or "", factions.get(faction, faction or ""))
        for key, name, pronouns, ticket, character_id, character, faction in session.execute(query)
    ]
    if selection.which is not PrintFilter.ALL:
        wanted = selection.which.among(packet_status(event))
        found = [person for person in found if person.id in wanted]
    # Sorted here, because the two databases would not agree.
    found.sort(key=lambda person: (fold(person.name), person.id))
    if selection.order is PrintOrder.FACTION:
        found.sort(key=lambda person: (not person.faction, fold(person.faction)))
    return found


def faction_names(event: Event) -> dict[str, str]:
    return {faction.id: faction.name for faction in event.genre.factions}
