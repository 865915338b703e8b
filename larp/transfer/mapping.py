"""A file opened for one event: what each of its columns holds, as guessed, remembered and corrected."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace

import sqlalchemy as sa

from larp.accounts.models import Actor
from larp.events.models import Event, Staff
from larp.events.rights import RESTRICTED, Privacy, require
from larp.foundation.database import session
from larp.foundation.errors import Refused
from larp.foundation.i18n import _
from larp.registration.form_models import Kind
from larp.registration.questions import QuestionDetails, add_question, questions_of
from larp.transfer.fields import form_of
from larp.transfer.models import ColumnCorrection
from larp.transfer.sheets import Corrections, File, chosen_columns, header_keys
from larp.transfer.signups.cells import address_in
from larp.transfer.signups.columns import ONE_COLUMN, ColumnGuesser
from larp.transfer.signups.dates import DateOrder
from larp.transfer.signups.form import IGNORED, Field, Form, Question, Target
from larp.transfer.tables import Table, UnreadableFile, read_table

# The choices that turn a column into a new question, with who may read its answers.
NEW_QUESTIONS = {f"new:{privacy}": privacy for privacy in Privacy}
_LONGEST_TITLE = 200


@dataclass(frozen=True)
class Sheet:
    event: Event
    file_name: str
    table: Table
    form: Form
    targets: tuple[Target, ...]
    guarded: frozenset[int]
    """The columns that seem to hold limits, flags or health. They are never shown, nor filed where they would be."""
    date_order: DateOrder | None = None
    new_questions: Mapping[int, Privacy] = field(default_factory=dict)
    corrected: frozenset[int] = frozenset()

    def choice(self, index: int) -> str:
        return f"new:{self.new_questions[index]}" if index in self.new_questions else str(self.targets[index])

    def choices(self, index: int) -> list[str]:
        """What the column may be read as."""
        targets = [each for each in self.form.targets() if not each.key.startswith("new-")]
        if index not in self.guarded:
            return [*map(str, targets), *NEW_QUESTIONS]
        return [
            *(str(each) for each in targets if each == IGNORED or self.form.is_restricted(each)),
            *(choice for choice, privacy in NEW_QUESTIONS.items() if privacy in RESTRICTED),
        ]

    def may_show(self, index: int) -> bool:
        """A column that nothing is known about may hold anything, so it is not shown either."""
        target = self.targets[index]
        return index not in self.guarded and target != IGNORED and not self.form.is_restricted(target)

    @property
    def unread(self) -> list[str]:
        ignored = (index for index, target in enumerate(self.targets) if target == IGNORED)
        return [self.table.title(index) for index in ignored if any(self.table.column(index))]


def open_sheet(
    actor: Actor, event: Event, file_name: str, content: bytes, *, tab: str | None = None, encoding: str | None = None
) -> Sheet:
    require(actor, event, Staff.ORGANISER)
    form = form_of(event, questions_of(event))
    guesser = ColumnGuesser(form)
    table = read_table(content, recognises=guesser.recognises, sheet=tab, encoding=encoding)
    # Headers are shown, so somebody's answers must not be taken for them.
    if any("@" in header and address_in(header) for header in table.headers):
        raise UnreadableFile(
            _("Row %(row)s holds a person, not headers. Add a row above that names the columns.", row=table.header_row)
        )
    guessed = guesser.guess(table)
    guarded = frozenset(
        index
        for index, target in enumerate(guessed)
        if form.is_restricted(target) or (target == IGNORED and guesser.seems_restricted(table, index))
    )
    stored = sa.select(ColumnCorrection.header, ColumnCorrection.target).filter_by(campaign_id=event.campaign_id)
    remembered = dict(session.execute(stored).all())
    targets = [
        guess if index in guarded and target != IGNORED and not form.is_restricted(target) else target
        for index, (guess, target) in enumerate(
            zip(guessed, guesser.guess(table, remembered) if remembered else guessed, strict=True)
        )
    ]
    return Sheet(event, file_name, table, form, tuple(targets), guarded)


def read_sheet(actor: Actor, event: Event, file: File, said: Corrections) -> Sheet:
    sheet = open_sheet(actor, event, *file, tab=said.tab, encoding=said.encoding)
    return correct(sheet, chosen_columns(sheet.table, said), next((o for o in DateOrder if o == said.dates), None))


def correct(sheet: Sheet, choices: Mapping[int, str], date_order: DateOrder | None = None) -> Sheet:
    """The sheet with these columns read as the organiser says, each as one of its ``choices``."""
    targets, questions, new = list(sheet.targets), list(sheet.form.questions), {}
    changes = {index: choice for index, choice in choices.items() if choice != sheet.choice(index)}
    for index, choice in changes.items():
        title = sheet.table.title(index)
        if choice not in sheet.choices(index):
            raise _not_a_choice(title, choice, guarded=index in sheet.guarded)
        if privacy := NEW_QUESTIONS.get(choice):
            new[index] = privacy
            questions.append(Question(f"new-{index}", title, restricted=privacy in RESTRICTED))
        targets[index] = Target(Field.QUESTION, f"new-{index}") if privacy else Target.parse(choice)
    for index in changes:
        # The latest word on a field that one column must hold alone displaces the guess.
        for other, target in enumerate(targets):
            if other != index and target == targets[index] and target.field in ONE_COLUMN:
                targets[other] = IGNORED
    return replace(
        sheet,
        form=replace(sheet.form, questions=tuple(questions)),
        targets=tuple(targets),
        date_order=date_order,
        new_questions=new,
        corrected=frozenset(index for index, target in enumerate(targets) if target != sheet.targets[index]),
    )


def adopt(actor: Actor, sheet: Sheet) -> Sheet:
    """Add the sheet's new questions to the form, and remember its corrections for the campaign's next file."""
    event, targets, keys = sheet.event, list(sheet.targets), header_keys(sheet.table)
    for index, privacy in sheet.new_questions.items():
        is_long = any("\n" in cell or len(cell) > _LONGEST_TITLE for cell in sheet.table.column(index))
        details = QuestionDetails(
            title=sheet.table.title(index)[:_LONGEST_TITLE],
            privacy=privacy,
            kind=Kind.LONG_TEXT if is_long else Kind.SHORT_TEXT,
        )
        targets[index] = Target(Field.QUESTION, str(add_question(actor, event, details).id))
    for index in sheet.corrected:
        if sheet.table.headers[index] and len(keys[index]) <= 2 * _LONGEST_TITLE:
            known = {"campaign_id": event.campaign_id, "header": keys[index]}
            session.execute(sa.delete(ColumnCorrection).filter_by(**known))
            session.add(ColumnCorrection(**known, target=str(targets[index])))
    return replace(sheet, form=form_of(event, questions_of(event)), targets=tuple(targets), new_questions={})


def _not_a_choice(title: str, choice: str, *, guarded: bool) -> Refused:
    if guarded:
        return Refused(
            _(
                "“%(column)s” seems to hold limits, flags or health, so it can be read only as one of those. "
                "If it holds something else, change its header in the file.",
                column=title,
            )
        )
    return Refused(
        _("“%(column)s” cannot be read as “%(choice)s”: there is no such field.", column=title, choice=choice)
    )
