"""Answers to the organiser's own questions."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Mapping, Sequence

import sqlalchemy as sa
from sqlalchemy.orm import selectinload

from larp.accounts.models import Actor
from larp.database import lock, session
from larp.events import rights
from larp.events.models import Event, Staff
from larp.events.own_words import own_words
from larp.foundation.i18n import _
from larp.registration import extras
from larp.registration.answer_checks import SEPARATOR, Reply, check_reply, refusal
from larp.registration.form_models import Answer, PickedOption, Question, QuestionKind, QuestionOption
from larp.registration.models import SIGNED_UP, Registration, Status
from larp.registration.questions import questions_of

# One person's answers, by question id.
Given = dict[int, Answer]


def readable_questions(actor: Actor, event: Event) -> list[Question]:
    kinds = rights.readable_kinds(actor, event)
    return [question for question in questions_of(event) if question.privacy in kinds]


def answers_of(
    actor: Actor,
    event: Event,
    registration_ids: Collection[int] | None = None,
    questions: Iterable[Question] | None = None,
    *,
    subject_id: int | None = None,
    hidden: Collection[int] = (),
) -> dict[int, dict[int, str]]:
    """For staff: answers as text, by registration id and then question id, with blanks left out.

    Without ``questions``, all that the actor may read. Reading restricted ones is logged, against ``subject_id``.
    The answers whose ids are ``hidden`` are left out.
    """
    asked = readable_questions(actor, event) if questions is None else list(questions)
    found: dict[int, dict[int, str]] = defaultdict(dict)
    if not asked:
        return found
    for kind in sorted({question.privacy for question in asked}):
        rights.open_answers(actor, event, kind, subject_id=subject_id)
    query = sa.select(Answer.registration_id, Answer.question_id, Answer.text).join(Question)
    query = query.where(Question.event_id == event.id, Question.id.in_([question.id for question in asked]))
    if registration_ids is not None:
        query = query.where(Answer.registration_id.in_(registration_ids))
    for registration_id, question_id, text in session.execute(query.where(Answer.id.not_in(hidden))):
        found[registration_id][question_id] = text
    return found


def own_answers(registration: Registration, survey_id: int | None = None) -> Given:
    """Return a person's answers to the sign-up form, or to a survey, for their own pages."""
    return _load([registration.id], survey_id)[registration.id]


def reply_in(answer: Answer | None) -> Reply:
    return "" if answer is None else [pick.option_id for pick in answer.picks] or answer.text


def picks_for(question: Question, given: Given) -> list[PickedOption]:
    """What a person holds of its options, picked under it or under a question that it replaced."""
    options = {option.id for option in question.options}
    return [pick for answer in given.values() for pick in answer.picks if pick.option_id in options]


def shown_questions(questions: Sequence[Question], given: Given) -> list[Question]:
    """Of a form's questions, in order, those that this person is asked."""
    shown, picked = [], set()
    for question in questions:
        if not question.retired and (question.shown_after is None or question.shown_after in picked):
            shown.append(question)
            picked |= {pick.option_id for pick in picks_for(question, given)}
    return shown


def unanswered(event: Event, questions: Sequence[Question], given: Given) -> list[Question]:
    """The required questions that this person is asked, and could answer, but has not."""
    missing = [each for each in shown_questions(questions, given) if each.required and not _has_answered(each, given)]
    left = extras.places_left(event) if any(each.kind is QuestionKind.EXTRAS for each in missing) else {}
    return [
        question
        for question in missing
        if not question.options or any(left.get(each.id, 1) and not each.retired for each in question.options)
    ]


def save_answers(
    actor: Actor,
    registration: Registration,
    replies: Mapping[Question, Reply],
    *,
    unfinished: bool = False,
    survey_id: int | None = None,
) -> list[Question]:
    """Save what a person filled in, and give the questions whose answers changed.

    A reply to a question that they are not shown is ignored. Someone who has already signed up is never held to a
    required question that came later, nor is anyone else while their step is ``unfinished``.
    """
    event = registration.event
    if actor.id != registration.account_id:
        rights.require(actor, event, Staff.ORGANISER)
    lock(event)
    lock(registration)
    questions, given = questions_of(event, retired=False, survey_id=survey_id), own_answers(registration, survey_id)
    left = extras.places_left(event)
    were_shown, had_answered, changed = shown_questions(questions, given), set(given), []
    for question in questions:
        if question not in shown_questions(questions, given):
            # It goes only when the person takes back the answer that led to it, not when the organiser edits the form.
            if question in were_shown and _put(registration, question, "", given, left):
                changed.append(question)
        elif question in replies and _put(registration, question, replies[question], given, left):
            changed.append(question)
    if unfinished and registration.status not in SIGNED_UP:
        return changed
    for question in unanswered(event, questions, given):
        is_new_to_them = question.id not in had_answered and question in were_shown
        if question in replies and (registration.status not in SIGNED_UP or not is_new_to_them):
            raise refusal(question, _("This question needs an answer."))
    return changed


