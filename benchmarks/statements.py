"""A year's bank statement against a large event, through the command, on SQLite."""

import json
import random
import tempfile
from collections import Counter
from datetime import date, timedelta
from pathlib import Path

import psutil

from benchmarks.installation import EMPTY_EVENT, PRESENT_CODE, Installation, cpu_seconds
from benchmarks.tables import Row
from tests.support.statements import Transfer, as_camt, as_mt940, as_ofx, as_sheet
from tests.support.transfer import as_csv

PLAYERS, LINES = 3000, 5000
_SYLLABLES = [first + second for first in "bdfgklmnprstvz" for second in ("a", "el", "in", "or", "u")]


def measure() -> list[Row]:
    with tempfile.TemporaryDirectory() as folder:
        data, chance = Path(folder) / "data", random.Random(1)
        site = Installation(PRESENT_CODE, data, "", 12)
        site.create_demo()
        transfers, rows = _transfers(_import_players(site, chance), chance), []
        files = {"CSV": as_sheet, "The same as camt.053": as_camt, "As MT940": as_mt940, "As OFX": as_ofx}
        for name, write in files.items():
            (file := data / "statement").write_bytes(write(*transfers))
            began = cpu_seconds(psutil.Process())
            printed = site.run("payments", "import", file, "--event", EMPTY_EVENT, "--json")
            seconds = cpu_seconds(psutil.Process()) - began
            counts = Counter(line["outcome"] for line in json.loads(printed)["lines"])
            outcomes = ", ".join(f"{count:,} {outcome}" for outcome, count in counts.most_common())
            rows.append({f"{LINES:,} lines, {PLAYERS:,} players": name, "CPU s": f"{seconds:.1f}", "Lines": outcomes})
        return rows


def _invent_name(chance: random.Random) -> str:
    return " ".join("".join(chance.choices(_SYLLABLES, k=length)).title() for length in (2, 3))


def _import_players(site: Installation, chance: random.Random) -> list[dict[str, str]]:
    rows = [(_invent_name(chance), f"payer-{number}@example.org", "1990-05-17") for number in range(PLAYERS)]
    (file := site.folder / "people.csv").write_bytes(as_csv(("Name", "Email", "Date of birth"), *rows))
    site.sql("UPDATE ticket_type SET price = 18500")
    site.set_free_places(EMPTY_EVENT, PLAYERS)
    site.run("import", file, "--event", EMPTY_EVENT, "--no-mail")
    site.run("export", "--event", EMPTY_EVENT, "--out", out := site.folder / "people.json")
    people: list[dict[str, str]] = json.loads(out.read_text("utf-8"))["people"]
    return people


def _transfers(people: list[dict[str, str]], chance: random.Random) -> list[Transfer]:
    """Of ten lines, six have a reference, one a slip in it and one a name. One is a stranger's, and one goes out."""
    transfers = []
    for number in range(LINES):
        name, reference = (people[number % PLAYERS][key] for key in ("name", "reference"))
        sure = Transfer("60.00" if number < PLAYERS else "125.00", f"larp {reference.lower()}", name.upper())
        others = [sure._replace(text=reference[:-1]), sure._replace(text="larp")]
        others += [Transfer("25.00", "Dues", _invent_name(chance)), Transfer("-9.99", "Props")]
        day = date(2026, 1, 1) + timedelta(days=number * 365 // LINES)
        transfers.append([*[sure] * 6, *others][number % 10]._replace(day=day))
    return transfers
