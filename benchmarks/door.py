"""A scan, and what a door phone fetches. Everyone has a printed packet on record, so that a scan does all its work."""

import secrets
from collections.abc import Iterator
from functools import partial

from benchmarks.figures import Figure
from benchmarks.meters import SAMPLES, as_page, once, sampled
from benchmarks.stage import EVENT, SLUG, Stage
from larp.accounts.models import HOST
from larp.checkin import holds, presence
from larp.events.campaigns import event_named
from larp.registration import codes

BUDGET = 8


def admissible(stage: Stage) -> list[str]:
    """The packets of those whom nothing holds at the door."""
    packets = stage.record_packets()
    with stage.backstage():
        held = holds.reasons_for(event_named(SLUG))
        return [text for text in packets if (code := codes.find_code(text)) and code.registration_id not in held]


def measure(stage: Stage) -> Iterator[Figure]:
    packets, phone, token = admissible(stage), stage.browser("door"), stage.token("door")

    def by_api(result: str, code: str) -> None:
        answer = phone.post(
            f"/api/v1{EVENT}/scans", 200, json={"code": code, "nonce": secrets.token_hex()}, headers=token
        )
        assert answer.get_json()["result"] == result, answer.text

    def by_page(code: str) -> None:
        act = {"kind": "scan", "text": code, "nonce": secrets.token_hex()}
        answer = phone.post(f"{EVENT}/door/acts", 200, json={"phone": "a", "now": 0, "acts": [act]})
        assert '"admitted"' in answer.text, answer.text

    def admit_the_rest() -> None:
        with stage.backstage():
            presence.admit_many(HOST, event_named(SLUG))

    page = partial(as_page, players=stage.players, budget=BUDGET)
    yield page(sampled("Scan by API, admitted", partial(by_api, "admitted"), packets[:SAMPLES]))
    yield page(sampled("Scan by API, already in", partial(by_api, "already-in"), packets[:SAMPLES]))
    yield page(sampled("Scan by the door's page, admitted", by_page, packets[-SAMPLES:]))
    yield page(sampled("A phone asks for news", lambda _: phone.get(f"{EVENT}/door/pulse")), budget=None)
    yield sampled("A phone fetches everyone, to work offline", lambda _: phone.get(f"{EVENT}/door/copy"), range(6))
    yield once("Checking in all the rest", admit_the_rest)
