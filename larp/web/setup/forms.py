import functools
from datetime import datetime
from zoneinfo import ZoneInfo, available_timezones

from wtforms import (
    BooleanField,
    DateTimeLocalField,
    Field,
    IntegerField,
    RadioField,
    SelectChoice,
    SelectField,
    ValidationError,
)
from wtforms.validators import InputRequired, NumberRange, Optional
from wtforms.widgets import EmailInput

import rules
from larp.database import Json
from larp.events.campaigns import LONGEST_SLUG, MOST_PLACES, EventDetails
from larp.events.ingredients import IngredientDetails
from larp.events.models import STRENGTHS, Event, Staff
from larp.foundation.i18n import _, _l
from larp.foundation.languages import (
    ENGLISH,
    language_names,
)
from larp.foundation.text import slugify
from larp.web.kit.fields import CheckboxesField, Form, ParagraphField, TextField, choices

USUAL_PLACES = 100
DUTIES = {
    Staff.ORGANISER: _l("Organiser: set-up, places, payments, mail and printing"),
    Staff.DIRECTOR: _l("Director: characters and the story"),
    Staff.CASTER: _l("Caster: roles and the cast; reads limits"),
    Staff.SAFETY: _l("Safety team: flags, reports and limits"),
    Staff.SECOND_CONTACT: _l("Second contact: outside the safety team, hears what is about that team"),
    Staff.MEDIC: _l("Medic: health and emergency contacts"),
    Staff.KITCHEN: _l("Kitchen: diets and allergies"),
    Staff.DOOR: _l("Door: checks people in"),
    Staff.TREASURER: _l("Treasurer: payments and the books; sees money and names only"),
}


@functools.cache
def _time_zones() -> list[SelectChoice]:
    names = sorted(name for name in available_timezones() if "/" in name and not name.startswith("Etc/"))
    return choices({"": _l("Choose…"), "UTC": "UTC"} | {name: name.replace("_", " ") for name in names})


def _a_likely_year(_form: object, field: Field) -> None:
    if field.data and not 1980 <= field.data.year <= 2200:
        raise ValidationError(_("Check the year."))


class NamedForm(Form):
    name = TextField(_l("Name"), required=True)
    slug = TextField(
        _l("Short name for its web address"),
        longest=LONGEST_SLUG,
        description=_l("Leave it empty to make one from the name. It cannot be changed later."),
    )

    def chosen_slug(self) -> str:
        return self.slug.data or slugify(self.name.data)[:LONGEST_SLUG].strip("-")


class GameChoice(Form):
    """What both ways of starting ask. ``larp.web.setup.campaigns`` gives the choices, and acts on them."""

    genre = RadioField(_l("Game"), [InputRequired()])


class CampaignForm(NamedForm, GameChoice):
    pass


class OneOffForm(GameChoice):
    name = TextField(_l("Name"), required=True)
    starts_at = DateTimeLocalField(_l("Starts"), [InputRequired(), _a_likely_year], format="%Y-%m-%dT%H:%M")
    ends_at = DateTimeLocalField(_l("Ends"), [InputRequired(), _a_likely_year], format="%Y-%m-%dT%H:%M")
    time_zone = SelectField(_l("Time zone"), [InputRequired()], choices=_time_zones)

    def details(self, slug: str, genre: rules.Genre) -> EventDetails:
        zone = ZoneInfo(self.time_zone.data)
        times: Json = {name: self[name].data.replace(tzinfo=zone) for name in ("starts_at", "ends_at")}
        usual: Json = {"capacity": USUAL_PLACES, "minimum_age": genre.minimum_age, "rating": genre.rating}
        return EventDetails(slug=slug, name=self.name.data, time_zone=self.time_zone.data, **times, **usual)


class EventForm(NamedForm):
    time_zone = SelectField(_l("Time zone"), [InputRequired()], choices=_time_zones)
    starts_at = DateTimeLocalField(_l("Starts"), [InputRequired(), _a_likely_year], format="%Y-%m-%dT%H:%M")
    ends_at = DateTimeLocalField(_l("Ends"), [InputRequired(), _a_likely_year], format="%Y-%m-%dT%H:%M")
    deadline = DateTimeLocalField(
        _l("Sign-up closes"),
        [Optional(), _a_likely_year],
        format="%Y-%m-%dT%H:%M",
        description=_l("Optional. Players can tighten a limit after it too."),
    )
    venue = TextField(_l("Venue"), longest=500)
    capacity = IntegerField(_l("Places"), [InputRequired(), NumberRange(1, MOST_PLACES)])
    minimum_age = IntegerField(
        _l("Minimum age"), [InputRequired(), NumberRange(0, 99)], description=_l("On the first day. 0 for none.")
    )
    rating = TextField(_l("Rating"), longest=40, description=_l("Optional. As for a film: PG-13, R."))
    description = ParagraphField(_l("Description"), description=_l("For the public page. Markdown works."))
    language = SelectField(
        _l("Language"),
        choices=lambda: choices(language_names()),
        default=ENGLISH,
        description=_l(
            "Of packets, badges and the spoken safety words, and of mail to people who have never signed in. "
            "Changing it means printing the packets again."
        ),
    )
    reply_to = TextField(
        _l("Address for replies"),
        longest=254,
        widget=EmailInput(),
        description=_l(
            "Left empty, answers to an announcement go to its writer, and to other mail to the first organiser."
        ),
    )

    def details(self, slug: str) -> EventDetails:
        values: Json = {name: self[name].data for name in EventDetails.__dataclass_fields__ if name != "slug"}
        zone = ZoneInfo(self.time_zone.data)
        values |= {name: value.replace(tzinfo=zone) for name, value in values.items() if isinstance(value, datetime)}
        return EventDetails(slug=slug, **values)


def event_values(event: Event) -> Json:
    """What an event's form starts with: its times as clocks there show them."""
    values = {name: getattr(event, name) for name in EventDetails.__dataclass_fields__}
    return {name: event.local(value) if isinstance(value, datetime) else value for name, value in values.items()}


class IngredientForm(Form):
    name = TextField(_l("Topic"), required=True, longest=80)
    summary = ParagraphField(_l("What players can expect"), longest=1000, render_kw={"rows": 3})
    strength = RadioField(_l("How strong it gets"), [InputRequired()], coerce=int, choices=choices(STRENGTHS))
    avoidable = BooleanField(_l("Players can opt out of it"), default=True)

    def details(self) -> IngredientDetails:
        return IngredientDetails(summary=self.summary.data, strength=self.strength.data, avoidable=self.avoidable.data)


class InvitationForm(Form):
    email = TextField(_l("Mail address"), required=True, longest=254, widget=EmailInput())
    name = TextField(_l("Name"), description=_l("Used if they have no account yet."))
    roles = CheckboxesField(_l("Roles"), choices=choices({role.value: duty for role, duty in DUTIES.items()}))
    whole_campaign = BooleanField(_l("Also for every other event in this world, now and later"))

    def validate_roles(self, field: Field) -> None:
        if not field.data:
            raise ValidationError(_("Tick at least one role."))


class DeletionForm(Form):
    slug = TextField(_l("Type the event's short name to confirm"), required=True, render_kw={"autocomplete": "off"})
