"""Someone who uses a real server over HTTP, with a connection and a cookie of their own."""

import html
import http.client
import json
import re
import secrets
import time
from collections.abc import Mapping
from http.cookies import SimpleCookie
from typing import Any
from urllib.parse import urlencode, urlsplit

PATIENCE_SECONDS = 120
MOST_STEPS = 12
# Not an HTML parser, which would take a good part of the cores that the visitors share with the server.
_INPUT = re.compile(r"<input [^>]*>")
_ATTRIBUTE = re.compile(r'\b(name|type|value)="([^"]*)"')


class UnexpectedAnswer(Exception):
    pass


class Visitor:
    def __init__(self, address: str) -> None:
        self._connection = http.client.HTTPConnection(urlsplit(address).netloc, timeout=PATIENCE_SECONDS)
        self._cookie = ""
        # The seconds that each answer took.
        self.waits: list[float] = []

    def hang_up(self) -> None:
        """The next request opens a new connection."""
        self._connection.close()

    def open(self, path: str) -> str:
        return self._ask("GET", path, 200)[0]

    def fill_in(self, path: str, answers: Mapping[str, str]) -> str:
        """Open a form, give those of the answers that it asks for, send it, and give the path that it leads to."""
        fields = {}
        for tag in _INPUT.findall(self.open(path).partition("<main")[2]):
            field = dict(_ATTRIBUTE.findall(tag))
            name, value = field.get("name", ""), html.unescape(field.get("value", ""))
            if name in answers:
                fields[name] = answers[name]
            elif name.startswith("topic-") and value == "fine":
                fields[name] = value
            elif field.get("type") == "hidden" or name in ("ticket", "name"):
                fields.setdefault(name, value)
        form = {"Content-Type": "application/x-www-form-urlencoded"}
        return self._ask("POST", path, 303, urlencode(fields), form)[1]

    def sign_up(self, event: str) -> None:
        """Every step of the form, and then the page that says whether they have a place."""
        path, answers = f"/events/{event}/sign-up", {"accepted": "y", "born": "1990-05-17", "diet": "No figs"}
        for _step in range(MOST_STEPS):
            if "/sign-up" not in (path := self.fill_in(path, answers)):
                self.open(path)
                return self.hang_up()
        raise UnexpectedAnswer(f"The form never got past {path}")

    def call_api(self, token: str, path: str, body: object, expected: int) -> Any:
        headers = {"Authorization": f"Bearer {token}", "Content-Type": "application/json"}
        headers["Idempotency-Key"] = secrets.token_hex()
        return json.loads(self._ask("POST", f"/api/v1{path}", expected, json.dumps(body), headers)[0])

    def _ask(
        self, method: str, path: str, expected: int, body: str | None = None, headers: Mapping[str, str] | None = None
    ) -> tuple[str, str]:
        start = time.perf_counter()
        self._connection.request(method, path, body, {"Cookie": f"dramatis={self._cookie}", **(headers or {})})
        response = self._connection.getresponse()
        text = response.read().decode()
        self.waits.append(time.perf_counter() - start)
        for header in response.headers.get_all("Set-Cookie", ()):
            if cookie := SimpleCookie(header).get("dramatis"):
                self._cookie = cookie.value
        if response.status != expected:
            raise UnexpectedAnswer(f"{method} {path} answered {response.status}")
        return text, response.getheader("Location", "")
