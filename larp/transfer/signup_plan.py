"""Working out what an import would do, and all that must be said about it. Nothing here writes."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from datetime import datetime

import sqlalchemy as sa
from sqlalchemy.orm import contains_eager, selectinload

from larp.accounts.models import Account, Actor, Host
from larp.consent import calibration
from larp.consent.self_only_checks import is_claimed
from larp.database import session
from larp.events import rights
from larp.events.models import Staff
from larp.foundation.errors import Refused
from larp.foundation.i18n import _
from larp.registration import extras, places
from larp.registration.answer_checks import Reply, check_reply
from larp.registration.answers import reply_in
from larp.registration.form_models import Answer, Question, QuestionKind
from larp.registration.models import Registration, Status, TicketType, is_old_enough
from larp.registration.place_models import PlaceHold
from larp.registration.questions import questions_of
from larp.roster.corrections import corrected_addresses
from larp.transfer.models import ImportedPerson
from larp.transfer.sheets import ImportProblem
from larp.transfer.signup_changes import ImportOutcome, RegistrationChange, columns_for, is_same
from larp.transfer.signup_sheet import SignupSheet, question_for_other_limits
from larp.transfer.signups.attendees import is_same_person
from larp.transfer.signups.column_targets import SignupField, Target
from larp.transfer.signups.people import PeopleRead
from larp.transfer.signups.person import Attendance, SheetPerson
from larp.transfer.signups.words import Options


@dataclass(frozen=True)
class SignupImportPlan:
    sheet: SignupSheet
    changes: list[RegistrationChange]
    problems: list[ImportProblem]

    @property
    def reading(self) -> PeopleRead:
        return self.sheet.reading

    @property
    def bad_rows(self) -> list[ImportProblem]:
        """The problems of rows that cannot be imported, and that the organiser may choose to leave out."""
        lacks = set(self.reading.lacks)
        return [each for each in self.problems if each.blocks and each not in lacks]

    def count(self, outcome: ImportOutcome) -> int:
        return sum(change.outcome is outcome for change in self.changes)


def plan_import(actor: Actor, sheet: SignupSheet) -> SignupImportPlan:
    rights.require(actor, sheet.event, Staff.ORGANISER)
    people, corrected = [*sheet.reading.people, *sheet.reading.cancelled], corrected_addresses(sheet.event)
    addresses = {person.email for person in people}
    for person in people:
        # The file may still have an address that an organiser has since corrected.
        if (present := corrected.get(person.email)) and present not in addresses:
            person.email = present
            addresses.add(present)
    return _SignupPlanner(actor, sheet, {}, people).plan()


def plan_changes(
    actor: Actor, sheet: SignupSheet, people: Sequence[SheetPerson], new_questions: Mapping[str, Question]
) -> list[RegistrationChange]:
    """List the changes for some of the sheet's people. `new_questions` are those added for it, by their keys."""
    rights.require(actor, sheet.event, Staff.ORGANISER)
    return _SignupPlanner(actor, sheet, new_questions, people).changes(people)


def in_order_of_seating(changes: list[RegistrationChange]) -> list[RegistrationChange]:
    """File order, but those whom the file has on a waiting list come last."""
    return sorted(changes, key=lambda change: change.person.standing is Attendance.WAITING)


