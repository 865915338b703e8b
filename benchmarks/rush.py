"""A sign-up rush and a busy door, against a real `larp serve` on each database.

People come at an even rate, all from one address, and never pause to read or type. They have accounts and are signed
in, so no password is hashed. In the scene "whole-form" each fills in all of the default form: 13 requests. In
"last-step" each has done that before, and now opens the review, asks for a place and is shown the answer: 3 requests.
In "door", ten phones scan without a pause, and each packet is scanned by two of them.
"""

import os
import secrets
import tempfile
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from datetime import date
from pathlib import Path

import click
import sqlalchemy as sa
from flask.sessions import SecureCookieSessionInterface

from benchmarks.crowd import Outcome, Visitor, arrive
from benchmarks.door import admissible
from benchmarks.figures import markdown, verdict
from benchmarks.meters import Command
from benchmarks.signup import answers_at
from benchmarks.stage import EVENT, Stage, new_event
from benchmarks.starting import serving
from larp.accounts.addresses import account_of
from larp.accounts.models import Account
from larp.consent import agreements
from larp.consent.models import Acceptance, Calibration
from larp.events.models import Event
from larp.foundation import clock
from larp.foundation.database import session
from larp.registration.models import Registration, Status
from larp.registration.tickets import tickets_of
from larp.web.kit.identity import SignIn
from larp.workflows import steps
from tests.support.servers import PostgresqlServer

DATABASES = ["SQLite", "PostgreSQL"]
SCENES = ["last-step", "whole-form", "door"]
PHONES = 10
PLAYERS = 300
SHARE_WITH_A_PLACE = 0.3
WARM_UP = 8
BUDGET_MILLISECONDS, BUDGET_MEGABYTES = 250, 250


@dataclass(frozen=True)
class Result:
    name: str
    outcome: Outcome
    # What the database or the answers show, and whether that is right.
    found: str
    is_right: bool


@click.command(help=__doc__)
@click.argument("scenes", nargs=-1, type=click.Choice(SCENES))
@click.option("--database", "databases", multiple=True, default=DATABASES, type=click.Choice(DATABASES, False))
@click.option("--people", default=1000, show_default=True, help="There are places for three in ten.")
@click.option("--a-minute", "rate", default=1000, show_default=True, help="How many come in a minute.")
@click.option("--processes", default=min(4, os.cpu_count() or 1), show_default=True, help="For `larp serve`.")
def main(scenes: Sequence[str], databases: Sequence[str], people: int, rate: int, processes: int) -> None:
    rows = []
    for database in databases:
        with _installation(database) as stage:
            for scene in scenes or SCENES:
                click.echo(f"{database}: {scene}", err=True)
                play = _door(stage) if scene == "door" else _sign_up(stage, scene, people, rate)
                with serving(stage, "--processes", processes) as (address, server):
                    result = play(address)
                for error, times in Counter(result.outcome.errors).items():
                    click.echo(f"  {times} × {error}", err=True)
                rows.append({"Database": database} | _row(result, server))
    click.echo(markdown(rows))


def _row(result: Result, server: Command) -> dict[str, str]:
    outcome, megabytes = result.outcome, server.megabytes
    checks = {
        "errors": bool(outcome.errors),
        "wrong count": not result.is_right,
        "slow": outcome.milliseconds(95) > BUDGET_MILLISECONDS,
        "memory": megabytes > BUDGET_MEGABYTES,
    }
    return {
        "Scene": result.name,
        "Requests": f"{len(outcome.waits):,} in {outcome.seconds:.0f} s",
        "Errors": str(len(outcome.errors)),
        "Result": result.found,
        "Median": f"{outcome.milliseconds(50):,.0f} ms",
        "95%": f"{outcome.milliseconds(95):,.0f} ms",
        "Server CPU": f"{server.seconds:.0f} s",
        "Peak MB": f"{megabytes:.0f}",
        "Met": verdict(checks),
    }


