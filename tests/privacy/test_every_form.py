"""Every form on every page: sent twice, and sent from a page that has gone stale."""

import itertools
import re
import sqlite3
from contextlib import closing
from urllib.parse import urlsplit

import pytest

from larp.database import db, session
from larp.web.kit import double_submit
from tests.support import make
from tests.support.forms import forms_on
from tests.support.specimens import VARIANTS
from tests.support.walk import routes_of
from tests.support.who_may import WHO_MAY, line_of
from tests.support.world import ROLES

pytestmark = [pytest.mark.slow, pytest.mark.parametrize("database", ["sqlite"])]

# So many of a form's buttons are pressed, and so many of its fields tried before it is taken to edit nothing.
MOST_TRIES = 4
# Every try of a move that is refused goes in the safety team's log, and an unsubscription is written afresh.
MAY_ACT_EACH_TIME = {"board.try_move", "inbox.unsubscribe"}
ENDS_ITS_SUBJECT = re.compile("remove|delete|retire|death|withdraw|give_up|archive|close|erase|undo")


class Site:
    """The world's pages, with a database that can be put back as it was."""

    def __init__(self, walker):
        self.walker = walker
        make.staff(walker.world.event, *ROLES, whole_campaign=True, person=walker.world.people["organiser"])
        for credentials in walker.credentials.values():
            credentials.pop("Accept", None)
        session.commit()
        self.start = self.snapshot()

    def snapshot(self):
        copy = sqlite3.connect(":memory:")
        with closing(db.engine.raw_connection()) as live:
            live.driver_connection.backup(copy)
        return copy

    def reset(self, snapshot=None):
        session.rollback()
        with closing(db.engine.raw_connection()) as live:
            (snapshot or self.start).backup(live.driver_connection)

    def contents(self):
        """Every row, but for the log, since reading is logged."""
        with closing(db.engine.raw_connection()) as live:
            ask = live.driver_connection.execute
            tables = {name for (name,) in ask("SELECT name FROM sqlite_master WHERE type = 'table'")}
            kept = tables - {"audit_entry", "sqlite_sequence", "submission"}
            return {name: ask(f'SELECT * FROM "{name}"').fetchall() for name in kept}

    def pages(self):
        for route in routes_of(self.walker.app):
            if route.method == "GET" and not route.rule.rule.startswith("/api/"):
                allowed = WHO_MAY[line_of(route)]
                visitors = {"player"} & allowed | ({"organiser"} if allowed & set(ROLES) else set())
                for values, query in [({}, ""), *VARIANTS.get(route.endpoint, [])]:
                    yield from ((each, self.walker.path(route, **values) + query) for each in sorted(visitors))

    def forms_at(self, visitor, path):
        response = self.walker.open(visitor, path)
        return forms_on(response) if response.mimetype == "text/html" else []

    def forms(self):
        """One of each kind: the visitor, the page, the form and its endpoint."""
        found, routes = {}, self.walker.app.url_map.bind("localhost")
        for visitor, path in list(self.pages()):
            for form in self.forms_at(visitor, path):
                endpoint = routes.match(urlsplit(form.action).path, "POST")[0]
                kind = endpoint, frozenset(form.untouched()), frozenset(each["name"] for each in form.shown)
                found.setdefault(kind, (visitor, path, form, endpoint))
        return found.values()

    def send(self, visitor, form, fields, button):
        sent = fields.copy()
        sent.update(button)
        return self.walker.open(visitor, form.action, "POST", data=sent)


@pytest.fixture
def site(walker):
    return Site(walker)


def sent_twice(site, forms):
    """The endpoints that acted, and those of them that acted again."""
    acted, again = set(), set()
    for visitor, _path, form, endpoint in forms:
        buttons = list({tuple(each): each for each in form.buttons}.values())[:MOST_TRIES]
        for button, everything in itertools.product(buttons, [False, True] if form.shown else [False]):
            if everything and endpoint in acted:
                continue
            site.reset()
            before, fields = site.contents(), form.filled_in(everything=everything)
            first = site.send(visitor, form, fields, button)
            assert first.status_code < 500, endpoint
            if (once := site.contents()) != before:
                acted.add(endpoint)
                second = site.send(visitor, form, fields, button)
                signed_out = "/account/sign-in" in (second.location or "")
                if site.contents() != once or (second.location != first.location and not signed_out):
                    again.add(endpoint)
    return acted, again


def test_no_form_acts_twice(site, monkeypatch):
    forms = list(site.forms())
    # Mail programs post to that one, so it needs no field, and it only ever sets one value.
    assert {endpoint for *_where, form, endpoint in forms if "_key" not in form.untouched()} == {"inbox.unsubscribe"}
    acted, again = sent_twice(site, forms)
    assert (len(acted) > 100, again - MAY_ACT_EACH_TIME) == (True, set())

    monkeypatch.setattr(double_submit, "answer_once", lambda view: view())
    assert sent_twice(site, [each for each in forms if each[3] == "writing.add_page"])[1] == {"writing.add_page"}


def outcome_when_stale(site, visitor, path, old):
    """Change a field in a second tab, then save the first. "kept" or "lost", or None if the form edits nothing."""

    def shown_now():
        alike = [each for each in site.forms_at(visitor, path) if each.action == old.action and each.shown]
        return alike[0] if alike else None

    for control in list({each["name"]: each for each in old.shown}.values())[:MOST_TRIES]:
        site.reset()
        name, newer, button = control["name"], old.other_than(control), (old.buttons or [{}])[0]
        second_tab = old.filled_in()
        second_tab["_key"] = "another tab"
        second_tab.setlist(name, newer)
        site.send(visitor, old, second_tab, button)
        if (now := shown_now()) and now.untouched().getlist(name) == newer != old.untouched().getlist(name):
            site.send(visitor, old, old.filled_in(), button)
            return "kept" if shown_now().untouched().getlist(name) == newer else "lost"
    return None


def test_no_form_from_a_stale_page_undoes_a_newer_change(site):
    outcomes = {
        f"{endpoint} at {path}": outcome_when_stale(site, visitor, path, form)
        for visitor, path, form, endpoint in list(site.forms())
        if form.shown
    }
    assert [name for name, outcome in outcomes.items() if outcome == "lost"] == []
    assert list(outcomes.values()).count("kept") > 25


def subject_of(form):
    """The address up to its last id: what the form is about."""
    return re.sub(r"(/[a-z-]+)*$", "", urlsplit(form.action).path)


def test_no_form_breaks_once_its_subject_is_gone(site):
    forms, sent, broken = list(site.forms()), 0, []
    for remover, _path, removal, removes in forms:
        if ENDS_ITS_SUBJECT.search(removes):
            site.reset()
            site.send(remover, removal, removal.filled_in(everything=True), removal.buttons[0])
            after = site.snapshot()
            for visitor, _path, form, endpoint in forms:
                if subject_of(form) == subject_of(removal) and form is not removal:
                    site.reset(after)
                    sent += 1
                    try:
                        site.send(visitor, form, form.filled_in(), form.buttons[0])
                    except Exception as error:
                        broken.append(f"{endpoint} after {removes}: {error!r}")
    assert (sent > 100, broken) == (True, [])
