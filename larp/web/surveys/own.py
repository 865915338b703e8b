"""Answering a survey, and the card that leads to it."""

from markupsafe import Markup

from larp.events.models import Event, EventFeature
from larp.foundation import clock
from larp.foundation.i18n import _
from larp.registration import answers
from larp.registration.lookup import own_registration
from larp.registration.models import Registration, Status
from larp.registration.questions import questions_of
from larp.story import recaps
from larp.surveys import answering
from larp.web.kit.access import signed_in
from larp.web.kit.identity import me
from larp.web.kit.pages import Response, done, fragment, page, pages, refusals_shown_on
from larp.web.registration import fields

blueprint = pages("own_surveys", "/events/<slug:event>/me/surveys", feature=EventFeature.SURVEYS)


def card(registration: Registration) -> Markup | None:
    event = registration.event
    if not event.uses(EventFeature.SURVEYS):
        return None
    surveys = [
        (each.survey, answering.has_answered(each))
        for each in answering.sent_to(me(), registration)
        if answering.takes_answers(each.survey)
    ]
    is_over = registration.status is Status.CONFIRMED and event.ends_at <= clock.now()
    character = recaps.subject_of(registration) if is_over else None
    if not surveys and not character:
        return None
    return fragment(
        "surveys/_card.html",
        event=event,
        surveys=surveys,
        character=character,
        written=character and recaps.own_recap(me(), registration),
        for_award=character and recaps.is_condition(event),
    )


@blueprint.route("/<int:survey_id>", methods=["GET", "POST"])
@signed_in
def answer(event: Event, survey_id: int) -> Response:
    registration = own_registration(me(), event)
    recipient = answering.recipient_of(me(), registration, survey_id)
    survey, questions = recipient.survey, questions_of(event, retired=False, survey_id=survey_id)
    given = {} if survey.anonymous else answers.own_answers(registration, survey_id)
    form = fields.section_form(event, questions, given)
    if form.validate_on_submit():
        with refusals_shown_on(form):
            answering.answer(me(), registration, survey_id, fields.replies_in(form, questions))
            # Back to this page, which is kept out of the log. Any other would be logged with the time.
            return done(_("Thank you. Your answers are saved."), "own_surveys.answer", event=event, survey_id=survey_id)
    return page(
        "surveys/answer.html",
        event=event,
        survey=survey,
        questions=questions,
        form=form,
        is_open=answering.takes_answers(survey),
        answered=answering.has_answered(recipient),
    )
