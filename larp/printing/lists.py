"""Printed lists for the door, the kitchen and the medic."""

import unicodedata
from collections.abc import Mapping, Sequence

import sqlalchemy as sa
from sqlalchemy.orm import InstrumentedAttribute

from larp.accounts.models import Actor
from larp.database import Json, session
from larp.events import rights
from larp.events.models import Event
from larp.events.rights import Privacy
from larp.foundation.i18n import _
from larp.foundation.rule_words import colon
from larp.printing.pdf import PrintDocument
from larp.printing.selection import PrintedPerson
from larp.registration.answers import answers_of, readable_questions
from larp.registration.models import Registration


def door_list(event: Event, people: Sequence[PrintedPerson], holds: Mapping[int, str]) -> PrintDocument:
    """Return the door's list. ``holds`` says in words what each person must settle first."""
    shown = {"ticket": (_("Ticket"), 2), "character": (_("Character"), 4), "faction": (_("Faction"), 3)}
    if not event.genre.factions:
        del shown["faction"]
    if not any(each.character for each in people):
        del shown["character"]
    columns = dict(shown.values()) | {_("Settle first"): 4}
    rows = [_row(each, *(getattr(each, key) for key in shown), holds.get(each.id, "")) for each in people]
    note = _("Tick each person as they arrive, and check them in once a phone works again.")
    return _list(_("Door list"), note, columns, rows, ticks=True)


def kitchen_list(actor: Actor, event: Event, people: Sequence[PrintedPerson]) -> PrintDocument:
    diets = _told(actor, event, Privacy.DIET, Registration.diet)
    rows = [_row(person, diets[person.id]) for person in people if person.id in diets]
    note = _(
        "People to feed: %(all)s. With a diet or allergy: %(some)s. Keep this list in the kitchen.",
        all=len(people),
        some=len(rows),
    )
    return _list(_("Kitchen list"), note, {_("Diet and allergies"): 10}, rows)


def medic_list(actor: Actor, event: Event, people: Sequence[PrintedPerson]) -> PrintDocument:
    answers = [
        _told(actor, event, Privacy.HEALTH, Registration.health),
        _told(actor, event, Privacy.DIET, Registration.diet),
        _told(actor, event, Privacy.ACCESS, Registration.access_needs),
        _column(event, Registration.emergency_contact),
    ]
    columns = {_("Health"): 6, _("Diet and allergies"): 4, _("Access needs"): 4, _("Emergency contact"): 4}
    rows = [_row(person, *(each.get(person.id, "") for each in answers)) for person in people]
    note = _("Confidential: for the medic alone. Keep it on you, and destroy it after the event.")
    return _list(_("Medic's list"), note, columns, rows, landscape=True)


def _told(actor: Actor, event: Event, kind: Privacy, standard: InstrumentedAttribute[str]) -> dict[int, str]:
    """The answer to the standard question of this kind, then those to the organiser's own."""
    rights.open_answers(actor, event, kind)
    told = _column(event, standard)
    questions = [question for question in readable_questions(actor, event) if question.privacy is kind]
    for key, given in answers_of(actor, event, questions=questions).items():
        lines = [f"{question.title}{colon()}{given[question.id]}" for question in questions if question.id in given]
        told[key] = "\n".join(filter(None, [told.get(key), *lines]))
    return told


def _column(event: Event, column: InstrumentedAttribute[str]) -> dict[int, str]:
    answered = sa.select(Registration.id, column).where(Registration.event_id == event.id, column != "")
    return dict(session.execute(answered).all())


def _row(person: PrintedPerson, *cells: str) -> Json:
    return {"id": person.id, "name": person.name, "pronouns": person.pronouns, "cells": cells}


def _list(
    title: str, note: str, columns: dict[str, int], rows: list[Json], *, ticks: bool = False, landscape: bool = False
) -> PrintDocument:
    common = {
        "title": title,
        "note": note,
        "head": [_("Name"), *columns],
        "widths": [4, *columns.values()],
        "ticks": ticks,
        "landscape": landscape,
    }
    # One batch, so that its pages are numbered through.
    return PrintDocument("list", common, rows, len(rows), len(rows), stand_in=_stand_in)


def _stand_in(row: Json) -> Json:
    """Someone missing from a list would seem to have no allergy, or no place."""
    name = "".join(letter for letter in row["name"][:100] if not unicodedata.combining(letter))
    cells = [_("Could not be printed. Look this person up on screen."), *[""] * (len(row["cells"]) - 1)]
    return row | {"name": name, "pronouns": "", "cells": cells}
