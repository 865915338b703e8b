"""``larp import`` into an empty event, and what follows: casting, publishing, an export and a backup."""

import csv
import random
from collections.abc import Iterator

from benchmarks.figures import Figure
from benchmarks.stage import Stage, new_event
from larp.events.models import Event

ANSWERS = ["Want it", "Fine", "Ask me first", "Off-screen only", "No", ""]
BUDGETS = {3000: 5}


def measure(stage: Stage) -> Iterator[Figure]:
    with stage.backstage():
        rows = _sign_ups(new_event("ludi", stage.players), stage.players)
    file, out, event = stage.folder / "in.csv", stage.folder / "out.xlsx", ("--event", "ludi")
    with file.open("w", encoding="utf-8", newline="") as opened:
        writer = csv.DictWriter(opened, list(rows[0]))
        writer.writeheader()
        writer.writerows(rows)
    yield stage.larp("import", file, *event, "--dry-run").figure("`larp import --dry-run`")
    yield stage.larp("import", file, *event).figure("`larp import`", BUDGETS.get(stage.players))
    yield stage.larp("import", file, *event).figure("The same file again")
    yield stage.larp("cast", "run", *event).figure("`larp cast run`")
    yield stage.larp("export", *event, "--out", out, "--restricted").figure("`larp export`, to XLSX")
    yield stage.larp("cast", "run", *event, "--publish").figure("`larp cast run --publish`")
    backup, empty = stage.folder.with_suffix(".zip"), Stage(stage.folder.with_suffix(".restored"), stage.players)
    yield stage.larp("backup", backup).figure("`larp backup`, of that event and the demo")
    yield empty.larp("restore", backup).figure("`larp restore`")


def _sign_ups(event: Event, count: int) -> list[dict[str, str]]:
    """As Google Forms gives them. A third ask to play with someone, and a tenth to be kept apart."""
    chance = random.Random(1)
    archetypes, factions = ([each.name for each in kind] for kind in (event.genre.archetypes, event.genre.factions))

    def another_than(number: int) -> str:
        return f"Łucja Żółć {(number + chance.randrange(1, count)) % count}"

    return [
        {
            "Timestamp": f"2026/11/14 {number % 12 + 1}:{number % 60:02}:05 PM GMT+1",
            "Email Address": f"imported-{number}@example.org",
            "Name you go by": f"Łucja Żółć {number}",
            "Date of birth": f"{chance.randint(1, 28)}/{chance.randint(1, 12)}/{chance.randint(1960, 2000)}",
            **{f"Archetype {rank}": name for rank, name in enumerate(chance.sample(archetypes, 3), 1)},
            "Factions you would enjoy": ";".join(chance.sample(factions, 3)),
            **{f"Comfort [{each.name}]": chance.choice(ANSWERS) for each in event.ingredients},
            "Who would you like to play with?": another_than(number) * (number % 3 == 0),
            "Anyone you need to be kept apart from?": another_than(number) * (number % 10 == 0),
            "Dietary needs": chance.choice(["", "Vegan", "Coeliac, no oats"]),
            "Emergency contact phone": f"07700900{number % 1000:03}",
        }
        for number in range(count)
    ]
