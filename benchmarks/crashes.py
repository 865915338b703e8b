"""Crashes in the middle of 200 spends, with real processes: ``python -m benchmarks.crashes [WORD...]``.

Eight players send spends through the API, and send again, with the same key, whatever got no 202. The blow falls as the
hundredth is accepted. Words choose the trials whose names hold them. It exits with 1 if anything is lost or done twice.
"""

import itertools
import re
import sys
import tempfile
import time
from collections import Counter
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass, field

import redis
import requests
import sqlalchemy as sa

from larp.accounts.tokens import issue_token
from larp.app_setup import create_bare_app
from larp.characters.models import LedgerEntry, Spend, SpendState
from larp.database import session, transaction
from larp.database.schema import migrate
from larp.foundation.settings import Settings
from tests.support import characters, make
from tests.support.live import Larp
from tests.support.servers import PostgresqlServer, RedisServer, eventually, free_port, is_listening

SKILLS = ("transport", "bushcraft", "stunts", "crime")
PLAYERS, SENDERS, XP = 50, 8, 40
SPENDS = PLAYERS * len(SKILLS)
PATIENCE_SECONDS = 300


class Site:
    """An installation: one process on SQLite, or a server and a worker on PostgreSQL and Redis."""

    def __init__(self, stack: ExitStack, *, large: bool) -> None:
        def folder() -> str:
            return stack.enter_context(tempfile.TemporaryDirectory())

        environment, self.port = {"LARP_DATA_DIR": folder()}, free_port()
        self.address = f"http://127.0.0.1:{self.port}"
        if large:
            self.postgresql = PostgresqlServer(folder())
            stack.callback(self.postgresql.stop)
            self.redis = RedisServer(folder())
            stack.callback(self.redis.stop)
            environment |= {"DATABASE_URL": self.postgresql.new_database(), "REDIS_URL": self.redis.url}
        stack.enter_context(create_bare_app(Settings.from_environment(environment)).app_context())
        stack.callback(session.close)
        migrate()
        self.larp = Larp(environment)
        stack.callback(self.larp.stop)
        if large:
            self.start_worker()
        self.start_server()

    def start_server(self) -> None:
        self.server = self.larp.start("serve", "--port", self.port)
        eventually(lambda: is_listening(self.port), PATIENCE_SECONDS)

    def start_worker(self) -> None:
        self.worker = self.larp.start("worker")


@dataclass
class Player:
    email: str
    character_id: int
    headers: dict[str, str]


@dataclass
class Trial:
    site: Site
    players: list[Player]
    accepted: list[int] = field(default_factory=list)
    # What the senders got instead of a 202.
    setbacks: list[str] = field(default_factory=list)
    remark: str = ""

    def send(self, player: Player, skill: str) -> None:
        url = f"{self.site.address}/api/v1/characters/{player.character_id}/spends"
        deadline, headers = time.monotonic() + PATIENCE_SECONDS, player.headers | {"Idempotency-Key": skill}
        while time.monotonic() < deadline:
            try:
                answer = requests.post(url, json={"spend": [{"raise": skill}]}, headers=headers, timeout=60)
                if answer.status_code == 202:
                    return self.accepted.append(answer.json()["id"])
                self.setbacks.append(str(answer.status_code))
            except requests.RequestException:
                self.setbacks.append("no answer")
            time.sleep(0.5)
        raise TimeoutError(f"A spend was never accepted: {Counter(self.setbacks)}")

    def wait_for(self, accepted: int) -> None:
        eventually(lambda: len(self.accepted) >= accepted, PATIENCE_SECONDS)

    def spends(self, *conditions: sa.ColumnElement[bool]) -> list[int]:
        theirs = Spend.character_id.in_([player.character_id for player in self.players])
        with transaction():
            return list(session.scalars(sa.select(Spend.id).where(theirs, *conditions).order_by(Spend.id)))

    def faults(self) -> Iterator[str]:
        if unexpected := set(self.setbacks) - {"no answer", "503"}:
            yield f"answers of {unexpected}"
        if not sorted(self.accepted) == self.spends() == self.spends(Spend.outcome == SpendState.APPLIED):
            yield "the spends accepted, stored and applied differ"
        with transaction():
            booked = Counter(data.get("spend_id") for data in session.scalars(sa.select(LedgerEntry.data)))
            costs = dict(
                session.execute(
                    sa.select(Spend.character_id, sa.func.sum(Spend.cost)).group_by(Spend.character_id)
                ).all()
            )
        yield from (
            f"spend {each} is in the ledger {booked[each]} times" for each in self.accepted if booked[each] != 1
        )
        for player in self.players:
            url = f"{self.site.address}/api/v1/characters/{player.character_id}"
            sheet, ledger = (requests.get(url + part, headers=player.headers).json() for part in ("", "/ledger"))
            total = sum(entry["amount"] for entry in ledger["items"])
            if not total == sheet["balance"] == XP - costs[player.character_id] < XP:
                yield f"the ledger of character {player.character_id} does not add up"
            if any(sheet["ratings"].get(skill) != 1 for skill in SKILLS):
                yield f"character {player.character_id} has the wrong ratings"


