"""The story's acts: their three scenes, their Call Sheets and their Montages."""

from flask import flash, request

from larp.characters.access import DIRECTING
from larp.characters.game_parts import require_feature
from larp.characters.sheets import sheet_of
from larp.database import fetch
from larp.events.models import Event
from larp.foundation.errors import Refused
from larp.foundation.i18n import _
from larp.play import call_sheets, story_acts
from larp.play.models import ActStage, CallSheet, Montage
from larp.story.scenes import scenes_of
from larp.web.characters.frame import get_directed_character
from larp.web.kit.access import staff
from larp.web.kit.fields import choices
from larp.web.kit.identity import me
from larp.web.kit.pages import Response, done, page, pages, refusals_shown_on
from larp.web.kit.urls import id_in
from larp.web.play.forms import CallSheetForm, TurnForm, rated
from larp.web.play.frame import tap_key
from rules import Feature

blueprint = pages("call_sheets", "/events/<slug:event>/table/call-sheets")


@blueprint.get("")
@staff(*DIRECTING)
def index(event: Event) -> Response:
    return page("play/acts.html", event=event, acts=call_sheets.of_event(me(), event))


@blueprint.route("/new", methods=["GET", "POST"])
@staff(*DIRECTING)
def new(event: Event) -> Response:
    require_feature(event.genre, Feature.CALL_SHEETS)
    form, scheduled = CallSheetForm(), {str(each.id): each for each in scenes_of(me(), event)}
    form.scene.choices = choices({"": _("None")} | {key: each.title for key, each in scheduled.items()})
    scene = scheduled.get(form.scene.data or "")
    del form.number
    if not scheduled:
        del form.scene
    if form.validate_on_submit():
        name, cast = form.name.data or (scene.title if scene else ""), scene.character_ids if scene else []
        montage = Montage(form.montage.data) if form.montage.data else None
        terms = montage, form.difficulty.data, form.goal.data
        setup, conflict = form.setup.data, form.conflict.data
        with refusals_shown_on(form):
            return _back(call_sheets.start(me(), event, name, tap_key(), *terms, cast, setup=setup, conflict=conflict))
    return page("play/act_form.html", event=event, form=form, act=None)


@blueprint.route("/<int:call_sheet_id>/edit", methods=["GET", "POST"])
@staff(*DIRECTING)
def edit(event: Event, call_sheet_id: int) -> Response:
    act = fetch(CallSheet, call_sheet_id, event_id=event.id)
    stored = {key: getattr(act, key) for key in ("name", "setup", "conflict", "difficulty", "goal")}
    form = CallSheetForm(data=stored | {"montage": act.montage or "", "number": story_acts.number_of(me(), act)})
    del form.scene
    if form.validate_on_submit():
        montage = Montage(form.montage.data) if form.montage.data else None
        with refusals_shown_on(form):
            if form.number.data:
                story_acts.renumber(me(), act, form.number.data)
            notes = form.name.data, form.setup.data, form.conflict.data
            story_acts.rewrite(me(), act, *notes, montage, form.difficulty.data, form.goal.data)
            return _back(act)
    return page("play/act_form.html", event=event, form=form, act=act)


@blueprint.get("/<int:call_sheet_id>")
@staff(*DIRECTING)
def show(event: Event, call_sheet_id: int) -> Response:
    call_sheet = fetch(CallSheet, call_sheet_id, event_id=event.id)
    order, rolled = call_sheets.turn_order(me(), call_sheet), call_sheets.rolls_in(call_sheet)
    acted = {roll.character_id for roll, _outcome in rolled if roll.round_number == call_sheet.round_number}
    return page(
        "play/call_sheet.html",
        event=event,
        call_sheet=call_sheet,
        number=story_acts.number_of(me(), call_sheet),
        stages=list(ActStage),
        order=order,
        rolled=rolled,
        acted=acted,
        up=next((each for each in order if each.can_act and each.place.key not in acted), None),
        tally=call_sheets.tally(call_sheet, rolled),
    )


@blueprint.route("/<int:call_sheet_id>/cast/<int:character_id>", methods=["GET", "POST"])
@staff(*DIRECTING)
def call(event: Event, call_sheet_id: int, character_id: int) -> Response:
    call_sheet, character = fetch(CallSheet, call_sheet_id, event_id=event.id), get_directed_character(character_id)
    view, turn = character.genre.view(sheet_of(character)), call_sheets.turn_of(call_sheet, character.id)
    form = TurnForm(obj=turn)
    form.attribute.choices, form.skill.choices = rated(view.attributes), rated(view.skills)
    if form.validate_on_submit():
        with refusals_shown_on(form):
            call_sheets.add_character(
                me(), call_sheet, character, form.attribute.data, form.skill.data, form.wild_card.data or 0
            )
            return _back(call_sheet)
    return page("play/turn.html", event=event, call_sheet=call_sheet, character=character, turn=turn, form=form)


@blueprint.post("/<int:call_sheet_id>")
@staff(*DIRECTING)
def change(event: Event, call_sheet_id: int) -> Response:
    call_sheet = fetch(CallSheet, call_sheet_id, event_id=event.id)
    if "hold" in request.form:
        call_sheets.delay_turn(me(), call_sheet, _sent("hold"), _sent("after"))
    elif "dismiss" in request.form:
        call_sheets.remove_character(me(), call_sheet, _sent("dismiss"))
    elif "strike" in request.form:
        call_sheets.strike_roll(me(), call_sheet, _sent("strike"))
    elif "ending" in request.form:
        call_sheets.next_round(me(), call_sheet, _sent("ending"))
    elif "stage" in request.form:
        for change in story_acts.move_on(me(), call_sheet, _stage("leaving"), _stage("stage")):
            flash(change, "success")
        if call_sheet.stage is ActStage.OVER:
            return done(_("The act is over."), "call_sheets.index", event=event)
    elif "cut" in request.form:
        call_sheets.delete(me(), call_sheet)
        return done(_("The act is deleted."), "call_sheets.index", event=event)
    return _back(call_sheet)


def _sent(name: str) -> int:
    return id_in(request.form.get(name))


def _stage(name: str) -> ActStage:
    if (sent := request.form.get(name, "")) not in tuple(ActStage):
        raise Refused(_("That is not one of an act's scenes. Reload the page."))
    return ActStage(sent)


def _back(call_sheet: CallSheet) -> Response:
    return done(None, "call_sheets.show", event=call_sheet.event, call_sheet_id=call_sheet.id)
