"""Volunteering for a shift, and leaving one."""

from flask import request
from markupsafe import Markup

from larp.casting.content import topic_names
from larp.crew import duties, offers, schedules
from larp.crew.models import Shift
from larp.crew.rechecking import OWN_PLACE_WAITS
from larp.database import fetch
from larp.events.models import Event, EventFeature
from larp.foundation import clock
from larp.foundation.i18n import _
from larp.registration.models import Registration, Status
from larp.web.kit.access import signed_in
from larp.web.kit.identity import me
from larp.web.kit.pages import Response, done, fragment, page, pages

blueprint = pages("volunteering", "/events/<slug:event>/me/shifts", feature=EventFeature.SHIFTS)
ON_THE_CARD = 3


def card(registration: Registration) -> Markup | None:
    event = registration.event
    if registration.status is not Status.CONFIRMED or not event.uses(EventFeature.SHIFTS):
        return None
    theirs = (each for each in schedules.own_schedule(me(), registration) if each.shift and each.is_called)
    coming = [each for each in theirs if each.span.end > clock.now()]
    return fragment("crew/_card.html", event=event, coming=coming[:ON_THE_CARD])


@blueprint.get("")
@signed_in
def index(event: Event) -> Response:
    return page("crew/offers.html", event=event, offers=offers.offers_to(me(), event), topics=topic_names(event))


@blueprint.post("/<int:shift_id>")
@signed_in
def volunteer(event: Event, shift_id: int) -> Response:
    shift = fetch(Shift, shift_id, event_id=event.id)
    if not duties.volunteer(me(), event, shift):
        return done(str(duties.NO_PLACE), "volunteering.index", tone="error", event=event)
    if (duty := shift.duty_of(duties.place_of(me(), event).id)) and duty.waits:
        return done(str(OWN_PLACE_WAITS), "volunteering.index", event=event)
    return done(_("Thank you. It is on your schedule."), "volunteering.index", event=event)


@blueprint.post("/<int:shift_id>/leave")
@signed_in
def withdraw(event: Event, shift_id: int) -> Response:
    duties.withdraw(me(), event, fetch(Shift, shift_id, event_id=event.id))
    back = "volunteering.index" if "offers" in request.form else "story.schedule"
    return done(_("You have left the shift."), back, event=event)
