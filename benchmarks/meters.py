"""Measuring work in this process, and commands in processes of their own."""

import contextlib
import json
import os
import statistics
import subprocess
import sys
import tempfile
import time
import tracemalloc
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import TypeVar

import sqlalchemy as sa

from benchmarks.figures import Figure

Input = TypeVar("Input")
WARM_UP = 2
SAMPLES = 20
BUDGETED_PLAYERS = 300
MEGABYTE = 2**20
# A child's peak memory starts from its parent's, so commands are started by this small process.
_LAUNCHER = """
import json, os, signal, sys
report, *command = sys.argv[1:]
child = os.posix_spawn(command[0], command, os.environ)
signal.signal(signal.SIGTERM, lambda *_: os.kill(child, signal.SIGTERM))
_, status, used = os.wait4(child, 0)
with open(report, "w") as file:
    json.dump([used.ru_utime + used.ru_stime, used.ru_maxrss * (1 if sys.platform == "darwin" else 1024)], file)
sys.exit(os.waitstatus_to_exitcode(status))
"""


def sampled(name: str, work: Callable[[Input], object], inputs: Sequence[Input] = range(SAMPLES)) -> Figure:
    """The median CPU time of work on each input. The first few warm it up, and the next shows queries and memory."""
    for each in inputs[:WARM_UP]:
        work(each)
    with _counted_queries() as queries:
        tracemalloc.start()
        work(inputs[WARM_UP])
        peak = tracemalloc.get_traced_memory()[1]
        tracemalloc.stop()
    times = []
    for each in inputs[WARM_UP + 1 :]:
        start = time.process_time()
        work(each)
        times.append(time.process_time() - start)
    return Figure(name, statistics.median(times) * 1000, "ms", queries=len(queries) or None, megabytes=peak / MEGABYTE)


def once(name: str, work: Callable[[], object]) -> Figure:
    """For work that is long, or cannot be repeated."""
    with _counted_queries() as queries:
        start = time.process_time()
        work()
        return Figure(name, time.process_time() - start, "s", queries=len(queries))


def as_page(figure: Figure, players: int, budget: float | None = None) -> Figure:
    """A page's budget is for an event of 300. In a larger one, only its growth is judged."""
    return replace(figure, budget=budget if players <= BUDGETED_PLAYERS else None, is_page=True)


@dataclass
class Command:
    """A run of ``larp``. What it used, with the processes that it started, is known once it has ended."""

    process: subprocess.Popen[str]
    said: str = ""
    seconds: float = 0
    megabytes: float = 0

    def figure(self, name: str, budget: float | None = None) -> Figure:
        return Figure(name, self.seconds, "s", budget, megabytes=self.megabytes)


@contextlib.contextmanager
def running(variables: Mapping[str, str], *arguments: object) -> Iterator[Command]:
    """Start ``larp`` with these settings and no others, and wait for it when the block ends."""
    inherited = {
        name: value for name, value in os.environ.items() if not name.startswith(("LARP_", "DATABASE_", "REDIS_"))
    }
    with tempfile.TemporaryDirectory() as folder, Path(folder, "errors").open("w+") as errors:
        report, larp = Path(folder, "report"), [sys.executable, "-m", "larp", *map(str, arguments)]
        launch = [sys.executable, "-S", "-c", _LAUNCHER, report, *larp]
        process = subprocess.Popen(
            launch, env={**inherited, **variables}, stdout=subprocess.PIPE, stderr=errors, text=True
        )
        command = Command(process)
        try:
            yield command
            command.said = process.communicate()[0]
        finally:
            process.terminate()
            process.wait()
        if process.returncode:
            errors.seek(0)
            raise RuntimeError(f"larp {arguments[0]} failed: {errors.read()}")
        command.seconds, peak = json.loads(report.read_text())
        command.megabytes = peak / MEGABYTE


def run(variables: Mapping[str, str], *arguments: object) -> Command:
    with running(variables, *arguments) as command:
        return command


@contextlib.contextmanager
def _counted_queries() -> Iterator[list[str]]:
    statements: list[str] = []

    def note(_connection: object, _cursor: object, statement: str, *_rest: object) -> None:
        statements.append(statement)

    sa.event.listen(sa.Engine, "before_cursor_execute", note)
    try:
        yield statements
    finally:
        sa.event.remove(sa.Engine, "before_cursor_execute", note)
