"""The roster, saved views of it, and one person's page."""

from collections.abc import Sequence
from dataclasses import replace

from flask import redirect, request, url_for

from larp.database import fetch
from larp.events.models import Event, Staff
from larp.events.rights import RESTRICTED, Privacy
from larp.foundation.i18n import _, _l
from larp.lodging.rooms import has_rooms
from larp.registration.models import Registration, Status, TicketType
from larp.registration.tickets import tickets_of
from larp.roster import bulk, corrections, notes, saved_views
from larp.roster.filters import RosterFilter
from larp.roster.history import history_of
from larp.roster.listing import Roster
from larp.roster.to_do import to_dos_for
from larp.web.kit.access import my_roles, staff
from larp.web.kit.fields import Form, ParagraphField, TextField
from larp.web.kit.identity import me
from larp.web.kit.pages import ROWS_A_PAGE, Paged, Response, done, page, page_number, pages, refusals_shown_on
from larp.web.kit.urls import id_in

blueprint = pages("roster", "/events/<slug:event>/roster")


class NoteForm(Form):
    text = ParagraphField(_l("A new note"), required=True, longest=notes.LONGEST_NOTE, render_kw={"rows": 2})


class TagForm(Form):
    tags = TextField(_l("A new tag"), required=True, render_kw={"list": "tags-in-use", "autocomplete": "off"})


def asked_view() -> RosterFilter:
    return RosterFilter.parse(request.query_string.decode(errors="replace"))


def url_of(endpoint: str, event: Event, view: RosterFilter, **values: str) -> str:
    return f"{url_for(endpoint, event=event, **values)}?{view.query}".removesuffix("?")  # type: ignore[arg-type]


@blueprint.get("")
@staff()
def index(event: Event) -> Response:
    roster, view = Roster(me(), event), asked_view()
    conditions, columns = roster.conditions(view), roster.shown_columns(view)
    total = roster.count(*conditions)
    number = page_number(total)
    lines = roster.lines(columns, conditions, view.sort, slice((number - 1) * ROWS_A_PAGE, number * ROWS_A_PAGE))
    tickets = tickets_of(event) if "ticket" in roster.columns else []
    tags = notes.tags_at(event) if "tags" in roster.columns else []
    return page(
        "roster/index.html",
        event=event,
        view=view,
        roster=roster,
        columns=columns,
        paged=Paged(lines, number, total),
        choices=_filter_choices(roster, tickets, tags),
        acts=bulk.actions_with(tickets, tags).values() if Staff.ORGANISER in my_roles() else [],
        saved=saved_views.views_of(me(), event),
        restricted=RESTRICTED,
        link=lambda endpoint="roster.index", **changes: url_of(endpoint, event, replace(view, **changes)),
    )


@blueprint.post("/views")
@staff()
def save_view(event: Event) -> Response:
    view = asked_view()
    saved_views.save_view(me(), event, request.form.get("name", ""), view)
    return redirect(url_of("roster.index", event, view), 303)


@blueprint.post("/views/<int:view_id>/delete")
@staff()
def delete_view(event: Event, view_id: int) -> Response:
    saved_views.delete_view(me(), event, view_id)
    return done(_("The view is deleted."), "roster.index", event=event)


@blueprint.get("/<int:registration_id>")
@staff()
def person(event: Event, registration_id: int) -> Response:
    return _person_page(fetch(Registration, registration_id, event_id=event.id))


@blueprint.post("/<int:registration_id>/notes")
@staff(Staff.ORGANISER)
def add_note(event: Event, registration_id: int) -> Response:
    registration, form = fetch(Registration, registration_id, event_id=event.id), NoteForm()
    if form.validate():
        with refusals_shown_on(form):
            notes.add_note(me(), registration, form.text.data)
            return _back_to_notes(registration)
    return _person_page(registration, note_form=form)


@blueprint.post("/<int:registration_id>/notes/delete")
@staff(Staff.ORGANISER)
def delete_note(event: Event, registration_id: int) -> Response:
    registration = fetch(Registration, registration_id, event_id=event.id)
    notes.delete_note(me(), registration, id_in(request.form.get("note")))
    return _back_to_notes(registration)


@blueprint.post("/<int:registration_id>/tags")
@staff(Staff.ORGANISER)
def add_tags(event: Event, registration_id: int) -> Response:
    registration, form = fetch(Registration, registration_id, event_id=event.id), TagForm()
    if form.validate():
        with refusals_shown_on(form):
            notes.add_tags(me(), event, [registration], form.tags.data)
            return _back_to_notes(registration)
    return _person_page(registration, tag_form=form)


@blueprint.post("/<int:registration_id>/tags/remove")
@staff(Staff.ORGANISER)
def remove_tag(event: Event, registration_id: int) -> Response:
    registration = fetch(Registration, registration_id, event_id=event.id)
    notes.remove_tag(me(), event, [registration], request.form.get("tag", ""))
    return _back_to_notes(registration)


def _back_to_notes(registration: Registration) -> Response:
    return done(None, "roster.person", event=registration.event, registration_id=registration.id, _anchor="notes")


def _person_page(registration: Registration, note_form: Form | None = None, tag_form: Form | None = None) -> Response:
    event = registration.event
    roster = Roster(me(), event)
    reads_notes = Privacy.CONTACT in roster.readable
    # Restricted answers wait for a click, so that the log holds only readings that were meant.
    kinds = roster.readable if "restricted" in request.args else roster.readable - RESTRICTED
    return page(
        "roster/person.html",
        event=event,
        registration=registration,
        answers=[
            (column, text) for column, text in roster.person(registration, kinds) if column.key not in ("name", "tags")
        ],
        more=any(column.privacy not in kinds for column in roster.columns.values()),
        character_id=roster.character_id(registration) if Privacy.CHARACTER in kinds else None,
        has_rooms=has_rooms(event),
        history=history_of(me(), registration),
        corrections=corrections.corrections_of(me(), registration),
        notes=notes.notes_on(me(), registration) if reads_notes else [],
        tags=notes.tags_on(me(), registration) if reads_notes else [],
        tags_in_use=notes.tags_at(event) if reads_notes else [],
        note_form=note_form or NoteForm(None),
        tag_form=tag_form or TagForm(None),
    )


def _filter_choices(
    roster: Roster, tickets: Sequence[TicketType], tags: Sequence[str]
) -> dict[str, list[tuple[object, str]]]:
    event, sees_cast = roster.event, Privacy.CHARACTER in roster.readable
    questions = [column.question for column in roster.columns.values() if column.question]
    return {
        "status": [(status, status.label) for status in Status],
        "need": [(need.key, need.label) for need in to_dos_for(roster.actor, event)],
        "ticket": [(ticket.id, ticket.name) for ticket in tickets],
        "faction": [(each.id, each.name) for each in event.genre.factions if sees_cast],
        "archetype": [(each.id, each.name) for each in event.genre.archetypes if sees_cast],
        "tag": [(name, name) for name in tags],
        "option": [(each.id, f"{question.title}: {each.label}") for question in questions for each in question.options],
    }
