"""The rota as staff see it: its shifts, who is on each, and the run sheet."""

from dataclasses import replace

from flask import request

from larp.casting.content import topic_names
from larp.casting.quotas import WRITERS
from larp.characters.access import DIRECTING
from larp.crew import duties, schedules, shifts, times
from larp.crew.duties import ROTA_STAFF, DutyState
from larp.crew.models import Shift, ShiftKind
from larp.crew.rota import Rota
from larp.crew.run_sheet import run_sheet
from larp.database import fetch, session
from larp.events.models import Event, EventFeature
from larp.events.rights import READERS, Privacy
from larp.foundation.errors import Refused
from larp.foundation.i18n import _
from larp.registration.lookup import confirmed
from larp.registration.models import Registration
from larp.story.scenes import hours_of
from larp.web.crew.forms import shift_form, shift_in
from larp.web.kit.access import my_roles, staff
from larp.web.kit.form import require_unchanged
from larp.web.kit.identity import me
from larp.web.kit.pages import Response, done, page, pages, paginate_list, refusals_shown_on
from larp.web.kit.urls import id_in

blueprint = pages("shifts", "/events/<slug:event>", feature=EventFeature.SHIFTS)
blueprint.add_app_template_global(times.hours_of, "hours_of")
blueprint.add_app_template_global(times.span_of, "span_of")
SHIFTS_A_PAGE = 100


@blueprint.get("/shifts")
@staff(*ROTA_STAFF)
def index(event: Event) -> Response:
    rota = Rota(event)
    states = duties.states_of(me(), rota)
    to_settle = dict.fromkeys(duty.shift for duty, state in states.items() if state is not DutyState.SETTLED)
    paged = paginate_list(rota.shifts, SHIFTS_A_PAGE)
    return page("crew/index.html", event=event, paged=paged, states=states, to_settle=to_settle)


@blueprint.route("/shifts/new", methods=["GET", "POST"])
@staff(*DIRECTING)
def add(event: Event) -> Response:
    kind = next((each for each in ShiftKind if each == request.args.get("kind")), ShiftKind.WORK)
    start = hours_of(event)[0]
    details = shifts.ShiftDetails(kind, starts=start, ends=start + 60, takes_volunteers=kind is ShiftKind.WORK)
    if "after" in request.args:
        like = shifts.details_of(_shift(event, id_in(request.args["after"])))
        details = replace(like, starts=like.ends, ends=2 * like.ends - like.starts)
    form = shift_form(event, details)
    if form.validate_on_submit():
        with refusals_shown_on(form):
            shift = shifts.add_shift(me(), event, shift_in(form, details.kind))
            return done(_("Added."), "shifts.show", event=event, shift_id=shift.id)
    return page("crew/edit.html", event=event, form=form, kind=details.kind, shift=None)


@blueprint.get("/shifts/<int:shift_id>")
@staff(*ROTA_STAFF)
def show(event: Event, shift_id: int) -> Response:
    shift, rota = _shift(event, shift_id), Rota(event)
    candidates = []
    if shift.free > 0 and not my_roles().isdisjoint(duties.assigners_of(shift)):
        everyone = confirmed(event).with_only_columns(Registration.id, Registration.name)
        taken = rota.busy_during(shift) | {duty.registration_id for duty in shift.duties}
        candidates = [
            row for row in session.execute(everyone.order_by(Registration.folded_name)) if row.id not in taken
        ]
    return page(
        "crew/show.html",
        event=event,
        shift=shift,
        states=duties.states_of(me(), rota),
        candidates=candidates,
        topics=topic_names(event),
        reads_story=not my_roles().isdisjoint(WRITERS),
    )


@blueprint.route("/shifts/<int:shift_id>/edit", methods=["GET", "POST"])
@staff(*DIRECTING)
def edit(event: Event, shift_id: int) -> Response:
    shift = _shift(event, shift_id)
    form = shift_form(event, shifts.details_of(shift))
    if form.validate_on_submit():
        with refusals_shown_on(form):
            shifts.edit_shifts(me(), event, {shift: shift_in(form, shift.kind)})
            return done(_("Saved."), "shifts.show", event=event, shift_id=shift.id)
    return page("crew/edit.html", event=event, form=form, kind=shift.kind, shift=shift)


@blueprint.post("/shifts/<int:shift_id>/remove")
@staff(*DIRECTING)
def remove(event: Event, shift_id: int) -> Response:
    shifts.remove_shift(me(), event, _shift(event, shift_id))
    return done(_("Removed."), "shifts.index", event=event)


@blueprint.post("/shifts/<int:shift_id>/people")
@staff(*WRITERS)
def assign(event: Event, shift_id: int) -> Response:
    shift = _shift(event, shift_id)
    if not (chosen := id_in(request.form.get("person"))):
        raise Refused(_("Choose someone first."))
    message, tone = {
        DutyState.SETTLED: (_("Added."), "success"),
        DutyState.WAITING: (_("It waits for a caster to release it. Until then they are not told."), "success"),
        DutyState.NOT_ALLOWED: (_("That is not allowed. Choose someone else."), "error"),
    }[duties.assign(me(), event, shift, fetch(Registration, chosen, event_id=event.id))]
    return done(message, "shifts.show", tone=tone, event=event, shift_id=shift.id)


@blueprint.post("/shifts/<int:shift_id>/people/<int:registration_id>/remove")
@staff(*ROTA_STAFF)
def take_off(event: Event, shift_id: int, registration_id: int) -> Response:
    duties.take_off(me(), event, _shift(event, shift_id), registration_id)
    return done(_("They are off it."), "shifts.show", event=event, shift_id=shift_id)


@blueprint.post("/shifts/<int:shift_id>/release")
@staff(*READERS[Privacy.CALIBRATION])
def release(event: Event, shift_id: int) -> Response:
    shift = _shift(event, shift_id)
    require_unchanged(content=shift.all_content)
    if duties.release_part(me(), event, shift):
        return done(_("Released to those whom it fits."), "shifts.show", event=event, shift_id=shift_id)
    message = _("Nothing was released. It must be allowed, and nobody releases a part or a scene that they are in.")
    return done(message, "shifts.show", tone="warning", event=event, shift_id=shift_id)


@blueprint.get("/shifts/schedules")
@staff(*WRITERS)
def print_schedules(event: Event) -> Response:
    found = schedules.crew_schedules(me(), event)
    return page("crew/schedules.html", event=event, schedules=found, topics=topic_names(event))


@blueprint.get("/run-sheet")
@staff()
def timeline(event: Event) -> Response:
    sheet = run_sheet(me(), event)
    clashing = {entry for clash in sheet.clashes for entry in (clash.one, clash.other)}
    return page("crew/run_sheet.html", event=event, sheet=sheet, clashing=clashing)


def _shift(event: Event, shift_id: int) -> Shift:
    return fetch(Shift, shift_id, event_id=event.id)
