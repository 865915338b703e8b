"""A player's sign-up: a few short steps, each saved as they go."""

from collections.abc import Callable

from flask import flash, request

from larp.casting import preferences
from larp.consent import calibration
from larp.events.models import Event
from larp.foundation.errors import Refused
from larp.foundation.i18n import _
from larp.registration import answers, places, prices, standard_answers
from larp.registration.lookup import find_registration
from larp.registration.models import SIGNED_UP, Registration, Status
from larp.registration.place_models import PlaceHold
from larp.registration.questions import questions_of, sections_of
from larp.registration.terms import terms_of
from larp.runs.rankings import ranking_of, runs_to_rank
from larp.signup import applying, handover, holding, steps
from larp.signup.placing_in_runs import has_room_in_a_ranked_run
from larp.web.casting.ranking import RolesStep
from larp.web.consent.steps import AgreementStep, CalibrationStep, FlagsStep, StepPage, limits_warning
from larp.web.kit.access import public, signed_in
from larp.web.kit.identity import me, visitor
from larp.web.kit.pages import Response, done, page, pages, refusals_shown_on
from larp.web.registration.fields import is_stopping
from larp.web.registration.own_price import price_notes
from larp.web.registration.steps import AboutStep, SectionStep, WishesStep
from larp.web.runs.ranking import AS_WELL, RunsStep

blueprint = pages("signup", "/events/<slug:event>/sign-up")

STEPS: dict[str, Callable[[Registration], StepPage]] = {
    steps.AGREEMENT: AgreementStep,
    steps.ABOUT: AboutStep,
    steps.WISHES: WishesStep,
    steps.LIMITS: CalibrationStep,
    steps.PEOPLE: FlagsStep,
}


def account_first() -> Response:
    """Lead a stranger through making an account, and back to this page."""
    flash(_("You need an account first, so that you can stop and come back. It takes a minute."), "info")
    return done(None, "entry.create", next=request.path)


@blueprint.route("", methods=["GET", "POST"])
@public
def start(event: Event) -> Response:
    """Start or resume. Until someone accepts the agreement, all that is stored is the hold on their place."""
    registration = find_registration(me(), event) if visitor() else None
    if registration and request.method == "POST":
        return step(event, steps.AGREEMENT)
    if registration:
        applying.open_form(me(), event, registration)
        following = steps.next_step(steps.steps_of(registration))
        return _go_to(registration, following) if steps.may_edit(registration) and not following.done else _home(event)
    ticket = applying.first_listed_ticket(event)
    if not visitor():
        return account_first()
    hold = applying.open_form(me(), event, None) if request.method == "GET" else None
    unsaved = Registration(event=event, ticket_type=ticket, status=Status.DRAFT, steps_done=[])
    first = AgreementStep(unsaved)
    if _stops_without_accepting(first):
        holding.give_up_hold(me(), event)
        return done(_("Nothing is stored until you accept. Come back whenever you like."), "event.show", event=event)
    if first.form.validate_on_submit():
        with refusals_shown_on(first.form):
            first.registration = applying.start_signup(me(), event, as_well=AS_WELL in request.args)
            return _save(first.registration, steps.AGREEMENT, first)
    route = steps.steps_of(unsaved)
    return _step_page(
        unsaved, route, route[0], first, hold if request.method == "GET" else places.hold_of(me().id, event)
    )


@blueprint.route("/<key>", methods=["GET", "POST"])
@signed_in
def step(event: Event, key: str) -> Response:
    if (registration := find_registration(me(), event)) is None:
        return done(None, "signup.start", event=event)
    if request.method == "GET" and not steps.may_edit(registration):
        return done(None, "signup.review", event=event)
    part = _part(registration, key) if steps.is_within_reach(registration, key) else None
    if part and _stops_without_accepting(part):
        return done(_("You have not accepted yet. Come back whenever you like."), "me.show", event=event)
    if part and part.form.validate_on_submit():
        with refusals_shown_on(part.form):
            return _save(registration, key, part)
    route = steps.steps_of(registration)
    here = next((each for each in route if each.key == key), None)
    if part is None or here is None:
        return _go_to(registration, steps.next_step(route))
    return _step_page(registration, route, here, part, _hold_of(registration))


