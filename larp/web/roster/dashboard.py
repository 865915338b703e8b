"""Where staff start: how the event stands, and what needs doing. Also the kitchen's and the medic's lists."""

import sqlalchemy as sa

from larp.checkin.models import Admission
from larp.database import count_rows
from larp.event_lifecycle.stages import Stage, stage_of
from larp.events.models import Event, Staff
from larp.events.rights import READERS, Privacy, accounts_with_role
from larp.foundation.i18n import _l
from larp.registration.places import count_by_status
from larp.roster import failed_jobs, mailings
from larp.roster.care_lists import kitchen_list, medic_list
from larp.roster.pending_decisions import count_pending_decisions
from larp.roster.to_do import count_to_dos
from larp.web.kit.access import my_roles, staff
from larp.web.kit.identity import me
from larp.web.kit.pages import Response, done, page, pages
from larp.web.roster.next_step import next_step

blueprint = pages("dashboard", "/events/<slug:event>")

DUTIES = {
    "flags": ("desk.to_match", _l("Flags to match")),
    "cases": ("cases.index", _l("Open cases")),
    "sheets": ("review.index", _l("Sheets to review")),
    "spends": ("characters.approvals", _l("Spends to approve")),
    "troubles": ("door_desk.troubles", _l("Clashes at the door")),
    "pitches": ("pitches.index", _l("Pitches to settle")),
    "downtime": ("downtime.index", _l("Letters to answer")),
    "content": ("content_review.index", _l("Content to release")),
    "recasts": ("casting.index", _l("A recast to review")),
    "refusals": ("casting.index", _l("Players who asked for another role")),
}


@blueprint.get("/dashboard")
@staff(*Staff)
def show(event: Event) -> Response:
    if my_roles() == {Staff.TREASURER}:
        return done(None, "payments.index", event=event)
    if my_roles() == {Staff.DOOR}:
        # The desk is in their language, and this page is not.
        return done(None, "door_desk.on_site", event=event)
    organising, stage = Staff.ORGANISER in my_roles(), stage_of(event)
    return page(
        "roster/dashboard.html",
        event=event,
        stage=stage,
        stages=list(Stage),
        step=next_step(event, stage),
        counts=count_by_status(event),
        checked_in=count_rows(sa.select(Admission).filter_by(event_id=event.id)),
        needs=[(need, count) for need, count in count_to_dos(me(), event) if count],
        duties=[(*DUTIES[kind], count) for kind, count in count_pending_decisions(me(), event).items()],
        failed_mail=len(mailings.failures(me(), event)) if organising else 0,
        # Failed mail has a notice of its own.
        jobs_failed=organising and bool(failed_jobs.failures(me(), event).keys() - {failed_jobs.MAIL}),
        no_safety_team=organising and not accounts_with_role(event, Staff.SAFETY),
        no_second_contact=organising and not accounts_with_role(event, Staff.SECOND_CONTACT),
    )


@blueprint.get("/kitchen")
@staff(*READERS[Privacy.DIET])
def kitchen(event: Event) -> Response:
    return page("roster/kitchen.html", event=event, care=kitchen_list(me(), event))


@blueprint.get("/medic")
@staff(*READERS[Privacy.HEALTH])
def medic(event: Event) -> Response:
    return page("roster/medic.html", event=event, care=medic_list(me(), event))
