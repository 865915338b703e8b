"""Telling organisers what an erasure leaves them to do. The mail does not name the person."""

from collections.abc import Iterator, Sequence

import sqlalchemy as sa

from larp.accounts.models import Account
from larp.accounts.writing_to import writing_to
from larp.checkin.who_is_on_site import where_is
from larp.database import fetch, session
from larp.events.models import Campaign, Event, Staff, StaffGrant
from larp.events.rights import Scope, accounts_with_role
from larp.foundation.i18n import _l
from larp.printing.models import PrintedCopy
from larp.registration import money, payments
from larp.registration.models import Registration, Status
from larp.registration.terms import is_upcoming, terms_of


def paid_for(registration: Registration) -> str | None:
    """Return what was paid for this registration, as text, or None if nothing was."""
    paid = payments.balance_of(registration).paid
    return money.format_amount(paid, terms_of(registration.event).currency) if paid else None


def tell_organisers(account: Account, registrations: Sequence[Registration]) -> None:
    news: dict[Scope, list[str]] = {each.event: list(_of_place(each)) for each in registrations}
    for grant in session.scalars(sa.select(StaffGrant).filter_by(account_id=account.id).order_by(StaffGrant.id)).all():
        scope = fetch(Event, grant.event_id) if grant.event_id else fetch(Campaign, grant.campaign_id)
        news.setdefault(scope, []).append(_l("They held the staff role “%(role)s”.", role=grant.role.label))
    for scope, lines in news.items():
        subject = _l("%(name)s: someone has erased their account", name=scope.name)
        for organiser in accounts_with_role(scope, Staff.ORGANISER) if lines else ():
            if organiser.id != account.id:
                with writing_to(organiser, scope if isinstance(scope, Event) else None) as reader:
                    reader.send(subject, *lines)


def _of_place(registration: Registration) -> Iterator[str]:
    if is_upcoming(registration.event) and registration.status is Status.CONFIRMED:
        yield _l("Their place is free again.")
        if where_is(registration).on_site:
            yield _l("They are on site. The evacuation list counts them without a name, until you mark them as gone.")
    if paid := paid_for(registration):
        reference = payments.reference_of(registration.id)
        yield _l(
            "They had paid %(paid)s, under the reference %(reference)s. "
            "It stays under Payments, where you can record a refund.",
            paid=paid,
            reference=reference,
        )
    in_the_box = (
        sa.select(PrintedCopy.character_name).filter_by(registration_id=registration.id, pulled=False).distinct()
    )
    for name in session.scalars(in_the_box).all() if is_upcoming(registration.event) else ():
        yield _l("A packet was printed for them, as %(character)s. Take it out of the box.", character=name)