@blueprint.get("/review")
@signed_in
def review(event: Event) -> Response:
    if (registration := find_registration(me(), event)) is None:
        return done(None, "signup.start", event=event)
    offered, given = handover.incoming(registration), answers.own_answers(registration)
    route = steps.steps_of(registration)
    terms, hold = terms_of(event), _hold_of(registration)
    quote = prices.quote_for(registration, taken_from=offered.giver if offered else None)
    about, wishes = standard_answers.asked_at(event, terms)
    return page(
        "registration/review.html",
        event=event,
        registration=registration,
        route=route,
        current=route[-1],
        may_edit=steps.may_edit(registration),
        standard={steps.ABOUT: about, steps.WISHES: wishes},
        given=[(each, given[each.id]) for each in questions_of(event) if each.id in given] if given else [],
        role_wishes=preferences.list_role_wishes(me(), registration) if steps.ranks_roles(event, terms) else [],
        offered=offered,
        signed_up=registration.status in SIGNED_UP and not offered,
        terms=terms,
        charges=quote.lines,
        total=quote.total,
        price_notes=price_notes(
            registration, terms, quote.total, with_plan=registration.status is not Status.CONFIRMED
        ),
        has_room=places.is_place_for(hold, registration) or has_room_in_a_ranked_run(registration),
        ranked_runs=ranking_of(registration) if event.series else [],
        hold=hold,
        may_hold=not offered and holding.could_hold(registration, terms),
        unanswered=calibration.unanswered(event, calibration.read(me(), registration).answers),
        warning=limits_warning(registration),
    )


@blueprint.post("/review")
@signed_in
def ask(event: Event) -> Response:
    if (registration := find_registration(me(), event)) is None:
        raise Refused(_("You have not started to sign up for %(event)s.", event=event.name))
    applying.ask_for_place(me(), registration, shown_total=request.form.get("total", type=int))
    return _home(registration.event)


def _part(registration: Registration, key: str) -> StepPage | None:
    if key == steps.ROLES:
        return RolesStep(registration) if steps.ranks_roles(registration.event) else None
    if key == steps.RUNS:
        return RunsStep(registration) if runs_to_rank(registration.event) else None
    if key in STEPS:
        return STEPS[key](registration)
    sections = (each for each in sections_of(registration.event) if steps.section_key(each) == key)
    return next((SectionStep(registration, each) for each in sections), None)


def _stops_without_accepting(part: StepPage) -> bool:
    return is_stopping() and isinstance(part, AgreementStep) and not part.is_accepted and not part.form.accepted.data


def _save(registration: Registration, key: str, part: StepPage) -> Response:
    part.save()
    applying.finish_step(me(), registration, key)
    if is_stopping():
        return done(_("Saved. You can carry on from here whenever you like."), "me.show", event=registration.event)
    if steps.has_checked(registration):
        flash(_("Saved."), "success")
    return _go_to(registration, steps.next_step(steps.steps_of(registration)))


def _step_page(
    registration: Registration,
    route: list[steps.SignupStep],
    here: steps.SignupStep,
    part: StepPage,
    hold: PlaceHold | None,
) -> Response:
    context = {"event": registration.event, "registration": registration, "route": route, "current": here}
    has_lapsed = hold is None and holding.could_hold(registration, terms_of(registration.event))
    may_hold = has_lapsed and handover.incoming(registration) is None
    return page("registration/step.html", part=part, form=part.form, hold=hold, may_hold=may_hold, **context)


def _hold_of(registration: Registration) -> PlaceHold | None:
    may_hold = registration.status in holding.MAY_HOLD
    return places.hold_of(registration.account_id, registration.event) if may_hold else None


def _go_to(registration: Registration, following: steps.SignupStep) -> Response:
    return done(None, "signup.step", event=registration.event, key=following.key)


def _home(event: Event) -> Response:
    return done(None, "me.show", event=event)
