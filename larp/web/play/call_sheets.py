"""A scene's Call Sheet, and its Montage."""

from flask import request

from larp.characters.access import DIRECTING
from larp.characters.sheets import sheet_of
from larp.events.models import Event
from larp.foundation.database import fetch
from larp.foundation.i18n import _
from larp.play import call_sheets
from larp.play.models import CallSheet, Montage
from larp.story.scenes import scenes_of
from larp.web.characters.frame import directed
from larp.web.kit.access import staff
from larp.web.kit.addresses import id_in
from larp.web.kit.fields import choices
from larp.web.kit.identity import me
from larp.web.kit.pages import Response, done, page, pages, refusals_shown_on
from larp.web.play.forms import CallSheetForm, TurnForm, rated
from larp.web.play.frame import tap_key

blueprint = pages("call_sheets", "/events/<slug:event>/table/call-sheets")


@blueprint.route("/new", methods=["GET", "POST"])
@staff(*DIRECTING)
def new(event: Event) -> Response:
    form, scheduled = CallSheetForm(), {str(each.id): each for each in scenes_of(me(), event)}
    form.scene.choices = choices({"": _("None")} | {key: each.title for key, each in scheduled.items()})
    scene = scheduled.get(form.scene.data or "")
    if not scheduled:
        del form.scene
    if form.validate_on_submit():
        name, cast = form.name.data or (scene.title if scene else ""), scene.character_ids if scene else []
        montage = Montage(form.montage.data) if form.montage.data else None
        with refusals_shown_on(form):
            made = call_sheets.start(me(), event, name, tap_key(), montage, form.difficulty.data, form.goal.data, cast)
            return _back(made)
    return page("play/new_call_sheet.html", event=event, form=form)


@blueprint.get("/<int:call_sheet_id>")
@staff(*DIRECTING)
def show(event: Event, call_sheet_id: int) -> Response:
    call_sheet = fetch(CallSheet, call_sheet_id, event_id=event.id)
    order, rolled = call_sheets.order(me(), call_sheet), call_sheets.rolls_in(call_sheet)
    acted = {roll.character_id for roll, _outcome in rolled if roll.round_number == call_sheet.round_number}
    return page(
        "play/call_sheet.html",
        event=event,
        call_sheet=call_sheet,
        order=order,
        rolled=rolled,
        acted=acted,
        up=next((each for each in order if each.can_act and each.place.key not in acted), None),
        tally=call_sheets.tally(call_sheet, rolled),
    )


@blueprint.route("/<int:call_sheet_id>/cast/<int:character_id>", methods=["GET", "POST"])
@staff(*DIRECTING)
def call(event: Event, call_sheet_id: int, character_id: int) -> Response:
    call_sheet, character = fetch(CallSheet, call_sheet_id, event_id=event.id), directed(character_id)
    view, turn = character.genre.view(sheet_of(character)), call_sheets.turn_of(call_sheet, character.id)
    form = TurnForm(obj=turn)
    form.attribute.choices, form.skill.choices = rated(view.attributes), rated(view.skills)
    if form.validate_on_submit():
        with refusals_shown_on(form):
            call_sheets.call(
                me(), call_sheet, character, form.attribute.data, form.skill.data, form.wild_card.data or 0
            )
            return _back(call_sheet)
    return page("play/turn.html", event=event, call_sheet=call_sheet, character=character, turn=turn, form=form)


@blueprint.post("/<int:call_sheet_id>")
@staff(*DIRECTING)
def change(event: Event, call_sheet_id: int) -> Response:
    call_sheet = fetch(CallSheet, call_sheet_id, event_id=event.id)
    if "hold" in request.form:
        call_sheets.hold(me(), call_sheet, _sent("hold"), _sent("after"))
    elif "dismiss" in request.form:
        call_sheets.dismiss(me(), call_sheet, _sent("dismiss"))
    elif "strike" in request.form:
        call_sheets.strike(me(), call_sheet, _sent("strike"))
    elif "ending" in request.form:
        call_sheets.next_round(me(), call_sheet, _sent("ending"))
    elif "cut" in request.form:
        call_sheets.end(me(), call_sheet)
        return done(_("The scene is over."), "play.index", event=event)
    return _back(call_sheet)


def _sent(name: str) -> int:
    return id_in(request.form.get(name))


def _back(call_sheet: CallSheet) -> Response:
    return done(None, "call_sheets.show", event=call_sheet.event, call_sheet_id=call_sheet.id)
