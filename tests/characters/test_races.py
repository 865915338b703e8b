"""Each race is run twice: as it is, and as a control with the lock off, where it must go wrong."""

import threading
from collections import Counter
from contextlib import suppress

import pytest
import sqlalchemy as sa

from larp.accounts.models import HOST
from larp.characters import ledger, spends
from larp.characters.models import Character, Spend, SpendState
from larp.database import fetch, session
from larp.event_lifecycle import closing
from larp.events.models import Event
from tests.support import make
from tests.support.app import on_both_databases
from tests.support.characters import attending, balance, book, character, spent
from worker.tasks.characters import settle_spend

pytestmark = [on_both_databases, pytest.mark.parametrize("locked", [True, False], ids=["locked", "control"])]
LANGUAGES = [{"quality": "literacy", "label": f"Language {number}"} for number in range(20)]


@pytest.fixture
def race(at_once, monkeypatch, locked):
    """Holds every racer after ``module.read`` until all have read, which only a missing lock allows."""

    def run(count, act, module, read):
        all_have_read, original = threading.Barrier(count), getattr(module, read)

        def read_and_wait(*arguments):
            result = original(*arguments)
            with suppress(threading.BrokenBarrierError):
                all_have_read.wait(0.1 if locked else 60)
                all_have_read.abort()
            return result

        monkeypatch.setattr(module, read, read_and_wait)
        if not locked:
            monkeypatch.setattr(module, "lock", lambda row: row)
        return at_once(count, act)

    return run


def clashed(results):
    return any(isinstance(result, sa.exc.IntegrityError) for result in results)


def test_twenty_spends_at_once_buy_just_what_the_balance_covers(at_once, race, locked):
    who = character(make.event(), xp=12)
    key = who.id
    ids = at_once(20, lambda number: spends.submit(HOST, fetch(Character, key), [LANGUAGES[number]]).id)
    results = race(20, lambda number: settle_spend(None, ids[number]), spends, "sheet_of")
    outcomes = Counter(session.scalars(sa.select(Spend.outcome)))
    # Without the lock, the ledger's unique key is what stops a second charge, by breaking the job.
    assert (
        (outcomes, balance(who), clashed(results)) == ({SpendState.APPLIED: 2, SpendState.REFUSED: 18}, 2, False)
    ) is locked


def test_twenty_approvals_at_once_never_overspend(race, locked):
    who = character(make.event(), xp=45)
    ids = [spent(who, {"quality": "flight"}, language).id for language in LANGUAGES]
    price = fetch(Spend, ids[0]).cost
    race(20, lambda number: spends.decide(HOST, fetch(Spend, ids[number]), approve=True), spends, "sheet_of")
    assert balance(who) == 45 - price * (1 if locked else 20)


def test_a_double_click_or_a_retry_gives_the_same_spend(race, locked):
    key = character(make.event(), xp=12).id

    def click(_number):
        return spends.submit(HOST, fetch(Character, key), [{"raise": "stunts"}], key="once").id

    results = race(4, click, spends, "require_playable")
    assert (set(results) == {session.scalars(sa.select(Spend.id)).one()}) is locked


def test_a_task_delivered_twice_applies_once(race, locked):
    who = character(make.event(), xp=12)
    spend_id = spends.submit(HOST, who, [{"raise": "stunts"}]).id
    results = race(2, lambda _number: settle_spend(None, spend_id), spends, "sheet_of")
    assert clashed(results) is not locked
    assert balance(who) == 9


def test_an_award_sent_twice_is_given_once(race, locked):
    who = character(make.event())
    key = who.id
    results = race(
        2, lambda _: ledger.award(HOST, fetch(Character, key), 4, "Hi", key="k").id, ledger, "require_playable"
    )
    assert (set(results) == {entry.id for entry in book(who)}) is locked


def test_closing_pressed_twice_awards_once(race, locked):
    event = make.event()
    key, (_, who) = event.id, attending(event)
    results = race(2, lambda _number: closing.close_event(HOST, fetch(Event, key)), closing, "closing_of")
    assert (set(results) == {0, 1}) is locked
    assert balance(who) == 3
