"""An event's Supporting Characters: those it has, the Genre's ready ones, and making another."""

from flask import redirect, request

from larp.characters.access import DIRECTING
from larp.characters.game_parts import require_feature
from larp.events.models import Event
from larp.foundation.i18n import _
from larp.play import supporting_characters
from larp.web.characters.frame import get_directed_character
from larp.web.kit.access import staff
from larp.web.kit.fields import choices
from larp.web.kit.identity import me
from larp.web.kit.pages import Response, page, pages, refusals_shown_on
from larp.web.kit.urls import id_in
from larp.web.play.forms import SupportingForm
from larp.web.play.pick_character import address_of, call_sheet_asked
from rules import Feature

blueprint = pages("supporting")


@blueprint.route("/events/<slug:event>/table/supporting", methods=["GET", "POST"])
@staff(*DIRECTING)
def index(event: Event) -> Response:
    """With ``call_sheet``, the character who is picked or made joins that act."""
    genre, call_sheet, form = event.genre, call_sheet_asked(event), SupportingForm()
    require_feature(genre, Feature.SUPPORTING_CHARACTERS)
    kinds = {kind.id: kind for kind in supporting_characters.kinds_in(genre)}
    form.kind.choices = choices({key: f"{kind.name} (+{kind.starting_award})" for key, kind in kinds.items()})
    for field, things in ((form.archetype, genre.archetypes), (form.faction, genre.factions)):
        field.choices = choices({"": _("Any")} | {each.id: each.name for each in things})
    with refusals_shown_on(form):
        character = None
        if returning := request.form.get("returning"):
            supporting_characters.bring_in(me(), event, character := get_directed_character(id_in(returning)))
        elif ready := request.form.get("ready"):
            character = supporting_characters.create_supporting(me(), event, {}, ready)
        elif form.validate_on_submit():
            chosen = {key: form[key].data for key in ("kind", "archetype", "faction", "name") if form[key].data}
            character = supporting_characters.create_supporting(me(), event, chosen)
        if character:
            return redirect(address_of(character, call_sheet), 303)
    here, elsewhere = supporting_characters.cast_of(me(), event)
    links = {each: address_of(each, call_sheet) for each in here}
    context = {"call_sheet": call_sheet, "links": links, "elsewhere": elsewhere, "kinds": kinds}
    return page("play/supporting.html", event=event, form=form, **context)
