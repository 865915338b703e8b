"""The organiser's own questions. No edit here loses an answer, changes its meaning or shows it to more people."""

from collections.abc import Sequence
from dataclasses import dataclass

import sqlalchemy as sa
from sqlalchemy.orm import selectinload

from larp import audit
from larp.accounts.models import Actor
from larp.database import add, fetch, lock, session
from larp.events.features import require_turned_on
from larp.events.models import Event, EventFeature, Staff
from larp.events.rights import READERS, RESTRICTED, Privacy, require
from larp.foundation.errors import Conflict, Refused
from larp.foundation.i18n import _, _en
from larp.foundation.text import fold, one_line
from larp.registration.form_models import Answer, PickedOption, Question, QuestionKind, QuestionOption, Section, Survey

MOST_QUESTIONS = 200
MOST_OPTIONS = 60


@dataclass(frozen=True)
class OptionDetails:
    label: str
    price: int = 0
    places: int | None = None
    # The option that this edits, if any.
    id: int | None = None


@dataclass(frozen=True, kw_only=True)
class QuestionDetails:
    title: str
    privacy: Privacy
    kind: QuestionKind = QuestionKind.SHORT_TEXT
    hint: str = ""
    required: bool = False
    only_one: bool = False
    options: Sequence[OptionDetails] = ()
    shown_after: int | None = None
    # None for the last section, which is made if there is none.
    section_id: int | None = None


def sections_of(event: Event, survey_id: int | None = None) -> Sequence[Section]:
    sections = sa.select(Section).filter_by(event_id=event.id, survey_id=survey_id)
    return session.scalars(sections.order_by(Section.position)).all()


def questions_of(event: Event, *, retired: bool = True, survey_id: int | None = None) -> Sequence[Question]:
    """List the sign-up form's questions, or a survey's, in order. Retired ones come last, unless they are left out."""
    return session.scalars(
        sa.select(Question)
        .filter_by(event_id=event.id, survey_id=survey_id)
        .join(Section, isouter=retired)
        .order_by(Section.position.nulls_last(), Question.position, Question.id)
        .options(selectinload(Question.options))
    ).all()


def is_answered(question: Question) -> bool:
    """Whether anyone has answered it, or picked one of its options under the question that it replaced."""
    answered = sa.exists().where(Answer.question_id == question.id)
    picked = sa.exists().where(PickedOption.option_id == QuestionOption.id, QuestionOption.question_id == question.id)
    return session.scalars(sa.select(answered | picked)).one()


def add_question(actor: Actor, event: Event, details: QuestionDetails, survey_id: int | None = None) -> Question:
    lock_form(actor, event, survey_id)
    if len(questions_of(event, retired=False, survey_id=survey_id)) >= MOST_QUESTIONS:
        raise Refused(_("A form has at most %(most)s questions of your own.", most=MOST_QUESTIONS))
    question = Question(event_id=event.id, survey_id=survey_id, options=[])
    _fill(event, question, details)
    add(question)
    check_conditions(event, survey_id)
    audit.record("form.question-added", actor.id, event_id=event.id, question_id=question.id)
    return question


def edit_question(actor: Actor, event: Event, question: Question, details: QuestionDetails) -> None:
    """Change a question. Earlier answers keep the words and prices that they were given under."""
    lock_form(actor, event, question.survey_id)
    if is_answered(question):
        _check_answers_survive(question, details)
    _fill(event, question, details)
    check_conditions(event, question.survey_id)
    audit.record("form.question-edited", actor.id, event_id=event.id, question_id=question.id)


def ask_afresh(actor: Actor, event: Event, question: Question, details: QuestionDetails) -> Question:
    """Put a new question in this one's place. The old one is retired with its answers.

    Options with a price or limited places move to the new one, so that each is charged and counted once.
    """
    lock_form(actor, event, question.survey_id)
    if lock(question).retired:
        raise Conflict(_("This question is no longer asked. Edit the one that took its place."))
    place = {"event_id": event.id, "section_id": question.section_id, "position": question.position}
    fresh = add(
        Question(
            **place, survey_id=question.survey_id, title="", kind=details.kind, privacy=details.privacy, options=[]
        )
    )
    if question.kind is details.kind is QuestionKind.EXTRAS:
        fresh.options = [*question.options]
    _fill(event, fresh, details)
    remove_question(actor, event, question)
    audit.record("form.question-added", actor.id, event_id=event.id, question_id=fresh.id)
    return fresh


def remove_question(actor: Actor, event: Event, question: Question) -> None:
    """Stop asking. A question with answers is retired, not deleted."""
    lock_form(actor, event, question.survey_id)
    if is_answered(question):
        question.section_id = question.shown_after = None
    else:
        session.delete(question)
    check_conditions(event, question.survey_id)
    audit.record("form.question-removed", actor.id, event_id=event.id, question_id=question.id)


def lock_form(actor: Actor, event: Event, survey_id: int | None) -> None:
    """Refuse unless the actor may now change the questions of the sign-up form, or of this survey."""
    require(actor, event, Staff.ORGANISER)
    lock(event)
    if survey_id is not None:
        require_turned_on(event, EventFeature.SURVEYS)
        if lock(fetch(Survey, survey_id, event_id=event.id)).is_frozen:
            raise Conflict(_("Once an anonymous survey is sent, its questions cannot change."))


