"""A sheet of sign-ups opened for one event: what its columns hold, as guessed, remembered and corrected."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace

import sqlalchemy as sa

from larp.accounts.models import Account, Actor
from larp.database import session
from larp.events.models import Event, Staff
from larp.events.rights import RESTRICTED, Privacy, require
from larp.foundation.errors import Refused
from larp.foundation.i18n import _
from larp.registration import form_models
from larp.registration.form_models import QuestionKind
from larp.registration.models import Registration
from larp.registration.questions import QuestionDetails, add_question, questions_of
from larp.transfer.models import Import
from larp.transfer.sheets import Corrections, File, chosen_columns, header_keys, store_corrections, stored_corrections
from larp.transfer.signup_fields import form_of
from larp.transfer.signups.cell_questions import Answers
from larp.transfer.signups.cells import address_in
from larp.transfer.signups.column_targets import (
    FLAG_FIELDS,
    IGNORED,
    NAME_FIELDS,
    OTHER_LIMITS,
    OwnQuestion,
    SignupField,
    SignupLayout,
    Target,
)
from larp.transfer.signups.columns import Doubt, SignupColumns, place_columns
from larp.transfer.signups.dates import DateOrder
from larp.transfer.signups.headers import HeaderGuesser
from larp.transfer.signups.people import PeopleRead, read_people
from larp.transfer.tables import Table, UnreadableFile, read_table

# The choices that turn a column into a new question, with who may read its answers.
NEW_QUESTIONS = {f"new:{privacy}": privacy for privacy in Privacy}
_LONGEST_TITLE = 200


@dataclass(frozen=True)
class SignupSheet:
    event: Event
    file_name: str
    table: Table
    form: SignupLayout
    columns: SignupColumns
    new_questions: Mapping[int, Privacy]
    corrected: frozenset[int]
    answers: Answers
    reading: PeopleRead = field(default_factory=PeopleRead)

    @property
    def targets(self) -> list[Target]:
        return self.columns.targets

    def choice(self, index: int) -> str:
        return f"new:{self.new_questions[index]}" if index in self.new_questions else str(self.targets[index])

    def choices(self, index: int) -> list[str]:
        """What the column may be read as."""
        return _choices(self.form, self.columns, index)

    def may_show(self, index: int) -> bool:
        """Whether the column's cells may be shown. One that nothing is known about may hold anything, so not."""
        target = self.targets[index]
        return index not in self.columns.guarded and target != IGNORED and not self.form.is_restricted(target)

    @property
    def unread(self) -> list[str]:
        filled = sorted(self.table.filled_columns)
        return [self.table.title(index) for index in filled if self.targets[index] == IGNORED]


def read_sheet(actor: Actor, event: Event, file: File, said: Corrections) -> SignupSheet:
    """The file's people, and the questions that it raises. It takes no lock, so a long file holds nobody up."""
    require(actor, event, Staff.ORGANISER)
    form = form_of(event, questions_of(event))
    table = read_table(file.content, recognises=HeaderGuesser(form).recognises, sheet=said.tab, encoding=said.encoding)
    # Headers are shown, so somebody's answers must not be taken for them.
    if any("@" in header and address_in(header) for header in table.headers):
        raise UnreadableFile(
            _("Row %(row)s holds a person, not headers. Add a row above that names the columns.", row=table.header_row)
        )
    return read_signups(actor, event, file.name, table, said)


def read_signups(actor: Actor, event: Event, file_name: str, table: Table, said: Corrections) -> SignupSheet:
    """``read_sheet``, for a table that is read already."""
    require(actor, event, Staff.ORGANISER)
    form = form_of(event, questions_of(event))
    here = (
        sa.select(Account.email, Registration.name).join(Registration.account).where(Registration.event_id == event.id)
    )
    names = dict(session.execute(here).all())
    chosen = {index: choice.lower() for index, choice in chosen_columns(table, said).items()}
    new = {index: NEW_QUESTIONS[choice] for index, choice in chosen.items() if choice in NEW_QUESTIONS}
    proposed = [OwnQuestion(f"new-{index}", "", restricted=privacy in RESTRICTED) for index, privacy in new.items()]
    columns = _place_as_chosen(event, table, form, chosen, list(names.values()))
    form = replace(form, questions=(*form.questions, *proposed))
    answers = Answers(said.answers, _earlier_answers(event), names)
    order = next((each for each in DateOrder if each == said.dates), None)
    reading = read_people(table, form, columns, answers, date_order=order, known_names=names.values())
    return SignupSheet(event, file_name, table, form, columns, new, frozenset(chosen), answers, reading)


