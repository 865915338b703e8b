"""People ready for the door, and a door phone without a browser."""

import secrets

import sqlalchemy as sa

from larp.accounts.models import HOST
from larp.checkin.who_is_on_site import is_on_site
from larp.consent.agreements import record_paper_signature
from larp.database import add, session
from larp.registration import codes
from larp.registration.models import CodeKind, Registration
from tests.support import make


def guest(event, name=None, *, signed=True, **columns):
    """Someone who would be admitted, unless ``signed``, ``price`` or ``born`` says otherwise."""
    registration = make.registration(event, name, **columns)
    if signed:
        record_paper_signature(HOST, registration)
    return registration


def code_of(registration, kind="ticket"):
    return add(codes.live_codes([registration.id], CodeKind(kind))[registration.id])


def qr_of(registration, kind="ticket"):
    return codes.qr_text(code_of(registration, kind))


def on_site(event):
    session.commit()
    return set(session.scalars(sa.select(Registration.id).filter_by(event_id=event.id).where(is_on_site())))


class Phone:
    """Sends what the door's page sends. Its clock reads ``now``, in milliseconds."""

    def __init__(self, browser, event, now=0):
        self.browser, self.path, self.now = browser, f"/events/{event.slug}/door", now
        self.name = secrets.token_hex(8)

    def act(self, kind, person=None, *, minutes_ago=0, **details):
        at = self.now - minutes_ago * 60_000
        return {"kind": kind, "person": person and person.id, "nonce": secrets.token_hex(8), "at": at} | details

    def post(self, *acts):
        return self.browser.post(f"{self.path}/acts", json={"phone": self.name, "now": self.now, "acts": acts})

    def send(self, *acts):
        response = self.post(*acts)
        assert response.status_code == 200, response.text
        return response.json["answers"]

    def do(self, kind, person=None, **details):
        return self.send(self.act(kind, person, **details))[0]

    def copy(self):
        return self.browser.get(f"{self.path}/copy").json
