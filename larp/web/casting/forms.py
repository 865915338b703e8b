"""The forms of roles and quotas, whose fields depend on the event."""

from collections.abc import Mapping
from typing import Any

from wtforms import Field, IntegerField, SelectChoice, SelectField
from wtforms.validators import NumberRange, Optional

from larp.casting import content, quotas, role_fields, roles
from larp.casting.content import Content
from larp.casting.models import Need
from larp.casting.quotas import Bounds, Key
from larp.casting.roles import RoleDetails
from larp.events.campaigns import MOST_PLACES
from larp.events.game_words import kind_words
from larp.events.models import STRENGTHS, Event
from larp.foundation.i18n import _
from larp.web.kit.fields import Form, ParagraphField, TextField, choices

TOPIC = "topic:"
OWN = "own:"


def form_of(fields: Mapping[str, Field], /, **data: Any) -> Form:
    form: Form = type("EventForm", (Form,), dict(fields))(data=data)
    return form


def role_form(event: Event, details: RoleDetails) -> Form:
    genre = event.genre
    houses = [
        SelectChoice(key, name, optgroup=faction.name)
        for faction in genre.factions
        for key, name in quotas.houses_of(genre, faction.id).items()
    ]
    hint = _("The character's name. Leave it empty for a suggestion.") if details.written else _("Optional.")
    fields: dict[str, Field] = {}
    needs_name = details.written and not genre.has_sheets
    hint = _("The character's name.") if needs_name else hint
    fields["name"] = TextField(_("Name"), required=needs_name, longest=roles.LONGEST_NAME, description=hint)
    unchosen = {"": _("Not chosen yet")} if details.written else {}
    blanks = {group: {"": _("None")} if group in genre.own_groups else unchosen for group in ("faction", "archetype")}
    if genre.factions:
        fields["faction"] = SelectField(
            _("Faction"), choices=choices(blanks["faction"] | {f.id: f.name for f in genre.factions})
        )
    if houses:
        blank = SelectChoice("", _("None") if details.written else _("Any house"))
        fields["house"] = SelectField(_("House"), choices=[blank, *houses], default="")
    if genre.archetypes:
        archetypes = blanks["archetype"] | {each.id: each.name for each in genre.archetypes}
        fields["archetype"] = SelectField(kind_words(genre).label, choices=choices(archetypes))
    if not details.written:
        fields["seats"] = _count(_("Seats"), description=_("Leave it empty for as many as the quotas allow."))
    hint = _("Casting fills essential roles first, then wanted ones, before it weighs the players' wishes.")
    needs, usual = choices({each.value: each.label for each in Need}), Need.WANTED if details.written else Need.OPTIONAL
    fields["need"] = SelectField(_("Need"), choices=needs, coerce=Need, description=hint)
    hint = _("Players read it before casting, and rank or refuse the role. Keep secrets out of it.")
    fields["teaser"] = ParagraphField(_("Teaser"), longest=roles.LONGEST_TEASER, description=hint)
    if details.written:
        hint = _("Its player reads this once the cast is published.")
        fields["backstory"] = ParagraphField(_("Backstory"), longest=roles.LONGEST_STORY, description=hint)
        fields["secrets"] = ParagraphField(_("Secrets"), longest=roles.LONGEST_STORY, description=hint)
        for own in role_fields.fields_of(event):
            fields[f"{OWN}{own.id}"] = ParagraphField(
                own.title,
                longest=roles.LONGEST_STORY,
                description=hint if own.for_player else _("Staff only."),
                default=details.fields.get(own.title, ""),
            )
        fields["writer"] = TextField(_("Writer"), longest=roles.LONGEST_NAME)
        fields["status"] = TextField(_("Status"), longest=roles.LONGEST_NAME, description=_("Such as Draft or Done."))
    data = vars(details) | {"need": details.need or usual}
    return form_of(fields | topic_fields(content.topic_names(event), details.content), **data)


def details_in(form: Form, *, written: bool) -> RoleDetails:
    typed = {name: form[name].data for name in RoleDetails.__dataclass_fields__ if name in form}
    own = {str(field.label.text): field.data or "" for field in form if field.name.startswith(OWN)}
    blank: dict[str, Any] = {"faction": "", "archetype": ""}
    return RoleDetails(**blank | typed, written=written, content=content_in(form), fields=own)


def content_in(form: Form) -> dict[str, int]:
    return {field.name.removeprefix(TOPIC): field.data for field in form if field.name.startswith(TOPIC) and field.data}


def quota_form(names: Mapping[Key, str], stored: Mapping[Key, Bounds]) -> Form:
    fields: dict[str, Field] = {}
    for (group, key), name in names.items():
        least, most = stored.get((group, key), Bounds())
        fields[f"least:{group}:{key}"] = _count(_("%(name)s, at least", name=name), default=least or None)
        fields[f"most:{group}:{key}"] = _count(_("%(name)s, at most", name=name), default=most)
    return form_of(fields)


def bounds_in(form: Form, key: Key) -> Bounds:
    return Bounds(form[f"least:{key[0]}:{key[1]}"].data or 0, form[f"most:{key[0]}:{key[1]}"].data)


def _count(label: str, **options: Any) -> Field:
    return IntegerField(label, [Optional(), NumberRange(0, MOST_PLACES)], **options)


def topic_fields(names: Mapping[str, str], topics: Content) -> dict[str, Field]:
    strengths = choices({0: _("Absent")} | STRENGTHS)
    return {
        TOPIC + key: SelectField(name, choices=strengths, coerce=int, default=topics.get(key, 0))
        for key, name in names.items()
    }
