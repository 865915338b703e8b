"""The form of a shift, a crew part or a meal."""

from datetime import time

from wtforms import BooleanField, Field, IntegerField, SelectField, TimeField
from wtforms.validators import InputRequired, NumberRange

from larp.casting.content import topic_names
from larp.crew.models import ShiftKind
from larp.crew.shifts import MOST_PLACES, ShiftDetails
from larp.crew.times import when
from larp.events.models import Event
from larp.foundation.i18n import _
from larp.story import scenes
from larp.story.scenes import A_DAY, MOST_DAYS
from larp.story.size_limits import LONGEST_NOTE
from larp.web.casting.forms import content_in, form_of, topic_fields
from larp.web.kit.fields import Form, ParagraphField, TextField, choices
from larp.web.kit.identity import me
from larp.web.story.forms import markdown_hint

# Days on offer before and after the event, for setting up and clearing away.
SPARE_DAYS = 2


def shift_form(event: Event, details: ShiftDetails) -> Form:
    day, last = details.starts // A_DAY, scenes.hours_of(event)[1] // A_DAY
    days = sorted({*range(-SPARE_DAYS, min(last + SPARE_DAYS + 1, MOST_DAYS)), day})
    is_part = details.kind is ShiftKind.PART
    fields: dict[str, Field] = {"name": TextField(_("Who they play") if is_part else _("Name"), required=True)}
    if is_part:
        named = {each.id: f"{each.title} · {when(event, each)}" for each in scenes.scenes_of(me(), event)}
        fields["scene_id"] = SelectField(
            _("Scene"),
            choices=choices({0: _("Not in a scene")} | named),
            coerce=int,
            description=_("A part in a scene has the scene's place and time, and moves with it."),
        )
    fields["place"] = TextField(_("Place"))
    named_days = choices({each: scenes.day_name(event, each * A_DAY) for each in days})
    fields["day"] = SelectField(_("Day"), choices=named_days, coerce=int)
    fields["at"] = TimeField(_("Starts"), [InputRequired()])
    fields["until"] = TimeField(_("Ends"), [InputRequired()])
    if details.kind is not ShiftKind.MEAL:
        fields["places"] = IntegerField(_("People needed"), [InputRequired(), NumberRange(1, MOST_PLACES)])
        hint = _("Everyone with a place then sees its name, time and content.") if is_part else ""
        fields["takes_volunteers"] = BooleanField(_("People may volunteer for it"), description=hint)
    label = _("What everyone reads") if details.kind is ShiftKind.MEAL else _("What those on it read")
    fields["brief"] = ParagraphField(label, longest=LONGEST_NOTE, description=markdown_hint())
    if is_part:
        fields |= topic_fields(topic_names(event), details.content)
    at, until = (time(*divmod(each % A_DAY, 60)) for each in (details.starts, details.ends))
    return form_of(fields, **vars(details) | {"scene_id": details.scene_id or 0, "day": day, "at": at, "until": until})


def shift_in(form: Form, kind: ShiftKind) -> ShiftDetails:
    """An end that is not after the start is on the next day."""
    at, until = (form[name].data.hour * 60 + form[name].data.minute for name in ("at", "until"))
    starts = form["day"].data * A_DAY + at
    names = "name", "scene_id", "place", "places", "takes_volunteers", "brief"
    typed = {name: form[name].data for name in names if name in form}
    typed["scene_id"] = typed.get("scene_id") or None
    ends = starts + ((until - at) % A_DAY or A_DAY)
    return ShiftDetails(kind, starts=starts, ends=ends, content=content_in(form), **typed)
