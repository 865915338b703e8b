"""The form that a player fills in, made from an event's questions."""

from collections.abc import Mapping, Sequence
from datetime import date
from typing import Any, cast

from flask import request
from wtforms import DateField, Field, RadioField, SelectMultipleField
from wtforms.validators import Optional

from larp.events.models import Event
from larp.events.own_words import own_words
from larp.events.rights import READERS, Privacy
from larp.foundation.i18n import _, ngettext
from larp.registration import extras, money, places
from larp.registration.answer_checks import Reply, field_of
from larp.registration.answers import Given, picks_for
from larp.registration.form_models import Answer, PickedOption, Question, QuestionKind, QuestionOption
from larp.registration.models import TicketType
from larp.registration.place_models import PlaceHold
from larp.registration.prices import price_for_newcomer
from larp.registration.standard_form import StandardQuestion
from larp.registration.terms import terms_of
from larp.web.kit.fields import CheckboxesField, Form, ParagraphField, TextField, choices

NO_ANSWER = ""
_AUTOCOMPLETE = {"name": "name", "born": "bday", "phone": "tel"}


class RankingField(SelectMultipleField):
    """A list of options for each place in the order, all under one name. It needs neither scripts nor dragging."""

    def process_formdata(self, valuelist: list[Any]) -> None:
        super().process_formdata([each for each in valuelist if each])


def is_stopping() -> bool:
    """Whether “Save and stop” was pressed, which keeps a step however little of it is filled in."""
    return "stop" in request.form


def readers(privacy: Privacy) -> str:
    if privacy is Privacy.BASICS:
        return _("All staff")
    return ", ".join(str(role.label) for role in READERS[privacy])


def priced(label: str, price: int, left: int | None, currency: money.Currency) -> str:
    notes = [label, money.format_amount(price, currency) if price else ""]
    if left is not None:
        notes.append(ngettext("%(num)s place left", "%(num)s places left", left) if left else _("full"))
    return " · ".join(filter(None, notes))


def standard_form(
    event: Event, questions: Sequence[StandardQuestion], values: Mapping[str, Any], tickets: Sequence[TicketType] = ()
) -> Form:
    fields = {each.key: _standard_field(event, each) for each in questions}
    if tickets:
        names = choices({str(each.id): each.name for each in tickets})
        fields["ticket"] = RadioField(_("Ticket"), [Optional()] if is_stopping() else [], choices=names, coerce=int)
    return _form(fields, values)


def section_form(event: Event, questions: Sequence[Question], given: Given) -> Form:
    return _form(*_own_fields(event, questions, given))


def correction_form(
    event: Event, standard: Sequence[StandardQuestion], values: Mapping[str, Any], own: Sequence[Question], given: Given
) -> Form:
    """Standard questions and the organiser's own, on one page."""
    fields, replies = _own_fields(event, own, given)
    return _form({each.key: _standard_field(event, each) for each in standard} | fields, {**values, **replies})


def replies_in(form: Form, questions: Sequence[Question]) -> dict[Question, Reply]:
    return {question: _reply(question, form[field_of(question)].data) for question in questions}


def _own_fields(
    event: Event, questions: Sequence[Question], given: Given
) -> tuple[dict[str, Field], dict[str, object]]:
    has_extras = any(each.kind is QuestionKind.EXTRAS for each in questions)
    left, currency = extras.places_left(event) if has_extras else {}, terms_of(event).currency
    leading = {option.id: option for each in questions for option in each.options}
    fields = {}
    values: dict[str, object] = {}
    for question in questions:
        answer, picks = given.get(question.id), picks_for(question, given)
        hint = _hint(event, question, answer, leading.get(question.shown_after or 0))
        label = _label(own_words(event, question.title), required=question.required)
        fields[field_of(question)] = _own_field(question, label, hint, _options(event, question, picks, left, currency))
        if picks:
            ids = [str(pick.option_id) for pick in picks]
            values[field_of(question)] = ids[0] if question.takes_one else ids
        elif answer and not question.kind.has_options:
            values[field_of(question)] = (
                date.fromisoformat(answer.text) if question.kind is QuestionKind.DATE else answer.text
            )
    return fields, values


def _form(fields: Mapping[str, Field], values: Mapping[str, Any]) -> Form:
    # The request's token is checked before any route runs, and a preview holds several of these forms.
    form: Form = type("StepForm", (Form,), dict(fields))(data=values, meta={"csrf": False})
    return form


