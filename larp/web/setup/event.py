"""One event's set-up: its checklist, details and ingredients, and opening, cloning, archiving and deleting it."""

from flask import request

from larp.database import fetch
from larp.event_lifecycle import creating, editing
from larp.events.campaigns import change_state, continue_as_campaign
from larp.events.features import turn_feature
from larp.events.models import STRENGTHS, Event, EventFeature, EventState, Ingredient, Staff
from larp.events.rights import grants_at, require, roles_of
from larp.events.safety_words import safety_words_of
from larp.foundation.errors import Refused
from larp.foundation.i18n import _
from larp.web.kit.access import staff
from larp.web.kit.identity import me
from larp.web.kit.pages import Response, done, page, pages, refusals_shown_on
from larp.web.setup.forms import DeletionForm, EventForm, IngredientForm, event_values

blueprint = pages("setup", "/events/<slug:event>/set-up")
organisers = staff(Staff.ORGANISER)


@blueprint.get("")
@organisers
def checklist(event: Event) -> Response:
    return page(
        "setup/checklist.html",
        event=event,
        safety_words=safety_words_of(event),
        features=list(EventFeature),
        runs_campaign=Staff.ORGANISER in roles_of(me(), event.campaign),
        filled={grant.role for grant in grants_at(event)},
    )


@blueprint.route("/details", methods=["GET", "POST"])
@organisers
def details(event: Event) -> Response:
    form = EventForm(data=event_values(event))
    del form.slug
    if form.validate_on_submit():
        with refusals_shown_on(form):
            editing.edit_event(me(), event, form.details(event.slug))
            return done(_("Saved."), "setup.checklist", event=event)
    return page("setup/event_form.html", form=form, title=_("Details"), submit=_("Save"))


@blueprint.route("/ingredients", methods=["GET", "POST"])
@organisers
def ingredients(event: Event) -> Response:
    form = IngredientForm()
    if form.validate_on_submit():
        with refusals_shown_on(form):
            editing.add_topic(me(), event, form.name.data, form.details())
            return done(_("Added. Everyone who has signed up is asked about it."), "setup.ingredients", event=event)
    return page("setup/ingredients.html", event=event, form=form, strengths=STRENGTHS)


@blueprint.route("/ingredients/<int:ingredient_id>", methods=["GET", "POST"])
@organisers
def ingredient(event: Event, ingredient_id: int) -> Response:
    topic = fetch(Ingredient, ingredient_id, event_id=event.id)
    form = IngredientForm(obj=topic)
    del form.name
    if form.validate_on_submit():
        with refusals_shown_on(form):
            editing.change_topic(me(), event, topic, form.details())
            return done(_("Saved."), "setup.ingredients", event=event)
    intro = _("The topics are part of the agreement, so a change asks everyone to accept it again.")
    return page("kit/form_page.html", form=form, title=topic.name, intro=intro, submit=_("Save"))


@blueprint.post("/ingredients/<int:ingredient_id>/remove")
@organisers
def remove_ingredient(event: Event, ingredient_id: int) -> Response:
    editing.remove_topic(me(), event, fetch(Ingredient, ingredient_id, event_id=event.id))
    return done(_("Removed."), "setup.ingredients", event=event)


@blueprint.post("/features")
@organisers
def turn_on_or_off(event: Event) -> Response:
    if request.form.get("feature") not in list(EventFeature):
        raise Refused(_("Choose what to turn on or off."))
    on = bool(request.form.get("on"))
    turn_feature(me(), event, EventFeature(request.form["feature"]), on=on)
    said = _("Turned on. It is now in the menu.") if on else _("Turned off. Nothing is deleted.")
    return done(said, "setup.checklist", event=event)


@blueprint.post("/open")
@organisers
def open_event(event: Event) -> Response:
    change_state(me(), event, EventState.OPEN)
    return done(_("Sign-up is open. Share this page's address with your players."), "event.show", event=event)


@blueprint.post("/archive")
@organisers
def archive(event: Event) -> Response:
    change_state(me(), event, EventState.ARCHIVED)
    return done(_("Archived."), "setup.checklist", event=event)


@blueprint.post("/restore")
@organisers
def restore(event: Event) -> Response:
    editing.restore_event(me(), event)
    return done(_("It is out of the archive."), "setup.checklist", event=event)


@blueprint.route("/clone", methods=["GET", "POST"])
@organisers
def clone(event: Event) -> Response:
    require(me(), event.campaign, Staff.ORGANISER)
    form = EventForm(data=event_values(event) | dict.fromkeys(["slug", "starts_at", "ends_at", "deadline"]))
    if form.validate_on_submit():
        with refusals_shown_on(form):
            copy = creating.clone_event(me(), event, form.details(form.chosen_slug()))
            continue_as_campaign(me(), event.campaign)
            return done(_("Here is the copy, as a draft."), "setup.checklist", event=copy)
    intro = _("The topics, agreement, form, tickets, rooms and roles are copied. Nobody's data is.")
    return page("setup/event_form.html", form=form, title=_("Copy this event"), intro=intro, submit=_("Make the copy"))


@blueprint.route("/delete", methods=["GET", "POST"])
@organisers
def delete(event: Event) -> Response:
    form = DeletionForm()
    if form.validate_on_submit():
        with refusals_shown_on(form):
            editing.delete_event(me(), event, form.slug.data)
            return done(_("The event is deleted."), "home.index")
    return page("setup/delete.html", event=event, form=form)
