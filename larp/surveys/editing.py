"""Making, changing, closing and deleting a survey. Its questions are edited by ``registration.questions``."""

from collections.abc import Sequence
from dataclasses import dataclass

import sqlalchemy as sa

from larp import audit
from larp.accounts.models import Actor
from larp.database import add, lock, session
from larp.events.features import require_turned_on
from larp.events.models import Event, EventFeature, Staff
from larp.events.rights import Privacy, require
from larp.foundation import clock
from larp.foundation.errors import Conflict, Refused
from larp.foundation.i18n import _
from larp.foundation.languages import in_language
from larp.foundation.text import one_line
from larp.registration.form_models import QuestionKind, Section, Survey
from larp.registration.questions import OptionDetails, QuestionDetails, add_question, check_fits_survey, questions_of
from larp.surveys import anonymous

MOST_SURVEYS = 50
LONGEST_WAIT_DAYS = 60


@dataclass(frozen=True, kw_only=True)
class SurveyDetails:
    title: str
    introduction: str = ""
    anonymous: bool = False
    remind_after_days: int | None = 5


def require_organiser(actor: Actor, event: Event) -> None:
    require(actor, event, Staff.ORGANISER)
    require_turned_on(event, EventFeature.SURVEYS)


def lock_to_change(actor: Actor, survey: Survey) -> Event:
    """Check the right, and read the survey afresh under its event's lock."""
    require_organiser(actor, lock(survey.event))
    return lock(survey).event


def surveys_of(event: Event) -> Sequence[Survey]:
    return session.scalars(sa.select(Survey).filter_by(event_id=event.id).order_by(Survey.id)).all()


def add_survey(actor: Actor, event: Event, details: SurveyDetails) -> Survey:
    require_organiser(actor, lock(event))
    if len(surveys_of(event)) >= MOST_SURVEYS:
        raise Refused(_("An event has at most %(most)s surveys.", most=MOST_SURVEYS))
    survey = Survey(event_id=event.id)
    _fill(survey, details)
    add(Section(event_id=event.id, survey_id=add(survey).id, position=1, title=""))
    audit.record("survey.added", actor.id, event_id=event.id, survey_id=survey.id)
    return survey


def add_debrief(actor: Actor, event: Event) -> Survey:
    """Add an anonymous survey with the usual questions for after a game, in the event's language."""
    with in_language(event.language):
        introduction = _("Thank you for playing. This takes five minutes, and you can skip any question.")
        details, questions = SurveyDetails(title=_("Debrief"), introduction=introduction, anonymous=True), _debrief()
    survey = add_survey(actor, event, details)
    for question in questions:
        add_question(actor, event, question, survey.id)
    return survey


def edit_survey(actor: Actor, survey: Survey, details: SurveyDetails) -> None:
    event = lock_to_change(actor, survey)
    if survey.sent_at and details.anonymous != survey.anonymous:
        raise Conflict(
            _("People have been told whether this is anonymous, so that cannot change. Make a new survey."),
            field="anonymous",
        )
    _fill(survey, details)
    for question in questions_of(event, survey_id=survey.id):
        check_fits_survey(survey, question.title, question.kind, question.privacy)


def close(actor: Actor, survey: Survey) -> None:
    event = lock_to_change(actor, survey)
    if survey.is_open:
        survey.closed_at = clock.now()
        if survey.anonymous:
            anonymous.finish(survey)
        audit.record("survey.closed", actor.id, event_id=event.id, survey_id=survey.id)


def reopen(actor: Actor, survey: Survey) -> None:
    event = lock_to_change(actor, survey)
    if anonymous.is_revealed(survey):
        raise Conflict(_("Its results are out, so a later answer would stand out from them. Make a new survey."))
    if survey.closed_at:
        survey.closed_at = None
        audit.record("survey.reopened", actor.id, event_id=event.id, survey_id=survey.id)


def delete(actor: Actor, survey: Survey) -> None:
    """Delete it with all its answers."""
    event = lock_to_change(actor, survey)
    audit.record("survey.deleted", actor.id, event_id=event.id, survey_id=survey.id)
    session.delete(survey)


def _fill(survey: Survey, details: SurveyDetails) -> None:
    if not one_line(details.title):
        raise Refused(_("A survey needs a title."), field="title")
    if details.remind_after_days is not None and not 1 <= details.remind_after_days <= LONGEST_WAIT_DAYS:
        raise Refused(_("A period is from 1 to %(most)s days.", most=LONGEST_WAIT_DAYS), field="remind_after_days")
    survey.title, survey.introduction = one_line(details.title), details.introduction
    survey.anonymous, survey.remind_after_days = details.anonymous, details.remind_after_days


def _debrief() -> list[QuestionDetails]:
    quality = [_("Very good"), _("Good"), _("Mixed"), _("Poor"), _("Very poor")]
    asked: dict[str, list[str]] = {
        _("How was the event as a whole?"): quality,
        _("How was your role?"): quality,
        _("How much did you have to do?"): [_("Too much"), _("About right"), _("Too little")],
        _("How were the venue and the practical arrangements?"): quality,
        _("Did you feel able to stop a scene, or to step out of one?"): [_("Always"), _("Mostly"), _("Not often")],
        _("What should we keep?"): [],
        _("What should we change?"): [],
        _("Would you play with us again?"): [_("Yes"), _("Perhaps"), _("No")],
    }
    return [
        QuestionDetails(
            title=title,
            privacy=Privacy.WISHES,
            kind=QuestionKind.ONE if labels else QuestionKind.LONG_TEXT,
            options=[OptionDetails(label) for label in labels],
        )
        for title, labels in asked.items()
    ]
