"""One player's ledgers, driven at random beside a model that only adds things up."""

from collections import Counter
from dataclasses import dataclass, field

import pytest
from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, invariant, precondition, rule, run_state_machine_as_test

import rules
from larp.accounts.models import HOST
from larp.characters import free_changes, import_export, ledger, lifecycle, reversals, spends
from larp.characters.models import Character, LedgerEntry, Spend, SpendState, Standing
from larp.characters.sheets import balances_of, creation_of, sheet_of, sheets_of
from larp.database import session
from larp.foundation.errors import Conflict
from tests.support import make
from tests.support.characters import GLADIATOR, book, character

SIDEKICK = {"quality": "sidekick"}
PURCHASES = [{"raise": "stunts"}, {"raise": "fighting"}, SIDEKICK, {"quality": "flight"}]
picks = st.integers(0, 99)


@dataclass(eq=False)
class Lead:
    """The model of one character."""

    row: Character
    active: bool = True
    # By entry id.
    awards: dict = field(default_factory=dict)
    bought: dict = field(default_factory=dict)
    percent: int = 0
    heir: "Lead | None" = None
    sidekick: Character | None = None
    shared: set = field(default_factory=set)

    def holds(self, purchase):
        return sum(spend.basket == [purchase] for spend in self.bought.values())


