"""Every call to Stripe. Amounts go in and come out in the event's own units. Call none inside a write transaction."""

import json
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from datetime import UTC, datetime, timedelta
from decimal import Decimal
from typing import TYPE_CHECKING, Any

from larp.database import Json
from larp.foundation import clock
from larp.foundation.errors import Refused
from larp.foundation.i18n import _
from larp.registration import money
from larp.registration.books_models import CheckoutState, StripeTrouble

if TYPE_CHECKING:
    import stripe

API_ADDRESS = "https://api.stripe.com"
TIMEOUT_SECONDS = 15
# Stripe allows 30 minutes to a day. The longer a page stays open, the likelier that its amount is out of date.
SESSION_LASTS = timedelta(hours=1)
EVENT_TYPES: list[Any] = [
    "checkout.session.completed",
    "checkout.session.async_payment_succeeded",
    "checkout.session.async_payment_failed",
    "checkout.session.expired",
    # The fee is sometimes known only after the payment.
    "charge.updated",
    "refund.created",
    "refund.updated",
    "refund.failed",
    "charge.dispute.created",
    "charge.dispute.closed",
    "charge.dispute.funds_withdrawn",
    "charge.dispute.funds_reinstated",
]
# From docs.stripe.com/currencies. Every other has two, also ISK, UGX and HUF, which CLDR may write with none.
_DECIMALS = {
    **dict.fromkeys(("BIF", "CLP", "DJF", "GNF", "JPY", "KMF", "KRW", "MGA", "PYG", "RWF", "VND", "VUV"), 0),
    **dict.fromkeys(("XAF", "XOF", "XPF"), 0),
    **dict.fromkeys(("BHD", "JOD", "KWD", "OMR", "TND"), 3),
}
_DISPUTE_IS_OPEN = ("needs_response", "under_review")


class StripeFailed(Refused):
    """Stripe did not do as asked. ``code`` is its own name for the cause, if it gave one."""

    def __init__(self, trouble: StripeTrouble, detail: str = "", code: str | None = None) -> None:
        super().__init__(f"{trouble.label} {detail}".strip())
        self.trouble, self.code = trouble, code


@dataclass(frozen=True)
class Movement:
    """A payment, refund or dispute, with what it comes to by now: 0 for a failed refund or a dispute that was won."""

    kind: str
    stripe_id: str
    amount: int
    at: datetime


@dataclass(frozen=True)
class SessionReport:
    """How a Checkout Session stands at Stripe."""

    state: CheckoutState
    url: str | None = None
    payment_intent_id: str | None = None
    # The payment comes first.
    movements: list[Movement] = field(default_factory=list)
    fee: int = 0
    disputed: bool = False


@dataclass(frozen=True)
class FinishedSession:
    session_id: str
    reference: str
    amount: int
    opened_at: datetime


def to_stripe_units(amount: int, currency: money.Currency) -> int:
    units = money.as_decimal(amount, currency).scaleb(_DECIMALS.get(currency.code, 2))
    if units % 1:
        raise Refused(_("Stripe cannot take %(amount)s exactly.", amount=money.format_amount(amount, currency)))
    return int(units)


def from_stripe_units(units: int, currency: money.Currency) -> int:
    return round(Decimal(units).scaleb(currency.exponent - _DECIMALS.get(currency.code, 2)))


def read_webhook(payload: bytes, signature: str, secret: str) -> set[str]:
    """The ids that a webhook's event is about. It is refused unless Stripe signed it in the last five minutes."""
    import stripe

    try:
        stripe.WebhookSignature.verify_header(payload.decode(), signature, secret, stripe.Webhook.DEFAULT_TOLERANCE)
        return _ids_in(json.loads(payload))
    except (stripe.SignatureVerificationError, ValueError):
        raise Refused(_("This is not signed with the event's signing secret.")) from None


