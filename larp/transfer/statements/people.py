"""Everyone whose payment a line could be, and how a transfer is shared between them."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from decimal import Decimal

import sqlalchemy as sa

from larp.database import session
from larp.events.models import Event
from larp.foundation.i18n import _
from larp.registration import money, payments
from larp.registration.erased_payers import list_with_balances
from larp.registration.instalments import plan_of
from larp.registration.models import Registration, Status
from larp.registration.payments import Balance, Payer


@dataclass(frozen=True, eq=False)
class Candidate:
    payer: Payer
    reference: str
    balance: Balance
    next_amount: int = 0

    @property
    def registration(self) -> Registration | None:
        """None for an erased account."""
        return self.payer if isinstance(self.payer, Registration) else None

    @property
    def name(self) -> str:
        return self.registration.name if self.registration else _("An erased account")

    def expects(self, amount: int | None) -> bool:
        return bool(amount) and amount in (self.balance.owed, self.next_amount)


def candidates_at(event: Event, references: Collection[str] | None = None) -> dict[str, Candidate]:
    """By reference: everyone who was ever given one at this event, or only those with these."""
    plan, found = plan_of(event), {}
    query = sa.select(Registration, payments.amount_due(), payments.amount_paid()).filter_by(event_id=event.id)
    if references is not None:
        query = query.where(Registration.id.in_({int(each[4:]) for each in references}))
    for person, due, paid in session.execute(query.order_by(Registration.folded_name, Registration.id)):
        upcoming = plan.next_payment(person, due, paid) if person.status is Status.CONFIRMED else None
        reference = payments.reference_of(person.id)
        found[reference] = Candidate(person, reference, Balance(due, paid), upcoming.amount if upcoming else 0)
    return found | {
        each.reference: Candidate(each, each.reference, balance) for each, balance in list_with_balances(event)
    }


def in_minor_units(amount: Decimal, code: str, currency: money.Currency) -> int | None:
    """The amount without its sign. None for one that the event's books cannot hold as it is."""
    units = abs(amount).scaleb(currency.exponent)
    return int(units) if code == currency.code and units == int(units) and 0 < units <= money.LARGEST_AMOUNT else None


def evident_shares(amount: int, people: Sequence[Candidate]) -> list[int] | None:
    """What each pays of one transfer, if that follows from what they owe."""
    if len(people) == 1:
        return [amount]
    owed, even = [each.balance.owed for each in people], amount // len(people)
    ways = [owed, [each.next_amount for each in people], *([[even] * len(people)] if len(set(owed)) == 1 else [])]
    return next((shares for shares in ways if sum(shares) == amount and all(shares)), None)
