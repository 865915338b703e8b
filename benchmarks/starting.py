"""Creating the demo, starting a command, and the server's start and memory."""

import contextlib
import urllib.request
from collections.abc import Iterator

from benchmarks import meters
from benchmarks.figures import Figure
from benchmarks.stage import Stage


@contextlib.contextmanager
def serving(stage: Stage, *options: object) -> Iterator[tuple[str, meters.Command]]:
    """A real ``larp serve`` on loopback, and its address."""
    with meters.running(stage.variables, "serve", "--port", 0, *options) as server:
        assert server.process.stdout
        if announcement := server.process.stdout.readline():
            yield next(word for word in announcement.split() if word.startswith("http://")), server
        server.process.terminate()


def measure(stage: Stage) -> Iterator[Figure]:
    yield stage.cost_of_creating()
    yield stage.larp("rules", "odds", "mystical-rome", "--pool", 3, "--difficulty", 9).figure(
        "A command without the database"
    )
    yield stage.larp("token", "player@example.org").figure("A command with it: `larp token`")
    with serving(stage) as (address, server):
        urllib.request.urlopen(address).close()
    yield server.figure("`larp serve`, to its first page")
