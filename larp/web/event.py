"""An event's public page."""

from larp.events.calendar import calendar_file
from larp.events.models import STRENGTHS, Event
from larp.events.rights import grants_at
from larp.foundation.i18n import _
from larp.registration import money
from larp.registration.lookup import find_registration
from larp.registration.places import places_left
from larp.registration.terms import takes_sign_ups, terms_of
from larp.registration.tickets import tickets_of
from larp.web.kit.access import public
from larp.web.kit.identity import viewer
from larp.web.kit.pages import Response, download, page, pages

blueprint = pages("event", "/events/<slug:event>")


@blueprint.get("")
@public
def show(event: Event) -> Response:
    account = viewer()
    registration = account and find_registration(account, event)
    terms = terms_of(event)
    tickets = [ticket for ticket in tickets_of(event) if ticket.listed]
    return page(
        "event.html",
        event=event,
        registration=registration,
        taking_sign_ups=takes_sign_ups(event),
        terms=terms,
        prices=[(each.name, money.shown(each.price, terms.currency) if each.price else _("Free")) for each in tickets],
        places_left=places_left(event),
        strengths=STRENGTHS,
        grants=grants_at(event) if account else [],
    )


@blueprint.get("/calendar.ics")
@public
def calendar(event: Event) -> Response:
    return download(calendar_file(event), f"{event.slug}.ics", "text/calendar")
