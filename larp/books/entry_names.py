"""What to call an entry of the ledger, on a receipt or in an export."""

from larp.books.card_sync import LIVE_KEYS, TEST_KEYS
from larp.foundation.i18n import _, _l
from larp.registration.models import Payment, PaymentMethod

_CARD_ENTRIES = {
    "refund-returned": _l("Refund that failed"),
    "dispute": _l("Disputed, and taken back by the bank"),
    "dispute-returned": _l("Returned after a dispute"),
}


def name_of_payment(payment: Payment) -> str:
    if payment.reverses_id:
        return _("Correction")
    if payment.method is PaymentMethod.HANDOVER:
        return _("Came with the ticket") if payment.amount > 0 else _("Passed on with the ticket")
    name = str(_CARD_ENTRIES.get(_card_parts(payment)[0]) or (_("Payment") if payment.amount > 0 else _("Refund")))
    return _("%(entry)s (a test)", entry=name) if (payment.outside_key or "").startswith(TEST_KEYS) else name


def stripe_id_of(payment: Payment) -> str:
    return _card_parts(payment)[1]


def _card_parts(payment: Payment) -> list[str]:
    key = payment.outside_key or ""
    return key.split(":")[1:3] if key.startswith((LIVE_KEYS, TEST_KEYS)) else ["", ""]
