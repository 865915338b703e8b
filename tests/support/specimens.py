"""One rendered page of each kind that the product has."""

from dataclasses import dataclass
from io import BytesIO

import pytest
from flask import template_rendered
from werkzeug.test import TestResponse as Answer

from larp.accounts.models import HOST
from larp.database import session
from larp.registration.tickets import tickets_of
from larp.registration.ways_to_pay import set_ways_to_pay
from tests.support import make, second_factor
from tests.support.characters import character
from tests.support.walk import routes_of
from tests.support.who_may import WHO_MAY, line_of
from tests.support.world import ROLES

# The world's organiser is given every staff role. The others are on their phones.
ON_PHONES = ("nobody", "player", "door")
# Routes whose one template draws quite different things: what else to put in the address, and after it.
VARIANTS = {
    "signup.step": [({"key": key}, "") for key in ("wishes", "limits")],
    "genre_steps.step": [({"step_key": key}, "") for key in ("pitch", "qualities")],
    "genre_steps.crossover": [({}, "?source=punching-nazis")],
    "genre_moves.move": [({}, "?to=punching-nazis")],
}


@dataclass(frozen=True)
class Specimen:
    visitor: str
    response: Answer

    def __str__(self):
        return f"{self.response.request.method} {self.response.request.full_path} as {self.visitor}"


class Collection:
    def __init__(self):
        self.kinds, self.rendered = {}, set()

    def note(self, _app, template, **_context):
        self.rendered.add(template.name)

    def keep(self, visitor, response, variant=None):
        """Keep a whole page, if no other was made from the same templates."""
        if self.rendered and response.data.lstrip().startswith(b"<!doctype html>"):
            self.kinds.setdefault((frozenset(self.rendered), variant), Specimen(visitor, response))
        self.rendered.clear()
        return response


def off_the_walk(collection, world, client):
    """Pages that take more to reach than an address from the world."""

    def keep(visitor, response, variant=None):
        assert response.status_code in (200, 201, 422), response.request.path
        collection.keep(visitor, response, variant)

    sheet = {"file": (BytesIO(b"Name,Email\nJo,jo@example.org\nAl,nonsense\n"), "people.csv")}
    upload = f"/events/{world.event.slug}/import"
    keep("organiser", client(world.people["organiser"]).post(upload, data=sheet, follow_redirects=True))
    star = character(make.event(make.campaign("roman-senators")), world.people["player"])
    for path in ("", "/table", "/table/state"):
        keep("player", client(star.player).get(f"/characters/{star.id}{path}"), "C.O.R.E.")
    # The world's character has spent, and so cannot be rebuilt.
    fresh = character(make.event(), world.people["player"])
    for step in ("archetype", "attributes", "qualities", "story", "finish"):
        keep("player", client(fresh.player).get(f"/characters/{fresh.id}/build/steps?step={step}"), step)
    priced = make.event()
    tickets_of(priced)[0].price = 5000
    set_ways_to_pay(HOST, priced, holder="The Club", iban="DE89370400440532013000", link="https://pay.example.org")
    make.registration(priced, person=world.people["player"])
    keep("player", client(world.people["player"]).get(f"/events/{priced.slug}/me"))
    guarded = make.account()
    second_factor.enrol(guarded)
    keep("nobody", client().post("/account/sign-in", data={"email": "x"}), "a form with errors")
    signing_in = {"email": guarded.email, "password": make.PASSWORD}
    keep("nobody", client().post("/account/sign-in", data=signing_in, follow_redirects=True))
    keep("player", client(guarded).get("/account/second-factor"))
    keep("player", client(guarded).post("/account/second-factor", data={"code": second_factor.code_of(guarded)}))
    collection.keep("nobody", client().get("/nowhere"))


def _walk(collection, walker):
    for route in routes_of(walker.app):
        if route.rule.rule.startswith("/api/"):
            continue
        allowed = WHO_MAY[line_of(route)]
        visitors = [each for each in ON_PHONES if each in allowed][:2]
        if not allowed.isdisjoint(ROLES) and (route.method == "GET" or not visitors):
            visitors.append("organiser")
        for visitor in visitors:
            response = walker.visit(visitor, route)
            is_plain_form = "kit/form_page.html" in collection.rendered and route.method == "GET"
            collection.keep(visitor, response, route.endpoint if is_plain_form else None)
        for values, query in VARIANTS.get(route.endpoint, []) if route.method == "GET" else []:
            path = walker.path(route, **values) + query
            assert collection.keep(visitors[0], walker.open(visitors[0], path), path).status_code == 200, path


@pytest.fixture
def specimens(app, world, walker, client, request):
    assert VARIANTS.keys() <= app.view_functions.keys()
    make.staff(world.event, *ROLES, whole_campaign=True, person=world.people["organiser"])
    collection = Collection()
    with template_rendered.connected_to(collection.note, app):
        off_the_walk(collection, world, client)
        session.commit()
        request.getfixturevalue("nothing_is_kept")
        _walk(collection, walker)
    return list(collection.kinds.values())
