"""The writers' list of props."""

from dataclasses import asdict, fields, replace

from flask import request
from wtforms import BooleanField, IntegerField, SelectField
from wtforms.validators import InputRequired, NumberRange

from larp.casting.quotas import WRITERS
from larp.characters.access import DIRECTING
from larp.database import fetch, session
from larp.events.models import Event, EventFeature
from larp.foundation.i18n import _, _l
from larp.props import inventory, labels
from larp.props.inventory import LONGEST_PUBLIC_NAME, MOST_OF_ONE, ListedProp, PropDetails
from larp.props.models import Prop
from larp.story import pages as story_pages
from larp.story.models import Audience, Page, PageKind
from larp.story.reading import matches
from larp.story.release import states_of
from larp.story.size_limits import LONGEST_NOTE
from larp.web.kit.access import staff
from larp.web.kit.fields import CheckboxesField, Form, ParagraphField, TextField, choices
from larp.web.kit.identity import me
from larp.web.kit.pages import Response, done, page, pages, paginate_list, refusals_shown_on
from larp.web.kit.urls import id_in
from larp.web.story import forms as story_forms
from larp.web.story.editing import KINDS, editor

blueprint = pages("props", "/events/<slug:event>/props", feature=EventFeature.PROPS)

VIEWS = {"": _l("All"), "unpacked": _l("Not packed"), "unbrought": _l("Nobody brings it")}


class PropForm(Form):
    name = TextField(
        _l("Name"),
        required=True,
        description=_l("All staff and whoever brings it can read this. Put secrets in the notes."),
    )
    quantity = IntegerField(_l("How many"), [InputRequired(), NumberRange(1, MOST_OF_ONE)])
    bringer_id = SelectField(_l("Who brings it"), coerce=int)
    place = TextField(_l("Where it is"))
    notes = ParagraphField(_l("Notes"), longest=LONGEST_NOTE, description=_l("Only writers read them."))
    character_ids = CheckboxesField(_l("Roles that need it"), coerce=int)
    in_envelopes = BooleanField(_l("It goes into the envelope of each of these roles"))
    scene_ids = CheckboxesField(_l("Scenes that need it"), coerce=int)
    public_name = TextField(
        _l("What players see it called"),
        longest=LONGEST_PUBLIC_NAME,
        description=_l("Printed on its label and on the envelope. Leave it empty to show only its number."),
    )
    has_label = BooleanField(_l("Print a QR label for it"))
    page_id = SelectField(
        _l("What players read on scanning it"),
        coerce=int,
        description=_l("A handout. Its readers see it once it is released, if it is within their limits."),
    )


@blueprint.get("")
@staff(*WRITERS)
def index(event: Event) -> Response:
    listed, search = inventory.list_props(me(), event), request.args.get("q", "")[:200]
    views = {
        "": listed,
        "unpacked": [each for each in listed if not each.prop.packed],
        "unbrought": [each for each in listed if not each.bringer],
    }
    view = request.args.get("show", "") if request.args.get("show") in views else ""
    paged = paginate_list([each for each in views[view] if matches(search, *_words_of(each))])
    tabs = [(key, label, len(views[key])) for key, label in VIEWS.items()]
    return page("props/index.html", event=event, paged=paged, any_listed=bool(listed), tabs=tabs, view=view)


@blueprint.post("/ticked")
@staff(*DIRECTING)
def change_ticked(event: Event) -> Response:
    ticked, action = {id_in(each) for each in request.form.getlist("prop")}, request.form.get("action")
    same_list = {name: request.args[name] for name in ("show", "q", "page") if request.args.get(name)}
    if action == "remove":
        inventory.remove_props(me(), event, ticked)
        return done(_("The ticked props are removed."), "props.index", event=event, **same_list)
    inventory.mark_packed(me(), event, ticked, packed=action != "unpack")
    return done(_("It is saved."), "props.index", event=event, **same_list)


@blueprint.route("/new", methods=["GET", "POST"], endpoint="add")
@blueprint.route("/<int:prop_id>", methods=["GET", "POST"])
@staff(*DIRECTING)
def edit(event: Event, prop_id: int | None = None) -> Response:
    prop = None if prop_id is None else fetch(Prop, prop_id, event_id=event.id)
    handout = session.get(Page, prop.page_id) if prop and prop.page_id else None
    form = _filled_in(event, inventory.details_of(prop) if prop else PropDetails(), handout)
    if form.validate_on_submit():
        with refusals_shown_on(form):
            typed = {each.name: form[each.name].data for each in fields(PropDetails)}
            typed |= {name: typed[name] or None for name in ("bringer_id", "page_id")}
            saved = inventory.save_prop(me(), event, PropDetails(**typed), prop)
            if "write" in request.form:
                return done(None, "props.write_handout", event=event, prop_id=saved.id)
            return done(_("The prop is saved."), "props.index", event=event)
    state = states_of(me(), event, [handout])[handout] if handout else None
    return page("props/edit.html", event=event, form=form, prop=prop, handout=handout, state=state)


@blueprint.route("/<int:prop_id>/handout", methods=["GET", "POST"])
@staff(*DIRECTING)
def write_handout(event: Event, prop_id: int) -> Response:
    prop = fetch(Prop, prop_id, event_id=event.id)

    def save(form: Form) -> Page:
        written = story_pages.write_page(me(), event, story_forms.page_in(form))
        inventory.save_prop(me(), event, replace(inventory.details_of(prop), page_id=written.id), prop)
        return written

    details = story_pages.PageDetails(PageKind.HANDOUT, prop.public_name, audience=Audience.FINDER, in_packets=False)
    return editor(event, KINDS[Page], details, save)


@blueprint.post("/<int:prop_id>/new-code")
@staff(*DIRECTING)
def replace_code(event: Event, prop_id: int) -> Response:
    labels.replace_code(me(), event, fetch(Prop, prop_id, event_id=event.id))
    return done(_("The old label no longer works. Print a new one."), "props.edit", event=event, prop_id=prop_id)


def _filled_in(event: Event, details: PropDetails, handout: Page | None) -> PropForm:
    people, scenes = inventory.possible_bringers(event), inventory.scene_titles(event)
    shown = {
        "bringer_id": details.bringer_id if details.bringer_id in people else 0,
        "page_id": details.page_id or 0,
        "scene_ids": [each for each in details.scene_ids if each in scenes],
    }
    form = PropForm(data=asdict(details) | shown)
    form.bringer_id.choices = choices({0: _("Nobody yet"), **people})
    form.character_ids.choices = choices(story_forms.character_names(event, details.character_ids))
    form.scene_ids.choices = choices(scenes)
    handouts = inventory.handout_titles(event) | ({handout.id: handout.title} if handout else {})
    form.page_id.choices = choices({0: _("Nothing"), **handouts})
    return form


def _words_of(listed: ListedProp) -> list[str]:
    prop = listed.prop
    own = [prop.numbered, prop.name, prop.public_name, prop.place, prop.notes]
    return [*own, listed.bringer, *listed.characters, *listed.scenes]