def _label(title: str, *, required: bool) -> str:
    return _("%(title)s (required)", title=title) if required else str(title)


def _seen_by(privacy: Privacy) -> str:
    return _("Seen by: %(readers)s.", readers=readers(privacy))


def _standard_field(event: Event, question: StandardQuestion) -> Field:
    key, label = question.key, _label(own_words(event, question.title), required=question.required)
    hint = f"{own_words(event, question.hint)} {_seen_by(question.privacy)}".strip()
    if question.privacy is Privacy.WISHES:
        names = {each.id: each.name for each in getattr(event.genre, key.partition("_")[2])}
        kind = RankingField if key == "wished_archetypes" else CheckboxesField
        return kind(label, choices=choices(names), description=own_words(event, question.hint))
    attributes: dict[str, Any] = {"autocomplete": _AUTOCOMPLETE.get(key, "off")}
    if key == "born":
        return DateField(label, [Optional()], description=hint, render_kw=attributes)
    if question.is_paragraph:
        return ParagraphField(label, longest=question.longest, description=hint, render_kw={"rows": 2})
    return TextField(label, longest=question.longest, description=hint, render_kw=attributes)


def describe_tickets(form: Form, event: Event, tickets: Sequence[TicketType], hold: PlaceHold | None = None) -> None:
    """Before the form is shown, say what each ticket costs and whether it is full. A held place counts as free."""
    if not tickets:
        return
    terms, free = terms_of(event), places.vacancies(event)
    held = hold.ticket_type_id if hold and hold.has_place else None
    labels = {}
    for ticket in tickets:
        price = price_for_newcomer(event, ticket, hold)
        notes = [own_words(event, ticket.name), money.format_amount(price, terms.currency) if price else _("free")]
        if not terms.lottery and not (free.allows_move(held, ticket.id) if held else free.left(ticket.id)):
            notes.append(_("full, with a waiting list"))
        labels[str(ticket.id)] = " · ".join(filter(None, [*notes, own_words(event, ticket.description)]))
    cast(RadioField, form["ticket"]).choices = choices(labels)


def _hint(event: Event, question: Question, answer: Answer | None, leading: QuestionOption | None) -> str:
    notes = [own_words(event, question.hint), _seen_by(question.privacy)]
    if leading:
        notes.insert(0, _("Only if you chose “%(option)s” above.", option=own_words(event, leading.label)))
    if answer and answer.asked != question.title:
        notes.append(_("You answered when this read “%(title)s”.", title=own_words(event, answer.asked)))
    return " ".join(filter(None, notes))


def _options(
    event: Event, question: Question, held: Sequence[PickedOption], left: dict[int, int], currency: money.Currency
) -> dict[str, str]:
    picks = {pick.option_id: pick for pick in held}
    labels = {}
    for option in question.options:
        if pick := picks.get(option.id):
            # They keep the words and the price that they chose.
            label = priced(own_words(event, pick.label), pick.price, None, currency)
            if pick.label != option.label:
                label = _("%(chosen)s (now called “%(label)s”)", chosen=label, label=own_words(event, option.label))
            labels[str(option.id)] = label
        elif not option.retired:
            labels[str(option.id)] = priced(own_words(event, option.label), option.price, left.get(option.id), currency)
    return labels


def _own_field(question: Question, label: str, hint: str, labels: dict[str, str]) -> Field:
    if question.takes_one:
        blank = {} if question.required else {NO_ANSWER: _("No answer")}
        return RadioField(label, [Optional()], choices=choices(labels | blank), description=hint)
    if question.kind.has_options:
        kind = RankingField if question.kind is QuestionKind.RANKING else CheckboxesField
        return kind(label, choices=choices(labels), description=hint)
    if question.kind is QuestionKind.DATE:
        return DateField(label, [Optional()], description=hint)
    if question.kind is QuestionKind.LONG_TEXT:
        return ParagraphField(label, description=hint)
    # An import may have filed a longer answer than anyone would type on one line.
    attributes = {"inputmode": "decimal"} if question.kind is QuestionKind.NUMBER else {}
    return TextField(label, longest=ParagraphField.default_longest, description=hint, render_kw=attributes)


def _reply(question: Question, data: Any) -> Reply:
    if question.kind.has_options:
        return [int(each) for each in (data if isinstance(data, list) else [data]) if each]
    return str(data or "")