class _SignupPlanner:
    def __init__(
        self, actor: Actor, sheet: SignupSheet, new_questions: Mapping[str, Question], people: Sequence[SheetPerson]
    ) -> None:
        self.sheet, self.event, self.is_host = sheet, sheet.event, isinstance(actor, Host)
        self.problems: list[ImportProblem] = []
        self.is_theirs = Account.email.in_([person.email for person in people])
        everyone = sa.select(Registration).filter_by(event_id=self.event.id).join(Registration.account)
        everyone = everyone.where(self.is_theirs).options(contains_eager(Registration.account))
        self.here = {
            each.account.email: each for each in session.scalars(everyone.execution_options(populate_existing=True))
        }
        ids = [each.id for each in self.here.values()]
        self.questions = {str(each.id): each for each in questions_of(self.event)} | dict(new_questions)
        self.other_limits = question_for_other_limits(self.event)
        self.stock = extras.places_left(self.event)
        tickets = session.scalars(sa.select(TicketType).filter_by(event_id=self.event.id).order_by(TicketType.id)).all()
        self.tickets = Options({str(each.id): each.name for each in tickets})
        self.usual_ticket = min(tickets, key=lambda each: (not each.plays, not each.on_sale))
        self.has_one_ticket = len(tickets) == 1
        self.answers: dict[int, dict[int, Reply]] = defaultdict(dict)
        answers = sa.select(Answer).where(Answer.registration_id.in_(ids)).options(selectinload(Answer.picks))
        for answer in session.scalars(answers):
            self.answers[answer.registration_id][answer.question_id] = reply_in(answer)
        self.limits = calibration.answers_of(self.event, ids) if self.is_host else {}
        self.imported: dict[int, dict[str, datetime | None]] = defaultdict(dict)
        earlier = sa.select(ImportedPerson.registration_id, ImportedPerson.fingerprint, ImportedPerson.submitted_at)
        for registration_id, digest, submitted in session.execute(
            earlier.where(ImportedPerson.registration_id.in_(ids))
        ):
            self.imported[registration_id][digest] = submitted

    def changes(self, people: Sequence[SheetPerson]) -> list[RegistrationChange]:
        changes = [change for person in people if (change := self._change(person))]
        free = places.vacancies(self.event)
        free.in_all -= places.count_by_status(self.event)[Status.WAITING]
        held = places.live_holds(self.event).where(PlaceHold.has_place)
        drafts = {each.registration.account_id for each in changes if each.registration}
        for hold in session.scalars(held.where(PlaceHold.account_id.in_(drafts))):
            free.give_back(hold.ticket_type_id)
        for change in in_order_of_seating(changes):
            self._place(change, free, dates_are_read=not self.sheet.reading.asks_date_order)
        return changes

    def plan(self) -> SignupImportPlan:
        sheet, reading = self.sheet, self.sheet.reading
        changes = self.changes(reading.people)
        for person in reading.cancelled:
            if (here := self.here.get(person.email)) and here.status not in (Status.CANCELLED, Status.DRAFT):
                self._report(person, SignupField.STATUS, _("They are still signed up here. An import cancels nobody."))
        if self.is_host:
            self._report_offered_limits(changes)
        return SignupImportPlan(sheet, changes, sorted([*reading.problems, *self.problems], key=lambda each: each.row))

    def _report(self, person: SheetPerson, field: SignupField, message: str, key: str = "") -> None:
        self.problems.append(ImportProblem(person.row, self._title(field, key), message))

    def _title(self, field: SignupField, key: str = "") -> str:
        for target in (Target(field, key), Target(SignupField.EMAIL)):
            if target in self.sheet.targets:
                return self.sheet.table.title(self.sheet.targets.index(target))
            if field is SignupField.BORN:
                break
        return _("Date of birth")

    def _change(self, person: SheetPerson) -> RegistrationChange | None:
        here = self.here.get(person.email)
        change = RegistrationChange(
            person, here, self._ticket(person, here), earlier_replies=self.answers[here.id] if here else {}
        )
        if here and self._may_be_another(change, here) and not here.account.claimed:
            return None
        change.columns, change.replies = columns_for(person, self.sheet.form, here), self._replies(change)
        if here and here.account.claimed:
            self._leave_claimed(change, here)
        elif here and (change.columns or change.replies):
            self._settle_who_is_later(change, here)
        self._take_options(change)
        return change

    def _may_be_another(self, change: RegistrationChange, here: Registration) -> bool:
        """Ask about a row that has the address of someone here, under another name."""
        person, attendees = change.person, self.sheet.reading.attendees
        if not attendees or person.may_rename or is_same_person(person, here.name, here.born):
            return False
        if change.fingerprint in self.imported[here.id]:
            return False
        message = _(
            "%(other)s is already here with this address. "
            "If %(name)s is someone else, give them an address of their own.",
            other=here.name,
            name=person.name,
        )
        option = attendees.ask(person.row, "same-person", takes_address=True).option
        self.problems.append(
            ImportProblem(person.row, self._title(SignupField.EMAIL), message, not here.account.claimed, option=option)
        )
        return True

    def _ticket(self, person: SheetPerson, here: Registration | None) -> int:
        named = person.texts.get(SignupField.TICKET)
        found = named and self.tickets.one(named)
        if here:
            if found and int(found) != here.ticket_type_id:
                self._report(person, SignupField.TICKET, _("They have another ticket here, and keep it."))
            return here.ticket_type_id
        if named and not found and not self.has_one_ticket:
            message = _("The event has no ticket of this name, so they get “%(name)s”.", name=self.usual_ticket.name)
            self._report(person, SignupField.TICKET, message)
        return int(found) if found else self.usual_ticket.id

    def _replies(self, change: RegistrationChange) -> dict[Question, Reply]:
        replies = {}
        for key, answer in change.person.answers.items():
            # A question that is only proposed so far has no row.
            if question := self.questions.get(key):
                ids = [answer] if isinstance(answer, str) else answer
                try:
                    reply = check_reply(question, list(map(int, ids)) if question.kind.has_options else str(answer))
                except Refused as refusal:
                    self._report(change.person, SignupField.QUESTION, f"{refusal.message} {_('It was left out.')}", key)
                    continue
                if not is_same(
                    reply, change.earlier_replies.get(question.id), ranked=question.kind is QuestionKind.RANKING
                ):
                    replies[question] = reply
        if (question := self.other_limits) and change.person.other_limits:
            # Limits add up: a later file takes none away.
            earlier = str(replies.get(question) or change.earlier_replies.get(question.id, "")).splitlines()
            if added := [line for line in change.person.other_limits if line not in earlier]:
                replies[question] = "\n".join([*earlier, *added])
        return replies

    def _take_options(self, change: RegistrationChange) -> None:
        for question, reply in list(change.replies.items()):
            if isinstance(reply, str):
                continue
            had = change.earlier_replies.get(question.id) or []
            new = [each for each in question.options if each.id in reply and each.id not in list(had)]
            if any(each.retired or self.stock.get(each.id) == 0 for each in new):
                del change.replies[question]
                message = _("An option here is full or no longer offered, so the answer was left out.")
                self._report(change.person, SignupField.QUESTION, message, str(question.id))
            else:
                self.stock |= {each.id: self.stock[each.id] - 1 for each in new if each.id in self.stock}

    def _leave_claimed(self, change: RegistrationChange, here: Registration) -> None:
        person = change.person
        if self.is_host:
            differs = not person.comfort.items() <= self.limits[here.id].items() or bool(person.flags)
        else:
            # Saying whether restricted answers differ would let an organiser try guesses at them.
            differs = any(map(self.sheet.form.is_restricted, self.sheet.targets))
        if differs or change.columns or change.replies:
            message = _("They have claimed their account, so their own answers stay. This row changes none of them.")
            self._report(person, SignupField.EMAIL, message)
        change.columns, change.replies = {}, {}

    def _settle_who_is_later(self, change: RegistrationChange, here: Registration) -> None:
        person, earlier = change.person, self.imported[here.id]
        latest = max(filter(None, earlier.values()), default=None)
        # An export gives the time of the first sign-up, however recently it was edited.
        is_dated = person.submitted and latest and person.submitted != here.submitted_at
        if change.fingerprint in earlier:
            change.columns, change.replies = {}, {}
            message = _("This row was imported before, and their answers have changed since. The newer ones stay.")
        elif is_dated and person.submitted and latest and person.submitted < latest:
            change.columns = columns_for(person, self.sheet.form, here, only_blanks=True)
            change.replies = {q: reply for q, reply in change.replies.items() if q.id not in change.earlier_replies}
            message = _("They are already here with later answers. This row only fills blanks and tightens limits.")
        else:
            message = _(
                "They are already here. The answers in this row win, "
                "but the stricter limits and all flags and refusals are kept."
            )
        self._report(person, SignupField.EMAIL, message)

    def _place(self, change: RegistrationChange, free: places.Vacancies, *, dates_are_read: bool) -> None:
        person, here = change.person, change.registration
        if here and here.status is Status.CANCELLED:
            self._report(person, SignupField.EMAIL, _("Their place here was cancelled, and stays so."))
            return
        born = change.columns.get("born", here.born if here else None)
        old_enough = is_old_enough(born, self.event)
        if old_enough is None and dates_are_read and not here:
            message = _("Their age is unknown, so they will be held at the door until an organiser records the date.")
            self._report(person, SignupField.BORN, message)
        if old_enough is False:
            message = _("They are under %(age)s on the first day, so they get no place.", age=self.event.minimum_age)
            self._report(person, SignupField.BORN, message)
            change.outcome = (
                ImportOutcome.KNOWN if here and here.status is Status.TOO_YOUNG else ImportOutcome.TOO_YOUNG
            )
        elif not here or here.status is Status.DRAFT or (here.status is Status.TOO_YOUNG and old_enough):
            change.outcome = ImportOutcome.CONFIRMED if free.take(change.ticket_type_id) else ImportOutcome.WAITING

    def _report_offered_limits(self, changes: list[RegistrationChange]) -> None:
        """For the host alone: a page never says whether an address has an account."""
        claimed = set(session.scalars(sa.select(Account.email).where(is_claimed(), self.is_theirs)))
        message = _("They have an account already, so the limits in this row count once they have confirmed them.")
        for change in changes:
            if change.registration is None and change.person.comfort and change.person.email in claimed:
                self._report(change.person, SignupField.EMAIL, message)
