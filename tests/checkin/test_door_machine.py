"""Two phones that lose their signal, send late, send twice and undo, beside a list of what really happened."""

from dataclasses import dataclass, field
from datetime import timedelta
from itertools import count

import pytest
import sqlalchemy as sa
from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, invariant, rule, run_state_machine_as_test

from larp.accounts.models import HOST
from larp.checkin import guest_list, scans
from larp.checkin.acts import ActOrigin
from larp.checkin.models import Admission, DoorAct
from larp.checkin.who_is_on_site import is_on_site
from larp.database import session
from larp.foundation import clock
from larp.registration.models import Registration
from larp.signup.cancelling import cancel
from larp.web.door.phone_queue import PhoneBatch, apply_batch
from tests.support import make
from tests.support.door import code_of, guest

PHONES, GUESTS = st.integers(0, 1), st.sampled_from(["player", "crew"])


@dataclass(eq=False)
class Fact:
    """Something that happened, in the order of ``Door.facts``. It counts once the server has heard of it."""

    who: str
    kind: str
    heard: bool = False
    undone: bool = False


@dataclass
class Phone:
    # How far its clock is out, in milliseconds.
    skew: float
    # What it has yet to send, and has sent: each an act and what the model does when the server hears it.
    queue: list = field(default_factory=list)
    sent: list = field(default_factory=list)
    last_scan: tuple | None = None


class Door(RuleBasedStateMachine):
    def __init__(self, pass_time):
        super().__init__()
        self.pass_time, self.event, self.nonces = pass_time, make.event(), count()
        crew = make.staff(self.event, "kitchen", "medic", person=make.account("crew"))
        self.guests = {"player": guest(self.event, "player"), "crew": guest(self.event, person=crew)}
        self.codes = {name: code_of(each) for name, each in self.guests.items()}
        self.staff = {"crew": crew, "cook": make.staff(self.event, "kitchen", person=make.account("cook"))}
        self.phones, self.facts, self.by_api, self.heard = [Phone(0), Phone(-4e11)], [], [], set()

    def teardown(self):
        session.rollback()

    def happen(self, who, kind):
        self.pass_time()
        self.facts.append(Fact(who, kind))
        return self.facts[-1]

    def queue(self, phone, when_heard, **act):
        phone = self.phones[phone]
        act |= {"nonce": str(next(self.nonces)), "at": self.time_on(phone), "offline": True}
        phone.queue.append((act, when_heard))
        return act

    def time_on(self, phone):
        return clock.now().timestamp() * 1000 + phone.skew

    def send(self, phone, entries):
        self.pass_time()
        acts = [act for act, _when_heard in entries]
        apply_batch(HOST, self.event, PhoneBatch(phone=str(phone.skew), now=self.time_on(phone), acts=acts))
        for act, when_heard in entries:
            self.heard.add(act["nonce"])
            setattr(*when_heard, True)

    @rule(phone=PHONES, who=GUESTS, said=st.sampled_from(["admitted", "admitted", "already-in", "held"]))
    def scan(self, phone, who, said):
        fact = self.happen(who, "turned away" if said == "held" else "scan")
        details = {"kind": "scan", "person": self.guests[who].id, "code": self.codes[who].id, "said": said}
        act = self.queue(phone, (fact, "heard"), **details)
        self.phones[phone].last_scan = (act, fact) if said == "admitted" else None

    @rule(phone=PHONES)
    def undo_the_last_scan(self, phone):
        if self.phones[phone].last_scan:
            act, fact = self.phones[phone].last_scan
            self.pass_time()
            self.queue(phone, (fact, "undone"), kind="undo", person=act["person"], scan=act["nonce"])

    @rule(phone=PHONES, who=GUESTS)
    def check_out(self, phone, who):
        self.queue(phone, (self.happen(who, "left"), "heard"), kind="check-out", person=self.guests[who].id)

    @rule(phone=PHONES, who=st.sampled_from(["crew", "cook"]), here=st.booleans())
    def mark_staff(self, phone, who, here):
        fact = self.happen(who, "marked" if here else "left")
        self.queue(phone, (fact, "heard"), kind="staff-in" if here else "staff-out", account=self.staff[who].id)

    @rule(phone=PHONES, most=st.sampled_from([1, 50, 50]))
    def find_signal(self, phone, most):
        phone = self.phones[phone]
        phone.sent, phone.queue = phone.queue[:most], phone.queue[most:]
        self.send(phone, phone.sent)

    @rule(phone=PHONES)
    def send_again(self, phone):
        self.send(self.phones[phone], self.phones[phone].sent)

    @rule(who=GUESTS, leaves=st.booleans())
    def pass_a_scanner_of_the_clubs_own(self, who, leaves):
        fact = self.happen(who, "left" if leaves else "scan")
        said = None if leaves else scans.ScanResult.ADMITTED
        self.by_api.append((fact, ActOrigin(str(next(self.nonces)), offline=True, claimed_at=clock.now(), said=said)))

    @rule(which=st.integers(0, 9))
    def that_scanner_sends_any_one(self, which):
        if self.by_api:
            fact, stamp = self.by_api[which % len(self.by_api)]
            self.pass_time()
            (scans.depart if fact.kind == "left" else scans.scan)(HOST, self.event, self.codes[fact.who].short, stamp)
            fact.heard = True
            self.heard.add(stamp.nonce)

    @rule(who=GUESTS)
    def cancel_a_place(self, who):
        cancel(HOST, self.guests[who], tell=False)

    @invariant()
    def every_list_agrees_with_what_was_heard(self):
        known = [each for each in self.facts if each.heard and not each.undone and each.kind != "turned away"]
        here = {who for who, kind in {each.who: each.kind for each in known}.items() if kind != "left"}
        listed = [each.name for each in guest_list.guests(HOST, self.event) if each.where.on_site]
        listed += [each.name for each in guest_list.on_site(HOST, self.event)[1] if each.on_site]
        assert sorted(listed) == sorted(here)

        names = sa.select(Registration.name).filter_by(event_id=self.event.id)
        assert set(session.scalars(names.where(is_on_site()))) == here - {"cook"}
        assert set(session.scalars(names.join(Admission))) == {each.who for each in known if each.kind == "scan"}
        kept = dict(session.execute(sa.select(DoorAct.nonce, DoorAct.trouble).filter_by(event_id=self.event.id)).all())
        assert (kept.keys(), "not-recorded" in kept.values()) == (self.heard, False)


@pytest.mark.slow
def test_whatever_reaches_the_server_first_the_evacuation_list_is_what_happened(app, monkeypatch):
    now = [clock.now()]
    monkeypatch.setattr(clock, "now", lambda: now[0])

    def pass_time():
        now[0] += timedelta(minutes=2)

    run_state_machine_as_test(lambda: Door(pass_time), settings=settings(max_examples=15, stateful_step_count=35))
