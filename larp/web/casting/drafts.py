"""A caster's overview: demand, solving, and keeping and comparing drafts."""

from flask import request
from wtforms import BooleanField, SelectField

from larp.casting import cast_changes, cast_check, drafts, solver_runs, statistics
from larp.casting.board import open_demand, open_snapshot
from larp.casting.demand import DemandCount
from larp.casting.explanations import describe_reasons
from larp.casting.models import Draft
from larp.casting.quotas import group_names
from larp.casting.snapshot import Cast, Snapshot
from larp.database import fetch
from larp.events.models import Event, Staff
from larp.foundation.errors import NotFound
from larp.foundation.i18n import _, _l
from larp.jobs import outbox
from larp.jobs.models import Lane
from larp.web.jobs import redirect_to_job
from larp.web.kit.access import staff
from larp.web.kit.fields import Form, TextField, choices
from larp.web.kit.form import require_unchanged
from larp.web.kit.identity import me
from larp.web.kit.pages import Response, done, page, pages, paginate_list, refusals_shown_on

blueprint = pages("casting", "/events/<slug:event>/casting")


class SolveForm(Form):
    name = TextField(_l("Name of the trial cast"), longest=drafts.LONGEST_NAME, description=_l("Optional."))
    seconds = SelectField(
        _l("Time limit"),
        choices=choices(
            {
                10: _l("10 seconds"),
                solver_runs.DEFAULT_SECONDS: _l("1 minute"),
                solver_runs.MOST_SECONDS: _l("10 minutes"),
            }
        ),
        coerce=int,
        default=solver_runs.DEFAULT_SECONDS,
    )
    afresh = BooleanField(_l("Start afresh: players may lose their published roles"))


@blueprint.route("", methods=["GET", "POST"])
@staff(Staff.CASTER)
def index(event: Event) -> Response:
    form = SolveForm()
    if form.validate_on_submit():
        with refusals_shown_on(form):
            drafts.check_room(event)
            options = {"name": form.name.data, "seconds": form.seconds.data, "keep_published": not form.afresh.data}
            return start(event, solver_runs.SOLVE, _("Casting"), **options)
    snapshot = open_snapshot(me(), event)
    context = {"snapshot": snapshot, "drafts": drafts.drafts_of(event), "sizes": drafts.count_players(event)}
    needed = [part.id for part in snapshot.unplayed({})]
    context |= {"needed": needed, "played": drafts.count_played(event, needed), "live": drafts.published_drafts(event)}
    if published := cast_check.is_published(event):
        faults = [each for each in snapshot.violations(snapshot.published_cast) if not cast_check.tells_of_a_flag(each)]
        context["faults"] = describe_reasons(snapshot, faults)[: cast_changes.MOST_REASONS]
        context["empty"] = snapshot.unplayed(snapshot.published_cast)
        context["uncast"] = len(snapshot.entrants.keys() - snapshot.published.keys())
    return page("casting/index.html", event=event, form=form, published=published, is_stale=drafts.is_stale, **context)


@blueprint.get("/demand")
@staff(Staff.CASTER)
def demand(event: Event) -> Response:
    found = open_demand(me(), event)
    context = {"snapshot": found.snapshot, "demand": found, "paged": paginate_list(found.hard_to_cast)}
    return page("casting/demand.html", event=event, **context)


@blueprint.get("/demand/players")
@staff(Staff.CASTER)
def demand_players(event: Event) -> Response:
    """The players behind one of Demand's counts."""
    found, count = open_demand(me(), event), request.args.get("count", DemandCount.WISHED, type=DemandCount)
    line, returning = found.line_for(request.args.get("of", "")), "returning" in request.args
    if line:
        players = found.players_behind(line, count)
    elif "of" in request.args:
        raise NotFound(_("That role has been removed."))
    else:
        players = [each for each in found.snapshot.entrants.values() if each.brought or not returning]
    context = {"demand": found, "line": line, "count": count, "returning": returning, "paged": paginate_list(players)}
    return page("casting/demand_players.html", event=event, names=group_names(event.genre), **context)


@blueprint.get("/compare")
@staff(Staff.CASTER)
def compare(event: Event) -> Response:
    snapshot = open_snapshot(me(), event)
    names = {draft.id: draft.name for draft in drafts.drafts_of(event)}
    if snapshot.published:
        names[0] = _("The published cast")
    chosen = [request.args.get(side, default, type=int) for side, default in zip("ab", names, strict=False)]
    if len(chosen) < 2:
        return page("casting/compare.html", event=event, chosen=None)
    casts = [_cast(event, snapshot, draft_id) for draft_id in chosen]
    differing = [each for each in snapshot.entrants.values() if casts[0].get(each.id) != casts[1].get(each.id)]
    context = {
        "names": names,
        "chosen": chosen,
        "casts": casts,
        "paged": paginate_list(differing),
        "snapshot": snapshot,
    }
    return page(
        "casting/compare.html",
        event=event,
        tallies=[statistics.measure_cast(snapshot, each) for each in casts],
        **context,
    )


@blueprint.post("/drafts/<int:draft_id>/solve")
@staff(Staff.CASTER)
def solve_again(event: Event, draft_id: int) -> Response:
    draft, mend = fetch(Draft, draft_id, event_id=event.id), "mend" in request.form
    title = _("Updating the trial cast") if mend else _("Casting the unlocked players")
    return start(event, solver_runs.SOLVE_AGAIN, title, draft_id=draft.id, mend=mend)


@blueprint.post("/drafts/<int:draft_id>/copy")
@staff(Staff.CASTER)
def copy(event: Event, draft_id: int) -> Response:
    made = drafts.copy_draft(me(), event, fetch(Draft, draft_id, event_id=event.id))
    return done(_("This is the copy."), "board.show", event=event, draft_id=made.id)


@blueprint.post("/drafts/<int:draft_id>/rename")
@staff(Staff.CASTER)
def rename(event: Event, draft_id: int) -> Response:
    draft = fetch(Draft, draft_id, event_id=event.id)
    require_unchanged(name=draft.name)
    drafts.rename_draft(me(), event, draft, request.form["name"])
    return done(_("The trial cast is renamed."), "board.show", event=event, draft_id=draft_id)


@blueprint.post("/drafts/<int:draft_id>/delete")
@staff(Staff.CASTER)
def delete(event: Event, draft_id: int) -> Response:
    drafts.delete_draft(me(), event, fetch(Draft, draft_id, event_id=event.id))
    return done(_("The trial cast is deleted."), "casting.index", event=event)


def start(event: Event, task: str, title: str, **arguments: object) -> Response:
    return redirect_to_job(
        event, outbox.enqueue(task, Lane.LONG, title=title, owner_id=me().id, event_id=event.id, **arguments)
    )


def _cast(event: Event, snapshot: Snapshot, draft_id: int) -> Cast:
    """0 stands for the published cast."""
    if not draft_id:
        return snapshot.published_cast
    return drafts.cast_of(drafts.seats_of(fetch(Draft, draft_id, event_id=event.id)))
