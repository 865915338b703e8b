"""The door's pages that need a connection: who is on site, walk-ins, the log, and getting ready."""

from collections import Counter
from urllib.parse import urlsplit

from flask import flash, redirect, request, url_for
from markupsafe import Markup
from wtforms import BooleanField, DateField, RadioField
from wtforms.validators import Optional

from larp.checkin import arrivals, door_log, guest_list, tickets
from larp.checkin.acts import AT_THE_DOOR, ActOrigin
from larp.checkin.who_is_on_site import Presence
from larp.database import fetch
from larp.events.models import Event, Staff
from larp.events.own_words import own_words
from larp.foundation import clock
from larp.foundation.errors import Refused
from larp.foundation.i18n import _, _l, ngettext
from larp.foundation.settings import settings
from larp.printing import qr
from larp.registration import money
from larp.registration.models import Status, TicketType
from larp.registration.price_steps import today_at
from larp.registration.prices import price_on
from larp.registration.terms import terms_of
from larp.signup.walk_in import tickets_on_sale, walk_in
from larp.web.kit.access import my_roles, staff
from larp.web.kit.fields import Form, TextField, choices
from larp.web.kit.identity import me
from larp.web.kit.pages import Response, done, page, pages, paginate, refusals_shown_on
from larp.web.kit.urls import id_in

blueprint = pages("door_desk", "/events/<slug:event>/door")


class WalkInForm(Form):
    name = TextField(_l("Name"), required=True)
    email = TextField(_l("Mail address"), required=True, render_kw={"type": "email", "autocomplete": "off"})
    ticket = RadioField(_l("Ticket"), coerce=int)
    born = DateField(_l("Date of birth"), [Optional()], description=_l("As their identity document gives it."))
    namesake = BooleanField(_l("This is someone else with the same name"))


@blueprint.get("")
@staff()
def on_site(event: Event) -> Response:
    """Not paged: in an evacuation the whole list is needed at once."""
    guests = guest_list.guests(me(), event)
    present = [each for each in guests if each.where.on_site]
    return page(
        "door/on_site.html",
        event=event,
        now=clock.now(),
        present=present,
        counts=Counter(each.where for each in guests if each.has_place or each.where is Presence.OUT),
        factions=sorted(Counter(guest.faction for guest in present if guest.faction).items()),
        staff=guest_list.on_site(me(), event)[1],
        troubles=door_log.count_troubles(event),
    )


@blueprint.post("/staff")
@staff(*AT_THE_DOOR)
def mark_staff(event: Event) -> Response:
    typed = request.form.get("account", "")
    member_id = -id_in(typed[1:]) if typed.startswith("-") else id_in(typed)
    if not member_id:
        raise Refused(_("That form was incomplete. Reload the page."))
    arrivals.mark_staff(
        me(), event, member_id, ActOrigin(arrivals.new_nonce()), on_site=request.form.get("here") == "yes"
    )
    return done(None, "door_desk.on_site", event=event, _anchor="staff")


@blueprint.route("/walk-in", methods=["GET", "POST"])
@staff(*AT_THE_DOOR)
def add_walk_in(event: Event) -> Response:
    on_sale, currency = tickets_on_sale(me(), event), terms_of(event).currency
    prices = {each: money.format_amount(price_on(each, today_at(event)), currency) for each in on_sale}
    form = WalkInForm(ticket=on_sale[0].id if on_sale else None)
    form.ticket.choices = choices({each.id: f"{own_words(event, each.name)}, {prices[each]}" for each in on_sale})
    if Staff.ORGANISER not in my_roles():
        del form.born
    if form.validate_on_submit():
        with refusals_shown_on(form):
            ticket = fetch(TicketType, form.ticket.data, event_id=event.id)
            born = form.data.get("born")
            person = walk_in(me(), event, form.name.data, form.email.data, ticket, born, namesake=form.namesake.data)
            if person.status is Status.CONFIRMED:
                return redirect(url_for("door.scan", event=event, _anchor=f"person-{person.id}"), 303)
            if person.status is Status.TOO_YOUNG:
                flash(_("%(name)s is too young for this event, and cannot come in.", name=person.name), "error")
            else:
                flash(_("There is no free place, so %(name)s is on the waiting list.", name=person.name), "warning")
            return done(None, "door_desk.add_walk_in", event=event)
    return page("door/walk_in.html", event=event, form=form)


@blueprint.get("/review")
@staff(Staff.ORGANISER)
def troubles(event: Event) -> Response:
    paged = paginate(door_log.list_troubles(me(), event))
    firsts = door_log.find_earlier_scans(me(), event, paged.items)
    return page(
        "door/review.html", event=event, paged=paged, firsts=firsts, deferrals=door_log.open_deferrals(me(), event)
    )


@blueprint.post("/review/<int:act_id>")
@staff(Staff.ORGANISER)
def mark_reviewed(event: Event, act_id: int) -> Response:
    door_log.mark_reviewed(me(), event, act_id)
    return done(_("Marked as dealt with. It stays in the log."), "door_desk.troubles", event=event)


@blueprint.get("/log")
@staff(Staff.ORGANISER)
def log(event: Event) -> Response:
    return page("door/log.html", event=event, paged=paginate(door_log.list_acts(me(), event)))


@blueprint.get("/ready")
@staff(*AT_THE_DOOR)
def ready(event: Event) -> Response:
    address = settings().base_url + url_for("door_join.index")
    return page(
        "door/ready.html",
        event=event,
        address=address,
        picture=Markup(qr.svg(address)),
        only_here=urlsplit(address).hostname in ("localhost", "127.0.0.1", "::1"),
        unmailed=tickets.count_unmailed(event),
    )


@blueprint.post("/tickets")
@staff(Staff.ORGANISER)
def mail_tickets(event: Event) -> Response:
    count = tickets.mail_unmailed(me(), event)
    message = ngettext("%(num)s ticket is on its way.", "%(num)s tickets are on their way.", count)
    return done(message, "door_desk.ready", event=event)
