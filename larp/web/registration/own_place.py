"""A player's own place: its card, an offer, cancelling and handing over."""

from flask import request, url_for
from markupsafe import Markup

from larp.events.models import Event
from larp.foundation.errors import Conflict
from larp.foundation.i18n import _
from larp.foundation.settings import settings
from larp.registration import cancellation_fees, payments, places, prices
from larp.registration.lookup import own_registration
from larp.registration.models import SIGNED_UP, Registration, Status
from larp.registration.price_steps import today_at
from larp.signup import cancelling, giving_places, handover, steps
from larp.web.books.paying import how_to_pay
from larp.web.consent.steps import limits_warning
from larp.web.kit.access import public, signed_in
from larp.web.kit.identity import me, visitor
from larp.web.kit.pages import Response, done, fragment, page, pages
from larp.web.registration.own_price import price_notes
from larp.web.registration.signup import account_first

blueprint = pages("own_place", "/events/<slug:event>")


def card(registration: Registration) -> Markup:
    event, status, statement = registration.event, registration.status, payments.statement_of(registration)
    outgoing = handover.outgoing(registration)
    path = outgoing and url_for("own_place.take_over", event=event, token=outgoing.token)
    is_unconfirmed = status in SIGNED_UP and status is not Status.CONFIRMED
    price = prices.quote_for(registration).total if is_unconfirmed else statement.balance.due
    notes = (
        price_notes(registration, statement.terms, price, with_plan=status is Status.OFFERED)
        if status in SIGNED_UP
        else ""
    )
    return fragment(
        "registration/_card.html",
        event=event,
        registration=registration,
        statement=statement,
        how_to_pay=how_to_pay(registration, statement),
        price=price,
        price_notes=notes,
        today=today_at(event),
        place_in_line=places.place_in_line(registration) if status is Status.WAITING else None,
        may_edit=steps.may_edit(registration),
        signed_up=status in SIGNED_UP,
        has_checked=steps.has_checked(registration),
        may_withdraw=(status in SIGNED_UP or status is Status.DRAFT) and cancelling.may_withdraw(registration),
        may_hand_over=handover.may_hand_over(registration),
        handover_link=path and settings().base_url + path,
        incoming=handover.incoming(registration),
        warning=limits_warning(registration) if statement.balance.owed or status is Status.OFFERED else "",
    )


@blueprint.post("/me/accept")
@signed_in
def accept(event: Event) -> Response:
    giving_places.accept_offer(me(), own_registration(me(), event))
    return done(_("The place is yours."), "me.show", event=event)


@blueprint.route("/me/cancel", methods=["GET", "POST"])
@signed_in
def give_up(event: Event) -> Response:
    registration = own_registration(me(), event)
    fee = cancellation_fees.fee_today(registration)
    if request.method == "POST":
        if fee > request.form.get("fee", fee, int):
            raise Conflict(_("The fee has gone up since you opened the page, so nothing is cancelled. Look again."))
        cancelling.cancel(me(), registration)
        return done(_("Your sign-up is cancelled."), "me.show", event=event)
    return page(
        "registration/cancel.html",
        event=event,
        registration=registration,
        statement=payments.statement_of(registration),
        fee=fee,
        may_hand_over=handover.may_hand_over(registration),
    )


@blueprint.post("/me/handover")
@signed_in
def hand_over(event: Event) -> Response:
    handover.start(me(), own_registration(me(), event))
    return done(None, "me.show", event=event)


@blueprint.post("/me/handover/stop")
@signed_in
def keep(event: Event) -> Response:
    handover.withdraw(me(), own_registration(me(), event))
    return done(_("You keep your ticket. The link no longer works."), "me.show", event=event)


@blueprint.route("/take-over/<token>", methods=["GET", "POST"])
@public
def take_over(event: Event, token: str) -> Response:
    giver = handover.find(event, token).giver
    if not visitor():
        return account_first()
    if request.method == "POST":
        handover.claim(me(), event, token)
        return done(None, "signup.start", event=event)
    statement = payments.statement_of(giver)
    return page(
        "registration/take_over.html",
        event=event,
        is_own=giver.account_id == me().id,
        ticket=giver.ticket_type,
        currency=statement.terms.currency,
        to_pay=max(0, prices.ticket_price(giver) - statement.balance.paid),
    )
