"""Asking for any route of the app as any visitor of a ``World``."""

import itertools
from dataclasses import dataclass

import pytest
from flask.testing import FlaskClient
from werkzeug.routing import Rule

from larp.accounts.tokens import issue_token
from larp.database import session
from tests.support.world import World

# What a route needs in its address, where the world's id of that name is of something else.
OWN_VALUES = {
    "form.edit_standard": lambda world: {"key": "diet"},
    "own_place.take_over": lambda world: {"token": world.handover.token},
    "signup.step": lambda world: {"key": "about"},
    "table.undo": lambda world: {"entry_id": world.blow.id},
}
# What to post to a route that reads its form before it asks who sent it. Any other gets an empty one.
FORMS = {
    "board.try_move": lambda world: {"player": world.player.id, "other": world.fellow.id},
    "builder.change_portrait": lambda world: {"remove": "y"},
    "builder.start_companion": lambda world: {"kind": "sidekick"},
    "cases.decide": lambda world: {"decision": "keep-apart"},
    "desk.match": lambda world: {"account_id": world.fellow.account_id},
    "failed_jobs.drop": lambda world: {"jobs": "printing"},
    "failed_jobs.retry": lambda world: {"jobs": "mail"},
    "my_role.reply": lambda world: {"reply": "accepted"},
    "staff.require_second_factor": lambda world: {"required": "no"},
}


@dataclass(frozen=True)
class Route:
    rule: Rule
    method: str

    @property
    def endpoint(self):
        return self.rule.endpoint

    def __str__(self):
        return f"{self.method} {self.rule} ({self.endpoint})"


def routes_of(app):
    """Reading comes first, since a post may delete a file."""
    found = [Route(rule, method) for rule in app.url_map.iter_rules() for method in rule.methods - {"HEAD", "OPTIONS"}]
    return sorted(found, key=lambda route: (route.method != "GET", str(route)))


class Walker:
    def __init__(self, app, world):
        self.app, self.world, self.browser = app, world, FlaskClient(app, app.response_class, use_cookies=False)
        self.credentials, self.numbers = {"nobody": {}}, itertools.count()
        cookies = app.session_interface.get_signing_serializer(app)
        for name, account in world.people.items():
            if account:
                cookie = cookies.dumps({"_user_id": f"{account.id}:{account.session_key}"})
                token = issue_token(account, "Walking")
                self.credentials[name] = {"Cookie": f"dramatis={cookie}", "Authorization": f"Bearer {token}"}
                # Refusals then come as JSON, which costs far less than a page.
                if name != "player":
                    self.credentials[name]["Accept"] = "application/json"
        session.commit()

    def path(self, route, **instead):
        own = OWN_VALUES[route.endpoint](self.world) if route.endpoint in OWN_VALUES else {}
        values, wanted = self.world.ids | own | instead, route.rule.arguments - set(route.rule.defaults or ())
        assert wanted <= values.keys(), f"{route} needs {wanted - values.keys()}: make one in tests/support/world.py."
        return route.rule.build({name: values[name] for name in wanted}, append_unknown=False)[1]

    def visit(self, visitor, route, **instead):
        path = self.path(route, **instead)
        if route.method == "GET":
            return self.open(visitor, path)
        form = FORMS[route.endpoint](self.world) if route.endpoint in FORMS else {}
        return self.open(visitor, path, route.method, **{"json" if path.startswith("/api/") else "data": form})

    def open(self, visitor, path, method="GET", **options):
        # Each comes from an address of its own, so that no rate limit hides the answer.
        source = {"REMOTE_ADDR": f"2001:db8::{next(self.numbers):x}"}
        with self.app.app_context():
            headers = self.credentials[visitor]
            return self.browser.open(
                path, method=method, headers=headers, environ_base=source, buffered=True, **options
            )


def is_refusal(response):
    sent_to_sign_in = (response.location or "").startswith("/account/sign-in")
    # Signing out ends on that page too, and says so.
    signed_out = "sign-out" in response.request.path and "Set-Cookie" in response.headers
    return response.status_code in (401, 403, 404) or (sent_to_sign_in and not signed_out)


@pytest.fixture
def world(app, run_jobs):
    made = World()
    run_jobs()
    return made


@pytest.fixture
def walker(app, world):
    return Walker(app, world)


@pytest.fixture
def nothing_is_kept(walker, monkeypatch):
    """Each request does its writing and is then undone, so that every visitor finds the same world."""

    def undo():
        session.flush()
        session.rollback()

    with monkeypatch.context() as patch:
        patch.setattr(session, "commit", undo)
        yield
