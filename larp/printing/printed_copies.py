"""The record of which packets were printed, and which old copies must be thrown away."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime

import sqlalchemy as sa

from larp import audit
from larp.accounts.models import Actor
from larp.database import lock, session
from larp.events import rights
from larp.events.models import Event
from larp.foundation.text import fold
from larp.printing import files
from larp.printing.access import PACKET_STAFF
from larp.printing.models import PrintedCopy, PrintRun, Product
from larp.printing.staleness import PrintStatus
from larp.registration.codes import printed_short
from larp.registration.models import CheckinCode


@dataclass(frozen=True)
class OldPacket:
    """What to look for on a cover. Several copies with the same code and names are listed once."""

    player: str
    character: str
    faction: str
    short: str
    revoked: bool
    # Of the newest such copy.
    printed_at: datetime


def record(run: PrintRun, copies: Sequence[PrintedCopy]) -> None:
    """Store which packets a run printed, apart from those of players who were erased meanwhile."""
    existing = set(
        session.scalars(sa.select(CheckinCode.id).where(CheckinCode.id.in_([copy.code_id for copy in copies])))
    )
    for copy in copies:
        if copy.code_id in existing:
            copy.run_id = run.id
            session.add(copy)


def old_packets(actor: Actor, event: Event, print_status: PrintStatus) -> list[OldPacket]:
    rights.require(actor, event, *PACKET_STAFF)
    if not print_status.to_pull:
        return []
    query = (
        sa.select(PrintedCopy, CheckinCode, PrintRun.created_at)
        .select_from(PrintedCopy)
        .join(CheckinCode)
        .join(PrintRun)
    )
    in_the_box = query.where(PrintedCopy.event_id == event.id, ~PrintedCopy.pulled)
    found = {}
    for copy, code, printed_at in session.execute(in_the_box.order_by(PrintedCopy.id)):
        if copy.id not in print_status.to_pull:
            continue
        cover = copy.player_name, copy.character_name, copy.faction_name, printed_short(code)
        found[cover] = OldPacket(
            *cover,
            bool(code.revoked_at and not code.outdated) or copy.registration_id not in print_status.cast,
            printed_at,
        )
    return sorted(found.values(), key=lambda packet: fold(packet.player))


def mark_pulled(actor: Actor, event: Event, print_status: PrintStatus) -> None:
    rights.require(actor, event, *PACKET_STAFF)
    lock(event)
    for copy in session.scalars(sa.select(PrintedCopy).filter_by(event_id=event.id, pulled=False)):
        copy.pulled = copy.id in print_status.to_pull
    audit.record("printing.pulled", actor.id, event_id=event.id, packets=len(print_status.to_pull))


def discard(actor: Actor, event: Event, run_id: int) -> None:
    """Forget a run that never reached paper, such as a trial."""
    run = files.own_run(actor, event, run_id)
    files.delete_file(run)
    audit.record("printing.discarded", actor.id, event_id=event.id, product=run.product, items=run.items)
    session.delete(run)


def packet_runs(actor: Actor, event: Event, most: int) -> Sequence[PrintRun]:
    """The latest printings of packets, by anyone."""
    rights.require(actor, event, *PACKET_STAFF)
    query = sa.select(PrintRun).filter_by(event_id=event.id, product=Product.PACKETS)
    return session.scalars(query.where(PrintRun.made_at.is_not(None)).order_by(PrintRun.id.desc()).limit(most)).all()


def outdated_in(run: PrintRun, print_status: PrintStatus) -> int:
    """How many of a run's packets have changed since it was made."""
    return len(print_status.to_pull.intersection(session.scalars(sa.select(PrintedCopy.id).filter_by(run_id=run.id))))
