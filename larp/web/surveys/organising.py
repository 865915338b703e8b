"""Making and sending surveys, and reading their results. Questions are edited in the sign-up form's editor."""

from flask import request
from wtforms import BooleanField, IntegerField
from wtforms.validators import Optional

from larp.database import fetch
from larp.events.models import Event, EventFeature, Staff
from larp.events.rights import RESTRICTED, readable_kinds
from larp.foundation.errors import Refused
from larp.foundation.i18n import _, _l, ngettext
from larp.registration.form_models import Survey
from larp.registration.questions import questions_of
from larp.roster.mailings import digest_of_recipients
from larp.surveys import anonymous, editing, results, sending
from larp.transfer.tables.writing import write_csv, write_xlsx
from larp.web.kit.access import staff
from larp.web.kit.fields import Form, ParagraphField, TextField
from larp.web.kit.identity import me
from larp.web.kit.pages import Response, done, download, page, pages, refusals_shown_on
from larp.web.registration import fields
from larp.web.roster.people import asked_view, url_of

blueprint = pages("surveys", "/events/<slug:event>/surveys", feature=EventFeature.SURVEYS)
organiser = staff(Staff.ORGANISER)


class SurveyForm(Form):
    title = TextField(_l("Title"), required=True, longest=100)
    introduction = ParagraphField(_l("Introduction"), description=_l("Markdown works here."))
    anonymous = BooleanField(
        _l("Anonymous"),
        description=_l("You never see who answered. The results come when you close it, if five or more have."),
    )
    remind_after_days = IntegerField(
        _l("Days until a reminder"), [Optional()], default=5, description=_l("Leave it empty for no reminder.")
    )


@blueprint.get("")
@staff()
def index(event: Event) -> Response:
    surveys = [(each, results.turnout(me(), each)) for each in editing.surveys_of(event)]
    return page("surveys/index.html", event=event, surveys=surveys)


@blueprint.post("/debrief")
@organiser
def add_debrief(event: Event) -> Response:
    survey = editing.add_debrief(me(), event)
    return _back(_("Here is a debrief to start from. Change what you like, then send it."), survey)


@blueprint.route("/new", methods=["GET", "POST"])
@blueprint.route("/<int:survey_id>/edit", methods=["GET", "POST"])
@organiser
def edit(event: Event, survey_id: int | None = None) -> Response:
    survey = None if survey_id is None else _survey(event, survey_id)
    form = SurveyForm(obj=survey)
    if form.validate_on_submit():
        with refusals_shown_on(form):
            details = editing.SurveyDetails(
                title=form.title.data,
                introduction=form.introduction.data,
                anonymous=form.anonymous.data,
                remind_after_days=form.remind_after_days.data,
            )
            if survey:
                editing.edit_survey(me(), survey, details)
            return _back(_("The survey is saved."), survey or editing.add_survey(me(), event, details))
    return page("registration/edit.html", form=form, title=_("A survey"), back="surveys.index")


@blueprint.get("/<int:survey_id>")
@staff()
def show(event: Event, survey_id: int) -> Response:
    survey, restricted = _survey(event, survey_id), "restricted" in request.args
    questions = questions_of(event, survey_id=survey.id)
    return page(
        "surveys/show.html",
        event=event,
        survey=survey,
        questions=questions,
        options={option.id: option for question in questions for option in question.options},
        readers=fields.readers,
        turnout=results.turnout(me(), survey),
        silent=results.yet_to_answer(me(), survey),
        results=results.results_of(me(), survey, restricted=restricted) if survey.sent_at else [],
        revealed=anonymous.is_revealed(survey),
        restricted=restricted,
        has_restricted={each.privacy for each in questions} & RESTRICTED & readable_kinds(me(), event),
    )


@blueprint.get("/<int:survey_id>/preview")
@organiser
def preview(event: Event, survey_id: int) -> Response:
    survey = _survey(event, survey_id)
    questions = questions_of(event, retired=False, survey_id=survey.id)
    form = fields.section_form(event, questions, {})
    return page("surveys/answer.html", event=event, survey=survey, questions=questions, form=form, previewing=True)


@blueprint.get("/<int:survey_id>/sheet")
@staff()
def sheet(event: Event, survey_id: int) -> Response:
    survey = _survey(event, survey_id)
    if not (found := results.results_of(me(), survey, restricted="restricted" in request.args)):
        raise Refused(_("This survey has no results for you to download yet."))
    headers, rows = results.as_table(survey, found, _("Name"))
    name = f"{event.slug}-survey-{survey.id}"
    if request.args.get("as") == "csv":
        return download(write_csv(headers, rows), f"{name}.csv")
    return download(write_xlsx(headers, rows, title=survey.title), f"{name}.xlsx")


@blueprint.route("/send", methods=["GET", "POST"])
@organiser
def send(event: Event) -> Response:
    """The address holds the roster's filter, and perhaps the one survey to offer."""
    view, form = asked_view(), Form()
    if form.validate_on_submit():
        with refusals_shown_on(form):
            if not (survey_id := request.form.get("survey", type=int)):
                raise Refused(_("Choose which survey to send."))
            survey = _survey(event, survey_id)
            count = sending.send(me(), survey, view, preview_digest=request.form.get("people", ""))
            return _back(ngettext("Sent to %(num)s person.", "Sent to %(num)s people.", count), survey)
    wanted = request.args.get("survey", type=int)
    offered = [each for each in editing.surveys_of(event) if not each.closed_at and wanted in (None, each.id)]
    return page(
        "surveys/send.html",
        event=event,
        form=form,
        surveys=[(each, sending.not_yet_asked(me(), each, view)) for each in offered],
        digest=digest_of_recipients,
        roster_url=url_of("roster.index", event, view),
    )


@blueprint.post("/<int:survey_id>/remind")
@organiser
def remind(event: Event, survey_id: int) -> Response:
    survey = _survey(event, survey_id)
    if count := sending.remind(me(), survey):
        return _back(ngettext("%(num)s person is reminded.", "%(num)s people are reminded.", count), survey)
    return _back(_("Nobody is due a reminder. Each person gets at most one mail a day about a survey."), survey)


@blueprint.post("/<int:survey_id>/close")
@organiser
def close(event: Event, survey_id: int) -> Response:
    editing.close(me(), survey := _survey(event, survey_id))
    return _back(None, survey)


@blueprint.post("/<int:survey_id>/reopen")
@organiser
def reopen(event: Event, survey_id: int) -> Response:
    editing.reopen(me(), survey := _survey(event, survey_id))
    return _back(None, survey)


@blueprint.post("/<int:survey_id>/delete")
@organiser
def delete(event: Event, survey_id: int) -> Response:
    editing.delete(me(), _survey(event, survey_id))
    return done(_("The survey is deleted, with its answers."), "surveys.index", event=event)


def _survey(event: Event, survey_id: int) -> Survey:
    return fetch(Survey, survey_id, event_id=event.id)


def _back(message: str | None, survey: Survey) -> Response:
    return done(message, "surveys.show", event=survey.event, survey_id=survey.id)
