"""CPU time of the character page and of a spend, on SQLite: ``python -m benchmarks.characters``."""

import statistics
import tempfile
import time
from collections.abc import Callable
from datetime import timedelta
from functools import partial

import sqlalchemy as sa
from flask import Flask

import worker.tasks  # noqa: F401
from benchmarks.rules_engine import LEDGER, long_ledger
from larp.accounts.models import HOST, Account
from larp.accounts.tokens import issue_token
from larp.app import create_app
from larp.characters import ledger, lifecycle
from larp.characters.models import Outcome, Spend
from larp.events.campaigns import EventDetails, add_event, start_campaign
from larp.events.models import Event
from larp.foundation import clock
from larp.foundation.database import add, session, transaction
from larp.foundation.models import Job, JobState, Lane
from larp.foundation.schema import migrate
from larp.foundation.settings import Settings
from rules import Entry, EntryKind, Genre, Json, builtin_ids
from worker.jobs import run_job

PLAYERS = 300
SAMPLES = 30


def cpu_milliseconds(work: Callable[[], object]) -> float:
    start = time.process_time()
    work()
    return (time.process_time() - start) * 1000


def ledger_and_next_spend(genre: Genre, creation: Json, length: int) -> tuple[list[Entry], Json]:
    """Up to a fifth of the entries are spends: about all that one character can buy without approval."""
    entries = long_ledger(genre, creation, length * 2 // 5)
    while True:
        padded = entries + [Entry(EntryKind.EPISODE, 20)] * (length - len(entries))
        sheet = genre.replay(creation, padded)
        for offer in genre.offers(sheet):
            if (verdict := genre.judge_spend(sheet, [offer.purchase], "Practice.")).outcome == "applied":
                return padded, dict(verdict.entry.data)
        del entries[-10:]


def event_with_player(genre_id: str, slug: str) -> tuple[Event, Account]:
    now = clock.now()
    details = EventDetails(
        slug=slug,
        name="Vestalia",
        time_zone="UTC",
        starts_at=now,
        ends_at=now + timedelta(days=2),
        capacity=PLAYERS,
        minimum_age=18,
        rating="R",
    )
    event = add_event(HOST, start_campaign(HOST, slug, "Benchmark", genre_id), details)
    return event, add(Account(name="A player", email=f"{slug}@example.org", proven_at=now))


def measure(app: Flask, genre_id: str, length: int) -> dict[str, list[float]]:
    """Milliseconds for each of some characters. At first sight, the whole ledger is replayed."""
    with app.app_context(), transaction():
        event, player = event_with_player(genre_id, f"{genre_id}-{length}")
        genre, creation = event.genre, event.genre.suggest({}, 0)
        entries, body = ledger_and_next_spend(genre, creation, length)
        cast = lifecycle.create_characters(event.campaign, [lifecycle.NewCharacter(creation, player.id)] * PLAYERS)
        lifecycle.appear(cast, event)
        for each in cast[:SAMPLES]:
            ledger.append(None, [ledger.Line(each, e.kind, "Entry", e.amount, e.data) for e in entries])
        ids, token = [each.id for each in cast[:SAMPLES]], issue_token(player, "benchmark")
        signed_in = f"{player.id}:{player.session_key}"
    browser = app.test_client()
    with browser.session_transaction() as cookie:
        cookie["_user_id"] = signed_in

    def visit(path: str) -> None:
        assert browser.get(path).status_code == 200

    def spend(key: int) -> float:
        url, headers = f"/api/v1/characters/{key}/spends", {"Authorization": f"Bearer {token}"}
        sending = cpu_milliseconds(lambda: browser.post(url, json=body, headers=headers))
        with app.app_context():
            job_id = session.scalars(sa.select(Job.id).filter_by(state=JobState.QUEUED, lane=Lane.QUICK)).one()
            applying = cpu_milliseconds(lambda: run_job(job_id))
            assert session.scalars(sa.select(Spend.outcome).filter_by(character_id=key)).one() is Outcome.APPLIED
        return sending + applying

    def page(path: str) -> list[float]:
        return [cpu_milliseconds(partial(visit, f"/characters/{key}{path}")) for key in ids]

    figures = {
        "character page, first sight": page(""),
        "character page": page(""),
        "spend page": page("/spend"),
        "ledger page": page("/ledger"),
    }
    return figures | {"spend, sent and applied": [spend(key) for key in ids]}


def main() -> None:
    with tempfile.TemporaryDirectory() as folder:
        app = create_app(Settings.from_environment({"LARP_DATA_DIR": folder}))
        with app.app_context():
            migrate()
        for genre_id in builtin_ids():
            for length in (10, LEDGER):
                print(f"{genre_id}, {length} entries")
                for name, times in measure(app, genre_id, length).items():
                    print(f"  {name:<30}{statistics.median(times):6.1f} ms median{min(times):7.1f} least")


if __name__ == "__main__":
    main()