@contextmanager
def _installation(database: str) -> Iterator[Stage]:
    with tempfile.TemporaryDirectory() as data, tempfile.TemporaryDirectory() as cluster:
        server = PostgresqlServer(cluster, fsync=True) if database == "PostgreSQL" else None
        try:
            stage = Stage(Path(data), PLAYERS, DATABASE_URL=server.new_database() if server else "")
            stage.larp("demo", "--no-serve", "--players", PLAYERS)
            yield stage
        finally:
            if server:
                server.stop()


def _sign_up(stage: Stage, scene: str, people: int, rate: int) -> Callable[[str], Result]:
    """The first few to come warm the server up. They have places of their own, and are not counted."""
    places = round(people * SHARE_WITH_A_PLACE)
    with stage.backstage():
        event, now = new_event(scene, WARM_UP + places), clock.now()
        accounts = [
            Account(email=f"{scene}-{number}@example.org", name=f"Comer {number}", proven_at=now)
            for number in range(WARM_UP + people)
        ]
        session.add_all(accounts)
        session.flush()
        answers, cookies, event_id = answers_at(event), [_cookie(stage, each) for each in accounts], event.id
        if scene == "last-step":
            _fill_in_forms(event, accounts)
            answers = {"/review": answers["/review"]}

    def visit(_number: int, visitor: Visitor) -> None:
        for step, fields in answers.items():
            visitor.open(path := f"/events/{scene}/sign-up{step}")
            following = visitor.submit(path, fields)
        visitor.open(following)

    def play(address: str) -> Result:
        arrive(address, cookies[:WARM_UP], visit)
        outcome = arrive(address, cookies[WARM_UP:], visit, 60 / rate)
        with stage.backstage():
            counts = Counter(session.scalars(sa.select(Registration.status).filter_by(event_id=event_id)))
        placed, waiting = counts[Status.CONFIRMED] - WARM_UP, counts[Status.WAITING]
        found = f"{placed} of {places} places given, {waiting} wait"
        return Result(f"{scene}, {rate:,} a minute", outcome, found, (placed, waiting) == (places, people - places))

    return play


def _fill_in_forms(event: Event, accounts: Sequence[Account]) -> None:
    done = [steps.AGREEMENT, steps.ABOUT, steps.WISHES, steps.LIMITS, steps.PEOPLE]
    same = {"event": event, "ticket_type": tickets_of(event)[0], "born": date(1990, 5, 17), "steps_done": done}
    drafts = [Registration(account=each, name=each.name, **same) for each in accounts]
    session.add_all(drafts)
    session.flush()
    agreement, comfort = agreements.current(event), {each.topic: "fine" for each in event.ingredients}
    session.add_all(Acceptance(registration_id=each.id, agreement_id=agreement.id) for each in drafts)
    session.add_all(Calibration(registration_id=each.id, answers=comfort, checked_at=clock.now()) for each in drafts)


def _door(stage: Stage) -> Callable[[str], Result]:
    packets, admitted = admissible(stage), list[str]()
    with stage.backstage():
        cookies = [_cookie(stage, account_of("door@example.org"))] * PHONES

    def scan(number: int, phone: Visitor, codes: Sequence[str]) -> None:
        phone.open("/account")
        for code in codes:
            act = {"kind": "scan", "text": code, "nonce": secrets.token_hex()}
            [answer] = phone.call(f"{EVENT}/door/acts", {"phone": str(number), "now": 0, "acts": [act]})["answers"]
            if answer["result"] == "admitted":
                admitted.append(code)

    def play(address: str) -> Result:
        arrive(address, cookies, lambda number, phone: scan(number, phone, packets[number : number + 1]))
        shares = [packets[PHONES + pair :: PHONES // 2] for pair in range(PHONES // 2)]
        outcome = arrive(address, cookies, lambda number, phone: scan(number, phone, shares[number // 2]))
        found = f"{len(admitted)} admissions of {len(packets)} people"
        return Result(f"door, {PHONES} phones", outcome, found, sorted(admitted) == sorted(packets))

    return play


def _cookie(stage: Stage, account: Account) -> str:
    signer = SecureCookieSessionInterface().get_signing_serializer(stage.app)
    assert signer
    return signer.dumps({"_user_id": SignIn(account).get_id()})


if __name__ == "__main__":
    main()
