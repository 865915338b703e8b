"""Watching and cancelling a long job."""

from flask import redirect

from larp.database import fetch, session
from larp.events.models import Event
from larp.jobs import outbox
from larp.jobs.models import Job
from larp.web.kit.access import signed_in
from larp.web.kit.identity import me
from larp.web.kit.pages import Response, done, is_htmx, page, pages

blueprint = pages("jobs", "/events/<slug:event>/jobs/<int:job_id>")


def redirect_to_job(event: Event, job: Job) -> Response:
    """Send a new job's owner to its page."""
    session.flush()
    return done(None, "jobs.show", event=event, job_id=job.id)


@blueprint.get("")
@signed_in
def show(event: Event, job_id: int) -> Response:
    job = fetch(Job, job_id, event_id=event.id, owner_id=me().id)
    if job.result_path and is_htmx():
        return Response(status=204, headers={"HX-Redirect": job.result_path})
    if job.result_path:
        return redirect(job.result_path, 303)
    return page("kit/job.html", event=event, job=job)


@blueprint.post("/cancel")
@signed_in
def cancel(event: Event, job_id: int) -> Response:
    outbox.cancel(fetch(Job, job_id, event_id=event.id, owner_id=me().id))
    return done(None, "jobs.show", event=event, job_id=job_id)
