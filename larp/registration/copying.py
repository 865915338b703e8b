"""Carrying a form and its tickets over to an event's clone. Nobody's answers come along."""

from datetime import timedelta
from typing import TypeVar

import sqlalchemy as sa

from larp.database import Base, add, session
from larp.events.models import Event
from larp.registration.form_models import QuestionOption, Survey
from larp.registration.models import Draw, SignupTerms, TicketType
from larp.registration.place_models import SharedCap
from larp.registration.places import shared_caps_of
from larp.registration.price_steps import shift_steps
from larp.registration.questions import questions_of, sections_of
from larp.registration.terms import terms_of
from larp.registration.tickets import tickets_of

Row = TypeVar("Row", bound=Base)


def copy_form_and_tickets(source: Event, target: Event) -> None:
    """Replace the terms and ticket types of a new event, and give it the source's questions. Dates move along."""
    for model in (SignupTerms, SharedCap, TicketType):
        session.execute(sa.delete(model).filter_by(event_id=target.id))
    terms = _copy(terms_of(source), event_id=target.id, public_from=None)
    terms.lottery |= session.scalar(sa.select(Draw.id).filter_by(event_id=source.id).limit(1)) is not None
    later = target.first_day - source.first_day
    postpone_payments(terms, later)
    tickets = {
        ticket.id: _copy(ticket, event_id=target.id, later_prices=shift_steps(ticket.later_prices, later)).id
        for ticket in tickets_of(source)
    }
    for cap in shared_caps_of(source):
        _copy(cap, event_id=target.id, ticket_type_ids=[tickets[each] for each in cap.ticket_type_ids])
    _copy_questions(source, target)


def copy_surveys(source: Event, target: Event) -> None:
    """Give a new event the source's surveys, unsent and unanswered."""
    for survey in session.scalars(sa.select(Survey).filter_by(event_id=source.id).order_by(Survey.id)).all():
        copy = _copy(survey, event_id=target.id, sent_at=None, closed_at=None, pool=None, pooled=0)
        _copy_questions(source, target, survey.id, copy.id)


def _copy_questions(source: Event, target: Event, survey_id: int | None = None, copy_id: int | None = None) -> None:
    owner = {"event_id": target.id, "survey_id": copy_id}
    sections = {section.id: _copy(section, **owner).id for section in sections_of(source, survey_id)}
    options: dict[int | None, QuestionOption] = {}
    for question in questions_of(source, retired=False, survey_id=survey_id):
        leading = options.get(question.shown_after)
        section_id = sections[question.section_id or 0]
        copy = _copy(question, **owner, section_id=section_id, shown_after=leading.id if leading else None)
        options |= {each.id: _copy(each, question_id=copy.id) for each in question.options if not each.retired}


def postpone_payments(terms: SignupTerms, later: timedelta) -> None:
    """Move the days on which payments fall due and cancellation fees rise."""
    terms.instalments = shift_steps(terms.instalments, later)
    terms.cancellation_fees = shift_steps(terms.cancellation_fees, later)
    terms.rest_due_on = terms.rest_due_on and terms.rest_due_on + later


def _copy(row: Row, **changes: object) -> Row:
    columns = {column.key for column in row.__table__.columns} - {"id", "created_at"}
    return add(type(row)(**{key: getattr(row, key) for key in columns} | changes))
