"""What one person's ticket costs: the price of the day on which they signed up, or one of their own."""

from collections import Counter
from collections.abc import Collection, Sequence
from dataclasses import dataclass
from datetime import date

from larp.accounts.models import Actor
from larp.database import lock, session
from larp.events.rights import BOOKKEEPERS, require
from larp.foundation import clock
from larp.registration import charges, money
from larp.registration.charges import ChargeLine, Item
from larp.registration.history import log_act
from larp.registration.models import SIGNED_UP, Registration, Status, TicketType
from larp.registration.money_models import ChargeKind, DiscountCode
from larp.registration.price_steps import read_steps, step_on, today_at
from larp.registration.terms import terms_of


def price_on(ticket: TicketType, day: date) -> int:
    step = step_on(read_steps(ticket.later_prices), day)
    return step.amount if step else ticket.price


def has_own_price(registration: Registration) -> bool:
    return registration.price is not None and not registration.price_is_old


def fix_prices(newcomers: Sequence[Registration]) -> None:
    """Keep the price of the day for people who have just signed up, whatever it becomes later."""
    tickets: dict[int, TicketType] = {}
    for registration in newcomers:
        if registration.price is None:
            ticket = registration.ticket_type or session.get_one(TicketType, registration.ticket_type_id)
            # Held here, so that the session does not read it again for each person.
            if tickets.setdefault(ticket.id, ticket).later_prices:
                use_listed_price(registration)


def use_listed_price(registration: Registration, day: date | None = None) -> None:
    """Give someone their ticket type's price for a day, by default that on which they first asked for a place."""
    ticket, price = registration.ticket_type, None
    if registration.status in SIGNED_UP and ticket.later_prices:
        price = price_on(ticket, day or _day_of_asking(registration))
    registration.price, registration.price_is_old, registration.price_reason = price, price is not None, ""


def set_price(actor: Actor, registration: Registration, price: int | None, reason: str = "") -> None:
    """Give one person's ticket a price of its own, which no code lowers, or with None its type's."""
    require(actor, registration.event, *BOOKKEEPERS)
    currency = terms_of(lock(registration.event)).currency
    before = lock(registration).price, has_own_price(registration), registration.price_reason
    if price is None:
        use_listed_price(registration)
    else:
        money.check_range(price, currency, field="price")
        registration.price, registration.price_is_old, registration.price_reason = price, False, reason
    if before != (registration.price, has_own_price(registration), registration.price_reason):
        log_act("payment.price-set", actor, registration, amount=ticket_price(registration))


def ticket_price(registration: Registration) -> int:
    """Return what the ticket alone costs this person, after any discount."""
    return sum(_ticket_items(registration).values())


def whole_prices(registrations: Collection[Registration]) -> dict[int, int]:
    """Return what the ticket, options and sponsoring come to for each person, with a place or without."""
    extras = charges.extra_items([each.id for each in registrations])
    return {each.id: ticket_price(each) + extras[each.id].total() + each.sponsorship for each in registrations}


@dataclass(frozen=True)
class Quote:
    """What a place will cost someone once they have it."""

    lines: list[ChargeLine]

    @property
    def total(self) -> int:
        return sum(line.amount for line in self.lines)


def quote_for(registration: Registration, *, taken_from: Registration | None = None) -> Quote:
    """Quote for a sign-up as it stands. ``taken_from`` is whoever hands their ticket over to it."""
    holder = taken_from or registration
    items = _ticket_items(holder)
    items.update(charges.extra_items([registration.id])[registration.id])
    items[Item(ChargeKind.SPONSORSHIP)] = registration.sponsorship
    shown = [(item, amount) for item, amount in items.items() if amount or item.kind is ChargeKind.TICKET]
    return Quote([ChargeLine(charges.describe_item(item, holder.ticket_type.name), amount) for item, amount in shown])


def _ticket_items(registration: Registration) -> Counter[Item]:
    ticket, price = registration.ticket_type, registration.price
    if registration.status is Status.CANCELLED:
        # Whoever signs up again does so at the price of the day.
        price = price_on(ticket, today_at(registration.event))
    elif price is None:
        price = ticket.price if registration.status in SIGNED_UP else price_on(ticket, _day_of_asking(registration))
    code_id = registration.discount_code_id
    is_own = has_own_price(registration) and registration.status is not Status.CANCELLED
    return charges.ticket_items(
        ticket.id, price, session.get(DiscountCode, code_id) if code_id and not is_own else None
    )


def _day_of_asking(registration: Registration) -> date:
    return registration.event.local(registration.submitted_at or clock.now()).date()
