"""A survey's results, as one member of staff may read them."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from decimal import Decimal
from itertools import zip_longest
from statistics import median

import sqlalchemy as sa
from sqlalchemy.orm import selectinload

from larp.accounts.models import Actor
from larp.consent.calibration_totals import FEWEST
from larp.database import count_rows, session
from larp.events import rights
from larp.events.features import require_turned_on
from larp.events.models import EventFeature
from larp.registration.answer_checks import SEPARATOR, Reply
from larp.registration.answers import reply_in
from larp.registration.form_models import Answer, Question, QuestionKind, Survey
from larp.registration.models import Registration
from larp.registration.questions import questions_of
from larp.surveys import anonymous
from larp.surveys.models import SurveyRecipient

MOST_NUMBER_BARS = 12


@dataclass(frozen=True)
class SurveyReply:
    reply: Reply
    text: str
    # None in an anonymous survey.
    author: Registration | None = None


@dataclass(frozen=True)
class QuestionResult:
    question: Question
    # None where too few gave an anonymous answer.
    replies: Sequence[SurveyReply] | None

    @property
    def bars(self) -> list[tuple[str, int]]:
        """How many chose each option or gave each number. For a ranking, how many put each option first."""
        if self.question.kind is QuestionKind.NUMBER:
            numbers = sorted(Counter(self._numbers).items())
            return [(str(number), count) for number, count in numbers] if len(numbers) <= MOST_NUMBER_BARS else []
        counted = 1 if self.question.kind is QuestionKind.RANKING else None
        counts = Counter(option for each in self.replies or () for option in each.reply[:counted])
        return [(each.label, counts[each.id]) for each in self.question.options if counts[each.id] or not each.retired]

    @property
    def median(self) -> Decimal | None:
        return median(self._numbers) if self.question.kind is QuestionKind.NUMBER and self.replies else None

    @property
    def _numbers(self) -> list[Decimal]:
        return [Decimal(each.text) for each in self.replies or ()]


@dataclass(frozen=True)
class Turnout:
    asked: int
    # While an anonymous survey is open, rounded down to fives.
    answered: int


def turnout(actor: Actor, survey: Survey) -> Turnout:
    _require_staff(actor, survey)
    asked = sa.select(SurveyRecipient).filter_by(survey_id=survey.id)
    return Turnout(count_rows(asked), survey.pooled if survey.anonymous else count_rows(asked.filter_by(answered=True)))


def yet_to_answer(actor: Actor, survey: Survey) -> Sequence[Registration]:
    """Nobody, for an anonymous survey."""
    _require_staff(actor, survey)
    silent = sa.select(Registration).join(SurveyRecipient).filter_by(survey_id=survey.id, answered=False)
    return [] if survey.anonymous else session.scalars(silent.order_by(Registration.folded_name)).all()


def results_of(actor: Actor, survey: Survey, *, restricted: bool = False) -> list[QuestionResult]:
    """The questions that the actor may read. Limits and health come only on request, and reading them is logged."""
    _require_staff(actor, survey)
    if survey.anonymous and not anonymous.is_revealed(survey):
        return []
    kinds = rights.readable_kinds(actor, survey.event) - (frozenset() if restricted else rights.RESTRICTED)
    questions = [each for each in questions_of(survey.event, survey_id=survey.id) if each.privacy in kinds]
    for kind in sorted({each.privacy for each in questions}):
        rights.open_answers(actor, survey.event, kind)
    return [_pooled(survey, each) for each in questions] if survey.anonymous else _named(questions)


def as_table(survey: Survey, results: Sequence[QuestionResult], name_header: str) -> tuple[list[str], list[list[str]]]:
    """Headers and rows. A named survey has a row a person; in an anonymous one each column is sorted by itself."""
    headers = [each.question.title for each in results]
    if survey.anonymous:
        columns = [[reply.text for reply in each.replies or ()] for each in results]
        return headers, [list(row) for row in zip_longest(*columns, fillvalue="")]
    rows: dict[Registration, list[str]] = {}
    for index, result in enumerate(results):
        for each in result.replies or ():
            if each.author:
                rows.setdefault(each.author, [""] * len(results))[index] = each.text
    people = sorted(rows, key=lambda person: (person.folded_name, person.id))
    return [name_header, *headers], [[person.name, *rows[person]] for person in people]


def _pooled(survey: Survey, question: Question) -> QuestionResult:
    replies: list[Reply] = (survey.pool or {}).get(str(question.id), [])
    labels = {option.id: option.label for option in question.options}
    texts = [each if isinstance(each, str) else SEPARATOR.join(labels[key] for key in each) for each in replies]
    return QuestionResult(question, list(map(SurveyReply, replies, texts)) if len(replies) >= FEWEST else None)


def _named(questions: Sequence[Question]) -> list[QuestionResult]:
    replies: dict[int, list[SurveyReply]] = {each.id: [] for each in questions}
    query = sa.select(Answer, Registration).join(Registration).where(Answer.question_id.in_(replies))
    query = query.options(selectinload(Answer.picks))
    for answer, author in session.execute(query.order_by(Registration.folded_name, Registration.id)):
        replies[answer.question_id].append(SurveyReply(reply_in(answer), answer.text, author))
    return [QuestionResult(each, replies[each.id]) for each in questions]


def _require_staff(actor: Actor, survey: Survey) -> None:
    rights.require(actor, survey.event, *rights.GENERAL_STAFF)
    require_turned_on(survey.event, EventFeature.SURVEYS)
