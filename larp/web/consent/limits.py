"""Calibration as staff see it: totals for organisers and Directors, and answers for casters and the safety team."""

from flask import request

from larp.consent import calibration, calibration_totals
from larp.database import fetch
from larp.events.models import Event, Staff
from larp.registration.models import Registration
from larp.web.consent.steps import WORDS
from larp.web.kit.access import staff
from larp.web.kit.identity import me
from larp.web.kit.pages import Response, page, pages, paginate

blueprint = pages("limits", "/events/<slug:event>/limits")


@blueprint.get("")
@staff(Staff.ORGANISER, Staff.DIRECTOR, Staff.CASTER, Staff.SAFETY)
def index(event: Event) -> Response:
    return page("consent/totals.html", event=event, tally=calibration_totals.totals(me(), event), **WORDS)


@blueprint.get("/people")
@staff(Staff.CASTER, Staff.SAFETY)
def people(event: Event) -> Response:
    search = request.args.get("q", "")
    paged = paginate(calibration.people_at(event, search))
    saved = calibration.read_many(me(), event, paged.items)
    return page("consent/people.html", event=event, paged=paged, saved=saved, search=search, **WORDS)


@blueprint.get("/people/<int:registration_id>")
@staff(Staff.CASTER, Staff.SAFETY)
def person(event: Event, registration_id: int) -> Response:
    registration = fetch(Registration, registration_id, event_id=event.id)
    saved = calibration.read(me(), registration)
    return page("consent/person.html", event=event, registration=registration, saved=saved, **WORDS)