class Ledgers(RuleBasedStateMachine):
    def __init__(self, reached):
        super().__init__()
        self.reached = reached
        self.event, self.player = make.event(), make.account()
        self.leads, self.keys, self.waiting = [], {}, {}
        self.begin_lead()
        self.award(which=0, amount=99, key="first")
        self.spend(purchase=SIDEKICK, twice=False, at_once=True)
        self.spend(purchase={"quality": "flight"}, twice=False, at_once=True)
        self.award(which=0, amount=31, key="a")

    def teardown(self):
        session.rollback()

    def earned(self, lead):
        carried = sum(self.earned(gone) * gone.percent // 100 for gone in self.leads if gone.heir is lead)
        return sum(lead.awards.values()) + carried

    def balance(self, lead):
        return self.earned(lead) - sum(spend.cost for spend in lead.bought.values())

    def overdrawn(self):
        return any(self.balance(lead) < 0 for lead in self.leads)

    @property
    def current(self):
        return next((lead for lead in self.leads if lead.active), None)

    def refused(self, act):
        try:
            with session.begin_nested():
                act()
        except Conflict:
            session.expire_all()
            return True
        return False

    def inherit(self, heir):
        for gone in self.leads:
            if gone.percent and not gone.heir:
                gone.heir = heir
                self.reached["inherited"] += 1

    @precondition(lambda self: not self.current)
    @rule()
    def begin_lead(self):
        self.leads.append(Lead(character(self.event, self.player)))
        self.inherit(self.leads[-1])

    @rule(which=picks, amount=st.sampled_from([5, 31]), key=st.sampled_from("abcdef"))
    def award(self, which, amount, key):
        lead = self.leads[-1 - which % len(self.leads)]
        earlier = self.keys.get((lead, key))
        refused = self.refused(lambda: ledger.award(HOST, lead.row, amount, "A story", key=key))
        assert refused == (earlier != amount if earlier else not lead.active)
        if not (refused or earlier):
            entry = book(lead.row)[-1]
            self.keys[lead, key] = lead.awards[entry.id] = amount
            if lead.sidekick and lead.holds(SIDEKICK):
                lead.shared.add(entry.id)

    @precondition(lambda self: self.current)
    @rule(purchase=st.sampled_from(PURCHASES), twice=st.booleans(), at_once=st.booleans())
    def spend(self, purchase, twice, at_once):
        lead = self.current
        key = f"spend-{len(book(lead.row))}-{session.query(Spend).count()}"
        [spend] = {spends.submit(self.player, lead.row, [purchase], key=key) for _time in range(1 + twice)}
        self.waiting[spend] = lead
        if at_once:
            self.settle(len(self.waiting) - 1)

    @precondition(lambda self: self.waiting)
    @rule(which=picks)
    def settle(self, which):
        """The worker takes jobs in any order, and more than once."""
        spends.settle(list(self.waiting)[which % len(self.waiting)])
        self.note_outcomes()

    @precondition(lambda self: any(spend.outcome is SpendState.NEEDS_APPROVAL for spend in self.waiting))
    @rule(approve=st.booleans())
    def decide(self, approve):
        spend = next(each for each in self.waiting if each.outcome is SpendState.NEEDS_APPROVAL)
        spends.decide(HOST, spend, approve=approve)
        assert self.refused(lambda: spends.decide(HOST, spend, approve=True))
        self.reached["approved"] += spend.outcome is SpendState.APPLIED
        self.note_outcomes()

    def note_outcomes(self):
        for spend, lead in list(self.waiting.items()):
            if spend.outcome is SpendState.APPLIED:
                [entry] = [each for each in book(lead.row) if each.key == f"spend:{spend.id}"]
                lead.bought[entry.id] = spend
                if spend.basket == [SIDEKICK] and not lead.sidekick:
                    lead.sidekick = character(self.event, owner=lead.row, kind="sidekick")
            if not spend.waiting:
                del self.waiting[spend]

    @precondition(lambda self: any(lead.awards for lead in self.leads))
    @rule(which=picks)
    def reverse_award(self, which):
        self.reverse(which, [(lead, lead.awards, key) for lead in self.leads for key in lead.awards])

    @precondition(lambda self: any(lead.bought for lead in self.leads))
    @rule(which=picks)
    def reverse_spend(self, which):
        self.reverse(which, [(lead, lead.bought, key) for lead in self.leads for key in lead.bought])

    def reverse(self, which, entries):
        lead, kind, key = entries[(which + 1) % len(entries)]
        entry, was = session.get(LedgerEntry, key), kind.pop(key)
        same_later = kind is lead.bought and any(at > key and each.basket == was.basket for at, each in kind.items())
        refused = self.refused(lambda: reversals.reverse(HOST, entry, "A slip"))
        assert refused == (same_later or self.overdrawn())
        if refused:
            kind[key] = was
        else:
            assert self.refused(lambda: reversals.reverse(HOST, entry, "Again"))
            self.reached["reversed for an heir"] += bool(lead.heir and kind is lead.awards)
            self.reached["lost a sidekick"] += kind is lead.bought and was.basket == [SIDEKICK]

    @precondition(lambda self: self.current)
    @rule(percent=st.sampled_from([50, 100, 0]), go_on=st.booleans(), regret=st.booleans())
    def retire(self, percent, go_on, regret):
        lead = self.current
        lifecycle.retire(HOST, lead.row, dead=True, carry_percent=percent, reason="Lions")
        lead.active, lead.percent = False, percent
        self.note_outcomes()
        assert not self.waiting
        if go_on:
            self.begin_lead()
            self.award(which=0, amount=31, key="a")
        if regret and lead.awards:
            self.reverse(0, [(lead, lead.awards, max(lead.awards))])

    @precondition(lambda self: not all(lead.active for lead in self.leads))
    @rule(which=picks)
    def bring_back(self, which):
        lead = self.leads[which % len(self.leads)]
        heir, lead.heir = lead.heir, None
        refused = self.refused(lambda: lifecycle.bring_back(HOST, lead.row, "A twin"))
        assert refused == (bool(self.current) or self.overdrawn())
        if refused:
            lead.heir = heir
        else:
            lead.active, lead.percent = True, 0
            self.inherit(lead)
            self.reached["brought back"] += 1

    @precondition(lambda self: self.current)
    @rule()
    def choose_details(self):
        who = self.current.row
        room = {field.key: field.most for field in who.genre.detail_fields(sheet_of(who))}
        chosen = {key: [f"Knack {n}" for n in range(most)] for key, most in room.items() if "specializations" in key}
        free_changes.change_details(self.player, who, chosen)

    @precondition(lambda self: self.current and self.current.bought)
    @rule(body=st.sampled_from([0, 2]))
    def rebuild(self, body):
        lead = self.current
        lifecycle.install_creation(HOST, lead.row, GLADIATOR | {"attributes": {"body": body}})
        lead.bought.clear()
        self.note_outcomes()
        self.reached["rebuilt"] += 1

    @invariant()
    def agree_with_the_model(self):
        for lead in self.leads:
            who, sheet = lead.row, sheet_of(lead.row)
            assert sheet.balance == balances_of([who])[who.id] == self.balance(lead) >= 0
            assert (who.standing is Standing.ACTIVE) == lead.active
            for purchase in PURCHASES:
                trait, quality = purchase.get("raise"), purchase.get("quality")
                raised = sheet.ratings.get(trait, 0) - GLADIATOR["skills"].get(trait, 0)
                assert lead.holds(purchase) == (raised if trait else quality in sheet.qualities)
            view = who.genre.view(sheet)
            assert all(len(each.specializations) <= each.slots for each in (*view.attributes, *view.skills))
            if lead.sidekick:
                assert lead.sidekick.playable == bool(lead.holds(SIDEKICK))
                assert sheet_of(lead.sidekick).balance == sum(lead.awards.get(key, 0) for key in lead.shared) // 2

    @rule(which=picks)
    def replay_from_nothing(self, which):
        who = self.leads[which % len(self.leads)].row
        from_file = rules.check_file(import_export.export(HOST, who), who.genre)
        assert from_file.creation == creation_of(who)
        for again in (sheets_of([who])[who.id], from_file.sheet):
            assert (again.balance, again.ratings) == (sheet_of(who).balance, sheet_of(who).ratings)


@pytest.mark.slow
def test_ledgers_agree_with_a_simple_model_whatever_is_done_undone_or_repeated(app):
    reached = Counter()
    run_state_machine_as_test(lambda: Ledgers(reached), settings=settings(max_examples=15, stateful_step_count=30))
    print(reached)
    assert set(+reached) == {
        "inherited",
        "approved",
        "reversed for an heir",
        "lost a sidekick",
        "brought back",
        "rebuilt",
    }
