"""The waiting list and the lottery, and one person's place, ticket and payments."""

from flask import request
from sqlalchemy.orm import joinedload

from larp.database import fetch, session
from larp.events.models import Event, Staff
from larp.events.rights import BOOKKEEPERS
from larp.foundation.errors import Conflict, Refused
from larp.foundation.i18n import _, ngettext
from larp.registration import cancellation_fees, lottery, payments, places, prices
from larp.registration.models import Draw, Registration, Status, TicketType
from larp.registration.payment_mistakes import doubt_about
from larp.registration.price_steps import today_at
from larp.registration.terms import terms_of
from larp.registration.tickets import tickets_of
from larp.signup import giving_places, managing_places
from larp.signup.cancelling import cancel
from larp.web.kit.access import my_roles, staff
from larp.web.kit.fields import choices
from larp.web.kit.identity import me
from larp.web.kit.pages import Response, done, download, page, pages, paginate, refusals_shown_on
from larp.web.registration.forms import BirthDateForm, PersonTicketForm
from larp.web.registration.money_forms import PaymentForm

blueprint = pages("places", "/events/<slug:event>/places")
organiser = staff(Staff.ORGANISER)
bookkeeper = staff(*BOOKKEEPERS)


@blueprint.get("")
@organiser
def index(event: Event) -> Response:
    with_ticket = joinedload(Registration.ticket_type)
    return page(
        "registration/places.html",
        event=event,
        terms=terms_of(event),
        counts=places.count_by_status(event),
        left=places.places_left(event),
        held=sum(places.vacancies(event).held.values()),
        offers=session.scalars(places.in_line(event, Status.OFFERED).options(with_ticket)).all(),
        waiting=paginate(places.in_line(event).options(with_ticket)),
        draws=[(draw, lottery.is_reproducible(draw)) for draw in lottery.draws_of(event)],
    )


@blueprint.post("/draw")
@organiser
def draw(event: Event) -> Response:
    drawn = managing_places.draw_lottery(me(), event)
    message = ngettext(
        "Drawn: %(num)s of %(all)s has a place. Everyone is told.",
        "Drawn: %(num)s of %(all)s have a place. Everyone is told.",
        drawn.winners,
        all=len(drawn.entries),
    )
    return done(message, "places.index", event=event)


@blueprint.get("/draws/<int:draw_id>")
@organiser
def draw_record(event: Event, draw_id: int) -> Response:
    return download(lottery.record_of(fetch(Draw, draw_id, event_id=event.id)).encode(), f"draw-{draw_id}.json")


@blueprint.get("/<int:registration_id>")
@bookkeeper
def person(event: Event, registration_id: int) -> Response:
    return _person_page(fetch(Registration, registration_id, event_id=event.id))


@blueprint.post("/<int:registration_id>/place")
@organiser
def change_place(event: Event, registration_id: int) -> Response:
    registration = fetch(Registration, registration_id, event_id=event.id)
    match act := request.form.get("act"):
        case "give" | "give-beyond":
            managing_places.give_place_now(me(), registration, beyond_capacity=act == "give-beyond")
        case "first" | "last":
            managing_places.put_in_line(me(), registration, first=act == "first")
        case "renew":
            managing_places.renew_offer(me(), registration)
        case "cancel" | "cancel-without-fee":
            cancel(me(), registration, keep_fee=act == "cancel")
        case _:
            raise Refused(_("That is not something that can be done with a place."))
    return _back(registration, f"{registration.name}: {registration.status.label}.")


@blueprint.post("/<int:registration_id>/ticket")
@organiser
def change_ticket(event: Event, registration_id: int) -> Response:
    registration = fetch(Registration, registration_id, event_id=event.id)
    form = _ticket_form(registration, sent=True)
    if form.validate():
        with refusals_shown_on(form):
            managing_places.change_ticket(me(), registration, fetch(TicketType, form.ticket.data, event_id=event.id))
            return _back(registration, _("The ticket is saved."))
    return _person_page(registration, ticket_form=form)


@blueprint.post("/<int:registration_id>/born")
@organiser
def record_birth_date(event: Event, registration_id: int) -> Response:
    registration = fetch(Registration, registration_id, event_id=event.id)
    form = BirthDateForm(born=registration.born)
    if form.validate() and form.born.data:
        with refusals_shown_on(form):
            giving_places.record_birth_date(me(), registration, form.born.data)
            return _back(registration, _("The date of birth is recorded."))
    return _person_page(registration, born_form=form)


@blueprint.post("/<int:registration_id>/payments")
@bookkeeper
def record_payment(event: Event, registration_id: int) -> Response:
    registration, form = fetch(Registration, registration_id, event_id=event.id), PaymentForm()
    if form.validate():
        with refusals_shown_on(form):
            amount, day = form.signed_amount(terms_of(event).currency), form.day(event)
            if form.doubted.data != str(amount) and (doubt := doubt_about(registration, amount)):
                form.doubted.data = str(amount)
                raise Conflict(_("%(doubt)s If it is right, press “Record it” again.", doubt=doubt), field="amount")
            payments.record_payment(
                me(), registration, amount, paid_on=day, method=form.method.data, note=form.note.data
            )
            return _back(registration, _("The refund is recorded.") if amount < 0 else _("The payment is recorded."))
    return _person_page(registration, payment_form=form)


def _back(registration: Registration, message: str) -> Response:
    return done(message, "places.person", event=registration.event, registration_id=registration.id)


def _ticket_form(registration: Registration, *, sent: bool) -> PersonTicketForm:
    form = PersonTicketForm(request.form if sent else None, ticket=registration.ticket_type_id)
    form.ticket.choices = choices({str(each.id): each.name for each in tickets_of(registration.event)})
    return form


def _person_page(registration: Registration, **failed: object) -> Response:
    event, is_organiser = registration.event, Staff.ORGANISER in my_roles()
    statement = payments.statement_of(registration, names_options=is_organiser)
    forms = {
        "ticket_form": _ticket_form(registration, sent=False),
        "born_form": BirthDateForm(None, born=registration.born),
        "payment_form": PaymentForm(None).suggest(event, statement),
    }
    return page(
        "registration/person.html",
        event=event,
        registration=registration,
        statement=statement,
        is_organiser=is_organiser,
        has_own_price=prices.has_own_price(registration),
        fee=cancellation_fees.fee_today(registration),
        today=today_at(event),
        has_room=places.has_room_for(registration),
        place_in_line=places.place_in_line(registration),
        **forms | failed,
    )
