"""Letting an unpaid place lapse to the waiting list, some days after a warning that the mail server has taken."""

from collections.abc import Sequence
from datetime import datetime, timedelta
from typing import NamedTuple

import sqlalchemy as sa

from larp import audit, mail
from larp.accounts.models import HOST, Actor
from larp.accounts.writing_to import writing_to
from larp.checkin.models import Admission
from larp.database import add, lock, session
from larp.events.models import Event, Staff
from larp.events.rights import BOOKKEEPERS, accounts_with_role, require
from larp.foundation import clock
from larp.foundation.errors import Refused
from larp.foundation.i18n import _, _l, ngettext
from larp.mail.models import Mail, MailState
from larp.registration import money, payment_mails, places
from larp.registration.history import log_act
from larp.registration.instalments import MOST_DAYS, PaymentPlan, plan_of
from larp.registration.models import Registration, Status
from larp.registration.money_models import LapseWarning
from larp.registration.payments import reference_of
from larp.registration.reminders import Debtor, debtors
from larp.registration.terms import is_upcoming, terms_of
from larp.signup.cancelling import release_place
from larp.signup.waiting_list import move_waiting_list
from rules.words import labelled

# A bank's charges must not cost anyone their place.
TOLERATED_PERCENT = 5


class Warned(NamedTuple):
    registration: Registration
    warning: LapseWarning
    mail: Mail

    @property
    def lapses_at(self) -> datetime | None:
        """None for as long as the warning is not known to have gone."""
        return self.warning.sent_at and self.warning.sent_at + timedelta(days=self.warning.days)


def set_lapsing(actor: Actor, event: Event, *, days_to_pay: int, days_after_warning: int) -> None:
    """Let unpaid places lapse, or with 0 days after the warning stop that and withdraw all warnings."""
    require(actor, event, Staff.ORGANISER)
    if not (0 <= days_after_warning <= MOST_DAYS and 0 <= days_to_pay <= MOST_DAYS):
        raise Refused(_("A number of days is from 0 to %(most)s.", most=MOST_DAYS))
    if days_after_warning and not days_to_pay:
        raise Refused(_("Give people at least a day to pay before they can be late."), field="days_to_pay")
    terms = terms_of(lock(event))
    terms.days_to_pay, terms.lapse_after_days = days_to_pay, days_after_warning
    if not days_after_warning:
        for each in _warned(event):
            session.delete(each.warning)
    audit.record("event.lapsing", actor.id, event_id=event.id, days=days_after_warning)


def standing_warnings(actor: Actor, event: Event) -> list[Warned]:
    """Return those who have been warned, and will lose their place unless they pay."""
    require(actor, event, *BOOKKEEPERS)
    warned = _warned(event)
    late = _late(plan_of(event)) if warned else {}
    return [each for each in warned if _stands(each, late)]


def warn_and_lapse(event: Event) -> None:
    """Warn those who are late, and take the places of those whose warning has run out. Safe to call at any time."""
    if not terms_of(event).lapse_after_days or not is_upcoming(lock(event)) or event.starts_at <= clock.now():
        return
    plan, days, lapsed = plan_of(event), terms_of(event).lapse_after_days, []
    late = _late(plan)
    for each in _warned(event):
        if not _stands(each, late):
            session.delete(each.warning)
            continue
        del late[each.registration.id]
        if each.mail.state is MailState.SENT:
            each.warning.sent_at = each.warning.sent_at or clock.now()
        # A payment locks only its payer, so one may have come in since the list was read.
        is_over = each.lapses_at and each.lapses_at <= clock.now()
        if is_over and _stands(each, _late(plan, Registration.id == lock(each.registration).id)):
            session.delete(each.warning)
            lapsed.append(each.registration)
    session.flush()
    if lapsed:
        _lapse(event, lapsed)
    if late and days and mail.is_set_up():
        for debtor in late.values():
            _warn(plan, debtor, days)
        _tell_bookkeepers(event, len(late), days)


