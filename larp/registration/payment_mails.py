"""Mail that asks for money, with all that is needed to pay."""

from larp.accounts.writing_to import Reader, writing_to
from larp.events.own_words import own_words
from larp.foundation.dates import full_date
from larp.foundation.i18n import _
from larp.mail.models import Mail
from larp.registration import money, ways_to_pay
from larp.registration.instalments import NextPayment
from larp.registration.models import Registration, SignupTerms
from rules.words import labelled


def payment_reminder(registration: Registration, terms: SignupTerms, upcoming: NextPayment, reference: str) -> Mail:
    with writing_to(registration.account, registration.event) as reader:
        amount = money.format_amount(upcoming.amount, terms.currency)
        day = upcoming.pay_by and full_date(upcoming.pay_by)
        if upcoming.is_late:
            request = _("Pay %(amount)s now. It has been due since %(day)s.", amount=amount, day=day)
        elif day:
            request = _("Pay %(amount)s by %(day)s.", amount=amount, day=day)
        else:
            request = _("Pay %(amount)s now.", amount=amount)
        opening = f"{request} {_('If you have just paid, it may not be recorded yet.')}"
        return ask_to_pay(
            reader, registration, terms, upcoming.amount, reference, subject=_("A reminder to pay"), opening=opening
        )


def ask_to_pay(
    reader: Reader,
    registration: Registration,
    terms: SignupTerms,
    amount: int,
    reference: str,
    *,
    subject: str,
    opening: str,
) -> Mail:
    """Mail the opening paragraph, and then each way to pay this amount."""
    event, paragraphs = registration.event, [opening]
    # The same for everyone, since a mail never tells of its reader's limits.
    if topics := ", ".join(own_words(event, each.name) for each in event.ingredients if not each.avoidable):
        warning = _(
            "Nobody at this event can opt out of: %(topics)s. Before you pay, see your own page, which says if any of"
            " that goes beyond your limits.",
            topics=topics,
        )
        paragraphs.append(warning)
    paragraphs += ways_to_pay.paragraphs_for_mail(terms, amount, reference)
    paragraphs.append(_("Your own page has every way to pay: %(link)s", link=event.url("/me")))
    sent = reader.send(labelled(event.name, subject), *paragraphs)
    sent.qr_text = ways_to_pay.bank_code(terms, amount, reference) or ""
    return sent
