"""Whose payment a line is. Only a reference makes that sure: a name or a near reference is a suggestion."""

from collections import Counter
from collections.abc import Mapping, Sequence
from functools import cached_property
from typing import NamedTuple

import sqlalchemy as sa
from rapidfuzz import process
from rapidfuzz.distance import OSA

from larp.database import session
from larp.registration.models import Registration
from larp.registration.money import Currency
from larp.registration.payments import owes_money, reference_of
from larp.transfer.statement_models import Clue
from larp.transfer.statements import names
from larp.transfer.statements.lines import BankLine
from larp.transfer.statements.people import Candidate, evident_shares, in_minor_units
from larp.transfer.statements.references import WrittenReference, mended_references, written_references

MOST_CANDIDATES = 5
_NEAR = 3


class Match(NamedTuple):
    clue: Clue
    people: Sequence[Candidate] = ()
    other_event_id: int | None = None
    """Where its reference is still being paid."""


class Matcher:
    def __init__(self, people: Mapping[str, Candidate], currency: Currency) -> None:
        self.people, self.currency, self.references = people, currency, list(people)
        self.by_account = {each.registration.account_id: each for each in people.values() if each.registration}
        # One bank account often serves all of a club's events.
        self.accounts = dict(session.execute(sa.select(Registration.id, Registration.account_id)).all())

    @cached_property
    def names(self) -> names.NameIndex:
        return names.NameIndex(self.people.values())

    @cached_property
    def events_owed(self) -> dict[int, int]:
        """The event of each registration that has something left to pay."""
        return dict(session.execute(sa.select(Registration.id, Registration.event_id).where(owes_money())).all())

    @cached_property
    def owed_back(self) -> set[int]:
        return {each.balance.overpaid for each in self.people.values()}

    def match(self, line: BankLine) -> Match:
        amount = in_minor_units(line.amount, line.currency, self.currency)
        found = self._point(line, amount)
        if line.amount < 0:
            return Match(Clue.REFUND, found.people) if len(found.people) == 1 else Match(Clue.NONE)
        if found.people and line.amount:
            if line.currency != self.currency.code:
                return found._replace(clue=Clue.OTHER_CURRENCY)
            if amount is None or line.is_lump:
                return found._replace(clue=Clue.ODD_AMOUNT)
        return found

    def _point(self, line: BankLine, amount: int | None) -> Match:
        written = [*written_references(line.text), *written_references(line.payer)]
        readings = [self._given_out(each) for each in written]
        given = dict.fromkeys(each for reading in readings for each in reading)
        if here := [self.people[each] for each in map(reference_of, given) if each in self.people]:
            if len(here) == 1:
                is_alone = all(here[0].reference in map(reference_of, each) for each in readings if each)
                return Match(Clue.REFERENCE if is_alone else Clue.TWO_EVENTS, here)
            return Match(Clue.ONE_OF if any(len(each) > 1 for each in readings) else Clue.SEVERAL, here)
        if line.amount <= 0:
            named = self.names.find(line.payer, line.text) if amount in self.owed_back and not given else {}
            whole = (each for each, strength in named.items() if strength >= names.NEARLY)
            return Match(Clue.NAME, [each for each in whole if each.balance.overpaid == amount])
        if owed := [self.events_owed[each] for each in given if each in self.events_owed]:
            return Match(Clue.OTHER_EVENT, other_event_id=owed[0])
        named = self.names.find(line.payer, line.text)
        if given:
            own = [self.by_account[self.accounts[each]] for each in given if self.accounts[each] in self.by_account]
            return Match(Clue.OTHER_EVENT, list(dict.fromkeys(own)) or _likeliest(named, set(), amount).people)
        return _likeliest(named, self._near(line, written), amount)

    def _given_out(self, written: WrittenReference) -> list[int]:
        """The ids that it may stand for. Where the check digits hold at two lengths, a gap says which was meant."""
        known = {
            length: each
            for length, each in written.valid_ids().items()
            if each in self.accounts or reference_of(each) in self.people
        }
        return [each for length, each in known.items() if length in written.breaks] or list(known.values())

    def _near(self, line: BankLine, written: Sequence[WrittenReference]) -> set[Candidate]:
        near = {each for each in mended_references(line.text) if each in self.people}
        for ending in () if near else (ending for each in written for ending in each.endings()):
            slips = process.extract(ending, self.references, scorer=OSA.distance, score_cutoff=1, limit=None)
            near.update(reference for reference, *_rest in slips)
        return {self.people[each] for each in near}


def _likeliest(named: Mapping[Candidate, int], near: set[Candidate], amount: int | None) -> Match:
    whole = [person for person, strength in named.items() if strength >= names.WHOLE]
    are_several = len({each.name for each in whole}) == len(whole) > 1
    if amount and are_several and all(amount > each.balance.owed for each in whole) and evident_shares(amount, whole):
        return Match(Clue.SEVERAL, whole)
    scores = Counter(named) + Counter(dict.fromkeys(near, _NEAR))
    ranks = {
        person: (score, person.balance.owed > 0, person.expects(amount))
        for person, score in scores.items()
        # A surname alone may be a parent's, if the amount fits too.
        if score > names.SURNAME or person.expects(amount)
    }
    top = max(ranks.values(), default=None)
    best = sorted((person for person, rank in ranks.items() if rank == top), key=lambda person: person.payer.id)
    if len(best) == 1:
        return Match(Clue.NEAR_REFERENCE if best[0] in near else Clue.NAME, best)
    if top is None or top[0] == names.SURNAME:
        return Match(Clue.NONE)
    return Match(Clue.ONE_OF, best[:MOST_CANDIDATES])
