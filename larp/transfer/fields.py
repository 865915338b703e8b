"""How a spreadsheet's fields correspond to an event's form."""

from collections.abc import Iterable
from zoneinfo import ZoneInfo

from larp.consent.models import FlagKind
from larp.events.models import Event
from larp.events.rights import RESTRICTED
from larp.foundation import clock
from larp.registration import form_models
from larp.registration.form_models import Kind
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
_ANSWER_KINDS = {Kind.NUMBER: AnswerKind.NUMBER, Kind.DATE: AnswerKind.DATE}


def form_of(event: Event, questions: Iterable[form_models.Question]) -> Form:
    return Form(
        archetypes={each.id: each.name for each in event.genre.archetypes},
        factions={each.id: each.name for each in event.genre.factions},
        topics={each.topic: each.name for each in event.ingredients},
        today=event.local(clock.now()).date(),
        questions=tuple(map(_question, questions)),
        titles={str(each.title): Target(STANDARD[key]) for key, each in standard_questions(event).items()},
        zone=ZoneInfo(event.time_zone),
    )


def _question(question: form_models.Question) -> Question:
    kind = _ANSWER_KINDS.get(question.kind, AnswerKind.TEXT)
    if question.kind.has_options:
        kind = AnswerKind.ONE if question.takes_one else AnswerKind.SEVERAL
    options = {str(each.id): each.label for each in question.options}
    return Question(str(question.id), question.title, kind, options, question.privacy in RESTRICTED)