def file_answers(actor: Actor, event: Event, replies: Mapping[Registration, Mapping[Question, Reply]]) -> None:
    """Store many people's answers as they came, for an import. Nothing is required, and a blank changes nothing."""
    rights.require(actor, event, Staff.ORGANISER)
    left, given = extras.places_left(lock(event)), _load([registration.id for registration in replies])
    for registration, theirs in replies.items():
        for question, reply in theirs.items():
            if reply:
                _put(registration, question, reply, given[registration.id], left)


def _has_answered(question: Question, given: Given) -> bool:
    return question.id in given or bool(picks_for(question, given))


def _load(registration_ids: Collection[int], survey_id: int | None = None) -> dict[int, Given]:
    found: dict[int, Given] = defaultdict(dict)
    answers = (
        sa.select(Answer)
        .join(Question)
        .where(Answer.registration_id.in_(registration_ids), Question.survey_id == survey_id)
        .options(selectinload(Answer.picks))
        .execution_options(populate_existing=True)
    )
    for answer in session.scalars(answers):
        found[answer.registration_id][answer.question_id] = answer
    return found


def _put(registration: Registration, question: Question, reply: Reply, given: Given, left: dict[int, int]) -> bool:
    """Whether it changed anything."""
    reply, answer = check_reply(question, reply), given.get(question.id)
    inherited = _take_inherited(question, given)
    if not reply:
        if answer:
            session.delete(given.pop(question.id))
        return bool(answer or inherited)
    if not inherited and _says_the_same(question, reply, reply_in(answer)):
        return False
    if answer is None:
        answer = given[question.id] = Answer(registration_id=registration.id, question_id=question.id, picks=[])
    if not isinstance(reply, str):
        had = [*inherited, *answer.picks]
        answer.picks = _picks(question, reply, had, left, holds=registration.status is Status.CONFIRMED)
        reply = SEPARATOR.join(pick.label for pick in answer.picks)
    answer.asked, answer.text = question.title, reply
    session.add(answer)
    return True


def _take_inherited(question: Question, given: Given) -> list[PickedOption]:
    """Take its options out of the answers to questions that it replaced, and give copies at the old prices."""
    copies = []
    for pick in picks_for(question, given):
        if (answer := pick.answer).question_id != question.id:
            copies.append(PickedOption(option_id=pick.option_id, label=pick.label, price=pick.price))
            extras.drop_pick(pick)
            if not answer.picks:
                del given[answer.question_id]
    return copies


def _says_the_same(question: Question, reply: Reply, before: Reply) -> bool:
    if isinstance(reply, list) and isinstance(before, list) and question.kind is not QuestionKind.RANKING:
        return set(reply) == set(before)
    return reply == before


def _picks(
    question: Question, ids: list[int], had: Sequence[PickedOption], left: dict[int, int], *, holds: bool
) -> list[PickedOption]:
    options, kept = {option.id: option for option in question.options}, {pick.option_id: pick for pick in had}
    for option in (options[each] for each in ids if each not in kept):
        if option.retired:
            raise refusal(question, _("“%(option)s” is no longer offered.", option=_label_of(option)))
        if left.get(option.id) == 0:
            raise refusal(question, _("“%(option)s” has no places left.", option=_label_of(option)))
        if holds and option.id in left:
            left[option.id] -= 1
        kept[option.id] = PickedOption(option_id=option.id, label=option.label, price=option.price)
    for position, option_id in enumerate(ids):
        kept[option_id].position = position
    return [kept[option_id] for option_id in ids]


def _label_of(option: QuestionOption) -> str:
    return own_words(session.get_one(Event, option.question.event_id), option.label)