class StripeApi:
    def __init__(self, secret_key: str, currency: money.Currency) -> None:
        # Imported here: it takes a third of a second, and most installations never need it.
        import stripe

        stripe.enable_telemetry = False
        self._currency = currency
        self._v1 = stripe.StripeClient(
            secret_key,
            base_addresses={"api": API_ADDRESS},
            http_client=stripe.RequestsClient(timeout=TIMEOUT_SECONDS),
            max_network_retries=1,
        ).v1

    def check_key(self) -> str:
        """Try each kind of reading that we need. Return the account's name, if the key may read that."""
        with _asking():
            for service in (self._v1.checkout.sessions, self._v1.refunds, self._v1.disputes, self._v1.events):
                service.list({"limit": 1})
            self._v1.payment_intents.list({"limit": 1, "expand": ["data.latest_charge.balance_transaction"]})
        with suppress(StripeFailed), _asking():
            account = self._v1.accounts.retrieve_current().to_dict()
            return str((account.get("business_profile") or {}).get("name") or account["id"])
        return ""

    def add_webhook(self, url: str, description: str) -> tuple[str, str]:
        """Return the new webhook's id and signing secret."""
        with _asking():
            made = self._v1.webhook_endpoints.create(
                {"url": url, "enabled_events": EVENT_TYPES, "description": description}
            )
        return made.id, made.secret or ""

    def remove_webhook(self, webhook_id: str) -> None:
        with _asking():
            self._v1.webhook_endpoints.delete(webhook_id)

    def open_session(self, amount: int, title: str, reference: str, *, paid_url: str, back_url: str) -> tuple[str, str]:
        """Return the id and address of a new payment page. Stripe is told nothing of the payer but the reference."""
        price: stripe.params.checkout.SessionCreateParamsLineItemPriceData = {
            "currency": self._currency.code.lower(),
            "unit_amount": to_stripe_units(amount, self._currency),
            "product_data": {"name": title},
        }
        with _asking():
            made = self._v1.checkout.sessions.create(
                {
                    "mode": "payment",
                    "line_items": [{"price_data": price, "quantity": 1}],
                    "client_reference_id": reference,
                    "payment_intent_data": {"description": f"{title} {reference}"},
                    "adaptive_pricing": {"enabled": False},
                    "success_url": paid_url,
                    "cancel_url": back_url,
                    "expires_at": int((clock.now() + SESSION_LASTS).timestamp()),
                }
            )
        return made.id, made.url or ""

    def expire_session(self, session_id: str) -> None:
        """Close a payment page. One that has just been paid, or has expired, is left as it is."""
        try:
            with _asking():
                self._v1.checkout.sessions.expire(session_id)
        except StripeFailed as failure:
            if failure.trouble is not StripeTrouble.REFUSED:
                raise

    def report_on(self, session_id: str) -> SessionReport:
        with _asking():
            expand = ["payment_intent.latest_charge.balance_transaction"]
            found = self._v1.checkout.sessions.retrieve(session_id, {"expand": expand}).to_dict()
            intent = found.get("payment_intent") or {}
            if found["payment_status"] != "paid":
                return SessionReport(_unpaid_state(found["status"], intent), found.get("url"), intent.get("id"))
            theirs: Any = {"payment_intent": intent["id"], "limit": 100}
            refunds = [each.to_dict() for each in self._v1.refunds.list(theirs).auto_paging_iter()]
            disputes = [each.to_dict() for each in self._v1.disputes.list(theirs).auto_paging_iter()]
        return self._paid_report(found["amount_total"], intent, refunds, disputes)

    def ids_with_news(self, since: datetime) -> set[str]:
        """The ids of the sessions and payments that a webhook would have told of. Stripe keeps 30 days of them."""
        with _asking():
            events = self._v1.events.list(
                {"types": EVENT_TYPES, "created": {"gte": int(since.timestamp())}, "limit": 100}
            )
            return {each for event in events.auto_paging_iter() for each in _ids_in(event.to_dict())}

    def finished_sessions(self, paid_url: str, since: datetime) -> list[FinishedSession]:
        """The sessions that players have finished, among those that lead back to this address."""
        with _asking():
            listed = self._v1.checkout.sessions.list(
                {"status": "complete", "created": {"gte": int(since.timestamp())}, "limit": 100}
            )
            found = [each.to_dict() for each in listed.auto_paging_iter()]
        return [
            FinishedSession(
                each["id"],
                each["client_reference_id"],
                from_stripe_units(each["amount_total"], self._currency),
                datetime.fromtimestamp(each["created"], UTC),
            )
            for each in found
            if each.get("success_url") == paid_url and each["currency"] == self._currency.code.lower()
        ]

    def _paid_report(self, paid: int, intent: Json, refunds: list[Json], disputes: list[Json]) -> SessionReport:
        def movement(kind: str, stripe_id: str, units: int, created: int) -> Movement:
            amount = from_stripe_units(units, self._currency)
            return Movement(kind, stripe_id, amount, datetime.fromtimestamp(created, UTC))

        charge = intent["latest_charge"]
        movements = [movement("payment", intent["id"], paid, charge["created"])]
        # Stripe lists the newest first.
        for each in reversed(refunds):
            has_left = each["status"] in ("pending", "succeeded")
            movements.append(movement("refund", each["id"], -each["amount"] if has_left else 0, each["created"]))
        for each in reversed(disputes):
            taken = min(each["amount"], paid) if _is_withdrawn(each) else 0
            movements.append(movement("dispute", each["id"], -taken, each["created"]))
        postings = [
            charge.get("balance_transaction"),
            *(one for each in disputes for one in each["balance_transactions"]),
        ]
        # An account that is paid out in another currency has its fees in that one, which the books cannot hold.
        fee = sum(each["fee"] for each in postings if each and each["currency"] == self._currency.code.lower())
        return SessionReport(
            CheckoutState.PAID,
            payment_intent_id=intent["id"],
            movements=movements,
            fee=from_stripe_units(fee, self._currency),
            disputed=any(each["status"].endswith(_DISPUTE_IS_OPEN) for each in disputes),
        )


def _unpaid_state(status: str, intent: Json) -> CheckoutState:
    if status != "complete":
        return CheckoutState.OPEN if status == "open" else CheckoutState.EXPIRED
    has_failed = intent.get("status") in ("requires_payment_method", "canceled")
    return CheckoutState.FAILED if has_failed else CheckoutState.PROCESSING


def _is_withdrawn(dispute: Json) -> bool:
    """Judged by its postings, not its status: an inquiry takes nothing, and a win gives it back."""
    amounts = [each["amount"] for each in dispute["balance_transactions"]]
    return sum(amount < 0 for amount in amounts) > sum(amount > 0 for amount in amounts)


def _ids_in(event: Json) -> set[str]:
    about = event.get("data", {}).get("object", {})
    return {each for each in (about.get("id"), about.get("payment_intent")) if isinstance(each, str)}


@contextmanager
def _asking() -> Iterator[None]:
    import stripe

    # Stripe's words for the first two quote part of the key, so they are not passed on.
    try:
        yield
    except stripe.AuthenticationError:
        raise StripeFailed(StripeTrouble.KEY) from None
    except stripe.PermissionError:
        raise StripeFailed(StripeTrouble.RIGHTS) from None
    except stripe.InvalidRequestError as error:
        raise StripeFailed(StripeTrouble.REFUSED, error.user_message or "", error.code) from None
    except stripe.StripeError:
        raise StripeFailed(StripeTrouble.UNREACHABLE) from None
