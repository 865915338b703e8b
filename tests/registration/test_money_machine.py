"""Prices, payments, statements, webhooks, lapses, moves, cancellations and erasures in any order, beside a model."""

import csv
import io
from dataclasses import replace
from datetime import timedelta
from decimal import Decimal

import pytest
from hypothesis import Phase, settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, invariant, precondition, rule, run_state_machine_as_test

from larp.accounts.models import HOST
from larp.books import card_sync
from larp.books.figures import Books, add_up
from larp.checkin import arrivals, holds
from larp.database import add, lock, session
from larp.events.rights import Privacy
from larp.foundation import clock
from larp.foundation.errors import Refused
from larp.privacy.erasure import erase
from larp.registration import (
    answers,
    cancellation_fees,
    discount_codes,
    extras,
    instalments,
    payments,
    prices,
    questions,
    tickets,
)
from larp.registration.form_models import QuestionKind
from larp.registration.models import PaymentMethod
from larp.registration.payment_mistakes import correct_payment, undo_payment
from larp.registration.price_steps import PriceStep, today_at
from larp.registration.questions import OptionDetails, QuestionDetails
from larp.signup import giving_places, handover, lapsing, managing_places
from larp.signup.cancelling import cancel
from larp.signup.placing_in_runs import move_to_run
from larp.transfer.books_export import export_books
from larp.transfer.roster_export import roster_table
from larp.transfer.statements.importing import import_statement, undo_statement
from tests.support import cards, make, statements
from tests.support.door import guest
from tests.support.money_model import CardPayment, Payer
from tests.support.prices import priced_event
from tests.support.runs import another_run

BEDS, CODE_USES, DEPOSIT = 2, 2, 2000
PRICE_RISES, REST_IS_DUE = 2, 3
AMOUNTS = st.sampled_from([505, 2050, 5000])
ANY = st.integers(0, 11)


def euros(cents):
    return f"{Decimal(cents) / 100:.2f}"


def pick(items, number):
    return items[number % len(items)]


