"""How a player is asked to pay, and their receipt."""

from dataclasses import dataclass

from markupsafe import Markup

from larp.books import card_payments
from larp.books.entry_names import name_of_payment
from larp.books.receipts import receipt_of
from larp.database import fetch
from larp.events.models import Event
from larp.events.rights import BOOKKEEPERS
from larp.printing import qr
from larp.registration import ways_to_pay
from larp.registration.lookup import own_registration
from larp.registration.models import Registration
from larp.registration.payments import Statement
from larp.web.kit.access import signed_in, staff
from larp.web.kit.identity import me
from larp.web.kit.pages import Response, fragment, page, pages

blueprint = pages("receipts", "/events/<slug:event>")


@dataclass(frozen=True)
class Ways:
    """One amount, filled in to each way of paying that the event has."""

    amount: int
    bank_code: Markup | None
    link: str


def how_to_pay(registration: Registration, statement: Statement) -> Markup:
    """Return the ways to make the next payment, and to pay all that is left if that is more. Empty if nothing is."""
    if statement.next_payment is None:
        return Markup()
    amounts = dict.fromkeys([statement.next_payment.amount, statement.balance.owed])
    return fragment(
        "books/_how_to_pay.html",
        event=registration.event,
        statement=statement,
        choices=[_ways_for(statement, amount) for amount in amounts],
        iban=ways_to_pay.spaced_iban(statement.terms),
        card=card_payments.card_offer(registration),
    )


@blueprint.get("/me/receipt")
@signed_in
def own(event: Event) -> Response:
    return _receipt_page(own_registration(me(), event))


@blueprint.get("/payments/receipts/<int:registration_id>")
@staff(*BOOKKEEPERS)
def show(event: Event, registration_id: int) -> Response:
    return _receipt_page(fetch(Registration, registration_id, event_id=event.id))


def _receipt_page(registration: Registration) -> Response:
    receipt = receipt_of(me(), registration)
    return page("books/receipt.html", event=registration.event, receipt=receipt, name_of=name_of_payment)


def _ways_for(statement: Statement, amount: int) -> Ways:
    code = ways_to_pay.bank_code(statement.terms, amount, statement.reference)
    link = ways_to_pay.filled_link(statement.terms, amount, statement.reference)
    return Ways(amount, Markup(qr.svg(code)) if code else None, link)
