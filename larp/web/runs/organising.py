"""The organiser's view of a game's runs: adding one, how they fill, and moving people between them."""

import sqlalchemy as sa
from flask import g, request, url_for
from wtforms import RadioField
from wtforms.validators import InputRequired

from larp.database import fetch
from larp.event_lifecycle.adding_runs import add_run
from larp.events.models import Event, Staff
from larp.events.rights import require, roles_of
from larp.events.runs import has_begun, runs_of
from larp.foundation.i18n import _
from larp.registration.lookup import name_matches
from larp.registration.models import SIGNED_UP, Registration
from larp.runs.overview import totals_by_run
from larp.runs.rankings import ranking_of, rankings_of
from larp.signup.placing_in_runs import MOVERS, RunMove, move_to_run
from larp.web.casting.forms import form_of
from larp.web.kit.access import my_roles, staff
from larp.web.kit.fields import choices
from larp.web.kit.identity import me
from larp.web.kit.pages import Response, done, page, pages, paginate, refusals_shown_on
from larp.web.setup.forms import EventForm, event_values

blueprint = pages("runs", "/events/<slug:event>/runs")

# The pages that edit what runs share, by blueprint or by endpoint.
_SHARED_PAGES = {
    *("roles", "role_sheets", "role_fields", "writing", "pieces", "ties", "prices", "form", "tickets", "safety_words"),
    *("agreement.edit", "setup.ingredients", "setup.ingredient"),
}


@blueprint.get("")
@staff(*MOVERS)
def index(event: Event) -> Response:
    totals = totals_by_run(me(), event)
    runs = [each.run for each in totals]
    found = sa.select(Registration).filter_by(event_id=event.id).order_by(Registration.folded_name, Registration.id)
    people = paginate(found.where(Registration.status.in_(SIGNED_UP), name_matches(request.args.get("q", ""))))
    return page(
        "runs/index.html",
        event=event,
        totals=totals,
        mine=[run for run in runs if not roles_of(me(), run).isdisjoint(MOVERS)],
        may_add=Staff.ORGANISER in roles_of(me(), event.campaign),
        people=people,
        rankings=rankings_of(runs, people.items),
    )


@blueprint.route("/add", methods=["GET", "POST"])
@staff(Staff.ORGANISER)
def add(event: Event) -> Response:
    require(me(), event.campaign, Staff.ORGANISER)
    runs = runs_of(event)
    name = _("%(event)s, run %(number)s", event=runs[0].name, number=len(runs) + 1)
    form = EventForm(
        data=event_values(event) | dict.fromkeys(["slug", "starts_at", "ends_at", "deadline"]) | {"name": name}
    )
    if form.validate_on_submit():
        with refusals_shown_on(form):
            run = add_run(me(), event, form.details(form.chosen_slug()))
            return done(
                _("Here is the new run, as a draft. Players can rank it once it is open."), "setup.checklist", event=run
            )
    return page("runs/add.html", form=form, event=event)


@blueprint.route("/people/<int:registration_id>", methods=["GET", "POST"])
@staff(*MOVERS)
def move(event: Event, registration_id: int) -> Response:
    person = fetch(Registration, registration_id, event_id=event.id)
    ranked, runs = ranking_of(person), {run.id: run for run in runs_of(event) if run is not event}
    if not runs:
        return done(None, "runs.index", event=event)
    labels = {
        key: _("%(run)s (their wish %(rank)s)", run=run.name, rank=ranked.index(run) + 1)
        if run in ranked
        else _("%(run)s (they have not said that they can come)", run=run.name)
        for key, run in runs.items()
    }
    form = form_of({"run": RadioField(_("Move to"), [InputRequired()], coerce=int, choices=choices(labels))})
    if form.validate_on_submit():
        with refusals_shown_on(form):
            run = runs[form["run"].data]
            if move_to_run(me(), person, run) is RunMove.NOT_ALLOWED:
                return done(_("That move is not allowed."), "runs.index", event=event, tone="error")
            message = _("%(name)s has a place in %(run)s, and is told.", name=person.name, run=run.name)
            return done(message, "runs.index", event=event)
    return page(
        "kit/form_page.html",
        form=form,
        title=_("Move %(name)s to another run", name=person.name),
        intro=_("Their answers, wishes and payments go with them. Their role and their bed become free."),
        submit=_("Move, and tell them"),
        cancel=url_for("runs.index", event=event),
    )


@blueprint.app_template_global()
def runs_reached() -> list[Event]:
    """On a staff page that edits what runs share: the other runs that a change reaches."""
    event = g.get("event")
    if not (event and event.series and _SHARED_PAGES & {request.blueprint, request.endpoint} and my_roles()):
        return []
    return [run for run in runs_of(event) if run is not event and not has_begun(run)]
