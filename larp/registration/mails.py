"""What people are told by mail about their place."""

from datetime import datetime

from larp import mail
from larp.accounts.writing_to import Reader, writing_to
from larp.events.models import Event
from larp.foundation import clock
from larp.foundation.dates import weekday_and_date
from larp.foundation.i18n import _, _l
from larp.foundation.languages import in_language
from larp.mail.models import Mail
from larp.registration import codes, money
from larp.registration.models import CheckinCode, CodeKind, Registration, Status
from larp.registration.payments import balance_of
from larp.registration.terms import terms_of
from rules.words import labelled


def mail_status(registration: Registration) -> None:
    """Tell someone where they now stand."""
    if registration.status is Status.CONFIRMED:
        code = codes.live_codes([registration.id], CodeKind.TICKET)[registration.id]
        mail_ticket(registration, code, _l("You have a place"))
    else:
        with writing_to(registration.account, registration.event) as reader:
            _send(reader, registration, *_news(registration)).offers_place = registration.status is Status.OFFERED


def _news(registration: Registration) -> tuple[str, str]:
    event = registration.event
    match registration.status:
        case Status.IN_LOTTERY:
            news = _("You are in the lottery"), _("We will write again after the draw.")
        case Status.WAITING:
            news = _("You are on the waiting list"), _("There is no place for you yet. We will write when there is.")
        case Status.OFFERED:
            news = _offer(registration)
        case Status.TOO_YOUNG:
            news = (
                _("We cannot give you a place"),
                _(
                    "Everyone must be %(age)s on the first day. If we have your age wrong, tell the organisers.",
                    age=event.minimum_age,
                ),
            )
        case Status.CANCELLED if registration.offer_expires_at:
            news = _("Your offer has lapsed"), _("It was not accepted in time. You can join the waiting list again.")
        case _:
            news = _("Your sign-up is cancelled"), _refund(registration)
    return news


def reword_offer(message: Mail, registration: Registration) -> None:
    """Put an offer's new deadline in its mail, which has not gone yet."""
    with in_language(message.language):
        message.body = _body(registration, *_offer(registration))


def mail_ticket(registration: Registration, code: CheckinCode, subject: str) -> None:
    """The ticket as a picture, a short code and a link, one of which works in any mail program. Give ``_l`` text."""
    with writing_to(registration.account, registration.event) as reader:
        paragraphs = [
            _("Show your ticket's QR code at the door, or give this code: %(code)s", code=codes.printed_short(code)),
            codes.qr_text(code),
            _("Your own page shows what is left to do, and anything there is to pay."),
        ]
        _send(reader, registration, subject, "\n\n".join(paragraphs)).qr_text = codes.qr_text(code)
    code.mailed_at = clock.now()


def handed_over(giver: Registration, taker: Registration) -> None:
    with writing_to(giver.account, giver.event) as reader:
        body = _("%(name)s has it now, and your codes no longer work.", name=taker.name)
        mail.mention(_send(reader, giver, _("Your ticket is handed over"), body), taker.account_id)


def extra_sold_out(registration: Registration) -> None:
    with writing_to(registration.account, registration.event) as reader:
        body = _(
            "An option that you picked ran out before you had your place. It is off your answers, and is not charged."
        )
        _send(reader, registration, _("An option has run out"), body)


def format_moment(event: Event, moment: datetime) -> str:
    """A time as clocks at the event show it, with its zone."""
    local = event.local(moment)
    return f"{weekday_and_date(local.date())}, {local:%H:%M} ({event.time_zone})"


def _refund(registration: Registration) -> str:
    balance, currency = balance_of(registration), terms_of(registration.event).currency
    if not balance.due:
        return _("If you have paid anything, ask the organisers about a refund.")
    fee, rest = (money.format_amount(each, currency) for each in (balance.due, balance.overpaid))
    return _("Of what you paid, %(fee)s is kept as a fee, and %(rest)s is owed back to you.", fee=fee, rest=rest)


def _offer(registration: Registration) -> tuple[str, str]:
    expiry = format_moment(registration.event, registration.offer_expires_at or registration.event.ends_at)
    deadline = _("Accept it by %(time)s, or it goes to the next person.", time=expiry)
    return _("A place is free for you"), deadline


def _send(reader: Reader, registration: Registration, subject: str, body: str) -> Mail:
    return reader.send(labelled(registration.event.name, subject), _body(registration, subject, body))


def _body(registration: Registration, subject: str, body: str) -> str:
    return f"{subject}.\n\n{body}\n\n{registration.event.url('/me')}"
