"""Discount codes: making them, and using one."""

from collections.abc import Sequence
from dataclasses import asdict, dataclass, replace
from datetime import date

import sqlalchemy as sa

from larp import audit
from larp.accounts.models import Actor
from larp.database import add, count_rows, fetch, has_rows, lock, session
from larp.events.models import Event
from larp.events.rights import BOOKKEEPERS, require
from larp.events.runs import is_twin_of
from larp.foundation.errors import Conflict, Refused
from larp.foundation.i18n import _
from larp.foundation.text import fold
from larp.registration.history import log_act
from larp.registration.models import SIGNED_UP, Registration, Status, TicketType
from larp.registration.money_models import DiscountCode
from larp.registration.price_steps import PriceStep, check_steps, today_at
from larp.registration.prices import has_own_price, own_or_bookkeepers_change
from larp.registration.terms import terms_of

SHORTEST_CODE = 4
MOST_CODES = 200


@dataclass(frozen=True, kw_only=True)
class CodeDetails:
    code: str
    amount: int = 0
    percent: int = 0
    most_uses: int | None = None
    last_day: date | None = None
    ticket_type_id: int | None = None


def codes_of(event: Event) -> Sequence[tuple[DiscountCode, int]]:
    """Return each code, with how many have signed up with it."""
    uses = _users(DiscountCode.id).with_only_columns(sa.func.count()).scalar_subquery()
    codes = sa.select(DiscountCode, uses).where(DiscountCode.event_id == event.id)
    return session.execute(codes.order_by(DiscountCode.code)).all()


def has_codes(event: Event) -> bool:
    return has_rows(sa.select(DiscountCode).filter_by(event_id=event.id))


def code_of(registration: Registration) -> DiscountCode | None:
    return session.get(DiscountCode, registration.discount_code_id) if registration.discount_code_id else None


def save_code(actor: Actor, event: Event, code: DiscountCode | None, details: CodeDetails) -> DiscountCode:
    """Add or change a code. Once it is used, only its limit and last day can change."""
    require(actor, event, *BOOKKEEPERS)
    details = replace(details, code=_plain(details.code))
    _check_details(lock(event), code, details)
    if code is None:
        code = add(DiscountCode(event_id=event.id, **asdict(details)))
    for name, value in asdict(details).items():
        setattr(code, name, value)
    audit.record("event.discount-code-saved", actor.id, event_id=event.id, discount_code_id=code.id)
    return code


def remove_code(actor: Actor, event: Event, code: DiscountCode) -> None:
    require(actor, event, *BOOKKEEPERS)
    lock(event)
    if has_rows(_users(code.id)):
        raise Conflict(_("People have signed up with this code. To end it, give it a last day or a limit instead."))
    session.delete(code)
    audit.record("event.discount-code-removed", actor.id, event_id=event.id, discount_code_id=code.id)


def use_code(actor: Actor, registration: Registration, typed: str) -> None:
    """Give someone this code in place of any other, or with empty text none. Case, spaces and dashes do not count."""
    with own_or_bookkeepers_change(actor, registration, field="code"):
        named = sa.select(DiscountCode).filter_by(event_id=registration.event_id, code=_plain(typed))
        code = session.scalar(named.execution_options(populate_existing=True))
        if typed and code is None:
            raise Refused(_("This event has no such code. Check it for a slip."), field="code")
        if code is code_of(registration):
            return
        if code and (obstacle := _obstacle(registration, code)):
            raise Conflict(obstacle, field="code")
        registration.discount_code_id = code.id if code else None
        if registration.status is not Status.DRAFT:
            log_act("payment.discount-set", actor, registration)


def require_usable_code(registration: Registration) -> None:
    """Refuse a sign-up whose code has run out since it was typed. The caller has locked the event."""
    if (code := code_of(registration)) and (obstacle := _obstacle(registration, lock(code))):
        raise Conflict(_("%(obstacle)s Take it off to sign up at the usual price.", obstacle=obstacle))


def _obstacle(registration: Registration, code: DiscountCode) -> str | None:
    if code.last_day and code.last_day < today_at(registration.event):
        return _("The code %(code)s has expired.", code=code.code)
    others = _users(code.id).where(Registration.id != registration.id)
    if code.most_uses is not None and count_rows(others) >= code.most_uses:
        return _("The code %(code)s has been used up.", code=code.code)
    if code.ticket_type_id not in (None, registration.ticket_type_id):
        return _("The code %(code)s is for another ticket type.", code=code.code)
    if has_own_price(registration) and registration.status in SIGNED_UP:
        return _("No code lowers a price that the organisers have set for one person.")
    return None


def _check_details(event: Event, code: DiscountCode | None, details: CodeDetails) -> None:
    others = [each.code for each, _uses in codes_of(event) if each is not code]
    if len(others) >= MOST_CODES:
        raise Refused(_("An event has at most %(most)s discount codes.", most=MOST_CODES))
    if len(details.code) < SHORTEST_CODE:
        raise Refused(_("A code has at least %(least)s letters or digits.", least=SHORTEST_CODE), field="code")
    if details.code in others:
        raise Refused(_("This event has that code already."), field="code")
    if not (details.amount or details.percent):
        raise Refused(_("A code must take something off."), field="off")
    check_steps([PriceStep(None, details.amount, details.percent)], terms_of(event).currency)
    if details.ticket_type_id:
        fetch(TicketType, details.ticket_type_id, event_id=event.id)
    if code and (uses := count_rows(_users(code.id))):
        if any(getattr(code, key) != getattr(details, key) for key in ("code", "amount", "percent", "ticket_type_id")):
            raise Conflict(_("People have signed up with this code, so only its limit and last day can change."))
        if details.most_uses not in (None, code.most_uses) and (details.most_uses or 0) < uses:
            raise Conflict(_("The limit cannot be below its uses so far: %(uses)s.", uses=uses), field="most_uses")


def _users(code_id: object) -> sa.Select[Registration]:
    """Those who have signed up with the code, in any run of the game."""
    has_it = is_twin_of(Registration.discount_code_id, DiscountCode.__tablename__, code_id)
    return sa.select(Registration).where(has_it, Registration.status.in_(SIGNED_UP))


def _plain(typed: str) -> str:
    return "".join(filter(str.isalnum, fold(typed))).upper()
