"""CPU time of a scan and of what a door phone fetches, on SQLite: ``python -m benchmarks.door [PLAYERS...]``.

Everyone is cast and has a printed packet on record, so that a scan does all its work.
"""

import statistics
import sys
import tempfile
import time
from collections.abc import Callable, Iterable

from flask.testing import FlaskClient
from werkzeug.test import TestResponse

from larp.accounts.models import HOST
from larp.accounts.tokens import issue_token
from larp.app import create_app
from larp.checkin.presence import admit_many
from larp.consent.agreements import record_paper_signature
from larp.events.campaigns import event_named
from larp.events.models import Event
from larp.foundation.database import add, session, transaction
from larp.foundation.schema import migrate
from larp.foundation.settings import Settings
from larp.printing.contents import contents_of
from larp.printing.models import Copy, Paper, Part, PrintRun, Product
from tests.support import make, printing
from tests.support.door import qr_of

SAMPLES = 60


def median_milliseconds(request: Callable[[str], TestResponse], inputs: Iterable[str], says: str = "") -> float:
    times = []
    for each in inputs:
        start = time.process_time()
        response = request(each)
        times.append((time.process_time() - start) * 1000)
        assert response.status_code == 200
        assert says in response.text, response.text
    return statistics.median(times)


def cast_and_print(event: Event, players: int) -> list[str]:
    people = [printing.placed(event).registration for _ in range(players)]
    for registration in people:
        record_paper_signature(HOST, registration)
        qr_of(registration)
    packets = [qr_of(registration, "packet") for registration in people]
    run = add(PrintRun(event_id=event.id, product=Product.PACKETS, paper=Paper.A4, selection={}))
    for key, each in contents_of(event).items():
        names = {"player_name": each.player, "character_name": each.character, "faction_name": each.faction}
        whose = {"event_id": event.id, "run_id": run.id, "registration_id": key, "code_id": each.code_id}
        session.add(Copy(**names, **whose, parts=list(Part), fingerprint=each.fingerprint(list(Part))))
    return packets


def requests(client: FlaskClient, slug: str, token: str, packets: list[str]) -> dict[str, float]:
    door = f"/events/{slug}/door"

    def by_api(code: str) -> TestResponse:
        body = {"code": code, "nonce": str(time.time_ns())}
        return client.post(f"/api/v1/events/{slug}/scans", json=body, headers={"Authorization": f"Bearer {token}"})

    def by_page(code: str) -> TestResponse:
        act = {"kind": "scan", "text": code, "nonce": str(time.time_ns())}
        return client.post(f"{door}/acts", json={"phone": "a", "now": 0, "acts": [act]}, headers={"X-CSRFToken": csrf})

    csrf = client.get(f"{door}/pulse").get_json()["csrf"]
    return {
        "for scale: the health check": median_milliseconds(client.get, ["/healthz"] * SAMPLES),
        "scan by API, admitted": median_milliseconds(by_api, packets[:SAMPLES], "admitted"),
        "scan by API, already in": median_milliseconds(by_api, packets[:SAMPLES], "already-in"),
        "scan by the page, admitted": median_milliseconds(by_page, packets[-SAMPLES:], "admitted"),
        "a phone's pulse": median_milliseconds(client.get, [f"{door}/pulse"] * 15),
        "a phone's copy": median_milliseconds(client.get, [f"{door}/copy"] * 5),
    }


def measure(folder: str, players: int) -> dict[str, float]:
    app = create_app(Settings.from_environment({"LARP_DATA_DIR": folder}))
    with app.app_context():
        migrate()
        with transaction():
            event = make.event(capacity=players)
            packets, volunteer = cast_and_print(event, players), make.staff(event, "door")
            slug, token, signed_in = event.slug, issue_token(volunteer, "a"), f"{volunteer.id}:{volunteer.session_key}"
    client = app.test_client()
    with client.session_transaction() as cookie:
        cookie["_user_id"] = signed_in
    figures = requests(client, slug, token, packets)
    start = time.process_time()
    with app.app_context(), transaction():
        admit_many(HOST, event_named(slug))
    return figures | {"checking in all the rest": (time.process_time() - start) * 1000}


if __name__ == "__main__":
    for size in map(int, sys.argv[1:] or ["300", "3000"]):
        with tempfile.TemporaryDirectory() as data:
            for name, milliseconds in measure(data, max(size, 2 * SAMPLES)).items():
                print(f"{size:5} players  {name:28} {milliseconds:8.1f} ms")