class Money(RuleBasedStateMachine):
    def __init__(self, client, stripe, run_jobs, monkeypatch, now):
        super().__init__()
        self.client, self.stripe, self.run_jobs, self.days = client, stripe, run_jobs, 0
        monkeypatch.setattr(clock, "now", lambda: now() + timedelta(days=self.days))
        self.event, self.base_price, self.later_price, self.bed_price, self.fee = priced_event(), 18500, None, 1000, 0
        self.first_day, [self.ticket] = today_at(self.event), tickets.tickets_of(self.event)
        self.question = questions.add_question(HOST, self.event, self.bed_question())
        code = discount_codes.CodeDetails(code="LUPA", percent=10, most_uses=CODE_USES)
        discount_codes.save_code(HOST, self.event, None, code)
        rest = self.first_day + timedelta(days=REST_IS_DUE)
        instalments.set_plan(HOST, self.event, [PriceStep(None, DEPOSIT)], rest_due_on=rest, days_to_pay=0)
        self.organiser = make.staff(self.event, "organiser")
        self.other_run = another_run(self.event)
        stripe.events.clear()
        cards.connect(self.event)
        self.people, self.erased, self.typed_in, self.cards, self.webhooks = [], [], [], [], []
        self.at_the_bank, self.uploads = [], []
        self.change_the_fee(30)
        for _ in range(3):
            self.sign_up()

    def bed_question(self, option=None):
        bed = OptionDetails("Bed", self.bed_price, BEDS, option)
        return QuestionDetails(title="Bed?", kind=QuestionKind.EXTRAS, privacy=Privacy.CONTACT, options=[bed])

    def price_on(self, day):
        return self.later_price if self.later_price and day >= PRICE_RISES else self.base_price

    def count(self, what):
        return sum(bool(getattr(each, what)) for each in self.people if each.has_place)

    @rule()
    def sign_up(self):
        person = guest(self.event, submitted_at=clock.now(), confirmed_at=clock.now())
        self.people.append(
            Payer(person, payments.reference_of(person.id), self.price_on(self.days), self.days, self.fee)
        )

    @rule()
    def let_a_day_pass(self):
        self.days += 1

    @rule(price=AMOUNTS, later=st.booleans(), reprice=st.booleans())
    def change_a_price(self, price, later, reprice):
        if later:
            self.later_price, step = price, PriceStep(self.first_day + timedelta(days=PRICE_RISES), price)
            prices.set_later_prices(HOST, self.event, self.ticket, [step], reprice=reprice)
        else:
            self.base_price, details = price, tickets.TicketDetails(name="Player", price=price)
            managing_places.edit_ticket(HOST, self.event, self.ticket, details, reprice=reprice)
        for each in self.people:
            each.price = self.price_on(each.signed_up) if reprice and not each.own_price else each.price

    @rule(who=ANY, price=AMOUNTS | st.none())
    def set_one_price(self, who, price):
        person = pick(self.people, who)
        prices.set_price(HOST, person.registration, price, "Agreed")
        if price or person.own_price:
            person.price, person.own_price = price or self.price_on(person.signed_up), price is not None

    @rule(who=ANY, sponsorship=AMOUNTS)
    def use_the_code_and_sponsor(self, who, sponsorship):
        person = pick(self.people, who)
        prices.set_sponsorship(HOST, person.registration, sponsorship)
        person.sponsorship = sponsorship
        if person.has_place and not person.has_code and (person.own_price or self.count("has_code") == CODE_USES):
            with pytest.raises(Refused):
                discount_codes.use_code(HOST, person.registration, "lupa")
        elif person.has_place:
            discount_codes.use_code(HOST, person.registration, "lupa")
            person.has_code = True

    @rule(percent=st.sampled_from([0, 30, 100]))
    def change_the_fee(self, percent):
        cancellation_fees.set_policy(HOST, self.event, [PriceStep(percent=percent)])
        self.fee = percent

    @rule(price=AMOUNTS, afresh=st.booleans())
    def change_the_question(self, price, afresh):
        self.bed_price = price
        change = questions.ask_afresh if afresh else questions.edit_question
        details = self.bed_question(self.question.options[0].id)
        self.question = change(HOST, self.event, self.question, details) or self.question

    @rule(who=ANY, wants=st.booleans())
    def choose_a_bed(self, who, wants):
        person, reply = pick(self.people, who), [self.question.options[0].id] if wants else []
        if wants and not person.bed and self.count("bed") == BEDS:
            with pytest.raises(Refused):
                answers.save_answers(HOST, person.registration, {self.question: reply})
        else:
            answers.save_answers(HOST, person.registration, {self.question: reply})
            person.bed = (person.bed or self.bed_price) if wants else 0

    @rule(who=ANY, amount=AMOUNTS, sign=st.sampled_from([1, 1, -1]), times=st.integers(1, 2))
    def pay_or_refund(self, who, amount, sign, times):
        person, key = pick(self.people, who), f"transfer {len(self.typed_in)}"
        if sign < 0 and person.paid < amount:
            with pytest.raises(Refused):
                payments.record_payment(HOST, person.registration, -amount)
            return
        for _ in range(times):
            payment = payments.record_payment(HOST, person.registration, sign * amount, key=key)
        person.entries[payment.id] = sign * amount
        self.typed_in.append((person, payment))

    @precondition(lambda self: self.typed_in)
    @rule(which=ANY, give_to=ANY | st.none())
    def undo_or_correct(self, which, give_to):
        person, payment = pick(self.typed_in, which)
        amount = person.entries[payment.id]
        if amount and person.paid < amount:
            with pytest.raises(Refused):
                undo_payment(HOST, self.event, payment)
            return
        if give_to is None or not amount:
            undo_payment(HOST, self.event, payment)
        else:
            owner = pick(self.people, give_to)
            right = payments.NewPayment(owner.registration, 777, payment.paid_on, PaymentMethod.CASH, str(payment.id))
            corrected = correct_payment(HOST, self.event, payment, right)
            owner.entries[corrected.id] = 777
            self.typed_in.append((owner, corrected))
        person.entries[payment.id] = 0

    @rule(who=ANY, last=st.integers(1, 3), form=st.sampled_from(statements.FORMATS))
    def pay_at_the_bank_and_upload_the_last_lines(self, who, last, form):
        person, number = pick(self.people, who), len(self.at_the_bank)
        transfer = statements.Transfer(euros(3001 + number), person.reference, bank_id=f"B{number}")
        self.at_the_bank.append((person, transfer, 3001 + number))
        lines = self.at_the_bank[-last:]
        record = import_statement(HOST, statements.plan_of(lock(self.event), form(*(each[1] for each in lines))))
        new = [line for line in lines if line[0].is_known and not line[0].entries.get(line[1])]
        for payer, transfer, amount in new:
            payer.entries[transfer] = amount
        self.uploads.append((record, new))

    @precondition(lambda self: self.uploads)
    @rule(which=ANY)
    def undo_an_upload(self, which):
        record, lines = pick(self.uploads, which)
        undo_statement(HOST, self.event, record)
        for line in list(lines):
            if line[0].paid >= line[2]:
                line[0].entries[line[1]] = 0
                lines.remove(line)

    @rule(who=ANY)
    def pay_by_card(self, who):
        person = pick(self.people, who)
        if person.due - person.paid >= 50 and not any(card.payer is person for card, _news in self.webhooks):
            owed = person.due - person.paid
            self.cards.append(card := CardPayment(person, cards.begin_paying(person.registration, owed), [owed]))
            self.webhooks.append((card, self.stripe.pay(card.session_id)))

    @precondition(lambda self: self.cards)
    @rule(which=ANY)
    def refund_at_stripe(self, which):
        if sum((card := pick(self.cards, which)).amounts) >= 300:
            card.amounts.append(-300)
            self.webhooks.append((card, self.stripe.refund(card.session_id, 300)))

    @precondition(lambda self: self.webhooks)
    @rule(which=ANY, comes_again=st.booleans())
    def deliver_a_webhook(self, which, comes_again):
        _card, news = pick(self.webhooks, which) if comes_again else self.webhooks.pop(which % len(self.webhooks))
        assert self.stripe.deliver(self.client(), self.event.id, news).status_code == 200
        self.run_jobs()
        # Any webhook has all that is new at Stripe read.
        for card in self.cards:
            card.reach_the_books()

    @precondition(lambda self: self.webhooks)
    @rule()
    def catch_up_with_stripe(self):
        card_sync.catch_up(self.event.id)
        self.run_jobs()
        for card in self.cards:
            card.reach_the_books()

    @rule(who=ANY)
    def cancel_a_place(self, who):
        cancel(HOST, pick(self.people, who).registration, tell=False)
        pick(self.people, who).give_up(self.fee)

    @precondition(lambda self: self.days >= REST_IS_DUE - 1)
    @rule(comes_back=st.booleans())
    def let_unpaid_places_lapse(self, comes_back):
        self.catch_up_with_stripe()
        lapsing.set_lapsing(HOST, self.event, days_to_pay=1, days_after_warning=1)
        # They are warned, the mail is seen to have gone, and a day passes.
        for days in (2, 0, 1):
            self.days += days
            lapsing.warn_and_lapse(self.event)
            self.run_jobs()
        lapsing.set_lapsing(HOST, self.event, days_to_pay=0, days_after_warning=0)
        late = [each for each in self.people if each.has_place and not each.came and each.paid * 100 < each.due * 95]
        for each in late:
            each.has_place = False
        self.every_figure_agrees()
        # The event has room, so each is offered their place again.
        for each in late:
            if comes_back:
                giving_places.accept_offer(HOST, each.registration)
            else:
                cancel(HOST, each.registration, tell=False)
            each.has_place = comes_back

    @rule(who=ANY)
    def move_to_the_other_run_and_back(self, who):
        if (person := pick(self.people, who)).has_place and not person.came:
            move_to_run(HOST, person.registration, self.other_run)
            if recorded := [each[1] for each in self.at_the_bank if each[0].entries.get(each[1])]:
                import_statement(HOST, statements.plan_of(lock(self.other_run), statements.as_sheet(*recorded)))
            here, there = (add_up(Books(HOST, run).by_ticket_type())[:4] for run in (self.event, self.other_run))
            assert there[:2] == (person.due, person.paid)
            assert tuple(map(sum, zip(here, there, strict=True))) == self.figures()
            move_to_run(HOST, person.registration, self.event)

    @rule(who=ANY)
    def arrive(self, who):
        person = pick(self.people, who)
        arrivals.admit_many(HOST, self.event, [person.registration.id])
        person.came |= person.has_place and not self.is_held(person)

    @rule(who=ANY)
    def hand_over(self, who):
        giver = pick(self.people, who)
        if giver.has_place and not giver.came:
            offer = handover.start(giver.registration.account, giver.registration)
            taker = guest(self.event, status="draft")
            handover.complete(add(offer), taker)
            moved = max(0, min(giver.paid, giver.ticket))
            new = {"reference": payments.reference_of(taker.id), "signed_up": self.days, "agreed_fee": self.fee}
            entries = {"taken": moved} if moved else {}
            self.people.append(replace(giver, registration=taker, bed=0, sponsorship=0, entries=entries, **new))
            giver.has_place = False
            giver.entries |= {"given": -moved} if moved else {}

    @precondition(lambda self: len(self.people) > 1)
    @rule(who=ANY)
    def erase_an_account(self, who):
        person = self.people.pop(who % len(self.people))
        erase(person.registration.account)
        if not person.came:
            person.give_up(self.fee)
        person.is_known = bool(person.entries or person.due) or any(card.payer is person for card in self.cards)
        self.erased.append(person)

    def is_held(self, person):
        return person.paid < (person.due if self.days >= REST_IS_DUE else min(person.due, DEPOSIT))

    def figures(self):
        both = [(each.due, each.paid) for each in self.people + self.erased]
        rows = [(due, paid, max(0, due - paid), max(0, paid - due)) for due, paid in both]
        return tuple(map(sum, zip(*rows, strict=True)))

    @invariant()
    def every_figure_agrees(self):
        session.commit()
        found = payments.balances([each.registration.id for each in self.people])
        assert found == {each.registration.id: payments.Balance(each.due, each.paid) for each in self.people}
        assert add_up(Books(HOST, self.event).by_ticket_type())[:4] == self.figures()
        held = {key for key, reasons in holds.reasons_for(self.event).items() if "payment" in reasons}
        assert held == {each.registration.id for each in self.people if each.has_place and self.is_held(each)}
        assert list(extras.places_left(self.event).values()) == [BEDS - self.count("bed")]

    @rule(who=ANY)
    def read_every_page_and_export(self, who):
        person, base, organiser = pick(self.people, who), f"/events/{self.event.slug}", self.client(self.organiser)
        books = organiser.get(f"{base}/payments").text
        assert all(f"€{Decimal(abs(each)) / 100:,.2f}" in books for each in self.figures())
        pages = [organiser.get(f"{base}/places/{person.registration.id}")]
        pages += [self.client(person.registration.account).get(f"{base}/me")] if person.due != person.paid else []
        for page in pages:
            assert f"<strong>€{euros(abs(person.due - person.paid))}</strong>" in page.text
        entries = rows_of(export_books(HOST, self.event, "csv"))
        sums = [sum(Decimal(row[column] or 0) for row in entries) * 100 for column in ("Charged", "Received")]
        assert tuple(sums) == self.figures()[:2]
        roster = rows_of(roster_table(HOST, self.event).as_file("csv"))
        assert {row["Reference"]: (row["Amount due"], row["Amount paid"]) for row in roster} == {
            each.reference: (euros(each.due), euros(each.paid)) for each in self.people
        }

    def teardown(self):
        session.rollback()


