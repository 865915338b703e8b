"""What the page of the books shows: the figures, and the people behind the one that is chosen."""

from flask import request

from larp.books import card_sync, expenses
from larp.books.figures import NO_TICKET, Books, PayerFilter, add_up
from larp.events.models import Event
from larp.foundation.i18n import _, _l
from larp.registration.models import PaymentMethod
from larp.registration.payments import reference_of
from larp.registration.terms import terms_of
from larp.registration.tickets import tickets_of
from larp.web.kit.identity import me
from larp.web.kit.pages import ROWS_A_PAGE, Paged, Response, page, page_number

# What ``?show=`` may be: the figure whose people it lists, and its label.
VIEWS = {
    "expected": ("expected", _l("Expected")),
    "received": ("received", _l("Received")),
    "owing": ("outstanding", _l("Outstanding")),
    "due": ("due_now", _l("Due by now")),
    "overpaid": ("owed_back", _l("Owed back")),
    "all": ("", _l("Everyone")),
}


def books_page(event: Event) -> Response:
    books = Books(me(), event)
    by_ticket = books.by_ticket_type()
    tickets = {each.id: each.name for each in tickets_of(event)} | {NO_TICKET: _("A ticket type that has gone")}
    show = asked if (asked := request.args.get("show", "")) in VIEWS else "owing"
    ticket_id = request.args.get("ticket", type=int)
    chosen = PayerFilter(
        figure=VIEWS[show][0],
        ticket_type_id=ticket_id if ticket_id in tickets else None,
        method=next((each for each in PaymentMethod if each == request.args.get("method")), None),
        search=request.args.get("q", "").strip()[:500],
    )
    count = books.count(chosen)
    number = page_number(count)
    has_sum = not chosen.search and (chosen.figure or chosen.method)
    return page(
        "books/index.html",
        event=event,
        terms=terms_of(event),
        views=VIEWS,
        show=show,
        chosen=chosen,
        tickets=tickets,
        by_ticket=by_ticket,
        totals=add_up(by_ticket),
        by_method=books.by_method(),
        paged=Paged(books.payers(chosen, slice((number - 1) * ROWS_A_PAGE, number * ROWS_A_PAGE)), number, count),
        listed_sum=books.sum_of(chosen) if has_sum else None,
        spending=expenses.spending_of(me(), event),
        stripe=card_sync.stripe_account_of(event),
        disputed=books.disputed(),
        reference_of=reference_of,
    )
