import itertools

import pytest
from flask import Flask

from larp.web.kit.access import check_every_route_has_a_rule, staff
from tests.support import make
from tests.support.characters import character


def test_the_app_does_not_start_with_a_route_that_has_no_rule():
    app = Flask(__name__)
    app.add_url_rule("/forgotten", "forgotten", lambda: "")
    with pytest.raises(RuntimeError, match="/forgotten does not say who"):
        check_every_route_has_a_rule(app)


def test_a_staff_route_must_name_its_event():
    app = Flask(__name__)
    app.add_url_rule("/adrift", "adrift", staff()(lambda: ""))
    with pytest.raises(RuntimeError, match="names no event"):
        check_every_route_has_a_rule(app)


def test_a_form_without_its_csrf_token_changes_nothing(app, client):
    app.config["WTF_CSRF_ENABLED"] = True
    account = make.account("Livia")
    response = client(account).post("/account", data={"name": "Mallory"})
    assert (response.status_code, account.name) == (400, "Livia")
    assert "out of date" in response.text


@pytest.mark.parametrize("path", ["/", "/nowhere", "/healthz"])
def test_every_answer_carries_the_strict_policy(client, path):
    policy = client().get(path).headers["Content-Security-Policy"]
    assert "default-src 'none'" in policy
    assert {"script-src 'self' 'wasm-unsafe-eval'", "style-src 'self'"} <= set(policy.split("; "))


@pytest.mark.parametrize(
    ("name", "status", "cause"), [("a\0b", 422, "null character"), ("a" * 2**21, 413, "1 MB")], ids=["null", "huge"]
)
def test_what_cannot_be_stored_is_refused_with_its_cause(client, name, status, cause):
    response = client(make.account()).post("/account", data={"name": name})
    assert response.status_code == status
    assert cause in response.text


def test_the_api_describes_itself_and_answers_errors_as_problem_documents(client):
    assert client().get("/api/v1/openapi.json").json["openapi"] == "3.1.0"
    missing = client().get("/api/v1/nowhere")
    assert (missing.content_type, missing.json["status"]) == ("application/problem+json", 404)


def test_a_body_that_is_nested_too_deep_is_refused(client, api_client):
    event = make.event()
    door, lead = make.staff(event, "door"), character(event, xp=9)
    routes = [
        (api_client(door), f"/api/v1/events/{event.slug}/scans", '{"nonce": "n", "code": NESTED}'),
        (client(door), f"/events/{event.slug}/door/acts", '{"acts": NESTED}'),
        (api_client(lead.player), f"/api/v1/characters/{lead.id}/spends", '{"spend": [{"raise": NESTED}]}'),
    ]
    for (sender, path, body), depth in itertools.product(routes, [300, 900, 1000, 100_000]):
        nested = body.replace("NESTED", "[" * depth + "]" * depth)
        response = sender.post(path, data=nested, content_type="application/json")
        assert response.status_code in (400, 422), (path, depth)
        assert response.content_type == "application/problem+json"
