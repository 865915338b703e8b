"""Where staff start: how the event stands, and what needs doing. Also the kitchen's and the medic's lists."""

from larp.events.models import Event, Staff
from larp.events.rights import READERS, Privacy, holders
from larp.registration.places import count_by_status
from larp.roster import letters
from larp.roster.care_lists import kitchen_list, medic_list
from larp.roster.listing import Roster
from larp.roster.needs import count_needs
from larp.roster.view import View
from larp.web.kit.access import my_roles, staff
from larp.web.kit.identity import me
from larp.web.kit.pages import Response, page, pages

blueprint = pages("dashboard", "/events/<slug:event>")


@blueprint.get("/dashboard")
@staff()
def show(event: Event) -> Response:
    roster, organising = Roster(me(), event), Staff.ORGANISER in my_roles()
    return page(
        "roster/dashboard.html",
        event=event,
        counts=count_by_status(event),
        checked_in=roster.count(*roster.conditions(View(checked_in="yes"))),
        needs=[(need, count) for need, count in count_needs(me(), event) if count],
        duties=[],
        shortcuts=[],
        failed_mail=len(letters.failures(me(), event)) if organising else 0,
        no_safety_team=organising and not holders(event, Staff.SAFETY),
    )


@blueprint.get("/kitchen")
@staff(*READERS[Privacy.DIET])
def kitchen(event: Event) -> Response:
    return page("roster/kitchen.html", event=event, care=kitchen_list(me(), event))


@blueprint.get("/medic")
@staff(*READERS[Privacy.HEALTH])
def medic(event: Event) -> Response:
    return page("roster/medic.html", event=event, care=medic_list(me(), event))
