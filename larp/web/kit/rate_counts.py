"""Where rate limits are counted, so that every web process sees the same numbers.

In Redis if there is one; without it, or while it is away, in a file; and on a full disk, in each process's memory.
"""

import hmac
import logging
import sqlite3
import threading
import time
from collections.abc import Callable
from pathlib import Path
from typing import TypeVar

from limits.storage import MemoryStorage, RedisStorage, Storage

log = logging.getLogger(__name__)

Answer = TypeVar("Answer")
URI = "dramatis://"
REST_AFTER_FAILURE_SECONDS = 5
TIDY_EVERY_SECONDS = 60


class FileCounts(Storage):
    """A SQLite file of its own, so that counting never waits for the main database's one writer."""

    base_exceptions = (sqlite3.Error, OSError)

    def __init__(self, path: Path) -> None:
        super().__init__()
        self._path, self._lock = path, threading.Lock()
        self._connection: sqlite3.Connection | None = None
        self._tidied_at = 0.0

    def incr(self, key: str, expiry: int, amount: int = 1) -> int:
        now = time.time()
        if now - self._tidied_at > TIDY_EVERY_SECONDS:
            self._tidied_at = now
            self._run("DELETE FROM tally WHERE ends <= ?", now)
        return int(
            self._run(
                "INSERT INTO tally VALUES (?, ?, ?) ON CONFLICT (name) DO UPDATE"
                " SET hits = excluded.hits + iif(ends > ?, hits, 0), ends = iif(ends > ?, ends, excluded.ends)"
                " RETURNING hits",
                *(key, amount, now + expiry, now, now),
            )
        )

    def get(self, key: str) -> int:
        return int(self._run("SELECT hits FROM tally WHERE name = ? AND ends > ?", key, time.time()))

    def get_expiry(self, key: str) -> float:
        return max(self._run("SELECT ends FROM tally WHERE name = ?", key), time.time())

    def clear(self, key: str) -> None:
        self._run("DELETE FROM tally WHERE name = ?", key)

    def reset(self) -> None:
        self._run("DELETE FROM tally")

    def check(self) -> bool:
        return bool(self._run("SELECT 1"))

    def _run(self, statement: str, *values: object) -> float:
        """The statement's one number, or 0."""
        with self._lock:
            self._connection = self._connection or self._connect()
            rows = self._connection.execute(statement, values).fetchall()
        return float(rows[0][0]) if rows else 0

    def _connect(self) -> sqlite3.Connection:
        self._path.parent.mkdir(exist_ok=True)
        connection = sqlite3.connect(self._path, timeout=2, isolation_level=None, check_same_thread=False)
        connection.executescript(
            "PRAGMA journal_mode=WAL; PRAGMA synchronous=NORMAL;"
            "CREATE TABLE IF NOT EXISTS tally (name TEXT PRIMARY KEY, hits INTEGER, ends REAL) WITHOUT ROWID"
        )
        return connection


class SharedCounts(Storage):
    """Uses the first store that answers. Keys hold mail and network addresses, so only their digests are stored."""

    STORAGE_SCHEME = [URI.removesuffix("://")]  # noqa: RUF012 - the library declares it so
    base_exceptions = ()

    def __init__(self, uri: str, *, redis_url: str | None, folder: Path, secret: str) -> None:
        super().__init__(uri)
        self._secret, self._memory = secret.encode(), MemoryStorage()
        stores: list[Storage] = [FileCounts(folder / "rate-limits.sqlite3")]
        if redis_url:
            stores.insert(0, RedisStorage(redis_url, socket_timeout=1, socket_connect_timeout=1))
        self._resting_until = dict.fromkeys(stores, 0.0)

    def incr(self, key: str, expiry: int, amount: int = 1) -> int:
        return self._ask(lambda store: store.incr(self._digest(key), expiry, amount))

    def get(self, key: str) -> int:
        return self._ask(lambda store: store.get(self._digest(key)))

    def get_expiry(self, key: str) -> float:
        return self._ask(lambda store: store.get_expiry(self._digest(key)))

    def clear(self, key: str) -> None:
        self._ask(lambda store: store.clear(self._digest(key)))

    def reset(self) -> None:
        self._ask(lambda store: store.reset())

    def check(self) -> bool:
        return True

    def _digest(self, key: str) -> str:
        return hmac.digest(self._secret, key.encode(errors="replace"), "sha256")[:16].hex()

    def _ask(self, question: Callable[[Storage], Answer]) -> Answer:
        for store, resting_until in self._resting_until.items():
            if time.monotonic() < resting_until:
                continue
            try:
                return question(store)
            except store.base_exceptions as error:
                self._resting_until[store] = time.monotonic() + REST_AFTER_FAILURE_SECONDS
                log.warning("%s failed with %s. Rate limits are counted elsewhere.", type(store).__name__, error)
        return question(self._memory)
