"""How long `larp import` and `larp export` take, start-up included. The budget for importing 3,000 rows is 5 s.

python benchmarks/importing.py [ROWS]
"""

import csv
import os
import random
import resource
import subprocess
import sys
import tempfile
import time
from datetime import timedelta
from pathlib import Path

from larp.accounts.models import HOST
from larp.cli.installation import installation
from larp.events.campaigns import EventDetails, start_campaign
from larp.events.models import Event, EventState
from larp.foundation import clock
from larp.workflows.setup import create_event

ANSWERS = ["Want it", "Fine", "Ask me first", "Off-screen only", "No", ""]


def open_event(capacity: int) -> Event:
    start = clock.now() + timedelta(days=30)
    details = EventDetails(
        slug="ludi",
        name="Ludi",
        time_zone="Europe/Rome",
        starts_at=start,
        ends_at=start + timedelta(days=2),
        capacity=capacity,
        minimum_age=18,
        rating="R",
    )
    event = create_event(HOST, start_campaign(HOST, "rome", "Rome", "mystical-rome"), details)
    event.state = EventState.OPEN
    return event


def sign_ups(event: Event, count: int) -> list[dict[str, str]]:
    """As Google Forms gives them. A third ask to play with someone, and a tenth to be kept apart."""
    chance = random.Random(1)
    archetypes, factions = ([each.name for each in kind] for kind in (event.genre.archetypes, event.genre.factions))
    return [
        {
            "Timestamp": f"2026/11/14 {number % 12 + 1}:{number % 60:02}:05 PM GMT+1",
            "Email Address": f"player-{number}@example.org",
            "Name you go by": f"Łucja Żółć {number}",
            "Date of birth": f"{chance.randint(1, 28)}/{chance.randint(1, 12)}/{chance.randint(1960, 2000)}",
            **{f"Archetype {rank}": name for rank, name in enumerate(chance.sample(archetypes, 3), 1)},
            "Factions you would enjoy": ";".join(chance.sample(factions, 3)),
            **{f"Comfort [{each.name}]": chance.choice(ANSWERS) for each in event.ingredients},
            "Who would you like to play with?": f"Łucja Żółć {chance.randrange(count)}" * (number % 3 == 0),
            "Anyone you need to be kept apart from?": f"Łucja Żółć {chance.randrange(count)}" * (number % 10 == 0),
            "Dietary needs": chance.choice(["", "Vegan", "Coeliac, no oats"]),
            "Emergency contact phone": f"07700900{number % 1000:03}",
        }
        for number in range(count)
    ]


def measure(label: str, *arguments: str | Path) -> None:
    before, start = resource.getrusage(resource.RUSAGE_CHILDREN), time.perf_counter()
    command = [sys.executable, "-m", "larp", *arguments, "--event", "ludi"]
    said = subprocess.run(command, check=True, capture_output=True, text=True).stdout
    wall, after = time.perf_counter() - start, resource.getrusage(resource.RUSAGE_CHILDREN)
    cpu = after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime
    print(f"{label:16}{cpu:5.1f} s CPU {wall:5.1f} s wall   {said[:50].strip()}")


def main(count: int) -> None:
    with tempfile.TemporaryDirectory() as folder:
        os.environ.pop("DATABASE_URL", None)
        os.environ["LARP_DATA_DIR"], file, out = folder, Path(folder, "in.csv"), Path(folder, "out.xlsx")
        with installation():
            rows = sign_ups(open_event(count), count)
        with file.open("w", encoding="utf-8", newline="") as opened:
            writer = csv.DictWriter(opened, list(rows[0]))
            writer.writeheader()
            writer.writerows(rows)
        measure("Dry run", "import", file, "--dry-run")
        measure("Import", "import", file)
        measure("The same again", "import", file)
        measure("Export to XLSX", "export", "--out", out, "--restricted")
        measure("Import that", "import", out)


if __name__ == "__main__":
    main(int(sys.argv[1]) if sys.argv[1:] else 3000)
