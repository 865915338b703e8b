"""What one person's ticket costs: the price of the day on which they signed up, or one of their own."""

from collections import Counter
from collections.abc import Collection, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from datetime import date

import sqlalchemy as sa

from larp import audit
from larp.accounts.models import Actor
from larp.database import lock, session
from larp.events.models import Event
from larp.events.rights import BOOKKEEPERS, require, roles_of
from larp.foundation import clock
from larp.foundation.errors import Conflict, Refused
from larp.foundation.i18n import _
from larp.registration import charges, money, places
from larp.registration.charges import ChargeLine, Item
from larp.registration.history import log_act
from larp.registration.models import SIGNED_UP, Payment, Registration, Status, TicketType
from larp.registration.money_models import Charge, ChargeKind, DiscountCode
from larp.registration.place_models import PlaceHold
from larp.registration.price_steps import PriceStep, check_steps, read_steps, step_on, store_steps, today_at
from larp.registration.terms import is_upcoming, terms_of


def price_on(ticket: TicketType, day: date) -> int:
    step = step_on(read_steps(ticket.later_prices), day)
    return step.amount if step else ticket.price


def price_for_newcomer(event: Event, ticket: TicketType, hold: PlaceHold | None) -> int:
    """Return today's price. No rise by date reaches someone for as long as their place or turn is held."""
    days = [today_at(event), *([event.local(hold.created_at).date()] if hold else [])]
    return min(price_on(ticket, day) for day in days)


def keep_held_price(registration: Registration) -> None:
    """Fix the price of someone who is about to sign up from a hold."""
    if registration.price is None and (hold := _hold_on_price(registration)):
        registration.price = price_for_newcomer(registration.event, registration.ticket_type, hold)
        registration.price_is_old = True


def _hold_on_price(registration: Registration) -> PlaceHold | None:
    could_rise = registration.status not in SIGNED_UP and registration.ticket_type.later_prices
    return places.hold_of(registration.account_id, registration.event) if could_rise else None


def coming_prices(ticket: TicketType, today: date) -> list[PriceStep]:
    return [each for each in read_steps(ticket.later_prices) if each.day and each.day > today]


def set_later_prices(
    actor: Actor, event: Event, ticket: TicketType, steps: Sequence[PriceStep], *, reprice: bool = False
) -> None:
    """Set a ticket type's prices by date. People keep the price that they saw, unless ``reprice``."""
    require(actor, event, *BOOKKEEPERS)
    check_steps(steps, terms_of(lock(event)).currency)
    if any(each.day is None or each.percent for each in steps):
        raise Refused(_("A later price has a date and an amount."))
    keep_prices(lock(ticket))
    ticket.later_prices = store_steps(steps)
    if reprice:
        reprice_holders(ticket)
    audit.record("event.ticket-edited", actor.id, event_id=event.id, ticket_type_id=ticket.id)


def keep_prices(ticket: TicketType) -> None:
    """Before a ticket type's prices change, fix those of the people who have signed up for it."""
    holders = sa.update(Registration).filter_by(ticket_type_id=ticket.id, price=None)
    session.execute(holders.where(Registration.status.in_(SIGNED_UP)).values(price=ticket.price, price_is_old=True))


def reprice_holders(ticket: TicketType) -> None:
    """Give each holder what the ticket type now lists for the day of their sign-up. A price of their own stays."""
    holders = sa.select(Registration).filter_by(ticket_type_id=ticket.id, price_is_old=True)
    for registration in session.scalars(holders.execution_options(populate_existing=True)).all():
        use_listed_price(registration)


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
                is_back = Status.CANCELLED in sa.inspect(registration).attrs.status.history.deleted
                use_listed_price(registration, today_at(registration.event) if is_back else None)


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
        if has_own_price(registration):
            use_listed_price(registration)
    else:
        money.check_range(price, currency, field="price")
        if not reason:
            raise Refused(_("Say why, for whoever reads the books later."), field="reason")
        registration.price, registration.price_is_old, registration.price_reason = price, False, reason
    if before != (registration.price, has_own_price(registration), registration.price_reason):
        log_act("payment.price-set", actor, registration, amount=ticket_price(registration))


def offer_sponsoring(actor: Actor, event: Event, *, offered: bool) -> None:
    """Ask people whether they would pay more, or stop asking. What they have promised stays."""
    require(actor, event, *BOOKKEEPERS)
    terms_of(lock(event)).sponsoring = offered
    audit.record("event.sponsoring", actor.id, event_id=event.id, offered=offered)


def set_sponsorship(actor: Actor, registration: Registration, amount: int) -> None:
    """Set what someone pays on top of their price, so that others can pay less."""
    with own_or_bookkeepers_change(actor, registration, field="sponsorship"):
        terms = terms_of(registration.event)
        money.check_range(amount, terms.currency, field="sponsorship")
        if amount > registration.sponsorship and not terms.sponsoring and not _keeps_the_books(actor, registration):
            raise Conflict(_("This event is not asking for sponsors."), field="sponsorship")
        if amount != registration.sponsorship:
            registration.sponsorship = amount
            if registration.status is not Status.DRAFT:
                log_act("payment.sponsorship-set", actor, registration, amount=amount)


def sponsored_in_all(event: Event) -> int:
    given = sa.select(sa.func.sum(Charge.amount)).filter_by(event_id=event.id, kind=ChargeKind.SPONSORSHIP)
    return session.scalar(given) or 0


@contextmanager
def own_or_bookkeepers_change(actor: Actor, registration: Registration, *, field: str) -> Iterator[None]:
    """Allow a change of price to a bookkeeper, or to its payer before the event is over if it calls for no refund."""
    event = lock(registration.event)
    lock(registration)
    if actor.id != registration.account_id or _keeps_the_books(actor, registration):
        require(actor, event, *BOOKKEEPERS)
        yield
        return
    if not is_upcoming(event):
        raise Conflict(_("Only the organisers can change this now."))
    before = quote_for(registration).total
    yield
    paid = session.scalar(sa.select(sa.func.sum(Payment.amount)).filter_by(registration_id=registration.id)) or 0
    if registration.status is Status.CONFIRMED and quote_for(registration).total < min(before, paid):
        raise Conflict(_("You have paid more than that already. Ask the organisers to change it."), field=field)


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
    items = _ticket_items(holder, _hold_on_price(holder))
    items.update(charges.extra_items([registration.id])[registration.id])
    items[Item(ChargeKind.SPONSORSHIP)] = registration.sponsorship
    shown = [(item, amount) for item, amount in items.items() if amount or item.kind is ChargeKind.TICKET]
    return Quote([ChargeLine(charges.describe_item(item, holder.ticket_type.name), amount) for item, amount in shown])


def _ticket_items(registration: Registration, hold: PlaceHold | None = None) -> Counter[Item]:
    event, ticket, price = registration.event, registration.ticket_type, registration.price
    # Whoever signs up again does so at the price of the day.
    if price is None or registration.status is Status.CANCELLED:
        price = ticket.price if registration.status in SIGNED_UP else price_for_newcomer(event, ticket, hold)
    code_id = registration.discount_code_id
    is_own = has_own_price(registration) and registration.status is not Status.CANCELLED
    return charges.ticket_items(
        ticket.id, price, session.get(DiscountCode, code_id) if code_id and not is_own else None
    )


def _keeps_the_books(actor: Actor, registration: Registration) -> bool:
    return not roles_of(actor, registration.event).isdisjoint(BOOKKEEPERS)


def _day_of_asking(registration: Registration) -> date:
    return registration.event.local(registration.submitted_at or clock.now()).date()
