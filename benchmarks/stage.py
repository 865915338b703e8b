"""What the benchmarks act on: a copy of the demo, and browsers that use it."""

import json
import re
import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import asdict
from datetime import timedelta
from functools import cached_property
from pathlib import Path
from typing import Any, Self

import sqlalchemy as sa
from flask import Flask
from werkzeug.security import generate_password_hash
from werkzeug.test import TestResponse

from benchmarks import meters
from benchmarks.figures import Figure
from larp.accounts.addresses import account_of
from larp.accounts.models import HOST, Account
from larp.accounts.tokens import issue_token
from larp.app import create_app
from larp.events.campaigns import EventDetails, event_named, start_campaign
from larp.events.models import Event, EventState
from larp.foundation import clock
from larp.foundation.database import session, transaction
from larp.foundation.settings import Settings
from larp.printing.contents import contents_of
from larp.printing.models import Copy, Paper, Part, PrintRun, Product
from larp.registration import codes
from larp.registration.models import CodeKind, Registration
from larp.workflows.setup import create_event

# The demo's event in which every player is confirmed and cast.
SLUG = "ides-of-march"
EVENT = f"/events/{SLUG}"
PASSWORD = "a benchmark's password"
CSRF_TOKEN = re.compile(r'name="csrf-token" content="([^"]+)"')


class Stage:
    """An installation in a folder of its own, on SQLite unless it is given a database."""

    def __init__(self, folder: Path, players: int, **variables: str) -> None:
        self.folder, self.players = folder, players
        self.variables = {"LARP_DATA_DIR": str(folder), **variables}

    @classmethod
    def copy_of_demo(cls, demos: Path, players: int, folder: Path) -> Self:
        """The demo of each size is created once, and kept in ``demos`` with what creating it cost."""
        original = cls(demos / str(players), players)
        if not (cost := original.folder / "cost.json").exists():
            made = meters.run(original.variables, "demo", "--no-serve", "--players", players)
            cost.write_text(json.dumps(asdict(made.figure("`larp demo`", 120 if players == 3000 else None))))
        return cls(shutil.copytree(original.folder, folder), players)

    def cost_of_creating(self) -> Figure:
        return Figure(**json.loads((self.folder / "cost.json").read_text()))

    @cached_property
    def app(self) -> Flask:
        return create_app(Settings.from_environment(self.variables))

    @contextmanager
    def backstage(self) -> Iterator[None]:
        """A transaction in which to call services. No request may be made inside it."""
        with self.app.app_context(), transaction():
            yield

    def larp(self, *arguments: object) -> meters.Command:
        return meters.run(self.variables, *arguments)

    def browser(self, name: str) -> "Browser":
        """Signed in as name@example.org, which is made if the demo lacks it."""
        email = f"{name}@example.org"
        with self.backstage():
            account = session.scalar(sa.select(Account).filter_by(email=email)) or Account(email=email, name=name)
            account.password_hash, account.proven_at = generate_password_hash(PASSWORD, "pbkdf2:sha256:1"), clock.now()
            session.add(account)
        browser = Browser(self.app)
        browser.read_csrf_token("/account/sign-in")
        browser.post("/account/sign-in", data={"email": email, "password": PASSWORD})
        browser.read_csrf_token("/account")
        return browser

    def token(self, name: str) -> dict[str, str]:
        """The header with which name@example.org uses the API."""
        with self.backstage():
            return {"Authorization": f"Bearer {issue_token(account_of(f'{name}@example.org'), 'benchmark')}"}

    def record_packets(self) -> list[str]:
        """Put a printed packet on record for everyone, without typesetting it. Gives their QR codes' texts."""
        with self.backstage():
            event = event_named(SLUG)
            people = session.scalars(sa.select(Registration.id).filter_by(event_id=event.id)).all()
            packets = codes.live_codes(people, CodeKind.PACKET)
            run = PrintRun(event_id=event.id, product=Product.PACKETS, paper=Paper.A4, selection={})
            session.add(run)
            for key, each in contents_of(event).items():
                names = {"player_name": each.player, "character_name": each.character, "faction_name": each.faction}
                whose = {"event_id": event.id, "run_id": run.id, "registration_id": key, "code_id": each.code_id}
                session.add(Copy(**names, **whose, parts=list(Part), fingerprint=each.fingerprint(list(Part))))
            return [codes.qr_text(code) for code in packets.values()]


class Browser:
    """Calls the app in this process. An answer other than the one expected stops the benchmark."""

    def __init__(self, app: Flask) -> None:
        self._client = app.test_client()

    def read_csrf_token(self, path: str) -> None:
        [self._client.environ_base["HTTP_X_CSRFTOKEN"]] = CSRF_TOKEN.findall(self.get(path).text)

    def get(self, path: str) -> TestResponse:
        return _expect(200, self._client.get(path))

    def post(self, path: str, expected: int = 303, **sent: Any) -> TestResponse:
        return _expect(expected, self._client.post(path, **sent))


def new_event(slug: str, capacity: int, genre_id: str = "mystical-rome") -> Event:
    """An open event with the default form, in a campaign of its own."""
    start = clock.now() + timedelta(days=30)
    details = EventDetails(
        slug=slug,
        name=slug.capitalize(),
        time_zone="Europe/Rome",
        starts_at=start,
        ends_at=start + timedelta(days=2),
        capacity=capacity,
        minimum_age=18,
        rating="R",
    )
    event = create_event(HOST, start_campaign(HOST, slug, details.name, genre_id), details)
    event.state = EventState.OPEN
    return event


def _expect(status: int, response: TestResponse) -> TestResponse:
    if response.status_code != status:
        raise RuntimeError(f"{response.request.path} answered {response.status}: {response.text[-2000:]}")
    return response
