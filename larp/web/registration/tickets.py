"""Ticket types, and how places are given out."""

from functools import partial

from larp.books.card_sync import stripe_account_of
from larp.database import fetch
from larp.events.models import Event, Staff
from larp.foundation.i18n import _
from larp.registration import money, places, tickets
from larp.registration.models import TicketType
from larp.registration.place_models import SharedCap
from larp.registration.terms import terms_of
from larp.signup import managing_places
from larp.web.kit.access import staff
from larp.web.kit.fields import choices
from larp.web.kit.identity import me
from larp.web.kit.pages import Response, done, page, pages, refusals_shown_on
from larp.web.registration.forms import AllocationForm, SharedCapForm, TicketForm

blueprint = pages("tickets", "/events/<slug:event>/tickets")
organiser = staff(Staff.ORGANISER)
edit_page = partial(page, "registration/edit.html", back="tickets.index")


@blueprint.get("")
@organiser
def index(event: Event) -> Response:
    return page(
        "registration/tickets.html",
        event=event,
        tickets=tickets.tickets_of(event),
        free=places.vacancies(event),
        caps=places.shared_caps_of(event),
        terms=terms_of(event),
        takes_cards=stripe_account_of(event) is not None,
    )


@blueprint.app_template_filter("money")
def shown_money(amount: int, currency: money.Currency) -> str:
    return money.format_amount(amount, currency)


@blueprint.route("/new", methods=["GET", "POST"])
@blueprint.route("/<int:ticket_type_id>", methods=["GET", "POST"])
@organiser
def edit(event: Event, ticket_type_id: int | None = None) -> Response:
    ticket = None if ticket_type_id is None else fetch(TicketType, ticket_type_id, event_id=event.id)
    currency = terms_of(event).currency
    columns = ("name", "description", "capacity", "plays", "listed")
    if ticket:
        form = TicketForm(
            price=money.format_for_input(ticket.price, currency), **{key: getattr(ticket, key) for key in columns}
        )
    else:
        form = TicketForm()
        del form.reprice
    form.price.label.text = _("Price in %(currency)s", currency=currency)
    if form.validate_on_submit():
        with refusals_shown_on(form):
            wanted = tickets.TicketDetails(
                price=form.price.amount(currency), **{key: form[key].data for key in columns}
            )
            if ticket:
                managing_places.edit_ticket(me(), event, ticket, wanted, reprice=form.reprice.data)
            else:
                tickets.add_ticket(me(), event, wanted)
            return done(_("The ticket type is saved."), "tickets.index", event=event)
    return edit_page(form=form, title=_("A ticket type"))


@blueprint.post("/<int:ticket_type_id>/remove")
@organiser
def remove(event: Event, ticket_type_id: int) -> Response:
    tickets.remove_ticket(me(), event, fetch(TicketType, ticket_type_id, event_id=event.id))
    return done(_("The ticket type is removed."), "tickets.index", event=event)


@blueprint.route("/caps/new", methods=["GET", "POST"])
@blueprint.route("/caps/<int:cap_id>", methods=["GET", "POST"])
@organiser
def edit_cap(event: Event, cap_id: int | None = None) -> Response:
    cap = None if cap_id is None else fetch(SharedCap, cap_id, event_id=event.id)
    form = SharedCapForm(obj=cap)
    form.ticket_type_ids.choices = choices({each.id: each.name for each in tickets.tickets_of(event)})
    if form.validate_on_submit():
        with refusals_shown_on(form):
            places_between, ids = form.capacity.data or 0, form.ticket_type_ids.data or []
            managing_places.save_cap(
                me(), event, cap, name=form.name.data, capacity=places_between, ticket_type_ids=ids
            )
            return done(_("The shared cap is saved."), "tickets.index", event=event)
    return edit_page(form=form, title=_("A shared cap"))


@blueprint.post("/caps/<int:cap_id>/remove")
@organiser
def remove_cap(event: Event, cap_id: int) -> Response:
    managing_places.remove_cap(me(), event, fetch(SharedCap, cap_id, event_id=event.id))
    return done(_("The shared cap is removed."), "tickets.index", event=event)


@blueprint.route("/allocation", methods=["GET", "POST"])
@organiser
def allocation(event: Event) -> Response:
    terms = terms_of(event)
    form = AllocationForm(obj=terms, method="lottery" if terms.lottery else "first-come")
    if form.validate_on_submit():
        with refusals_shown_on(form):
            managing_places.set_allocation(
                me(),
                event,
                by_lottery=form.method.data == "lottery",
                offer_hours=form.offer_hours.data or 0,
                handovers=form.handovers.data,
                hold_minutes=form.hold_minutes.data,
            )
            return done(_("Saved."), "tickets.index", event=event)
    return edit_page(form=form, title=_("How places are given out"))