def rows_for(survey: Survey | None) -> list[Privacy]:
    """The kinds of privacy that a question can have. What may need acting on must say whose it is, and be seen."""
    barred = () if survey is None else RESTRICTED if survey.anonymous else (Privacy.FLAGS,)
    return [kind for kind in Privacy if kind not in barred]


def check_fits_survey(survey: Survey, title: str, kind: QuestionKind, privacy: Privacy) -> None:
    if kind is QuestionKind.EXTRAS:
        raise Refused(_("Options with a price or limited places belong on the sign-up form."), field="kind")
    if privacy is Privacy.FLAGS:
        raise Refused(_("A survey takes no flags or reports. It shows everyone the way to the safety team."))
    if privacy not in rows_for(survey):
        raise Refused(_("“%(title)s” is about health or limits, which cannot be asked anonymously.", title=title))


def check_conditions(event: Event, survey_id: int | None = None) -> None:
    """Refuse a form in which a question waits for an answer that cannot come before it, or gives that answer away."""
    earlier: dict[int, Question] = {}
    for question in questions_of(event, retired=False, survey_id=survey_id):
        if question.shown_after is not None:
            _check_condition(question, earlier.get(question.shown_after))
        if question.kind is not QuestionKind.RANKING:
            earlier |= {option.id: question for option in question.options if not option.retired}


def _check_condition(question: Question, leading: Question | None) -> None:
    if leading is None:
        raise Conflict(
            _(
                "“%(title)s” is shown only after a given answer, so that answer has to stay earlier in the form.",
                title=question.title,
            ),
            field="shown_after",
        )
    if not _is_as_private(question.privacy, leading.privacy):
        raise Conflict(
            _(
                "Those who may see “%(title)s” could work out the answer to “%(leading)s”, which they may not see. "
                "Give the two the same readers.",
                title=question.title,
                leading=leading.title,
            ),
            field="privacy",
        )


def _is_as_private(kind: Privacy, other: Privacy) -> bool:
    return set(READERS[kind]) <= set(READERS[other]) and (kind in RESTRICTED or other not in RESTRICTED)


def _check_answers_survive(question: Question, details: QuestionDetails) -> None:
    if details.kind is not question.kind:
        raise Conflict(
            _("People have answered this, so its kind cannot change. Ask it as a new question."), field="kind"
        )
    if not _is_as_private(details.privacy, question.privacy):
        raise Conflict(
            _("People answered this for the readers it had, so it cannot gain any. Ask it as a new question."),
            field="privacy",
        )


def _fill(event: Event, question: Question, details: QuestionDetails) -> None:
    if not one_line(details.title):
        raise Refused(_("A question needs a title."), field="title")
    if details.kind is QuestionKind.EXTRAS and Staff.ORGANISER not in READERS[details.privacy]:
        raise Refused(
            _("Organisers count and charge for these options, so they must be among the readers."), field="privacy"
        )
    if question.survey_id:
        check_fits_survey(session.get_one(Survey, question.survey_id), details.title, details.kind, details.privacy)
    section = _section_for(event, question.survey_id, details.section_id)
    if question.section_id != section.id:
        last = session.scalar(sa.select(sa.func.max(Question.position)).filter_by(section_id=section.id))
        question.section_id, question.position = section.id, (last or 0) + 1
    question.title, question.hint, question.kind = one_line(details.title), details.hint, details.kind
    question.privacy, question.required = details.privacy, details.required
    question.only_one, question.shown_after = details.only_one, details.shown_after
    _set_options(question, _checked_options(details))


def _section_for(event: Event, survey_id: int | None, section_id: int | None) -> Section:
    if section_id is not None:
        return fetch(Section, section_id, event_id=event.id, survey_id=survey_id)
    sections = sections_of(event, survey_id)
    return sections[-1] if sections else add(Section(event_id=event.id, position=1, title=_en("More questions")))


def _checked_options(details: QuestionDetails) -> Sequence[OptionDetails]:
    if not details.kind.has_options:
        return []
    labels = [fold(option.label) for option in details.options]
    if not 0 < len(labels) <= MOST_OPTIONS or not all(labels):
        raise Refused(_("This kind of question needs from 1 to %(most)s options.", most=MOST_OPTIONS))
    if len(set(labels)) < len(labels):
        raise Refused(_("Two options read the same, so their answers could not be told apart."))
    return (
        details.options
        if details.kind is QuestionKind.EXTRAS
        else [OptionDetails(o.label, id=o.id) for o in details.options]
    )


def _set_options(question: Question, wanted: Sequence[OptionDetails]) -> None:
    left_over = {option.id: option for option in question.options}
    retired = {fold(option.label): option.id for option in question.options if option.retired}
    for position, details in enumerate(wanted):
        # One that is offered again is the same option, so those who kept it still count against its places.
        option = left_over.pop(details.id or retired.get(fold(details.label), 0), None) or QuestionOption()
        option.position, option.label, option.retired = position, one_line(details.label), False
        option.price, option.places = details.price, details.places
        if option not in question.options:
            question.options.append(option)
    for option in left_over.values():
        if session.scalar(sa.select(PickedOption.id).filter_by(option_id=option.id).limit(1)):
            option.retired = True
        else:
            question.options.remove(option)