def _place_as_chosen(
    event: Event, table: Table, form: SignupLayout, chosen: Mapping[int, str], names: list[str]
) -> SignupColumns:
    known, stored = (
        {str(target): target for target in form.targets()} | {"limits:no": Target(SignupField.LIMITS)},
        stored_corrections(event),
    )
    said = {
        index: known[stored[key]]
        for index, key in enumerate(header_keys(table))
        if stored.get(key) in known and index not in chosen
    }
    for index, choice in chosen.items():
        if choice not in known and choice not in NEW_QUESTIONS:
            title = table.title(index)
            raise Refused(
                _("“%(column)s” cannot be read as “%(choice)s”: there is no such field.", column=title, choice=choice)
            )
        said[index] = known.get(choice) or Target(SignupField.QUESTION, f"new-{index}")
    columns = place_columns(table, form, said, names)
    choices = {
        index: chosen[index] if chosen.get(index) in NEW_QUESTIONS else str(each) for index, each in said.items()
    }
    unsafe = {index for index, choice in choices.items() if choice not in _choices(form, columns, index)}
    if refused := unsafe.intersection(chosen):
        raise Refused(
            _(
                "“%(column)s” seems to hold limits, flags or health, so it can be read only as one of those. "
                "If it holds something else, change its header in the file.",
                column=table.title(min(refused)),
            )
        )
    # What was right for an earlier file with this header may not be for this one's cells.
    safe = {index: target for index, target in said.items() if index not in unsafe}
    return place_columns(table, form, safe, names) if unsafe else columns


def _choices(form: SignupLayout, columns: SignupColumns, index: int) -> list[str]:
    targets = [each for each in form.targets() if not each.key.startswith("new-")]
    if index not in columns.guarded:
        return [*map(str, targets), *NEW_QUESTIONS]
    if columns.doubts.get(index) is Doubt.PEOPLE:
        fields = (SignupField.IGNORE, *NAME_FIELDS, *FLAG_FIELDS, SignupField.HEALTH, SignupField.EMERGENCY)
        own = (Target(SignupField.QUESTION, each.id) for each in form.questions if each.for_safety)
        limits = (each for each in targets if each.field in (SignupField.COMFORT, SignupField.LIMITS))
        return [*map(str, fields), *map(str, limits), *map(str, own), f"new:{Privacy.FLAGS}"]
    return [
        *(str(each) for each in targets if each == IGNORED or form.is_restricted(each)),
        *(choice for choice, privacy in NEW_QUESTIONS.items() if privacy in RESTRICTED),
    ]


def _earlier_answers(event: Event) -> dict[str, str]:
    standing = sa.select(Import.answers).filter_by(event_id=event.id, undone_at=None).order_by(Import.id)
    return {key: answer for answers in session.scalars(standing) for key, answer in (answers or {}).items()}


def question_for_other_limits(event: Event) -> form_models.Question | None:
    theirs = (each for each in questions_of(event) if each.privacy is Privacy.CALIBRATION)
    return next((each for each in theirs if each.title == OTHER_LIMITS and each.kind is QuestionKind.LONG_TEXT), None)


def add_questions(actor: Actor, sheet: SignupSheet) -> dict[str, form_models.Question]:
    """Add to the form the questions that the sheet needs, and give them by their keys in it."""
    wanted = {}
    for index, privacy in sheet.new_questions.items():
        is_long = any("\n" in cell or len(cell) > _LONGEST_TITLE for cell in sheet.table.column(index))
        title, kind = (
            sheet.table.title(index)[:_LONGEST_TITLE],
            QuestionKind.LONG_TEXT if is_long else QuestionKind.SHORT_TEXT,
        )
        wanted[f"new-{index}"] = QuestionDetails(title=title, privacy=privacy, kind=kind)
    if any(each.other_limits for each in sheet.reading.people) and not question_for_other_limits(sheet.event):
        wanted[OTHER_LIMITS] = QuestionDetails(
            title=OTHER_LIMITS, privacy=Privacy.CALIBRATION, kind=QuestionKind.LONG_TEXT
        )
    return {key: add_question(actor, sheet.event, details) for key, details in wanted.items()}


def remember_corrections(sheet: SignupSheet, added: Mapping[str, form_models.Question]) -> dict[str, str | None]:
    """Keep them for the campaign's next file, and give those that they replaced."""
    keys, corrections = header_keys(sheet.table), {}
    for index in sheet.corrected:
        target = sheet.targets[index]
        if keys[index]:
            corrections[keys[index]] = str(
                Target(SignupField.QUESTION, str(added[target.key].id)) if target.key in added else target
            )
    return store_corrections(sheet.event, corrections)
