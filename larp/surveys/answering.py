"""Answering a survey."""

from collections.abc import Mapping, Sequence

import sqlalchemy as sa

from larp.accounts.models import Actor
from larp.consent.self_only_checks import require_own
from larp.database import lock, session
from larp.events.features import require_turned_on
from larp.events.models import EventFeature, EventState
from larp.foundation.errors import Conflict, NotFound
from larp.foundation.i18n import _
from larp.registration import answers
from larp.registration.answer_checks import Reply, check_reply, refusal
from larp.registration.form_models import Question, Survey
from larp.registration.models import Registration
from larp.registration.questions import questions_of
from larp.surveys import anonymous
from larp.surveys.models import SurveyRecipient


def sent_to(actor: Actor, registration: Registration) -> Sequence[SurveyRecipient]:
    require_own(actor, registration)
    theirs = sa.select(SurveyRecipient).filter_by(registration_id=registration.id).join(Survey)
    return session.scalars(theirs.where(Survey.event_id == registration.event_id).order_by(Survey.id)).all()


def recipient_of(actor: Actor, registration: Registration, survey_id: int) -> SurveyRecipient:
    require_turned_on(registration.event, EventFeature.SURVEYS)
    for recipient in sent_to(actor, registration):
        if recipient.survey_id == survey_id:
            return recipient
    raise NotFound(_("This survey was not sent to you, or it has been deleted."))


def takes_answers(survey: Survey) -> bool:
    return survey.is_open and survey.event.state is not EventState.ARCHIVED


def has_answered(recipient: SurveyRecipient) -> bool:
    return anonymous.has_answered(recipient) if recipient.survey.anonymous else recipient.answered


def answer(actor: Actor, registration: Registration, survey_id: int, replies: Mapping[Question, Reply]) -> None:
    """Keep a person's replies. Named ones can be changed until the survey closes; anonymous ones are given once."""
    event = lock(registration.event)
    recipient = lock(recipient_of(actor, registration, survey_id))
    survey = lock(recipient.survey)
    if not takes_answers(survey):
        raise Conflict(_("This survey has closed, so these answers are not saved."))
    if survey.anonymous and anonymous.has_answered(recipient):
        raise Conflict(_("You have answered already. Anonymous answers cannot be found again, so they cannot change."))
    checked = _checked(questions_of(event, retired=False, survey_id=survey.id), replies)
    if not any(checked.values()) and not recipient.answered:
        raise Conflict(_("Answer at least one question."))
    if survey.anonymous:
        anonymous.keep(recipient, checked)
    else:
        answers.save_answers(actor, registration, checked, survey_id=survey.id)
        recipient.answered = any(checked.values())


def _checked(questions: Sequence[Question], replies: Mapping[Question, Reply]) -> dict[Question, Reply]:
    """The replies as they are stored, to just the questions that they lead to."""
    checked: dict[Question, Reply] = {}
    picked: set[int] = set()
    for question in questions:
        if question.shown_after is None or question.shown_after in picked:
            reply = checked[question] = check_reply(question, replies.get(question, ""))
            if question.required and not reply:
                raise refusal(question, _("This question needs an answer."))
            picked.update(() if isinstance(reply, str) else reply)
    return checked