def _late(plan: PaymentPlan, *conditions: sa.ColumnElement[bool]) -> dict[int, Debtor]:
    has_come = sa.exists().where(Admission.registration_id == Registration.id)
    owing = debtors(plan, Registration.status == Status.CONFIRMED, ~has_come, *conditions)
    return {each.registration.id: each for each in owing if _falls_short(each.balance.paid, _overdue(plan, each))}


def _overdue(plan: PaymentPlan, debtor: Debtor) -> int:
    """All that they should have paid before today."""
    parts = plan.instalments(debtor.registration, debtor.balance.due)
    return sum(each.amount for each in parts if each.pay_by and each.pay_by < plan.today)


def _falls_short(paid: int, asked: int) -> bool:
    return (asked - paid) * 100 > asked * TOLERATED_PERCENT


def _warned(event: Event) -> list[Warned]:
    found = (
        sa.select(Registration, LapseWarning, Mail)
        .join(LapseWarning, LapseWarning.registration_id == Registration.id)
        .join(Mail, Mail.id == LapseWarning.mail_id)
        .where(Registration.event_id == event.id)
        .order_by(LapseWarning.id)
        .execution_options(populate_existing=True)
    )
    return [Warned(*row) for row in session.execute(found)]


def _stands(warned: Warned, late: dict[int, Debtor]) -> bool:
    """Whether it is about this place and this debt, and went to the address that they have now."""
    registration, warning, message = warned
    return (
        registration.id in late
        and _falls_short(late[registration.id].balance.paid, warning.amount)
        and (registration.confirmed_at or warning.created_at) <= warning.created_at
        and message.address == registration.account.email
    )


def _warn(plan: PaymentPlan, debtor: Debtor, days: int) -> None:
    registration, asked, terms = debtor.registration, _overdue(plan, debtor), terms_of(plan.event)
    missing = asked - debtor.balance.paid
    with writing_to(registration.account, plan.event) as reader:
        body = ngettext(
            "%(amount)s is overdue. Unless it reaches us within %(num)s day of this mail, you lose your place and any "
            "role, and go to the back of the waiting list.",
            "%(amount)s is overdue. Unless it reaches us within %(num)s days of this mail, you lose your place and any "
            "role, and go to the back of the waiting list.",
            days,
            amount=money.format_amount(missing, terms.currency),
        )
        opening = f"{body} {_('If you have paid, or need more time, tell the organisers.')}"
        message = payment_mails.ask_to_pay(
            reader,
            registration,
            terms,
            missing,
            reference_of(registration.id),
            subject=_("Pay to keep your place"),
            opening=opening,
        )
    add(LapseWarning(registration_id=registration.id, mail_id=message.id, amount=asked, days=days))
    registration.reminded_at = clock.now()
    log_act("payment.warned", HOST, registration)


def _lapse(event: Event, registrations: Sequence[Registration]) -> None:
    body = _l("Your place was not paid in time, so you are on the waiting list. If you have paid, tell the organisers.")
    for registration in registrations:
        release_place(registration, Status.WAITING)
        log_act("place.lapsed", HOST, registration)
        with writing_to(registration.account, event) as reader:
            reader.send(labelled(event.name, _("Your place has lapsed")), body, event.url("/me"))
    places.join_line(event, registrations)
    move_waiting_list(event)


def _tell_bookkeepers(event: Event, warned: int, days: int) -> None:
    """Their money may be at the bank already, with no statement uploaded."""
    for account in accounts_with_role(event, *BOOKKEEPERS):
        with writing_to(account, event) as reader:
            subject = ngettext("%(num)s unpaid place may lapse", "%(num)s unpaid places may lapse", warned)
            body = ngettext(
                "A warning has gone out, which gives %(num)s day. Before then, record what has reached the bank.",
                "A warning has gone out, which gives %(num)s days. Before then, record what has reached the bank.",
                days,
            )
            reader.send(labelled(event.name, subject), body, event.url("/payments/prices"))
