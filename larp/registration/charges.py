"""What a place costs, line by line, and keeping the ledger's charges equal to that.

No service posts a charge: ``charge_triggers`` sees every change of a place, and calls ``post_charges``.
"""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterable
from typing import Any, NamedTuple

import sqlalchemy as sa

from larp.database import Json, insert, session
from larp.foundation.i18n import _
from larp.foundation.languages import (
    translate_stored,
)
from larp.registration.form_models import Answer, PickedOption
from larp.registration.models import ErasedPayer, Payment, Registration, Status, TicketType
from larp.registration.money_models import Charge, ChargeKind, DiscountCode
from larp.registration.price_steps import PriceStep


class Item(NamedTuple):
    """What a charge is for."""

    kind: ChargeKind
    ticket_type_id: int | None = None
    label: str = ""


class ChargeLine(NamedTuple):
    label: str
    amount: int


FEE = Item(ChargeKind.FEE)
_ITEM = (Charge.kind, Charge.ticket_type_id, Charge.label)


def ticket_items(ticket_type_id: int, price: int, code: DiscountCode | None) -> Counter[Item]:
    """Return a ticket at this price, and what the code takes off it."""
    items = Counter({Item(ChargeKind.TICKET, ticket_type_id): price})
    if code and code.ticket_type_id in (None, ticket_type_id):
        items[Item(ChargeKind.DISCOUNT, label=code.code)] = -PriceStep(None, code.amount, code.percent).of(price)
    return items


def extra_items(registration_ids: Collection[int]) -> dict[int, Counter[Item]]:
    """Return each person's options that cost something, at the prices at which they were picked."""
    found: dict[int, Counter[Item]] = defaultdict(Counter)
    if registration_ids:
        picks = sa.select(Answer.registration_id, PickedOption.label, PickedOption.price).join(Answer.picks)
        picks = picks.where(PickedOption.price > 0, Answer.registration_id.in_(registration_ids))
        for person, label, price in session.execute(picks.order_by(PickedOption.id)):
            found[person][Item(ChargeKind.EXTRA, label=label)] += price
    return found


def describe_item(item: Item, ticket_name: str | None) -> str:
    if item.kind is ChargeKind.DISCOUNT and item.label:
        return _("Discount code %(code)s", code=item.label)
    return (translate_stored(ticket_name or "") if item.kind is ChargeKind.TICKET else item.label) or str(
        item.kind.label
    )


def charge_lines(payer: Registration | ErasedPayer, *, names_options: bool = True) -> list[ChargeLine]:
    """Return what the ledger charges someone at present, without what was charged and taken back."""
    column = Charge.registration_id if isinstance(payer, Registration) else Charge.erased_payer_id
    lines = (
        sa.select(*_ITEM, TicketType.name, sa.func.sum(Charge.amount))
        .outerjoin(TicketType, TicketType.id == Charge.ticket_type_id)
        .where(column == payer.id)
        .group_by(*_ITEM, TicketType.name)
        .having(sa.func.sum(Charge.amount) != 0)
        .order_by(sa.func.min(Charge.id))
    )
    rows = sorted(session.execute(lines), key=lambda row: list(ChargeKind).index(row[0]))
    # Which option someone picked is an answer of theirs, and may tell of their diet or needs.
    unnamed = () if names_options else (ChargeKind.EXTRA,)
    return [
        ChargeLine(describe_item(Item(kind, ticket_id, "" if kind in unnamed else label), ticket_name), amount)
        for kind, ticket_id, label, ticket_name, amount in rows
    ]


def post_charges(whose: sa.ColumnElement[bool]) -> None:
    """Add the entries that bring these registrations' charges to what they cost. Safe to call twice."""
    people = session.execute(_FACTS.where(whose)).all()
    extras = extra_items([each.id for each in people if each.has_extras and each.status is Status.CONFIRMED])
    posted = _posted(Charge.registration_id, [each.id for each in people if each.has_charges])
    entries: list[Json] = []
    for person in people:
        items = Counter({FEE: _fee_kept(person.cancellation_fee, person.paid)})
        if person.status is Status.CONFIRMED:
            items = ticket_items(person.ticket_type_id, person.price, None if person.is_own else person.DiscountCode)
            items.update({**extras[person.id], Item(ChargeKind.SPONSORSHIP): person.sponsorship})
        items.subtract(posted[person.id])
        entries += _entries(items, event_id=person.event_id, registration_id=person.id)
    insert(Charge, entries)


def post_fees_of_erased(payer_ids: Collection[int]) -> None:
    """``post_charges`` for people who are erased, of whose charges only a cancellation fee can change."""
    paid = sa.select(sa.func.coalesce(sa.func.sum(Payment.amount), 0)).where(Payment.erased_payer_id == ErasedPayer.id)
    payers = sa.select(ErasedPayer.id, ErasedPayer.event_id, ErasedPayer.cancellation_fee, paid.scalar_subquery())
    posted = _posted(Charge.erased_payer_id, payer_ids)
    entries: list[Json] = []
    for payer_id, event_id, fee, amount in session.execute(payers.where(ErasedPayer.id.in_(payer_ids))):
        change = Counter({FEE: _fee_kept(fee, amount) - posted[payer_id][FEE]})
        entries += _entries(change, event_id=event_id, erased_payer_id=payer_id)
    insert(Charge, entries)


def _fee_kept(fee: int, paid: int) -> int:
    # A fee comes out of what was paid, so nobody is chased for a place that they gave up.
    return max(0, min(fee, paid))


def _posted(column: Any, ids: Collection[int]) -> dict[int, Counter[Item]]:
    found: dict[int, Counter[Item]] = defaultdict(Counter)
    if ids:
        sums = sa.select(column, *_ITEM, sa.func.sum(Charge.amount)).where(column.in_(ids)).group_by(column, *_ITEM)
        for payer, kind, ticket_type_id, label, amount in session.execute(sums):
            found[payer][Item(kind, ticket_type_id, label)] = amount
    return found


def _entries(changes: Counter[Item], **payer: int) -> Iterable[Json]:
    return ({**payer, **item._asdict(), "amount": amount} for item, amount in changes.items() if amount)


_PRICED_PICKS = sa.select(PickedOption.id).join(Answer).where(PickedOption.price > 0)
_PAID = sa.select(sa.func.coalesce(sa.func.sum(Payment.amount), 0)).where(Payment.registration_id == Registration.id)
# One query tells that a free place has nothing to post.
_FACTS: sa.Select[*tuple[Any, ...]] = (
    sa.select(
        *(Registration.id, Registration.event_id, Registration.status, Registration.ticket_type_id),
        *(Registration.sponsorship, Registration.cancellation_fee, DiscountCode),
        sa.func.coalesce(Registration.price, TicketType.price).label("price"),
        (Registration.price.is_not(None) & ~Registration.price_is_old).label("is_own"),
        _PAID.scalar_subquery().label("paid"),
        _PRICED_PICKS.where(Answer.registration_id == Registration.id).exists().label("has_extras"),
        sa.exists().where(Charge.registration_id == Registration.id).label("has_charges"),
    )
    .join(TicketType, TicketType.id == Registration.ticket_type_id)
    .outerjoin(DiscountCode, DiscountCode.id == Registration.discount_code_id)
    .order_by(Registration.id)
)
