import pytest

from larp.accounts.models import HOST
from larp.characters import ledger, spend_windows, spends
from larp.characters.models import Spend
from larp.database import fetch
from tests.support import make
from tests.support.app import on_both_databases
from tests.support.characters import balance, character

STUNTS = {"spend": [{"raise": "stunts"}]}


@pytest.fixture
def event(app):
    return make.event()


@pytest.fixture
def who(event):
    return character(event, xp=12)


@pytest.fixture
def send(api_client, who):
    script = api_client(who.player)

    def post(body, key=None):
        headers = {"Idempotency-Key": key} if key else {}
        return script.post(f"/api/v1/characters/{who.id}/spends", json=body, headers=headers)

    return post


@on_both_databases
def test_a_spend_is_queued_then_applied_and_the_ledger_sums_to_the_balance(api_client, who, send, run_jobs):
    script, sent = api_client(who.player), send(STUNTS)
    assert (sent.status_code, sent.json["outcome"]) == (202, "queued")
    run_jobs()
    settled = script.get(f"/api/v1/spends/{sent.json['id']}").json
    assert (settled["outcome"], settled["cost"], "problems" in settled) == ("applied", 3, False)
    [mine] = script.get("/api/v1/me/characters").json["items"]
    assert mine == script.get(f"/api/v1/characters/{who.id}").json
    assert (mine["balance"], mine["ratings"]["stunts"], mine["qualities"]) == (9, 1, [])
    entries = script.get(f"/api/v1/characters/{who.id}/ledger").json
    assert ([entry["amount"] for entry in entries["items"]], entries["next"]) == ([12, -3], None)


@pytest.mark.parametrize(
    ("purchases", "problems"),
    [
        ([{"raise": "knowledge"}], ["genre-limit"]),
        ([{"raise": "heart"}, {"raise": "stunts"}], ["insufficient"]),
        ([{"quality": "no-such-thing"}], ["unknown"]),
        ([{"buy_off": "Limp"}], ["unknown"]),
    ],
)
def test_an_illegal_spend_is_accepted_then_refused_and_costs_nothing(
    api_client, who, send, run_jobs, purchases, problems
):
    sent = send({"spend": purchases})
    run_jobs()
    settled = api_client(who.player).get(sent.location).json
    assert (sent.status_code, settled["outcome"], settled["problems"]) == (202, "refused", problems)
    assert settled["messages"]
    assert "cost" not in settled
    assert balance(who) == 12


def test_a_key_gives_the_same_spend_even_once_the_window_has_closed(event, who, send, run_jobs):
    first = send(STUNTS, "abc").json["id"]
    run_jobs()
    assert send({"spend": [{"raise": "crime"}]}, "abc").status_code == 409
    assert send(STUNTS | {"montage": "More"}, "abc").status_code == 409
    spend_windows.close_window(HOST, event)
    again = send(STUNTS, "abc")
    assert (again.status_code, again.json["id"], again.json["outcome"]) == (202, first, "applied")
    closed = send(STUNTS, "new")
    assert (closed.status_code, closed.content_type) == (409, "application/problem+json")
    assert "closed" in closed.json["detail"]
    assert balance(who) == 9


def test_a_declined_spend_reads_as_refused(api_client, who, send, run_jobs):
    ledger.award(HOST, who, 50, "Enough to fly")
    script, sent = api_client(who.player), send({"spend": [{"quality": "flight"}]})
    run_jobs()
    assert script.get(sent.location).json["outcome"] == "needs-approval"
    spends.decide(HOST, fetch(Spend, sent.json["id"]), approve=False, comment="No wings")
    answer = script.get(sent.location).json
    assert (answer["outcome"], answer["problems"], answer["comment"]) == ("refused", ["declined"], "No wings")


@on_both_databases
def test_malformed_spends_and_awards_are_refused_with_a_cause(api_client, event, who, send):
    bodies = [
        {},
        [],
        7,
        {"spend": []},
        {"spend": "stunts"},
        {"spend": [None]},
        {"spend": [{}]},
        {"spend": [{"raise": 7}]},
        {"spend": [{"raise": "a\0"}]},
        {"spend": [{"quality": "literacy", "label": "\ud83d"}]},
        {"spend": [{"quality": "scholar", "points": {"art": -1}}]},
        {"spend": [{"raise": "stunts"}] * 101},
        STUNTS | {"montage": "x" * 100_000},
        STUNTS | {"montage": "\0"},
    ]
    answers = [*map(send, bodies), send(STUNTS, "k" * 256)]
    director, awards = api_client(make.staff(event, "director")), f"/api/v1/characters/{who.id}/awards"
    answers += [director.post(awards, json={"amount": n, "reason": "x"}) for n in (0, -1, 1.5, "3", True, 10**30)]
    answers += [director.post(awards, json={"amount": 1, "reason": text}) for text in (" ", None, "\0", "x" * 1001)]
    for answer in answers:
        assert (answer.status_code, answer.content_type) == (422, "application/problem+json"), answer.request.data
        assert answer.json["detail"]
    assert director.post(awards, data="{", content_type="application/json").status_code == 400
    assert balance(who) == 12


def test_each_route_is_open_to_just_those_whom_the_reference_names(api_client, client, event, who, send):
    here, spend = f"/api/v1/characters/{who.id}", send(STUNTS).location

    def statuses(script):
        reads = {script.get(path).status_code for path in (here, f"{here}/ledger", spend)}
        award = script.post(f"{here}/awards", json={"amount": 1, "reason": "Well played"})
        return *reads, award.status_code, script.post(f"{here}/spends", json=STUNTS).status_code

    assert statuses(api_client(who.player)) == (200, 403, 202)
    assert statuses(client(who.player)) == (401, 401, 401)
    expected = {"director": (200, 201, 403), "organiser": (200, 201, 403), "caster": (200, 403, 403)}
    for role in (*expected, "safety", "medic", "kitchen", "door"):
        assert statuses(api_client(make.staff(event, role))) == expected.get(role, (404, 404, 404)), role
    for stranger in (make.account(), make.staff(make.event(event.campaign), "director")):
        assert statuses(api_client(stranger)) == (404, 404, 404)
        assert api_client(stranger).post(f"{here}/awards", json={}).status_code == 404


def test_a_long_ledger_comes_a_hundred_entries_at_a_time(api_client, who):
    ledger.append(None, [ledger.NewEntry(who, ledger.EntryKind.AWARD, "Award", 1)] * 200)
    script, following, pages = api_client(who.player), f"/api/v1/characters/{who.id}/ledger?limit=999", []
    while following:
        answer = script.get(following).json
        pages.append([entry["amount"] for entry in answer["items"]])
        following = answer["next"]
    assert [len(page) for page in pages] == [100, 100, 1]
    assert sum(map(sum, pages)) == balance(who) == 212
