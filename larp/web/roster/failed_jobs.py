"""Seeing failed jobs, and trying them again."""

from flask import request

from larp.events.models import Event, Staff
from larp.foundation.i18n import _
from larp.roster import failed_jobs
from larp.web.kit.access import staff
from larp.web.kit.identity import me
from larp.web.kit.pages import Response, done, page, pages

blueprint = pages("failed_jobs", "/events/<slug:event>/failed-jobs")


@blueprint.get("")
@staff(Staff.ORGANISER)
def index(event: Event) -> Response:
    return page("roster/failed_jobs.html", event=event, failures=failed_jobs.failures(me(), event))


@blueprint.post("/retry")
@staff(Staff.ORGANISER)
def retry(event: Event) -> Response:
    failed_jobs.retry(me(), event, request.form["jobs"])
    return done(_("They are being tried again. Any that keep failing come back here."), ".index", event=event)


@blueprint.post("/drop")
@staff(Staff.ORGANISER)
def drop(event: Event) -> Response:
    failed_jobs.drop(me(), event, request.form["jobs"])
    return done(_("Given up."), ".index", event=event)
