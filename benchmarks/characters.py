"""The character page and a spend, in each rules system, with a short ledger and a very long one."""

from collections.abc import Iterator

import sqlalchemy as sa

import worker.tasks  # noqa: F401 - names the tasks
from benchmarks.figures import Figure
from benchmarks.meters import SAMPLES, as_page, sampled
from benchmarks.rules_engine import LEDGER, long_ledger
from benchmarks.stage import Stage, new_event
from larp.accounts.addresses import account_of
from larp.characters import ledger, lifecycle
from larp.characters.models import Outcome, Spend
from larp.foundation.database import session
from larp.foundation.outbox import Notice
from rules import Entry, EntryKind, Genre, Json, load_genre
from worker.jobs import run_job

PAGE_BUDGET, SPEND_BUDGET = 15, 25
CASES = [("mystical-rome", 10), ("mystical-rome", LEDGER), ("roman-senators", LEDGER)]


def measure(stage: Stage) -> Iterator[Figure]:
    for genre_id, length in CASES:
        yield from _with_ledgers(stage, load_genre(genre_id), length)


def _with_ledgers(stage: Stage, genre: Genre, length: int) -> Iterator[Figure]:
    creation = genre.new_creation({}, 0)
    entries, basket = _ledger_and_next_spend(genre, creation, length)
    with stage.backstage():
        event, player = new_event(f"{genre.id}-{length}", SAMPLES, genre.id), account_of("player@example.org")
        cast = lifecycle.create_characters(event.campaign, [lifecycle.NewCharacter(creation, player.id)] * SAMPLES)
        lifecycle.appear(cast, event)
        ledger.append(None, [ledger.Line(each, e.kind, "Entry", e.amount, e.data) for each in cast for e in entries])
        ids = [each.id for each in cast]
    browser, token = stage.browser("player"), stage.token("player")
    notices: list[Notice] = []
    stage.app.extensions["send_jobs"] = notices.extend

    def spend(key: int) -> None:
        notices.clear()
        browser.post(f"/api/v1/characters/{key}/spends", 202, json=basket, headers=token)
        with stage.app.app_context():
            run_job(notices[0].job_id)

    def page(name: str, path: str = "", budget: float | None = None) -> Figure:
        figure = sampled(f"{name} ({kind})", lambda key: browser.get(f"/characters/{key}{path}"), ids)
        return as_page(figure, stage.players, budget)

    kind = f"{genre.name}, {length} entries"
    yield page("Character page, first sight")
    yield page("Character page", budget=PAGE_BUDGET)
    yield page("Spending page", "/spend")
    yield as_page(sampled(f"Spend, sent and applied ({kind})", spend, ids), stage.players, SPEND_BUDGET)
    with stage.backstage():
        outcomes = session.scalars(sa.select(Spend.outcome).where(Spend.character_id.in_(ids))).all()
    assert outcomes == [Outcome.APPLIED] * SAMPLES, outcomes


def _ledger_and_next_spend(genre: Genre, creation: Json, length: int) -> tuple[list[Entry], Json]:
    """Up to a fifth of the entries are spends: about all that one character can buy without approval."""
    entries = long_ledger(genre, creation, length * 2 // 5)
    while True:
        padded = entries + [Entry(EntryKind.EPISODE, 20)] * (length - len(entries))
        sheet = genre.replay(creation, padded)
        for offer in genre.offers(sheet):
            if (verdict := genre.judge_spend(sheet, [offer.purchase], "Practice.")).outcome == "applied":
                return padded, dict(verdict.entry.data)
        del entries[-10:]
