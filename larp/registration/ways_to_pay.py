"""How a player can pay: the club's bank account with its QR code, and the organiser's link."""

import re
from urllib.parse import quote, urlsplit

from stdnum import bic as bics
from stdnum import iban as ibans

from larp import audit, mail
from larp.accounts.models import Account, Actor
from larp.accounts.writing_to import writing_to
from larp.database import lock
from larp.events.models import Event
from larp.events.rights import BOOKKEEPERS, accounts_with_role, require
from larp.foundation.errors import Refused
from larp.foundation.i18n import _, _l
from larp.registration import money
from larp.registration.models import SignupTerms
from larp.registration.terms import terms_of

LONGEST_HOLDER = 70
# EPC069-12 allows 331 bytes in all. This is what the other fields leave at their longest.
_HOLDER_BYTES = 210
_EEA = re.compile("AT|BE|BG|CY|CZ|DE|DK|EE|ES|FI|FR|GR|HR|HU|IE|IS|IT|LI|LT|LU|LV|MT|NL|NO|PL|PT|RO|SE|SI|SK")
# The rest of SEPA, where a code must also give the BIC.
_NEEDS_BIC = re.compile("AD|AL|CH|GB|GI|MC|MD|ME|MK|RS|SM|VA")
_PLACEHOLDER = re.compile(r"\{(\w*)\}")
PLACEHOLDERS = ("amount", "cents", "currency", "reference")


def set_ways_to_pay(
    actor: Actor,
    event: Event,
    *,
    holder: str = "",
    iban: str = "",
    bic: str = "",
    link: str = "",
    instructions: str = "",
) -> None:
    """Save what players are told. The other bookkeepers hear of any change, since it decides who gets the money."""
    require(actor, event, *BOOKKEEPERS)
    terms = terms_of(lock(event))
    before = _payee(terms)
    _check_link(link)
    terms.account_holder, terms.iban, terms.bic = _check_bank_account(holder, iban, bic, terms.currency)
    terms.payment_link, terms.payment_instructions = link, instructions
    audit.record("event.payment-terms", actor.id, event_id=event.id)
    if (payee := _payee(terms)) != before:
        announce_new_payee(actor, event, payee or _("Players are no longer told how to pay."))


def announce_new_payee(actor: Actor, event: Event, details: str) -> None:
    """Mail the event's other organisers and treasurers."""
    if isinstance(actor, Account):
        subject = _l("%(event)s: how people pay has changed", event=event.name)
        news = _l("%(name)s has changed how people pay. If you did not expect this, check it.", name=actor.name)
        for other in accounts_with_role(event, *BOOKKEEPERS):
            if other.id != actor.id:
                with writing_to(other, event) as reader:
                    mail.mention(reader.send(subject, news, details, event.url("/payments/terms")), actor.id)


def paragraphs_for_mail(terms: SignupTerms, amount: int, reference: str) -> list[str]:
    """Return each way to pay this amount, in plain text."""
    transfer = [_("Your reference: %(reference)s", reference=reference)]
    if terms.iban:
        transfer[:0] = [
            _("Transfer to: %(name)s", name=terms.account_holder),
            _("IBAN: %(iban)s", iban=spaced_iban(terms)),
            *([_("BIC: %(bic)s", bic=terms.bic)] if terms.bic else []),
        ]
    if bank_code(terms, amount, reference):
        transfer.append(_("Your banking app can read all this from the QR code in this mail, or on your own page."))
    link = filled_link(terms, amount, reference)
    paragraphs = ["\n".join(transfer), link and _("The payment page: %(link)s", link=link), terms.payment_instructions]
    return [each for each in paragraphs if each]


def _payee(terms: SignupTerms) -> str:
    parts = terms.account_holder, spaced_iban(terms), terms.bic, terms.payment_link, terms.payment_instructions
    return "\n".join(filter(None, parts))


def _check_bank_account(holder: str, iban: str, bic: str, currency: money.Currency) -> tuple[str, str, str]:
    """Return the three as they are stored. All are empty for an event that gives no account."""
    holder, iban, bic = (
        " ".join(holder.split()),
        ibans.compact(iban).removeprefix("IBAN").lstrip(":"),
        bics.compact(bic),
    )
    if not (holder or iban or bic):
        return "", "", ""
    if not ibans.is_valid(iban):
        raise Refused(_("That is not an IBAN, or one of its characters is mistyped."), field="iban")
    if not 0 < len(holder) <= LONGEST_HOLDER:
        message = _("Give the holder's name as the bank has it, in at most %(most)s letters.", most=LONGEST_HOLDER)
        raise Refused(message, field="account_holder")
    if bic and not bics.is_valid(bic):
        raise Refused(_("That is not a BIC, which has 8 or 11 letters and digits."), field="bic")
    if not bic and currency.code == "EUR" and _NEEDS_BIC.match(iban):
        raise Refused(_("Banks need the BIC to send euros to an account in that country."), field="bic")
    return holder, iban, bic


def spaced_iban(terms: SignupTerms) -> str:
    return ibans.format(terms.iban)


def bank_code(terms: SignupTerms, amount: int, reference: str) -> str | None:
    """The text of an EPC069-12 QR code, from which a banking app fills in a transfer. It is for euros within SEPA."""
    if terms.currency_code != "EUR" or not (_EEA.match(terms.iban) or _NEEDS_BIC.match(terms.iban)) or amount <= 0:
        return None
    holder = terms.account_holder.encode()[:_HOLDER_BYTES].decode(errors="ignore")
    euros = f"EUR{money.as_decimal(amount, terms.currency):.2f}"
    # Version 2, in UTF-8, with no purpose code. A structured reference rules out free text, so it comes last.
    return "\n".join(["BCD", "002", "1", "SCT", terms.bic, holder, terms.iban, euros, "", reference])


def _check_link(link: str) -> None:
    if link and not _is_web_address(link):
        raise Refused(_("A payment link starts with https://."), field="link")
    if unknown := [name for name in _PLACEHOLDER.findall(link) if name.lower() not in PLACEHOLDERS]:
        known = ", ".join(f"{{{name}}}" for name in PLACEHOLDERS)
        message = _("A link cannot have {%(name)s} filled in. It can have %(known)s.", name=unknown[0], known=known)
        raise Refused(message, field="link")


def filled_link(terms: SignupTerms, amount: int, reference: str) -> str:
    """The organiser's link with this person's figures in it. Empty if there is none."""
    figures = money.format_for_input(amount, terms.currency), str(amount), terms.currency_code, reference
    values = dict(zip(PLACEHOLDERS, map(quote, figures), strict=True))
    return _PLACEHOLDER.sub(lambda found: values.get(found[1].lower(), found[0]), terms.payment_link)


def _is_web_address(link: str) -> bool:
    try:
        parts = urlsplit(link)
    except ValueError:
        return False
    return parts.scheme in ("http", "https") and bool(parts.hostname)
