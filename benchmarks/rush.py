"""A crowd comes within a minute, and fills in the whole sign-up form of a real ``larp serve``."""

import http.client
import os
import tempfile
import time
from collections import Counter
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from pathlib import Path

import click
import psutil

from benchmarks.installation import EMPTY_EVENT, PRESENT_CODE, Installation, cpu_seconds, unpack_release
from benchmarks.tables import Row, judge
from benchmarks.visitors import UnexpectedAnswer, Visitor
from tests.support.servers import PostgresqlServer

DATABASES = ["PostgreSQL", "SQLite"]
VERSIONS = ["Release", "Present"]
SHARE_WITH_A_PLACE = 0.3
WARM_UP = 8
MOST_SECONDS = 2
STATUSES = "SELECT status FROM registration JOIN event ON event.id = event_id WHERE slug = :event"


def measure(database: str, people: int, version: str) -> Row:
    places = round(people * SHARE_WITH_A_PLACE)
    with ExitStack() as stack:
        folder, cluster = (Path(stack.enter_context(tempfile.TemporaryDirectory())) for _ in range(2))
        url, processes = "", []
        if database == "PostgreSQL":
            postgresql = PostgresqlServer(cluster, fsync=True)
            stack.callback(postgresql.stop)
            url = postgresql.new_database()
            processes.append(psutil.Process(int((cluster / "data" / "postmaster.pid").read_text().split()[0])))
        code = unpack_release(folder / "release") if version == "Release" else PRESENT_CODE
        site = Installation(code, folder / "data", url, players=60)
        site.create_demo()
        site.set_free_places(EMPTY_EVENT, WARM_UP + places)
        processes.append(stack.enter_context(site.serving("--processes", min(4, os.cpu_count() or 1))))
        _arrive(site.add_newcomers(WARM_UP), 0)
        crowd = site.add_newcomers(people)
        start, used = time.monotonic(), sum(map(cpu_seconds, processes))
        errors = _arrive(crowd, 60 / people)
        seconds = time.monotonic() - start
        site.wait_for_jobs()
        used = sum(map(cpu_seconds, processes)) - used
        statuses = Counter(site.sql(STATUSES, event=EMPTY_EVENT))
    for error, times in Counter(errors).items():
        click.echo(f"{times} × {error}", err=True)
    waits = sorted(wait for visitor in crowd for wait in visitor.waits)
    return {
        "Database": database,
        "People": f"{people:,}",
        "Code": version,
        "Requests": f"{len(waits):,} in {seconds:.0f} s",
        "Errors": str(len(errors)),
        "Places": f"{statuses['confirmed'] - WARM_UP} of {places} given, {statuses['waiting']} wait",
        "CPU time": f"{used:.0f} s",
        "Median": f"{waits[len(waits) // 2]:.2f} s",
        "95%": judge(waits[len(waits) * 95 // 100], MOST_SECONDS, " s"),
    }


def _arrive(crowd: Sequence[Visitor], gap: float) -> list[str]:
    """One person comes every ``gap`` seconds, however far behind the server is. Gives why any of them gave up."""

    def come(visitor: Visitor) -> str:
        visitor.waits.clear()
        try:
            visitor.sign_up(EMPTY_EVENT)
        except (UnexpectedAnswer, OSError, http.client.HTTPException) as error:
            return repr(error)
        return ""

    start, visits = time.monotonic(), []
    with ThreadPoolExecutor(len(crowd)) as pool:
        for number, visitor in enumerate(crowd):
            time.sleep(max(0, start + number * gap - time.monotonic()))
            visits.append(pool.submit(come, visitor))
    return [error for visit in visits if (error := visit.result())]
