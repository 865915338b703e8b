"""How a spreadsheet's fields correspond to an event's form."""

from collections import Counter
from collections.abc import Sequence
from zoneinfo import ZoneInfo

import sqlalchemy as sa

from larp.consent.models import FlagKind
from larp.database import session
from larp.events.models import Event
from larp.events.rights import RESTRICTED, Privacy
from larp.foundation import clock
from larp.foundation.text import fold
from larp.registration import form_models
from larp.registration.form_models import Kind
from larp.registration.models import TicketType
from larp.registration.standard import standard_questions
from larp.transfer.signups.form import AnswerKind, Field, Form, Question, Target

# By their columns on Registration.
TEXTS = {
    "pronouns": Field.PRONOUNS,
    "phone": Field.PHONE,
    "diet": Field.DIET,
    "access_needs": Field.ACCESS,
    "health": Field.HEALTH,
    "emergency_contact": Field.EMERGENCY,
}
STANDARD = TEXTS | {
    "name": Field.NAME,
    "born": Field.BORN,
    "wished_archetypes": Field.ARCHETYPES,
    "wished_factions": Field.FACTIONS,
    "refused_archetypes": Field.NEVER,
    "refused_factions": Field.NEVER,
}
FLAGS = {
    Field.PLAY_WITH: FlagKind.PLAY_WITH,
    Field.KEEP_APART: FlagKind.KEEP_APART,
    Field.CANNOT_ATTEND: FlagKind.CANNOT_ATTEND,
    Field.SAFETY_CONCERN: FlagKind.CONCERN,
}
_OWN_HEADERS = (
    *("Email", "Status", "Ticket", "Signed up", "Checked in", "Reference", "Amount due", "Amount paid", "Left to pay"),
    *(field.replace("-", " ") for field in FLAGS),
)
_ANSWER_KINDS = {Kind.NUMBER: AnswerKind.NUMBER, Kind.DATE: AnswerKind.DATE}


def form_of(event: Event, questions: Sequence[form_models.Question]) -> Form:
    numbered = numbered_titles(event, questions)
    return Form(
        archetypes={each.id: each.name for each in event.genre.archetypes},
        factions={each.id: each.name for each in event.genre.factions},
        topics={each.topic: each.name for each in event.ingredients},
        today=event.local(clock.now()).date(),
        questions=tuple(_question(each, numbered.get(each.id, "")) for each in questions),
        titles={str(each.title): Target(STANDARD[key]) for key, each in standard_questions(event).items()},
        zone=ZoneInfo(event.time_zone),
        tickets={
            str(each.id): each.name for each in session.scalars(sa.select(TicketType).filter_by(event_id=event.id))
        },
        longest={TEXTS[key]: each.longest for key, each in standard_questions(event).items() if key in TEXTS},
    )


def numbered_titles(event: Event, questions: Sequence[form_models.Question]) -> dict[int, str]:
    """By id, "Bed (2)" for each question whose title an earlier column of an export has."""
    standard = (str(each.title) for each in standard_questions(event).values())
    seen, numbered = Counter(map(fold, (*standard, *_OWN_HEADERS))), {}
    for question in sorted(questions, key=lambda each: each.id):
        seen[title := fold(question.title)] += 1
        if seen[title] > 1:
            numbered[question.id] = f"{question.title} ({seen[title]})"
    return numbered


def _question(question: form_models.Question, numbered_title: str) -> Question:
    kind = _ANSWER_KINDS.get(question.kind, AnswerKind.TEXT)
    if question.kind.has_options:
        kind = AnswerKind.ONE if question.takes_one else AnswerKind.SEVERAL
    options = {str(each.id): each.label for each in question.options}
    readers = question.privacy in RESTRICTED, question.privacy is Privacy.FLAGS
    return Question(str(question.id), question.title, kind, options, *readers, numbered_title)
