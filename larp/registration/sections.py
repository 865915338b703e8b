"""The sections of a form, and the order of things in it."""

from collections.abc import Sequence

import sqlalchemy as sa

from larp.accounts.models import Actor
from larp.database import add, lock, session
from larp.events.models import Event, Staff
from larp.events.rights import require
from larp.foundation.errors import Conflict, Refused
from larp.foundation.i18n import _
from larp.registration.form_models import Question, Section
from larp.registration.questions import check_conditions, lock_form, questions_of, sections_of

MOST_SECTIONS = 20


def add_section(actor: Actor, event: Event, title: str, introduction: str = "") -> Section:
    require(actor, event, Staff.ORGANISER)
    sections = sections_of(lock(event))
    if len(sections) >= MOST_SECTIONS:
        raise Refused(_("A form has at most %(most)s sections of your own.", most=MOST_SECTIONS))
    position = sections[-1].position + 1 if sections else 1
    return add(Section(event_id=event.id, position=position, title=title, introduction=introduction))


def edit_section(actor: Actor, event: Event, section: Section, title: str, introduction: str) -> None:
    require(actor, event, Staff.ORGANISER)
    section.title, section.introduction = title, introduction


def remove_section(actor: Actor, event: Event, section: Section) -> None:
    require(actor, event, Staff.ORGANISER)
    lock(event)
    if session.scalar(sa.select(Question.id).filter_by(section_id=section.id).limit(1)):
        raise Conflict(_("Move or remove the questions in “%(title)s” first.", title=section.title))
    session.delete(section)


def move(actor: Actor, event: Event, row: Section | Question, *, up: bool) -> None:
    """Swap a section, or a question within its section, with its neighbour."""
    lock_form(actor, event, row.survey_id)
    siblings: Sequence[Section | Question] = (
        sections_of(event)
        if isinstance(row, Section)
        else [each for each in questions_of(event, survey_id=row.survey_id) if each.section_id == row.section_id]
    )
    order = [each for each in siblings if each is not row]
    order.insert(max(0, siblings.index(row) + (-1 if up else 1)), row)
    for position, each in enumerate(order, 1):
        each.position = position
    check_conditions(event, row.survey_id)
