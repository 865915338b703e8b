"""How a spreadsheet's fields correspond to an event's form."""

from collections import Counter
from collections.abc import Sequence
from zoneinfo import ZoneInfo

import sqlalchemy as sa

from larp.consent.models import FlagKind
from larp.database import session
from larp.events.models import Event
from larp.events.own_words import own_words
from larp.events.rights import RESTRICTED, Privacy
from larp.foundation import clock
from larp.foundation.languages import in_language, offered_languages
from larp.foundation.text import fold
from larp.registration import form_models
from larp.registration.form_models import QuestionKind
from larp.registration.models import TicketType
from larp.registration.standard_form import standard_questions
from larp.registration.terms import terms_of
from larp.transfer.signups.column_targets import (
    OTHER_LABELS,
    AnswerKind,
    OwnQuestion,
    SignupField,
    SignupLayout,
    Target,
)
from larp.transfer.signups.our_labels import in_every_language

# By their columns on Registration.
TEXTS = {
    "pronouns": SignupField.PRONOUNS,
    "phone": SignupField.PHONE,
    "diet": SignupField.DIET,
    "access_needs": SignupField.ACCESS,
    "health": SignupField.HEALTH,
    "emergency_contact": SignupField.EMERGENCY,
}
STANDARD = TEXTS | {
    "name": SignupField.NAME,
    "born": SignupField.BORN,
    "wished_archetypes": SignupField.ARCHETYPES,
    "wished_factions": SignupField.FACTIONS,
    "refused_archetypes": SignupField.NEVER,
    "refused_factions": SignupField.NEVER,
}
FLAGS = {
    SignupField.PLAY_WITH: FlagKind.PLAY_WITH,
    SignupField.KEEP_APART: FlagKind.KEEP_APART,
    SignupField.CANNOT_ATTEND: FlagKind.CANNOT_ATTEND,
    SignupField.SAFETY_CONCERN: FlagKind.CONCERN,
}
_OWN_HEADERS = (
    *("Email", "Status", "Ticket", "Signed up", "Checked in", "Reference", "Amount due", "Amount paid", "Left to pay"),
    *(field.replace("-", " ") for field in FLAGS),
)
_ANSWER_KINDS = {QuestionKind.NUMBER: AnswerKind.NUMBER, QuestionKind.DATE: AnswerKind.DATE}


def form_of(event: Event, questions: Sequence[form_models.Question]) -> SignupLayout:
    numbered = numbered_titles(event, questions)
    return SignupLayout(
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
        translations=_translations(event, questions),
    )


def _translations(event: Event, questions: Sequence[form_models.Question]) -> dict[str, list[str]]:
    """The form's words in each language: as the organisers have translated them, or else as we have."""
    terms, found = terms_of(event), {header: in_every_language(header) for header in OTHER_LABELS}
    titles = [str(each.title) for each in standard_questions(event, terms).values()]
    own = [each.name for each in event.ingredients]
    own += [text for each in questions for text in (each.title, *(option.label for option in each.options))]
    for language in offered_languages():
        with in_language(language):
            shown = [*(each.title for each in standard_questions(event, terms).values()), *own]
            for original, text in zip([*titles, *own], shown, strict=True):
                found.setdefault(original, []).append(own_words(event, text))
    return found


def numbered_titles(event: Event, questions: Sequence[form_models.Question]) -> dict[int, str]:
    """By id, "Bed (2)" for each question whose title an earlier column of an export has."""
    standard = (str(each.title) for each in standard_questions(event).values())
    seen, numbered = Counter(map(fold, (*standard, *_OWN_HEADERS))), {}
    for question in sorted(questions, key=lambda each: each.id):
        seen[title := fold(question.title)] += 1
        if seen[title] > 1:
            numbered[question.id] = f"{question.title} ({seen[title]})"
    return numbered


def _question(question: form_models.Question, numbered_title: str) -> OwnQuestion:
    kind = _ANSWER_KINDS.get(question.kind, AnswerKind.TEXT)
    if question.kind.has_options:
        kind = AnswerKind.ONE if question.takes_one else AnswerKind.SEVERAL
    options = {str(each.id): each.label for each in question.options}
    readers = question.privacy in RESTRICTED, question.privacy is Privacy.FLAGS
    return OwnQuestion(str(question.id), question.title, kind, options, *readers, numbered_title)
