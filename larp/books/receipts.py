"""A player's receipt: what their place costs, and the money that has changed hands."""

from dataclasses import dataclass
from datetime import date

from larp.accounts.models import Actor
from larp.events.models import Staff
from larp.events.rights import BOOKKEEPERS, require, roles_of
from larp.foundation.i18n import _
from larp.registration.charges import ChargeLine
from larp.registration.models import Payment, Registration
from larp.registration.money import Currency
from larp.registration.payments import Balance, statement_of
from larp.registration.price_steps import today_at


@dataclass(frozen=True)
class Receipt:
    issuer: str
    payer: str
    reference: str
    issued_on: date
    currency: Currency
    charges: list[ChargeLine]
    # By date. An entry that was a mistake is left out, with the one that undid it.
    payments: list[Payment]
    balance: Balance


def receipt_of(actor: Actor, registration: Registration) -> Receipt:
    """Return the receipt as it stands today, for the player or a bookkeeper."""
    event, is_own = registration.event, actor.id == registration.account_id
    if not is_own:
        require(actor, event, *BOOKKEEPERS)
    statement = statement_of(registration)
    charges = statement.charges
    if charges and not is_own and Staff.ORGANISER not in roles_of(actor, event):
        # Which options someone picked are answers of theirs, which a treasurer does not see.
        charges = [ChargeLine(_("Taking part"), statement.balance.due)]
    undone = {each.reverses_id for each in statement.payments}
    standing = [each for each in statement.payments if each.id not in undone and not each.reverses_id]
    return Receipt(
        issuer=statement.terms.account_holder or event.campaign.name,
        payer=registration.name,
        reference=statement.reference,
        issued_on=today_at(event),
        currency=statement.terms.currency,
        charges=charges,
        payments=sorted(standing, key=lambda each: each.paid_on),
        balance=statement.balance,
    )
