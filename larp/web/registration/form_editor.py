"""The organiser's form editor."""

from flask import request

from larp.database import fetch
from larp.events.models import Event, Staff
from larp.events.rights import Privacy
from larp.foundation.errors import Refused
from larp.foundation.i18n import _
from larp.registration import extras, money, questions, sections, standard_answers, standard_form
from larp.registration.form_models import Question, QuestionKind, Section, Survey
from larp.registration.terms import terms_of
from larp.registration.tickets import tickets_of
from larp.web.casting.ranking import preview_roles_step
from larp.web.kit.access import staff
from larp.web.kit.fields import choices
from larp.web.kit.identity import me
from larp.web.kit.pages import Response, done, page, pages, refusals_shown_on
from larp.web.registration import fields
from larp.web.registration.forms import PRIVACY_NAMES, AmountField, QuestionForm, SectionForm, StandardForm

blueprint = pages("form", "/events/<slug:event>/form")
organiser = staff(Staff.ORGANISER)
SPARE_ROWS = 4


@blueprint.get("")
@organiser
def index(event: Event) -> Response:
    own = questions.questions_of(event)
    options = {option.id: option for question in own for option in question.options}
    return page(
        "registration/form.html",
        event=event,
        standard=[*standard_form.standard_questions(event).values(), standard_form.role_question(event)],
        own_sections=questions.sections_of(event),
        questions=own,
        options=options,
        taken=extras.count_taken(options.values()),
        readers=fields.readers,
    )


@blueprint.get("/preview")
@organiser
def preview(event: Event) -> Response:
    about, wishes = standard_answers.asked_at(event)
    own = questions.questions_of(event, retired=False)
    on_sale = [each for each in tickets_of(event) if each.on_sale]
    about_form = fields.standard_form(event, about, {}, on_sale)
    fields.describe_tickets(about_form, event, on_sale)
    return page(
        "registration/preview.html",
        event=event,
        about=about_form,
        wishes=fields.standard_form(event, wishes, {}),
        roles_step=preview_roles_step(event),
        own_sections=questions.sections_of(event),
        questions=own,
        own=fields.section_form(event, own, {}),
    )


@blueprint.route("/standard/<key>", methods=["GET", "POST"])
@organiser
def edit_standard(event: Event, key: str) -> Response:
    question = standard_form.standard_question(event, key)
    form = StandardForm(data={"title": str(question.title), "hint": str(question.hint), "mode": question.mode})
    form.mode.choices = choices({mode: mode.label for mode in question.modes})
    if form.validate_on_submit():
        with refusals_shown_on(form):
            mode = standard_form.QuestionMode(form.mode.data)
            standard_form.change_standard(me(), event, key, title=form.title.data, hint=form.hint.data, mode=mode)
            return done(_("The question is saved."), "form.index", event=event)
    intro = _("Its answers are seen by: %(readers)s.", readers=fields.readers(question.privacy))
    return page("registration/edit.html", form=form, title=_("A standard question"), intro=intro, back="form.index")


@blueprint.route("/sections/new", methods=["GET", "POST"])
@blueprint.route("/sections/<int:section_id>", methods=["GET", "POST"])
@organiser
def edit_section(event: Event, section_id: int | None = None) -> Response:
    section = None if section_id is None else fetch(Section, section_id, event_id=event.id, survey_id=None)
    form = SectionForm(obj=section)
    if form.validate_on_submit():
        with refusals_shown_on(form):
            if section:
                sections.edit_section(me(), event, section, form.title.data, form.introduction.data)
            else:
                sections.add_section(me(), event, form.title.data, form.introduction.data)
            return done(_("The section is saved."), "form.index", event=event)
    intro = _("Each section is one step of the sign-up.")
    return page("registration/edit.html", form=form, title=_("A section"), intro=intro, back="form.index")


@blueprint.post("/sections/<int:section_id>/remove")
@organiser
def remove_section(event: Event, section_id: int) -> Response:
    sections.remove_section(me(), event, fetch(Section, section_id, event_id=event.id, survey_id=None))
    return done(_("The section is removed."), "form.index", event=event)


@blueprint.post("/sections/<int:section_id>/move")
@organiser
def move_section(event: Event, section_id: int) -> Response:
    sections.move(
        me(), event, fetch(Section, section_id, event_id=event.id, survey_id=None), up=request.form.get("to") == "up"
    )
    return done(None, "form.index", event=event, _anchor=f"section-{section_id}")


