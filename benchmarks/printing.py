"""CPU time and memory of printing packets: ``python benchmarks/printing.py [PLAYERS...]``. By default 300 and 3000."""

import resource
import sys
import tempfile
import time
from collections.abc import Callable
from datetime import timedelta
from pathlib import Path

import sqlalchemy as sa

from larp.accounts.models import HOST, Account
from larp.app import create_app
from larp.casting.models import Placement, Role
from larp.characters.lifecycle import NewCharacter, create_characters
from larp.events.campaigns import EventDetails, start_campaign
from larp.events.models import Event
from larp.foundation import clock
from larp.foundation.database import session, transaction
from larp.foundation.progress import unreported
from larp.foundation.schema import migrate
from larp.foundation.settings import Settings
from larp.printing.models import Product
from larp.printing.selection import Selection
from larp.printing.staleness import is_stale, stale_ids
from larp.registration.models import Registration, Status, TicketType
from larp.workflows import printing
from larp.workflows.setup import create_event


def cast_event(players: int) -> Event:
    """Every player has a character and a backstory of their own, so that the typesetter can reuse neither."""
    start = clock.now() + timedelta(days=30)
    details = EventDetails(
        slug="vestalia",
        name="Vestalia",
        time_zone="Europe/Rome",
        starts_at=start,
        ends_at=start + timedelta(days=2),
        capacity=players,
        minimum_age=18,
        rating="R",
    )
    event = create_event(HOST, start_campaign(HOST, "rome", "Rome", "mystical-rome"), details)
    ticket = session.scalars(sa.select(TicketType)).one()
    roles = session.scalars(sa.select(Role)).all()
    seats = [roles[number % len(roles)] for number in range(players)]
    wanted = [
        NewCharacter(
            event.genre.suggest({"faction": role.faction, "archetype": role.archetype}, number),
            backstory=f"You came to Rome {number} days ago, with a debt and a letter for a dead man. " * 6,
        )
        for number, role in enumerate(seats)
    ]
    for number, (role, character) in enumerate(zip(seats, create_characters(event.campaign, wanted), strict=True)):
        account = Account(name=f"Player {number}", email=f"player-{number}@example.org")
        registration = Registration(
            event=event, account=account, name=account.name, ticket_type=ticket, status=Status.CONFIRMED
        )
        session.add(Placement(event_id=event.id, registration=registration, role=role, character=character))
    return event


def cpu_seconds() -> float:
    """Ours and the typesetter's."""
    children = resource.getrusage(resource.RUSAGE_CHILDREN)
    return time.process_time() + children.ru_utime + children.ru_stime


def milliseconds(work: Callable[[], object], times: int) -> float:
    work()
    start = cpu_seconds()
    for _ in range(times):
        work()
    return (cpu_seconds() - start) * 1000 / times


def measure(players: int, folder: Path) -> None:
    with create_app(Settings.from_environment({"LARP_DATA_DIR": str(folder)})).app_context():
        migrate()
        with transaction():
            event = cast_event(players)
        start, out = cpu_seconds(), folder / "packets.pdf"
        run = printing.new_run(HOST, event, Product.PACKETS, None, Selection())
        printing.make(run, unreported, out)
        seconds = cpu_seconds() - start
        unit = 1024**2 if sys.platform == "darwin" else 1024
        ours, theirs = (
            resource.getrusage(who).ru_maxrss / unit for who in (resource.RUSAGE_SELF, resource.RUSAGE_CHILDREN)
        )
        print(f"{players} packets: {run.pages} pages, {out.stat().st_size / 1e6:.0f} MB, {seconds:.1f} CPU s")
        print(f"  {seconds * 1000 / run.pages:.2f} CPU ms a page")
        print(f"  peak memory: {ours:.0f} MB here and {theirs:.0f} MB in the typesetter")
        registration = session.scalars(sa.select(Registration).limit(1)).one()
        print(f"  is one packet stale: {milliseconds(lambda: is_stale(registration), 200):.2f} CPU ms")
        print(f"  which are stale: {milliseconds(lambda: stale_ids(event), 5):.1f} CPU ms")


if __name__ == "__main__":
    for size in map(int, sys.argv[1:] or (300, 3000)):
        with tempfile.TemporaryDirectory() as name:
            measure(size, Path(name))
