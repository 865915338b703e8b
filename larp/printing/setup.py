"""An event's choices for its packets."""

from collections.abc import Collection

import sqlalchemy as sa

from larp import audit
from larp.accounts.models import Actor
from larp.database import lock, session
from larp.events import rights
from larp.events.models import Event, Staff
from larp.printing.models import PacketPart, Paper, PrintSetup

DECIDING = (Staff.ORGANISER, Staff.DIRECTOR)
# South America and Greenland apart, nearly every "America/" zone lies in a country that uses Letter.
_LETTER_ZONES = ("America/", "US/", "Canada/", "Pacific/Honolulu", "Asia/Manila")
_A4_ZONES = tuple(
    f"America/{place}" for place in ("Argentina", "Asuncion", "La_Paz", "Lima", "Montevideo", "Nuuk", "Sao_Paulo")
)


def setup_of(event: Event) -> PrintSetup:
    """Return the saved choices, or else every part on the paper that is usual where the event is."""
    if saved := session.scalar(sa.select(PrintSetup).filter_by(event_id=event.id)):
        return saved
    letter = event.time_zone.startswith(_LETTER_ZONES) and not event.time_zone.startswith(_A4_ZONES)
    paper = Paper.LETTER if letter else Paper.A4
    return PrintSetup(event_id=event.id, paper=paper, parts=[part.value for part in parts_at(event)], released=False)


def parts_at(event: Event) -> list[PacketPart]:
    """The sections that a packet of this event's game can have."""
    of_rules = (PacketPart.SHEET, PacketPart.QUALITIES, PacketPart.RULES)
    return [part for part in PacketPart if event.genre.has_sheets or part not in of_rules]


def save_setup(actor: Actor, event: Event, paper: Paper, parts: Collection[str], *, released: bool) -> None:
    rights.require(actor, event, *DECIDING)
    setup = setup_of(lock(event))
    if released != setup.released:
        audit.record("printing.released" if released else "printing.withdrawn", actor.id, event_id=event.id)
    setup.paper, setup.parts, setup.released = (
        paper,
        [part.value for part in parts_at(event) if part in parts],
        released,
    )
    session.add(setup)
