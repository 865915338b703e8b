"""An event's public page."""

from larp.events.calendar import calendar_file
from larp.events.models import STRENGTHS, Event
from larp.registration.instalments import plan_of
from larp.registration.lookup import find_any_registration
from larp.registration.places import public_places
from larp.registration.price_steps import read_steps
from larp.registration.prices import coming_prices, price_on
from larp.registration.terms import takes_sign_ups, terms_of
from larp.registration.tickets import tickets_of
from larp.runs.overview import places_in_runs
from larp.runs.rankings import find_in_other_run, runs_to_rank, ticket_as_well
from larp.signup import early_access
from larp.web.kit.access import public
from larp.web.kit.identity import viewer
from larp.web.kit.pages import Response, download, page, pages
from larp.web.website.site import Site
from larp.website.public_facts import public_factions, staff_shown

blueprint = pages("event", "/events/<slug:event>")


@blueprint.get("")
@public
def show(event: Event) -> Response:
    account = viewer()
    registration = account and (find_any_registration(account, event) or find_in_other_run(account, event))
    runs = runs_to_rank(event)
    terms, every_ticket = terms_of(event), tickets_of(event)
    tickets = [ticket for ticket in every_ticket if ticket.on_sale]
    until = early_access.invited_only_until(terms)
    plan, site = plan_of(event, terms), Site.of(event)
    return page(
        "event.html",
        event=event,
        registration=registration,
        taking_sign_ups=takes_sign_ups(event) and bool(tickets),
        terms=terms,
        invited_only_until=until,
        is_signed_in=account is not None,
        is_invited=until and account and early_access.is_invited(account, event),
        prices=[(each.name, price_on(each, plan.today), coming_prices(each, plan.today)) for each in tickets],
        plan=plan,
        fees=read_steps(terms.cancellation_fees),
        places=places_in_runs(runs) if runs else public_places(event, every_ticket),
        runs=runs,
        as_well=registration and registration.event is not event and ticket_as_well(registration, event),
        strengths=STRENGTHS,
        site=site,
        factions=public_factions(event, site.website),
        staff=staff_shown(account, event, site.website),
    )


@blueprint.get("/calendar.ics")
@public
def calendar(event: Event) -> Response:
    return download(calendar_file(event), f"{event.slug}.ics", "text/calendar")
