"""What a player sees of runs: the step that ranks them, a card on their page, and links that follow a move."""

from flask import flash, request
from markupsafe import Markup
from wtforms import SelectField

from larp.events.models import Event
from larp.foundation.i18n import _, _l
from larp.registration.models import HOLDS_A_PLACE, SIGNED_UP, Registration
from larp.runs.rankings import find_in_other_run, ranking_of, runs_left_to, ticket_as_well
from larp.signup import placing_in_runs, steps
from larp.web.casting.forms import form_of
from larp.web.kit.fields import choices
from larp.web.kit.identity import me, viewer
from larp.web.kit.pages import Response, done, fragment, pages

blueprint = pages("run_ranking")

CANNOT_COME = 0
# In the address of a sign-up that is to stand beside a place in another run.
AS_WELL = "as_well"
# A player's own pages, by blueprint.
_OWN_PAGES = ("me", "signup")


class RunsStep:
    title: str = _l("Runs")

    def __init__(self, registration: Registration) -> None:
        self.registration, self.runs = registration, runs_left_to(registration)
        ranked = [run for run in ranking_of(registration) if run in self.runs]
        wishes = {rank: _("Wish %(rank)s", rank=rank) for rank in range(1, len(self.runs) + 1)}
        options = choices(wishes | {CANNOT_COME: _("I cannot come")})
        self.form = form_of(
            {
                f"run:{run.id}": SelectField(
                    run.name,
                    choices=options,
                    coerce=int,
                    default=ranked.index(run) + 1 if run in ranked else CANNOT_COME,
                )
                for run in self.runs
            }
        )

    def fields(self) -> Markup:
        has_place = self.registration.status in HOLDS_A_PLACE
        return fragment(
            "runs/_step.html", runs=self.runs, form=self.form, has_place=has_place, event=self.registration.event
        )

    def save(self) -> None:
        ranks, before = {run: self.form[f"run:{run.id}"].data for run in self.runs}, self.registration.event
        ranked = sorted((run for run in ranks if ranks[run] != CANNOT_COME), key=ranks.__getitem__)
        placing_in_runs.rank_runs(me(), self.registration, ranked)
        if self.registration.event is not before and self.registration.status in HOLDS_A_PLACE:
            flash(_("Your place is now in %(run)s.", run=self.registration.event.name), "success")


def card(registration: Registration) -> Markup | None:
    event = registration.event
    if registration.status not in SIGNED_UP or len(runs := runs_left_to(registration)) < 2:
        return None
    return fragment(
        "runs/_card.html",
        event=event,
        has_place=registration.status in HOLDS_A_PLACE,
        ranked=ranking_of(registration),
        may_edit=steps.may_edit(registration),
        count=len(runs),
    )


@blueprint.before_app_request
def follow_the_sign_up() -> Response | None:
    """Lead someone to the run that they are in, from an older mail or tab or from another run's page."""
    event: Event | None = (request.view_args or {}).get("event")
    if request.blueprint not in _OWN_PAGES or not (event and event.series) or (account := viewer()) is None:
        return None
    if (theirs := find_in_other_run(account, event)) is None:
        return None
    if request.endpoint == "signup.start" and AS_WELL in request.args and ticket_as_well(theirs, event):
        return None
    if request.blueprint == "me":
        return done(None, "me.show", event=theirs.event)
    message = _("One sign-up counts for every run, and yours is here. Under Runs you can say which you can come to.")
    return done(message, "me.show", event=theirs.event, tone="info")
