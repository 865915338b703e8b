"""Sending a survey to part of the roster, and reminding them."""

from collections.abc import Sequence
from datetime import timedelta

import sqlalchemy as sa
from sqlalchemy.orm import joinedload

from larp import audit, mail
from larp.accounts.models import Actor
from larp.accounts.writing_to import writing_to
from larp.consent.calibration_totals import FEWEST
from larp.database import insert, lock, session
from larp.events.models import Event, EventFeature, EventState
from larp.foundation import clock
from larp.foundation.errors import Conflict, Refused
from larp.foundation.i18n import _
from larp.mail.models import Mail
from larp.registration.form_models import Survey
from larp.registration.models import Registration, Status
from larp.registration.questions import questions_of
from larp.roster import mailings
from larp.roster.filters import RosterFilter
from larp.roster.models import Unsubscription
from larp.surveys.editing import lock_to_change, require_organiser
from larp.surveys.models import SurveyRecipient

BETWEEN_MAILS = timedelta(days=1)


def not_yet_asked(actor: Actor, survey: Survey, view: RosterFilter) -> list[Registration]:
    require_organiser(actor, survey.event)
    asked = _asked_ids(survey)
    return [each for each in mailings.recipients(actor, survey.event, view) if each.id not in asked]


def send(actor: Actor, survey: Survey, view: RosterFilter, *, preview_digest: str) -> int:
    """Ask those whom the filter chooses and who have not been asked yet. Says how many."""
    event = lock_to_change(actor, survey)
    _require_not_closed(survey)
    if not questions_of(event, retired=False, survey_id=survey.id):
        raise Refused(_("Add a question before you send it."))
    if not (people := not_yet_asked(actor, survey, view)):
        raise Refused(_("Nobody matches who has not been asked already."))
    if preview_digest != mailings.digest_of_recipients(people):
        raise Conflict(_("The list of recipients has changed since the preview. Check it, and send again."))
    if survey.anonymous and len(people) + len(_asked_ids(survey)) < FEWEST:
        raise Refused(_("An anonymous survey shows nothing for fewer than five people. Choose more, or ask by name."))
    survey.sent_at = survey.sent_at or clock.now()
    insert(
        SurveyRecipient,
        [
            {"survey_id": survey.id, "registration_id": p.id, "had_cancelled": p.status is Status.CANCELLED}
            for p in people
        ],
    )
    mail.queue_all([_mail(survey, each, reminding=False) for each in people])
    audit.record("survey.sent", actor.id, event_id=event.id, survey_id=survey.id, people=len(people))
    return len(people)


def remind(actor: Actor, survey: Survey) -> int:
    """Remind those who have not answered, unless they were mailed about it within a day. Says how many."""
    lock_to_change(actor, survey)
    _require_not_closed(survey)
    last_mailed = sa.func.coalesce(SurveyRecipient.reminded_at, SurveyRecipient.created_at)
    return _remind(survey, last_mailed <= clock.now() - BETWEEN_MAILS)


def send_due_reminders() -> None:
    """Send each survey's one automatic reminder to those whose time has come. Safe to call at any time."""
    reminding = (
        sa.select(Survey)
        .join(Event)
        .where(Survey.sent_at.is_not(None), Survey.closed_at.is_(None), Event.state != EventState.ARCHIVED)
    )
    for survey in session.scalars(reminding.order_by(Event.id)).all():
        if lock(survey.event).uses(EventFeature.SURVEYS) and lock(survey).is_open and survey.remind_after_days:
            waited = SurveyRecipient.created_at <= clock.now() - timedelta(days=survey.remind_after_days)
            _remind(survey, waited & SurveyRecipient.reminded_at.is_(None))


def _remind(survey: Survey, due: sa.ColumnElement[bool]) -> int:
    stopped = sa.select(Unsubscription.account_id).filter_by(event_id=survey.event_id)
    query = sa.select(SurveyRecipient).filter_by(survey_id=survey.id).join(Registration)
    # An anonymous survey reminds everyone. Otherwise the event's mail log would say, for good, who answered.
    if not survey.anonymous:
        query = query.where(~SurveyRecipient.answered)
    query = query.where(due, Registration.event_id == survey.event_id, Registration.account_id.not_in(stopped))
    query = query.where(SurveyRecipient.had_cancelled | (Registration.status != Status.CANCELLED))
    with_accounts = joinedload(SurveyRecipient.registration).joinedload(Registration.account)
    recipients: Sequence[SurveyRecipient] = session.scalars(query.options(with_accounts)).all()
    now = clock.now()
    for each in recipients:
        each.reminded_at = now
    mail.queue_all([_mail(survey, each.registration, reminding=True) for each in recipients])
    return len(recipients)


def _mail(survey: Survey, registration: Registration, *, reminding: bool) -> Mail:
    event = survey.event
    with writing_to(registration.account, event) as reader:
        names = {"event": event.name, "survey": survey.title}
        return reader.draft(
            _("%(event)s: a reminder of “%(survey)s”", **names)
            if reminding
            else _("%(event)s: please answer “%(survey)s”", **names),
            _("The organisers would like to hear from you. Answer here:"),
            # The same for everyone, so that a link says nothing of who followed it.
            event.url(f"/me/surveys/{survey.id}"),
            _("It is anonymous. You sign in only so that each person answers once.") if survey.anonymous else "",
            _("If you have answered already, thank you: there is nothing more to do.") if reminding else "",
        )


def _asked_ids(survey: Survey) -> set[int]:
    return set(session.scalars(sa.select(SurveyRecipient.registration_id).filter_by(survey_id=survey.id)))


def _require_not_closed(survey: Survey) -> None:
    if survey.closed_at:
        raise Conflict(_("This survey is closed, so nobody can be asked to answer it."))