def rows_of(file):
    return list(csv.DictReader(io.StringIO(file.decode("utf-8-sig"))))


@pytest.mark.slow
def test_whatever_the_order_every_page_and_export_agrees_to_the_cent(client, stripe, smtp, run_jobs, monkeypatch):
    now = clock.now
    # Shrinking a failure takes many minutes, and its steps are printed without.
    unshrunk = settings(max_examples=6, stateful_step_count=50, phases=[Phase.generate])
    run_state_machine_as_test(lambda: Money(client, stripe, run_jobs, monkeypatch, now), settings=unshrunk)


@pytest.mark.slow
def test_money_from_the_bank_and_a_card_follows_a_move_and_outlasts_a_lapse(
    client, stripe, smtp, run_jobs, monkeypatch
):
    """A random order seldom has all of these for one person."""
    money = Money(client, stripe, run_jobs, monkeypatch, clock.now)
    money.pay_at_the_bank_and_upload_the_last_lines(who=0, last=1, form=statements.as_camt)
    money.pay_by_card(who=1)
    money.catch_up_with_stripe()
    money.choose_a_bed(who=0, wants=True)
    money.use_the_code_and_sponsor(who=0, sponsorship=505)
    for who in range(2):
        money.move_to_the_other_run_and_back(who=who)
    money.days = REST_IS_DUE
    for comes_back in (True, False):
        money.let_unpaid_places_lapse(comes_back=comes_back)
        money.read_every_page_and_export(who=0)
    assert money.figures() == (18500, 21501, 0, 3001)
