"""The CPU time of whole jobs in the release and in the present code, side by side on PostgreSQL."""

import tempfile
import time
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from dataclasses import dataclass
from functools import partial
from pathlib import Path

import click
import psutil
import pypdfium2

from benchmarks.installation import CAST_EVENT, EMPTY_EVENT, PRESENT_CODE, Installation, cpu_seconds, unpack_release
from benchmarks.tables import Row, judge
from tests.support.servers import PostgresqlServer

ROUNDS = 4
IDLE_SECONDS = 3
# At ten times the players: for what shows or changes a part of the event, and for what reads everyone.
PART, EVERYONE = 2, 12
# Each call does some work, and gives how many of the job that was.
Batches = Sequence[Callable[[], int]]


@dataclass(frozen=True)
class Job:
    name: str
    prepare: Callable[[Installation], Batches]
    most_ratio: float | None
    most_growth: float
    is_command: bool = False


def import_sign_ups(site: Installation) -> Batches:
    """It leaves an event that is full of players and has no cast."""
    rows = (f"Łucja Żółć {number},imported-{number}@example.org,1990-05-17\n" for number in range(site.players))
    (file := site.folder / "sign-ups.csv").write_text("Name,Email,Date of birth\n" + "".join(rows), "utf-8")
    site.set_free_places(EMPTY_EVENT, site.players)

    def run() -> int:
        site.run("import", file, "--event", EMPTY_EVENT)
        return 1

    return [run]


def sign_up(event: str, a_round: int, site: Installation) -> Batches:
    """A round's people sign up one after the other, and may share jobs."""
    people = site.add_newcomers(a_round * (ROUNDS + 1))
    site.set_free_places(event, len(people) + site.players)

    def run() -> int:
        for _ in range(a_round):
            people.pop().sign_up(event)
        site.wait_for_jobs()
        return a_round

    return [run] * (ROUNDS + 1)


def open_page(site: Installation, name: str, path: str, times: int = 25) -> Batches:
    visitor = site.sign_in(name)

    def run() -> int:
        for _ in range(times):
            visitor.open(path)
        visitor.hang_up()
        return times

    return [run] * (ROUNDS + 1)


def open_roster(site: Installation) -> Batches:
    return open_page(site, "organiser", f"/events/{CAST_EVENT}/roster")


def open_character(site: Installation) -> Batches:
    return open_page(site, "player", f"/characters/{_players_character(site)}")


def spend_xp(site: Installation, a_round: int = 10) -> Batches:
    """Each spend is for a fresh copy of the demo player's character."""
    original, visitor = _players_character(site), site.sign_in("player")
    director, player = (site.run("token", f"{name}@example.org").strip() for name in ("director", "player"))
    names = "SELECT column_name FROM information_schema.columns WHERE table_name = 'character' AND column_name != 'id'"
    columns = ", ".join(f'"{name}"' for name in site.sql(names))
    copy = f"INSERT INTO character ({columns}) SELECT {columns} FROM character WHERE id = :id RETURNING id"
    characters = [site.sql(copy, id=original)[0] for _ in range(a_round * (ROUNDS + 1))]
    for each in characters:
        visitor.call_api(director, f"/characters/{each}/awards", {"amount": 20, "reason": "Played well"}, 201)

    def run() -> int:
        visitor.hang_up()
        path, basket = "/characters/{}/spends", {"spend": [{"raise": "stunts"}]}
        ids = [visitor.call_api(player, path.format(characters.pop()), basket, 202)["id"] for _ in range(a_round)]
        site.wait_for_jobs()
        assert site.sql("SELECT DISTINCT outcome FROM spend WHERE id = ANY(:ids)", ids=ids) == ["applied"]
        return a_round

    return [run] * (ROUNDS + 1)


def print_packets(site: Installation) -> Batches:
    # Each its own, so that the typesetter can reuse none.
    story = "repeat('You came to Rome ' || id || ' days ago, with a debt and a letter for a dead man. ', 6)"
    site.sql(f"UPDATE character SET backstory = {story}")

    def run() -> int:
        site.run("packets", "--event", CAST_EVENT, "--out", out := site.folder / "packets.pdf")
        return len(pypdfium2.PdfDocument(out))

    return [run]


