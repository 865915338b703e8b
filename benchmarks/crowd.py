"""People who use a real server over HTTP, each in a thread with a connection and a cookie of their own."""

import http.client
import json
import time
from collections.abc import Callable, Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field
from http.cookies import SimpleCookie
from typing import Any
from urllib.parse import urlencode, urlsplit

from benchmarks.stage import CSRF_TOKEN

PATIENCE_SECONDS = 120


class UnexpectedAnswer(Exception):
    pass


@dataclass
class Outcome:
    """How long each answer took, and why anyone gave up."""

    waits: list[float] = field(default_factory=list)
    errors: list[str] = field(default_factory=list)
    seconds: float = 0

    def milliseconds(self, percentile: int) -> float:
        return 1000 * sorted(self.waits)[len(self.waits) * percentile // 100] if self.waits else float("inf")


class Visitor:
    def __init__(self, address: str, cookie: str, outcome: Outcome) -> None:
        self.connection = http.client.HTTPConnection(urlsplit(address).netloc, timeout=PATIENCE_SECONDS)
        self._cookie, self._csrf, self._outcome = cookie, "", outcome

    def open(self, path: str) -> None:
        [self._csrf] = CSRF_TOKEN.findall(self._ask("GET", path, 200)[0])

    def submit(self, path: str, fields: Mapping[str, object]) -> str:
        """Send a form, and give the path that it leads to."""
        body = urlencode({**fields, "csrf_token": self._csrf}, doseq=True)
        return self._ask("POST", path, 303, body, "application/x-www-form-urlencoded")[1]

    def call(self, path: str, body: object) -> Any:
        """Send JSON, as a page's script does."""
        return json.loads(self._ask("POST", path, 200, json.dumps(body), "application/json")[0])

    def _ask(self, method: str, path: str, expected: int, body: str | None = None, kind: str = "") -> tuple[str, str]:
        headers = {"Cookie": f"dramatis={self._cookie}", "X-CSRFToken": self._csrf, "Content-Type": kind}
        start = time.perf_counter()
        self.connection.request(method, path, body and body.encode(), headers)
        response = self.connection.getresponse()
        text = response.read().decode()
        self._outcome.waits.append(time.perf_counter() - start)
        if cookie := SimpleCookie(response.getheader("Set-Cookie", "")).get("dramatis"):
            self._cookie = cookie.value
        if response.status != expected:
            raise UnexpectedAnswer(f"{method} {path} answered {response.status}")
        return text, response.getheader("Location", "")


def arrive(address: str, cookies: Sequence[str], visit: Callable[[int, Visitor], None], gap: float = 0) -> Outcome:
    """One person comes every ``gap`` seconds, however far behind the server is."""
    outcome, start = Outcome(), time.perf_counter()

    def come(number: int) -> None:
        visitor = Visitor(address, cookies[number], outcome)
        try:
            visit(number, visitor)
        except (UnexpectedAnswer, OSError, http.client.HTTPException) as error:
            outcome.errors.append(repr(error))
        finally:
            visitor.connection.close()

    with ThreadPoolExecutor(len(cookies)) as pool:
        visits = []
        for number in range(len(cookies)):
            time.sleep(max(0, start + number * gap - time.perf_counter()))
            visits.append(pool.submit(come, number))
    for each in visits:
        each.result()
    outcome.seconds = time.perf_counter() - start
    return outcome
