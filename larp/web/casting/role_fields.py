"""The group's own fields on written roles."""

from wtforms import SelectField

from larp.casting import role_fields
from larp.casting.models import RoleField
from larp.casting.quotas import WRITERS
from larp.database import fetch
from larp.events.models import Event
from larp.foundation.i18n import _, _l
from larp.web.kit.access import staff
from larp.web.kit.fields import TextField, choices
from larp.web.kit.form import Form
from larp.web.kit.identity import me
from larp.web.kit.pages import Response, done, page, pages, refusals_shown_on

blueprint = pages("role_fields", "/events/<slug:event>/roles/fields")


class FieldForm(Form):
    title = TextField(_l("Title"), required=True, longest=role_fields.LONGEST_TITLE)
    readers = SelectField(
        _l("Who reads it"),
        choices=choices({"staff": _l("Staff only"), "player": _l("The role's player, and staff")}),
        default="staff",
        description=_l("A field for the player is on their story page and in their packet."),
    )


@blueprint.route("", methods=["GET", "POST"])
@staff(*WRITERS)
def index(event: Event) -> Response:
    form = FieldForm()
    if form.validate_on_submit():
        with refusals_shown_on(form):
            role_fields.add_field(me(), event, form.title.data or "", for_player=form.readers.data == "player")
            return done(_("The field is added to every written role."), "role_fields.index", event=event)
    return page("casting/role_fields.html", event=event, form=form, field=None, fields=role_fields.fields_of(event))


@blueprint.route("/<int:field_id>", methods=["GET", "POST"])
@staff(*WRITERS)
def edit(event: Event, field_id: int) -> Response:
    field = fetch(RoleField, field_id, event_id=event.id)
    form = FieldForm(data={"title": field.title, "readers": "player" if field.for_player else "staff"})
    if form.validate_on_submit():
        with refusals_shown_on(form):
            role_fields.edit_field(me(), event, field, form.title.data or "", for_player=form.readers.data == "player")
            return done(_("The field is saved."), "role_fields.index", event=event)
    return page("casting/role_fields.html", event=event, form=form, field=field)


@blueprint.post("/<int:field_id>/remove")
@staff(*WRITERS)
def remove(event: Event, field_id: int) -> Response:
    role_fields.remove_field(me(), event, fetch(RoleField, field_id, event_id=event.id))
    return done(_("The field is removed."), "role_fields.index", event=event)
