"""A demo of one version of Dramatis, used from outside: by its commands, its routes and its stored data."""

import io
import os
import secrets
import subprocess
import sys
import tarfile
import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import psutil
import sqlalchemy as sa
from werkzeug.security import generate_password_hash

from benchmarks.visitors import Visitor

RELEASE = "5fd4046"
PRESENT_CODE = Path(__file__).parent.parent
# The demo's events: everyone is cast at the first, and nobody has signed up for the second.
CAST_EVENT, EMPTY_EVENT = "ides-of-march", "saturnalia"
PASSWORD = "a benchmark's password"


def unpack_release(folder: Path) -> Path:
    archive = subprocess.check_output(["git", "archive", RELEASE], cwd=PRESENT_CODE)
    with tarfile.open(fileobj=io.BytesIO(archive)) as files:
        files.extractall(folder, filter="data")
    (folder / "static" / "vendor").symlink_to(PRESENT_CODE / "static" / "vendor")
    return folder


def cpu_seconds(process: psutil.Process) -> float:
    """Of a process and all that it has started, those that have ended too."""
    while True:
        try:
            times = [each.cpu_times() for each in (process, *process.children(recursive=True))]
        except psutil.NoSuchProcess:
            process.status()
        else:
            return sum(each.user + each.system + each.children_user + each.children_system for each in times)


class Installation:
    def __init__(self, code: Path, folder: Path, database_url: str, players: int) -> None:
        self.code, self.folder, self.players = code, folder, players
        inherited = {name: value for name, value in os.environ.items() if not name.startswith(("LARP_", "REDIS_"))}
        own = {"LARP_DATA_DIR": str(folder), "DATABASE_URL": database_url, "PYTHONPATH": str(code)}
        self._environment = inherited | own | {"PYTHONDONTWRITEBYTECODE": ""}
        url = database_url.replace("postgresql:", "postgresql+psycopg:") or f"sqlite:///{folder / 'dramatis.sqlite3'}"
        self._database = sa.create_engine(url)
        self.address = ""
        folder.mkdir()

    def create_demo(self) -> None:
        self.run("demo", "--no-serve", "--players", self.players)
        # One round, since a real hash costs more than a whole sign-up.
        self.sql("UPDATE account SET password_hash = :hash", hash=generate_password_hash(PASSWORD, "pbkdf2:sha256:1"))

    def run(self, *arguments: object) -> str:
        """Run ``larp``, and give what it printed."""
        with self._start(*arguments) as command:
            printed = command.communicate()[0]
        if command.returncode:
            raise RuntimeError(f"larp {arguments[0]} failed: {(self.folder / 'log').read_text()[-2000:]}")
        return printed

    @contextmanager
    def serving(self, *options: object) -> Iterator[psutil.Process]:
        """A real ``larp serve`` on loopback, which runs the jobs too."""
        with self._start("serve", "--port", 0, *options) as server:
            try:
                assert server.stdout
                self.address = next(word for word in server.stdout.readline().split() if word.startswith("http://"))
                yield psutil.Process(server.pid)
            finally:
                server.terminate()

    def sql(self, statement: str, **values: object) -> Sequence[Any]:
        """Run a statement, and give the first column of its rows."""
        with self._database.begin() as connection:
            result = connection.execute(sa.text(statement), values)
            return result.scalars().all() if result.returns_rows else []

    def wait_for_jobs(self) -> None:
        """Return when every job is done. One that waits for more changes to share it is made due at once."""
        self.sql("UPDATE job SET due_at = created_at WHERE state = 'queued' AND task = 'cast.newcomers'")
        pause = 0.02
        while self.sql("SELECT id FROM job WHERE state IN ('queued', 'running') AND attempts = 0 LIMIT 1"):
            time.sleep(pause := min(2 * pause, 0.25))
        if failed := self.sql("SELECT task FROM job WHERE attempts > 0"):
            raise RuntimeError(f"Jobs failed: {failed}")

    def set_free_places(self, event: str, places: int) -> None:
        taken = "SELECT count(*) FROM registration WHERE event_id = event.id AND status IN ('confirmed', 'offered')"
        self.sql(f"UPDATE event SET capacity = ({taken}) + :places WHERE slug = :event", event=event, places=places)

    def sign_in(self, name: str) -> Visitor:
        visitor = Visitor(self.address)
        visitor.fill_in("/account/sign-in", {"email": f"{name}@example.org", "password": PASSWORD})
        visitor.hang_up()
        return visitor

    def add_newcomers(self, count: int) -> list[Visitor]:
        """People who have an account and are signed in."""
        names = [f"newcomer-{secrets.token_hex(6)}" for _ in range(count)]
        with self._database.begin() as connection:
            accounts = sa.Table("account", sa.MetaData(), autoload_with=connection)
            player = connection.execute(accounts.select().filter_by(email="player@example.org")).one()._asdict()
            del player["id"]
            rows = [player | {"email": f"{name}@example.org", "name": name, "session_key": name} for name in names]
            connection.execute(accounts.insert(), rows)
        return [self.sign_in(name) for name in names]

    def _start(self, *arguments: object) -> subprocess.Popen[str]:
        command = [sys.executable, "-m", "larp", *map(str, arguments)]
        with (self.folder / "log").open("a") as log:
            return subprocess.Popen(
                command, cwd=self.code, env=self._environment, stdout=subprocess.PIPE, stderr=log, text=True
            )
