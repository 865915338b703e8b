"""The forms of pages, ties and scenes, whose fields depend on the event."""

from collections.abc import Collection, Mapping
from datetime import time
from typing import Any

from wtforms import BooleanField, Field, IntegerField, SelectField, TimeField
from wtforms.validators import InputRequired, NumberRange
from wtforms.widgets import HiddenInput

from larp.casting.content import Content
from larp.events.models import Event, EventFeature
from larp.foundation.i18n import _
from larp.story import scenes
from larp.story.models import Audience, PageKind
from larp.story.pages import PageDetails
from larp.story.participants import crew_of, list_characters
from larp.story.scenes import A_DAY, MOST_DAYS, SceneDetails
from larp.story.size_limits import LONGEST_NOTE, LONGEST_PAGE
from larp.ties.models import Tie
from larp.ties.tie_writing import LONGEST_TEXT, TieDetails
from larp.web.casting.forms import content_in, topic_fields
from larp.web.kit.fields import CheckboxesField, Form, ParagraphField, TextField, choices

Fields = dict[str, Field]


def filled(fields: Fields, data: Mapping[str, object], version: int, **options: Any) -> Form:
    """A form that remembers which version its writer started from."""
    started_from = IntegerField(_("Version"), widget=HiddenInput())
    form: Form = type("StoryForm", (Form,), fields | {"version": started_from, "merges_edits": True})(
        data={**data, "version": version}, **options
    )
    return form


def page_kinds(event: Event) -> list[PageKind]:
    return [each for each in PageKind if each is not PageKind.HANDOUT or event.uses(EventFeature.PROPS)]


def page_form(event: Event, details: PageDetails, _page: object) -> tuple[Fields, Mapping[str, object]]:
    audiences = {each.value: each.label for each in Audience if each is not Audience.FACTION}
    if not event.uses(EventFeature.PROPS) and details.audience is not Audience.FINDER:
        del audiences[Audience.FINDER]
    audiences |= {f"faction:{each.id}": _("Faction: %(name)s", name=each.name) for each in event.genre.factions}
    involved = _("They read it if it is for chosen characters. On a page for staff, tick those whom it involves.")
    fields: Fields = {
        "title": TextField(_("Title"), required=True),
        "kind": SelectField(
            _("Kind"), choices=choices({each.value: each.label for each in (*page_kinds(event), details.kind)})
        ),
        "audience": SelectField(_("Who reads it"), choices=choices(audiences)),
        "body": ParagraphField(_("Text"), longest=LONGEST_PAGE, description=markdown_hint(), render_kw={"rows": 14}),
        "character_ids": _ticks(_("Characters"), character_names(event, details.character_ids), involved),
        "in_packets": BooleanField(_("Print it in its readers' packets")),
    }
    audience = f"faction:{details.faction}" if details.faction else details.audience
    return fields | _topics(event, details.content), vars(details) | {"audience": audience}


def page_in(form: Form) -> PageDetails:
    audience, _colon, faction = form["audience"].data.partition(":")
    typed = _typed(form, "title", "body", "character_ids", "in_packets")
    return PageDetails(PageKind(form["kind"].data), audience=Audience(audience), faction=faction, **typed)


def tie_form(event: Event, details: TieDetails, tie: Tie | None) -> tuple[Fields, Mapping[str, object]]:
    fields: Fields = {}
    if tie:
        labels = [_("What only %(name)s reads", name=each.name) for each in (tie.character, tie.other_character)]
        unaware = [_("%(name)s does not know of it", name=each.name) for each in (tie.character, tie.other_character)]
    else:
        labels = [_("What only the first reads"), _("What only the second reads")]
        unaware = [_("The first does not know of it"), _("The second does not know of it")]
        names = choices({"": _("Choose…")} | {str(key): name for key, name in character_names(event).items()})
        fields["one"] = SelectField(_("First character"), [InputRequired()], choices=names)
        fields["other"] = SelectField(_("Second character"), [InputRequired()], choices=names)
    hint = _("Leave this and one side's text empty, and that side is not told of the tie.")
    fields["text"] = TextField(_("What both read"), longest=LONGEST_TEXT, description=hint)
    fields["own_text"], fields["other_text"] = (ParagraphField(label, longest=LONGEST_NOTE) for label in labels)
    fields["own_unaware"], fields["other_unaware"] = map(BooleanField, unaware)
    return fields | _topics(event, details.content), vars(details)


def tie_in(form: Form) -> TieDetails:
    return TieDetails(**_typed(form, "text", "own_text", "other_text", "own_unaware", "other_unaware"))


def scene_form(event: Event, details: SceneDetails, _scene: object) -> tuple[Fields, Mapping[str, object]]:
    day, minute = divmod(details.starts, A_DAY)
    days = sorted({*range(min(scenes.hours_of(event)[1] // A_DAY + 1, MOST_DAYS)), day})
    named_days = choices({each: scenes.day_name(event, each * A_DAY) for each in days})
    crew = dict.fromkeys(details.crew_ids, _("Someone who is no longer crew")) | crew_of(event)
    fields: Fields = {
        "title": TextField(_("Title"), required=True),
        "place": TextField(_("Place")),
        "day": SelectField(_("Day"), choices=named_days, coerce=int),
        "at": TimeField(_("Starts"), [InputRequired()]),
        "minutes": IntegerField(_("Minutes"), [InputRequired(), NumberRange(1, A_DAY)]),
        "briefing": ParagraphField(_("What its cast and crew read"), longest=LONGEST_NOTE, description=markdown_hint()),
        "crew_notes": ParagraphField(_("What only its crew read"), longest=LONGEST_NOTE),
        "character_ids": _ticks(_("Cast"), character_names(event, details.character_ids)),
        "crew_ids": _ticks(_("Crew"), crew, _("Those who have a place on a ticket that is not cast.")),
        "announced": BooleanField(_("Put its title, time and place on everyone's schedule")),
    }
    return fields | _topics(event, details.content), vars(details) | {"day": day, "at": time(*divmod(minute, 60))}


def scene_in(form: Form) -> SceneDetails:
    starts = form["day"].data * A_DAY + form["at"].data.hour * 60 + form["at"].data.minute
    names = "title", "place", "minutes", "briefing", "crew_notes", "character_ids", "crew_ids", "announced"
    return SceneDetails(starts=starts, **_typed(form, *names))


def character_names(event: Event, also: Collection[int] = ()) -> dict[int, str]:
    factions = {each.id: each.name for each in event.genre.factions}
    return {
        each.id: " · ".join(filter(None, (each.name, factions.get(each.faction))))
        for each in list_characters(event, also).values()
    }


def markdown_hint() -> str:
    return _("Markdown works: *italic*, **bold**, # headings and - lists.")


def _ticks(label: str, names: Mapping[int, str], hint: str = "") -> Field:
    return CheckboxesField(label, choices=choices(names), coerce=int, description=hint)


def _topics(event: Event, content: Content) -> Fields:
    return topic_fields({each.topic: each.name for each in event.ingredients}, content)


def _typed(form: Form, *names: str) -> dict[str, Any]:
    return {name: form[name].data for name in names} | {"content": content_in(form)}
