"""A whole weekend through the commands and the API, on PostgreSQL with a separate worker on Redis."""

import json
import urllib.error
import urllib.request

import pytest

from tests.support.servers import eventually


@pytest.fixture
def database():
    return "postgresql"


class Script:
    def __init__(self, address, token):
        self.root, self.token = f"{address}/api/v1", token
        self.direct = urllib.request.build_opener(urllib.request.ProxyHandler({}))

    def __call__(self, path, body=None, **headers):
        headers |= {"Authorization": f"Bearer {self.token}", "Content-Type": "application/json"}
        url = path if path.startswith("http") else self.root + path
        try:
            reply = self.direct.open(urllib.request.Request(url, body and json.dumps(body).encode(), headers))
        except urllib.error.HTTPError as refusal:
            reply = refusal
        with reply:
            return reply.status, json.load(reply)

    def everything(self, path):
        page = self(path)[1]
        return page["items"] + (self.everything(page["next"]) if page["next"] else [])


@pytest.mark.weekend
def test_a_weekend_from_import_to_spending(larp, redis, start_demo, weekend_120, first_code, tmp_path):
    larp.environment["REDIS_URL"] = redis.url
    start_demo(2)
    address = larp.serve()
    larp.start("worker")
    organiser, door, player = (
        Script(address, larp("token", f"{who}@example.org").stdout.strip()) for who in ("organiser", "door", "player")
    )

    imported = json.loads(larp("import", weekend_120, "--event", "saturnalia", "--json").stdout)
    larp("cast", "run", "--event", "saturnalia", "--publish")
    roster = organiser.everything("/events/saturnalia/roster")
    assert sorted(each["name"] for each in roster) == sorted(each["name"] for each in imported["people"])
    assert len(roster) == 120
    assert all(each["faction"] and each["archetype"] and not each["checked_in"] for each in roster)

    printed = {}
    for slug in ("saturnalia", "ides-of-march"):
        larp("packets", "--event", slug, "--out", tmp_path / f"{slug}.pdf")
        printed[slug] = first_code(tmp_path / f"{slug}.pdf")

    def scan(slug, code, nonce):
        status, answer = door(f"/events/{slug}/scans", {"code": code, "nonce": nonce})
        assert status == 200
        return answer["result"], answer.get("reasons")

    assert scan("saturnalia", printed["saturnalia"], "a") == ("held", ["agreement"])
    assert [scan("ides-of-march", printed["ides-of-march"], n)[0] for n in "bbc"] == ["admitted"] * 2 + ["already-in"]
    assert scan("ides-of-march", printed["saturnalia"], "d")[0] == "wrong-event"
    assert scan("ides-of-march", "https://example.org/menu", "e")[0] == "unknown"
    assert door("/events/saturnalia/roster")[0] == 403

    [character] = player.everything("/me/characters")
    own = f"/characters/{character['id']}"
    assert player(f"{own}/awards", {"amount": 99, "reason": "Greed"})[0] == 403
    assert organiser(f"{own}/awards", {"amount": 2, "reason": "Swept the forum"})[0] == 201

    def spend(key, *basket):
        status, sent = player(f"{own}/spends", {"spend": basket}, **{"Idempotency-Key": key})
        assert status == 202
        return eventually(lambda: (now := player(f"/spends/{sent['id']}")[1])["outcome"] != "queued" and now)

    applied = spend("one", {"raise": "stunts"})
    assert (applied["outcome"], applied["cost"]) == ("applied", 3)
    assert spend("one", {"raise": "stunts"}) == applied
    refused = spend("two", {"raise": "juggling"})
    assert (refused["outcome"], refused["problems"]) == ("refused", ["unknown"])
    sheet = player(own)[1]
    assert (sheet["balance"], sheet["ratings"]["stunts"]) == (11, 1)
    assert sum(entry["amount"] for entry in player.everything(f"{own}/ledger")) == 11