def kill_the_server(trial: Trial) -> None:
    trial.site.server.kill()
    trial.site.server.wait()
    trial.site.start_server()


def kill_the_worker(trial: Trial) -> None:
    trial.site.worker.kill()
    trial.wait_for(SPENDS * 3 // 4)
    trial.site.start_worker()


def stop_redis(trial: Trial) -> None:
    trial.site.redis.stop()
    slowest = max(_browse(trial.site.address, trial.players[0]))
    trial.wait_for(SPENDS)
    trial.remark = f"signed in and read pages meanwhile, the slowest in {slowest:.2f} s"
    trial.site.redis.start()


def empty_redis(trial: Trial) -> None:
    with redis.Redis.from_url(trial.site.redis.url) as client:
        trial.remark = f"{client.llen('quick')} notices were waiting in it"
        client.flushall()


def restart_postgresql(trial: Trial) -> None:
    trial.site.postgresql.stop()
    time.sleep(2)
    trial.site.postgresql.start()


def _browse(address: str, player: Player) -> Iterator[float]:
    with requests.Session() as browser:
        form = browser.get(f"{address}/account/sign-in")
        [token] = re.findall(r'name="csrf-token" content="([^"]+)"', form.text)
        signed_in = browser.post(form.url, {"email": player.email, "password": make.PASSWORD, "csrf_token": token})
        pages = [browser.get(address + path) for path in ("/healthz", f"/characters/{player.character_id}")]
    assert characters.GLADIATOR["name"] in pages[-1].text, "The player's page did not answer."
    for page in (form, signed_in, *pages):
        page.raise_for_status()
        yield page.elapsed.total_seconds()


@contextmanager
def spending(site: Site) -> Iterator[Trial]:
    with transaction():
        event = make.event()
        made = [characters.character(event, xp=XP) for _ in range(PLAYERS)]
        bearers = [{"Authorization": f"Bearer {issue_token(each.player, 'trial')}"} for each in made]
        trial = Trial(site, [Player(c.player.email, c.id, bearer) for c, bearer in zip(made, bearers, strict=True)])
    with ThreadPoolExecutor(SENDERS) as pool:
        sent = [pool.submit(trial.send, *each) for each in itertools.product(trial.players, SKILLS)]
        yield trial
        for each in sent:
            each.result()


def run(name: str, site: Site, blow: Callable[[Trial], None]) -> bool:
    with spending(site) as trial:
        trial.wait_for(SPENDS // 2)
        unsettled = len(trial.spends(Spend.outcome == SpendState.QUEUED))
        blow(trial)
        mended = time.monotonic()
    eventually(lambda: time.sleep(0.3) or not trial.spends(Spend.outcome == SpendState.QUEUED), PATIENCE_SECONDS)
    seconds, faults = time.monotonic() - mended, list(trial.faults())
    facts = [
        f"{len(trial.accepted)} accepted, {unsettled} unsettled at the blow, all settled {seconds:.0f} s after mending",
        f"sent again after {dict(Counter(trial.setbacks))}" if trial.setbacks else "",
        trial.remark,
        *faults[:5],
    ]
    print(f"{'FAILED' if faults else 'ok':7}{name}: {'; '.join(filter(None, facts))}", flush=True)
    return not faults


TRIALS = {
    "SQLite": [kill_the_server],
    "PostgreSQL": [kill_the_server, kill_the_worker, stop_redis, empty_redis, restart_postgresql],
}


def main(words: list[str]) -> int:
    passed = []
    for database, blows in TRIALS.items():
        named = {f"{database}, {blow.__name__.replace('_', ' ')}": blow for blow in blows}
        if chosen := {name: blow for name, blow in named.items() if not words or any(word in name for word in words)}:
            with ExitStack() as stack:
                site = Site(stack, large=database == "PostgreSQL")
                passed += [run(name, site, blow) for name, blow in chosen.items()]
    return 0 if passed and all(passed) else 1


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
