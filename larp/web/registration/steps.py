"""The form of each sign-up step that is not about consent."""

from typing import Any

from flask import flash
from markupsafe import Markup

from larp.consent.flag_question_answers import warn_of_unread
from larp.database import fetch
from larp.events.own_words import own_words
from larp.foundation.i18n import _l
from larp.registration import answers, places, standard_answers
from larp.registration.form_models import Section
from larp.registration.models import Registration, Status, TicketType
from larp.registration.questions import questions_of
from larp.registration.tickets import tickets_of
from larp.signup import applying, handover, managing_places, steps
from larp.web.kit.identity import me
from larp.web.kit.pages import fragment
from larp.web.registration import fields


class AboutStep:
    title: str = _l("About you")

    def __init__(self, registration: Registration) -> None:
        self.registration, event = registration, registration.event
        self.questions = [
            each
            for each in standard_answers.asked_at(event)[0]
            if each.key != "born" or standard_answers.may_give_birth_date(registration)
        ]
        is_new = registration.status is Status.DRAFT and steps.ABOUT not in registration.steps_done
        self.earlier = standard_answers.latest_other_registration(registration) if is_new else None
        values: dict[str, Any] = {each.key: getattr(self.earlier or registration, each.key) for each in self.questions}
        self.tickets = self._tickets()
        self.form = fields.standard_form(
            event, self.questions, values | {"ticket": registration.ticket_type_id}, self.tickets
        )

    def fields(self) -> Markup:
        event = self.registration.event
        fields.describe_tickets(self.form, event, self.tickets, places.hold_of(self.registration.account_id, event))
        return fragment("registration/_about.html", step=self, form=self.form)

    def save(self) -> None:
        registration = self.registration
        values = {each.key: self.form[each.key].data for each in self.questions}
        applying.save_details(me(), registration, values, unfinished=fields.is_stopping())
        if "ticket" in self.form and self.form["ticket"].data not in (None, registration.ticket_type_id):
            ticket = fetch(TicketType, self.form["ticket"].data, event_id=registration.event_id)
            managing_places.change_ticket(me(), registration, ticket)

    def _tickets(self) -> list[TicketType]:
        registration = self.registration
        if not managing_places.may_choose_ticket(registration) or handover.incoming(registration):
            return []
        kept = registration.ticket_type_id if registration.status in (Status.WAITING, Status.IN_LOTTERY) else None
        return [each for each in tickets_of(registration.event) if each.on_sale or each.id == kept]


class WishesStep:
    title: str = _l("Casting")

    def __init__(self, registration: Registration) -> None:
        self.registration, self.questions = registration, standard_answers.asked_at(registration.event)[1]
        values = {each.key: getattr(registration, each.key) for each in self.questions}
        self.form = fields.standard_form(registration.event, self.questions, values)

    def fields(self) -> Markup:
        return fragment("registration/_wishes.html", form=self.form, event=self.registration.event)

    def save(self) -> None:
        values = {each.key: self.form[each.key].data for each in self.questions}
        applying.save_details(me(), self.registration, values, unfinished=fields.is_stopping())


class SectionStep:
    def __init__(self, registration: Registration, section: Section) -> None:
        self.registration, self.section, self.title = (
            registration,
            section,
            own_words(registration.event, section.title),
        )
        everything, given = questions_of(registration.event, retired=False), answers.own_answers(registration)
        shown, within_reach, self.questions = answers.shown_questions(everything, given), set(), []
        # A question that waits for an answer on this same page is here too, so that no script is needed.
        for question in everything:
            if question.section_id == section.id and (question in shown or question.shown_after in within_reach):
                self.questions.append(question)
                within_reach |= {option.id for option in question.options}
        self.form = fields.section_form(registration.event, self.questions, given)

    def fields(self) -> Markup:
        unread = warn_of_unread(self.registration, self.questions)
        return fragment(
            "registration/_section.html", section=self.section, questions=self.questions, own=self.form, unread=unread
        )

    def save(self) -> None:
        replies = fields.replies_in(self.form, self.questions)
        applying.save_replies(me(), self.registration, replies, unfinished=fields.is_stopping())
        if unread := warn_of_unread(self.registration, self.questions):
            flash(unread, "warning")