@blueprint.route("/questions/new", methods=["GET", "POST"])
@blueprint.route("/questions/<int:question_id>", methods=["GET", "POST"])
@organiser
def edit_question(event: Event, question_id: int | None = None) -> Response:
    question = None if question_id is None else fetch(Question, question_id, event_id=event.id)
    survey_id = question.survey_id if question else request.args.get("survey", type=int)
    survey = None if survey_id is None else fetch(Survey, survey_id, event_id=event.id)
    currency = terms_of(event).currency
    form = _question_form(event, survey, question, currency)
    if "more" not in request.form and form.validate_on_submit():
        with refusals_shown_on(form):
            wanted = _details_in(form, currency)
            if question is None:
                questions.add_question(me(), event, wanted, survey_id)
            elif "afresh" in request.form:
                questions.ask_afresh(me(), event, question, wanted)
            else:
                questions.edit_question(me(), event, question, wanted)
            return _back_to_list(_("The question is saved."), event, survey_id)
    if not form.errors:
        for _row in range(min(SPARE_ROWS, questions.MOST_OPTIONS - len(form.options))):
            form.options.append_entry()
    answered = question is not None and questions.is_answered(question)
    return page(
        "registration/question.html", event=event, form=form, answered=answered, currency=currency, survey=survey
    )


@blueprint.post("/questions/<int:question_id>/remove")
@organiser
def remove_question(event: Event, question_id: int) -> Response:
    question = fetch(Question, question_id, event_id=event.id)
    questions.remove_question(me(), event, question)
    return _back_to_list(_("The question is no longer asked. Any answers to it are kept."), event, question.survey_id)


@blueprint.post("/questions/<int:question_id>/move")
@organiser
def move_question(event: Event, question_id: int) -> Response:
    question = fetch(Question, question_id, event_id=event.id)
    sections.move(me(), event, question, up=request.form.get("to") == "up")
    return _back_to_list(None, event, question.survey_id, anchor=f"question-{question_id}")


def _back_to_list(message: str | None, event: Event, survey_id: int | None, anchor: str | None = None) -> Response:
    endpoint = "surveys.show" if survey_id else "form.index"
    return done(message, endpoint, event=event, survey_id=survey_id, _anchor=anchor)


def _question_form(
    event: Event, survey: Survey | None, question: Question | None, currency: money.Currency
) -> QuestionForm:
    values: dict[str, object] = {"section_id": request.args.get("section", 0, type=int)}
    if survey:
        values["privacy"] = Privacy.WISHES
    if question:
        columns = ("title", "hint", "kind", "only_one", "required", "privacy", "section_id")
        values = {column: getattr(question, column) for column in columns}
        values["shown_after"] = question.shown_after or 0
        rows = [
            {
                "option": each.id,
                "text": each.label,
                "price": money.format_for_input(each.price, currency),
                "places": each.places,
            }
            for each in question.options
            if not each.retired
        ]
        values["options"] = rows if request.method == "GET" else []
    form = QuestionForm(data=values)
    names = {kind: name for kind, name in PRIVACY_NAMES.items() if kind in questions.rows_for(survey)}
    form.privacy.choices = choices({kind: f"{name}: {fields.readers(kind)}" for kind, name in names.items()})
    survey_id = survey.id if survey else None
    if survey:
        form.kind.choices = choices({kind: kind.label for kind in QuestionKind if kind is not QuestionKind.EXTRAS})
        form.required.description = ""
    titles = {str(each.id): each.title for each in questions.sections_of(event, survey_id)}
    form.section_id.choices = choices(titles or {"0": _("More questions")})
    conditions = {
        str(option.id): _("Only after “%(option)s” to “%(title)s”", option=option.label, title=each.title)
        for each in questions.questions_of(event, retired=False, survey_id=survey_id)
        for option in each.options
        if each is not question and each.kind is not QuestionKind.RANKING and not option.retired
    }
    form.shown_after.choices = choices({"0": _("Of everyone")} | conditions)
    return form


def _price_in(field: AmountField, currency: money.Currency) -> int:
    try:
        return field.amount(currency)
    except Refused as refusal:
        field.errors = [refusal.message]
        raise


def _details_in(form: QuestionForm, currency: money.Currency) -> questions.QuestionDetails:
    rows = [row.form for row in form.options if row.form.text.data]
    return questions.QuestionDetails(
        title=form.title.data,
        hint=form.hint.data,
        kind=form.kind.data,
        privacy=form.privacy.data,
        required=form.required.data,
        only_one=form.only_one.data,
        shown_after=form.shown_after.data or None,
        section_id=form.section_id.data or None,
        options=[
            questions.OptionDetails(row.text.data, _price_in(row.price, currency), row.places.data, row.option.data)
            for row in rows
        ],
    )
