"""What the treasurer decides about one line: whose it is, how it is split, or that it is nobody's."""

import secrets
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from larp.accounts.models import Actor
from larp.database import lock, session
from larp.events.models import Event
from larp.events.rights import BOOKKEEPERS, require
from larp.foundation.errors import Conflict, Refused
from larp.foundation.i18n import _
from larp.registration import money, payments
from larp.registration.models import PaymentMethod
from larp.registration.terms import terms_of
from larp.transfer.statement_models import Clue, LineState, StatementLine
from larp.transfer.statements.importing import BY_HAND, take_back
from larp.transfer.statements.other_events import withdraw_elsewhere
from larp.transfer.statements.people import Candidate, candidates_at, evident_shares, in_minor_units
from larp.transfer.statements.planning import HandEntries

# Without a sign, in a refund too.
Shares = Mapping[Candidate, int]
# With these, what is suggested is most likely right.
LIKELY = (Clue.NEAR_REFERENCE, Clue.NAME, Clue.SEVERAL, Clue.REFUND)


@dataclass(frozen=True)
class Suggestion:
    line: StatementLine
    clue: Clue
    people: Sequence[Candidate]
    choices: Sequence[Shares]
    """Each way of recording it that needs no typing."""

    @property
    def is_likely(self) -> bool:
        return self.clue in LIKELY and len(self.choices) == 1 and not any(self.overpays(self.choices[0]))

    def expected_of(self, person: Candidate) -> int:
        return person.balance.overpaid if self.line.value < 0 else person.balance.owed

    def overpays(self, shares: Shares) -> list[Candidate]:
        return [person for person, amount in shares.items() if amount > self.expected_of(person)]


def suggestions_for(event: Event, lines: Sequence[StatementLine]) -> list[Suggestion]:
    """The lines with those whom they point to, judged by what each owes now."""
    known = candidates_at(event, [reference for line in lines for reference in line.payer_references])
    currency = terms_of(event).currency
    typed_in, found = HandEntries(event, currency), []
    for line in lines:
        people = [known[each] for each in line.payer_references if each in known]
        amount = in_minor_units(line.value, line.currency, currency)
        choices: list[Shares] = []
        if amount and people and line.clue is Clue.SEVERAL:
            shares = evident_shares(amount, people)
            choices = [dict(zip(people, shares, strict=True))] if shares else []
        elif amount and line.clue is not Clue.ODD_AMOUNT:
            choices = [{person: amount} for person in people]
        # It may have been typed in while it waited here.
        is_typed_in = len(people) == 1 and typed_in.take(people[0], line.value, line.currency, line.booked_on)
        found.append(Suggestion(line, Clue.BY_HAND if is_typed_in else line.clue, people, choices))
    return found


def record_line(actor: Actor, event: Event, line: StatementLine, shares: Shares, *, in_part: bool = False) -> None:
    """Record a line for these people, in place of whatever it was recorded as.

    The shares must add up to its amount. With ``in_part`` they may come to less.
    """
    require(actor, lock(event), *BOOKKEEPERS)
    currency = terms_of(event).currency
    _check_shares(lock(line), shares, currency, in_part=in_part)
    _take_back(actor, event, line)
    for person, amount in shares.items():
        key, signed = line.payment_key + secrets.token_hex(6), -amount if line.value < 0 else amount
        payments.record_payment(
            actor, person.payer, signed, paid_on=line.booked_on, method=PaymentMethod.BANK, outside_key=key
        )
    if sum(shares.values()) >= (in_minor_units(line.value, line.currency, currency) or 0):
        withdraw_elsewhere(event, [(line.booked_on, line.value, line.text_digest)])
    _mark_recorded(line, list(shares))


def _check_shares(line: StatementLine, shares: Shares, currency: money.Currency, *, in_part: bool) -> None:
    if not shares:
        raise Refused(_("Say whose payment it is."))
    whole, total = in_minor_units(line.value, line.currency, currency), sum(shares.values())
    if whole and (total > whole or (total < whole and not in_part)):
        shown = {"total": money.format_amount(total, currency), "whole": money.format_amount(whole, currency)}
        raise Refused(_("The shares come to %(total)s, and the transfer is %(whole)s.", **shown))


def _take_back(actor: Actor, event: Event, line: StatementLine) -> None:
    if line.state is LineState.RECORDED and take_back(actor, event, line.payment_key):
        raise Conflict(_("This money has since been refunded, passed on or moved to another run. Undo that first."))


def _mark_recorded(line: StatementLine, people: Sequence[Candidate]) -> None:
    # A reference that is written in it will be there in the next statement too, whoever got the money.
    written = line.payer_references if line.clue in (Clue.REFERENCE, Clue.SEVERAL, Clue.TWO_EVENTS) else []
    line.payer_references = list(dict.fromkeys([*written, *(each.reference for each in people)]))
    owner = people[0].registration if len(people) == 1 else None
    line.state, line.registration_id = LineState.RECORDED, owner.id if owner else None
    session.flush()


def confirm_hand_entry(actor: Actor, event: Event, line: StatementLine) -> None:
    """Say that a line is the payment that was typed in earlier, so that it counts once."""
    require(actor, lock(event), *BOOKKEEPERS)
    require_open(lock(line))
    entries = HandEntries(event, terms_of(event).currency)
    for person in suggestions_for(event, [line])[0].people:
        if entry := entries.take(person, line.value, line.currency, line.booked_on):
            entry.outside_key = line.payment_key + BY_HAND
            withdraw_elsewhere(event, [(line.booked_on, line.value, line.text_digest)])
            _mark_recorded(line, [person])
            return
    raise Conflict(_("The payment that was recorded by hand has since been changed. Record this one instead."))


def set_aside(actor: Actor, event: Event, line: StatementLine) -> None:
    """Say that a line is no payment for this event. A later statement does not suggest it again."""
    require(actor, lock(event), *BOOKKEEPERS)
    _take_back(actor, event, lock(line))
    line.state, line.registration_id = LineState.SET_ASIDE, None


def require_open(line: StatementLine) -> None:
    if line.state is not LineState.OPEN:
        raise Conflict(_("This line has already been settled, in another tab or by someone else."))
