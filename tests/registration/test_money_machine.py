"""Prices, options, payments and erasures in any order, beside a model made of plain numbers."""

from dataclasses import dataclass, field, replace

import pytest
from hypothesis import Phase, settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, invariant, precondition, rule, run_state_machine_as_test

from larp.accounts.models import HOST
from larp.checkin import arrivals, holds
from larp.database import add, session
from larp.events.rights import Privacy
from larp.foundation.errors import Refused
from larp.privacy.erasure import erase
from larp.registration import answers, extras, payment_totals, payments, prices, questions, tickets
from larp.registration.form_models import QuestionKind
from larp.registration.payment_mistakes import undo_payment
from larp.registration.questions import OptionDetails, QuestionDetails
from larp.signup import handover, managing_places
from larp.signup.cancelling import cancel
from tests.support import make
from tests.support.door import guest

BEDS = 2
AMOUNTS = st.sampled_from([500, 2050, 5000])
ANY = st.integers(0, 11)


@dataclass(eq=False)
class Payer:
    registration: object
    price: int
    own_price: bool = False
    bed: int = 0
    has_place: bool = True
    came: bool = False
    # By payment id. Those that are undone leave it.
    entries: dict = field(default_factory=dict)

    @property
    def due(self):
        return self.price + self.bed if self.has_place else 0

    @property
    def paid(self):
        return sum(self.entries.values())


class Money(RuleBasedStateMachine):
    def __init__(self):
        super().__init__()
        self.event, self.price, self.bed_price = make.event(), 5000, 1000
        [self.ticket] = tickets.tickets_of(self.event)
        self.ticket.price = self.price
        self.question = questions.add_question(HOST, self.event, self.bed_question())
        self.people, self.erased, self.undoable = [], [], []
        self.sign_up()
        self.sign_up()

    def teardown(self):
        session.rollback()

    def bed_question(self, option=None):
        bed = OptionDetails("Bed", self.bed_price, BEDS, option)
        return QuestionDetails(title="Bed?", kind=QuestionKind.EXTRAS, privacy=Privacy.CONTACT, options=[bed])

    def someone(self, number):
        return self.people[number % len(self.people)]

    def beds_taken(self):
        return sum(bool(each.bed) for each in self.people if each.has_place)

    @rule()
    def sign_up(self):
        self.people.append(Payer(guest(self.event), self.price))

    @rule(price=AMOUNTS, reprice=st.booleans())
    def change_the_price(self, price, reprice):
        details = tickets.TicketDetails(name="Player", price=price)
        managing_places.edit_ticket(HOST, self.event, self.ticket, details, reprice=reprice)
        self.price = price
        for each in self.people:
            each.price = price if reprice and not each.own_price else each.price

    @rule(who=ANY, price=AMOUNTS | st.none())
    def set_one_price(self, who, price):
        person = self.someone(who)
        prices.set_price(HOST, person.registration, price)
        person.price, person.own_price = price or self.price, price is not None

    @rule(price=AMOUNTS, afresh=st.booleans())
    def change_the_question(self, price, afresh):
        self.bed_price = price
        change = questions.ask_afresh if afresh else questions.edit_question
        details = self.bed_question(self.question.options[0].id)
        self.question = change(HOST, self.event, self.question, details) or self.question

    @rule(who=ANY, wants=st.booleans())
    def choose_a_bed(self, who, wants):
        person, reply = self.someone(who), [self.question.options[0].id] if wants else []
        if wants and not person.bed and self.beds_taken() == BEDS:
            with pytest.raises(Refused):
                answers.save_answers(HOST, person.registration, {self.question: reply})
        else:
            answers.save_answers(HOST, person.registration, {self.question: reply})
            person.bed = (person.bed or self.bed_price) if wants else 0

    @rule(who=ANY, amount=AMOUNTS, sign=st.sampled_from([1, 1, -1]), times=st.integers(1, 2))
    def pay_or_refund(self, who, amount, sign, times):
        person, key = self.someone(who), f"transfer {len(self.undoable)}"
        if person.paid + sign * amount < 0:
            with pytest.raises(Refused):
                payments.record_payment(HOST, person.registration, -amount)
            return
        for _ in range(times):
            payment = payments.record_payment(HOST, person.registration, sign * amount, key=key)
        person.entries[payment.id] = sign * amount
        self.undoable.append((person, payment))

    @precondition(lambda self: self.undoable)
    @rule(which=ANY)
    def undo(self, which):
        person, payment = self.undoable[which % len(self.undoable)]
        if person.paid < person.entries.get(payment.id, 0):
            with pytest.raises(Refused):
                undo_payment(HOST, self.event, payment)
        else:
            undo_payment(HOST, self.event, payment)
            person.entries.pop(payment.id, None)

    @rule(who=ANY)
    def cancel_a_place(self, who):
        cancel(HOST, self.someone(who).registration, tell=False)
        self.someone(who).has_place = False

    @rule(who=ANY)
    def arrive(self, who):
        person = self.someone(who)
        arrivals.admit_many(HOST, self.event, [person.registration.id])
        person.came |= person.has_place and person.paid >= person.due

    @rule(who=ANY)
    def hand_over(self, who):
        giver = self.someone(who)
        if giver.has_place and not giver.came:
            offer = handover.start(giver.registration.account, giver.registration)
            taker = guest(self.event, status="draft")
            handover.complete(add(offer), taker)
            moved = min(giver.paid, giver.price)
            self.people.append(replace(giver, registration=taker, bed=0, entries={"taken": moved}))
            giver.has_place, giver.entries["given"] = False, -moved

    @precondition(lambda self: len(self.people) > 1)
    @rule(who=ANY)
    def erase_an_account(self, who):
        person = self.someone(who)
        erase(person.registration.account)
        person.has_place &= person.came
        self.people.remove(person)
        self.erased.append(person)

    @invariant()
    def every_figure_agrees(self):
        found = payments.balances([each.registration.id for each in self.people])
        assert found == {each.registration.id: payments.Balance(each.due, each.paid) for each in self.people}
        everyone = self.people + self.erased
        assert payment_totals.totals(self.event) == {
            "due": sum(each.due for each in everyone),
            "paid": sum(each.paid for each in everyone),
            "owed": sum(max(0, each.due - each.paid) for each in everyone),
            "overpaid": sum(max(0, each.paid - each.due) for each in everyone),
        }
        held = {key for key, reasons in holds.reasons_for(self.event).items() if "payment" in reasons}
        assert held == {each.registration.id for each in self.people if each.due > each.paid}
        assert list(extras.places_left(self.event).values()) == [BEDS - self.beds_taken()]


def test_whatever_the_order_every_balance_and_total_agrees_with_the_model(app):
    run_state_machine_as_test(
        Money, settings=settings(max_examples=20, stateful_step_count=30, phases=[Phase.generate])
    )