JOBS = [
    Job("`larp import`, of every player", import_sign_ups, None, EVERYONE, is_command=True),
    Job("A printed page", print_packets, 1.5, EVERYONE / 10, is_command=True),
    Job("Roster page", open_roster, 1.5, PART),
    Job("Character page", open_character, 1.5, PART),
    Job("XP spend", spend_xp, 1.5, PART),
    Job("A whole sign-up, before casting", partial(sign_up, EMPTY_EVENT, 4), 0.25, PART),
    Job("The same, with a published cast", partial(sign_up, CAST_EVENT, 1), 0.25, EVERYONE),
    Job("The same, five in a minute", partial(sign_up, CAST_EVENT, 5), 0.25, EVERYONE),
]


def measure(players: int, *, growth: bool) -> Iterator[Row]:
    with ExitStack() as stack:
        folder, cluster = (Path(stack.enter_context(tempfile.TemporaryDirectory())) for _ in range(2))
        postgresql = PostgresqlServer(cluster)
        stack.callback(postgresql.stop)
        database = psutil.Process(int((cluster / "data" / "postmaster.pid").read_text().split()[0]))
        versions = [(unpack_release(folder / "release"), players), (PRESENT_CODE, players)]
        versions += [(PRESENT_CODE, 10 * players)] * growth
        sites = [
            Installation(code, folder / str(number), postgresql.new_database(), size)
            for number, (code, size) in enumerate(versions)
        ]
        with ThreadPoolExecutor() as pool:
            list(pool.map(Installation.create_demo, sites))
        servers = [stack.enter_context(site.serving()) for site in sites]
        for site in sites:
            site.sql("ANALYZE")
            site.sign_in("player")
            site.wait_for_jobs()
        meters = [Meter(server, database) for server in servers]
        for job in JOBS:
            click.echo(job.name, err=True)
            yield _row(job, players, _take_turns(job, sites, meters))


class Meter:
    """Counts the CPU time of a server, of the commands that are run, and of PostgreSQL, less what they use at rest."""

    def __init__(self, server: psutil.Process, database: psutil.Process) -> None:
        self._processes, self._at_rest = (server, database), 0.0
        self._at_rest = self.count(partial(time.sleep, IDLE_SECONDS))[0] / IDLE_SECONDS

    def count(self, work: Callable[[], int | None]) -> tuple[float, int]:
        before = self._read()
        done = work() or 0
        return self._read() - before, done

    def _read(self) -> float:
        own = psutil.Process().cpu_times()
        used = own.children_user + own.children_system + sum(map(cpu_seconds, self._processes))
        return used - self._at_rest * time.monotonic()


def _take_turns(job: Job, sites: Sequence[Installation], meters: Sequence[Meter]) -> list[float]:
    """Seconds for one of the job at each site. They take turns, so that a busy spell on the machine falls on all."""
    batches = [job.prepare(site) for site in sites]
    rounds = [list(map(Meter.count, meters, turn)) for turn in zip(*batches, strict=True)]
    # A server's first round warms it up.
    counted = rounds if job.is_command else rounds[1:]
    return [sum(used for used, _ in each) / sum(done for _, done in each) for each in zip(*counted, strict=True)]


def _row(job: Job, players: int, seconds: Sequence[float]) -> Row:
    release, present, *larger = seconds
    row = {f"At {players:,} players": job.name, "Release": f"{1000 * release:,.1f} ms"}
    row |= {"Present": f"{1000 * present:,.1f} ms", "Ratio": judge(present / release, job.most_ratio)}
    return row | {f"Growth at {10 * players:,}": judge(each / present, job.most_growth) for each in larger}


def _players_character(site: Installation) -> int:
    theirs = "SELECT min(c.id) FROM character c JOIN account a ON a.id = c.player_id WHERE email = 'player@example.org'"
    return int(site.sql(theirs)[0])
