"""Reading one row's cells into a person. Whatever is not understood is reported, and never read as consent."""

import re
from collections import Counter
from collections.abc import Sequence
from datetime import date
from decimal import Decimal

from larp.accounts.addresses import normalise_address
from larp.consent.limits import LIMITS, topic_of
from larp.foundation.errors import Refused
from larp.foundation.i18n import _
from larp.foundation.text import LONGEST_LETTER, has_overloaded_letter, one_line
from larp.registration.answer_checks import LONGEST_TEXT
from larp.transfer.sheets import ImportProblem
from larp.transfer.signups import dates
from larp.transfer.signups.cell_kinds import says_something
from larp.transfer.signups.cell_questions import Answers
from larp.transfer.signups.column_targets import FLAG_FIELDS, AnswerKind, OwnQuestion, SignupField, SignupLayout, Target
from larp.transfer.signups.dates import DateOrder
from larp.transfer.signups.person import Answer, SheetPerson, stricter
from larp.transfer.signups.scales import Scale
from larp.transfer.signups.statuses import Statuses
from larp.transfer.signups.topics import Topics
from larp.transfer.signups.words import Options, means, rank_in
from larp.transfer.tables import Row, Table

_WRAPPED_ADDRESS = re.compile(r"(?:mailto:|[^<>@]*<)?([^<>\s]+?)[>.,;]?", re.IGNORECASE)
_OLDEST = 120
_UNRANKED = 1000


def address_in(cell: str) -> str | None:
    """The address as accounts store it. People paste `Jo <jo@example.org>` and `mailto:` links too."""
    if not (wrapped := _WRAPPED_ADDRESS.fullmatch(cell[:400])):
        return None
    try:
        return normalise_address(wrapped[1])
    except Refused:
        return None


class SignupRowReader:
    """Reads the rows of one table, and collects their problems."""

    def __init__(
        self,
        table: Table,
        form: SignupLayout,
        targets: Sequence[Target],
        answers: Answers,
        date_order: DateOrder | None,
    ) -> None:
        self.problems: list[ImportProblem] = []
        self.scale = Scale(table, targets, answers)
        self.statuses = Statuses(table, targets, answers)
        self._topics = Topics(form.topics, form.translations)
        self.undecided_dates: dict[int, Row] = {}
        """For each column whose day and month cannot be told apart, the first row where it matters."""
        self._table, self._form, self._targets = table, form, targets
        self._choices = {
            SignupField.ARCHETYPES: Options(form.archetypes),
            SignupField.FACTIONS: Options(form.factions),
            SignupField.NEVER: Options({**form.archetypes, **form.factions}),
        }
        self._options = {question.id: Options(question.options, form.translations) for question in form.questions}
        self._orders = {
            index: dates.evident_order(dates.possible_dates(cell, form.today.year) for cell in table.column(index))
            or date_order
            for index, target in enumerate(targets)
            if self._holds_dates(target)
        }

    def _holds_dates(self, target: Target) -> bool:
        if target.field is SignupField.QUESTION:
            return self._form.question(target.key).kind is AnswerKind.DATE
        return target.field in (SignupField.BORN, SignupField.SUBMITTED)

    def report(self, row: Row, index: int, message: str, *, blocks: bool = False, option: str = "") -> None:
        self.problems.append(ImportProblem(row.number, self._table.title(index), message, blocks, option=option))

    def fault(self, row: Row) -> tuple[int, str] | None:
        """The column and the cause, if the row cannot be read or holds what the form would refuse."""
        if row.spills:
            message = _("This row has more cells than there are headers, so its answers may be in the wrong columns.")
            return len(row.cells) - 1, message
        lengths: Counter[SignupField] = Counter()
        for index, (target, cell) in enumerate(zip(self._targets, row.cells, strict=True)):
            if not cell or target.field is SignupField.IGNORE:
                continue
            length = len(cell)
            if target.field in self._form.longest:
                length = lengths[target.field] = lengths[target.field] + bool(lengths[target.field]) * 2 + length
            if length > (most := self._form.longest.get(target.field, LONGEST_TEXT)):
                message = _(
                    "This has %(count)s characters, and the form takes at most %(most)s. Shorten it.",
                    count=length,
                    most=most,
                )
                return index, message
            if length >= LONGEST_LETTER and has_overloaded_letter(cell):
                return index, _("A letter here has too many accents or marks on it. Type it again.")
        return None

    def person(self, row: Row, name: str) -> SheetPerson:
        """Read a row into a person, with all but their address."""
        person = SheetPerson(row.number, name)
        self.problems += self.statuses.apply(row, person)
        ranked: list[tuple[int, str]] = []
        for index, (target, cell) in enumerate(zip(self._targets, row.cells, strict=True)):
            if cell and target.field is SignupField.ARCHETYPES:
                ranked += self._picks(row, index)
            elif cell:
                self._cell(row, index, person)
        in_order = dict.fromkeys(wish for _rank, wish in sorted(ranked, key=lambda pick: pick[0]))
        for both in sorted({*in_order, *person.factions} & set(person.never)):
            name = {**self._form.archetypes, **self._form.factions}[both]
            column = next(index for index, target in enumerate(self._targets) if target.field is SignupField.NEVER)
            self.report(row, column, _("%(name)s is both wished for and refused. The refusal holds.", name=name))
        person.never = sorted(set(person.never))
        person.archetypes = [wish for wish in in_order if wish not in person.never]
        person.factions = sorted(set(person.factions) - set(person.never))
        person.comfort = stricter(person.comfort, {}, person.unclear)
        return person

    def _cell(self, row: Row, index: int, person: SheetPerson) -> None:
        (field, key), cell = self._targets[index], row.cells[index]
        match field:
            case SignupField.COMFORT:
                self._comfort(row, index, person)
            case SignupField.BORN:
                person.born = self._born(row, index)
            case SignupField.SUBMITTED:
                day = dates.unambiguous_date(dates.possible_dates(cell, self._form.today.year), self._orders[index])
                person.submitted = dates.time_in_cell(cell, day, self._form.zone) if day else None
            case SignupField.LIMITS if says_something(cell):
                self._listed_topics(cell, key or "no", person)
            case SignupField.FACTIONS:
                person.factions += [pick for _rank, pick in self._picks(row, index)]
            case SignupField.NEVER:
                person.never += [pick for _rank, pick in self._picks(row, index)]
            case SignupField.QUESTION:
                if answer := self._answer(row, index, self._form.question(key)):
                    person.answers[key] = answer
            case SignupField.PRONOUNS | SignupField.PHONE | SignupField.TICKET:
                person.texts[field] = one_line(cell)
            case SignupField.DIET | SignupField.ACCESS | SignupField.HEALTH | SignupField.EMERGENCY:
                person.texts[field] = self._text(row, field)
            case _ if field in FLAG_FIELDS and says_something(cell):
                person.flags.setdefault(field, []).append(cell)

    def _text(self, row: Row, field: SignupField) -> str:
        """Several columns of one kind are joined, each under its header: "Yes" says nothing without its question."""
        columns = [index for index, target in enumerate(self._targets) if target.field is field]
        filled = {index: row.cells[index] for index in columns if row.cells[index]}
        titled = "\n".join(f"{self._table.title(index)}: {cell}" for index, cell in filled.items())
        fits = len(titled) <= self._form.longest.get(field, LONGEST_TEXT)
        return titled if len(columns) > 1 and fits else ", ".join(filled.values())

    def _listed_topics(self, cell: str, answer: str, person: SheetPerson) -> None:
        topics, rest = self._topics.listed(cell)
        if rest:
            person.other_limits.append(one_line(cell) if answer == "no" else f"{one_line(cell)} ({answer})")
            # "All but gore, torture" is no consent to torture, while "anything with torture" refuses it.
            topics = [*topics, *self._topics.touched_by(cell)] if LIMITS[answer] <= LIMITS["off-screen"] else []
        person.comfort = stricter(person.comfort, dict.fromkeys(topics, answer))

    def _comfort(self, row: Row, index: int, person: SheetPerson) -> None:
        topic, answer = self._targets[index].key, self.scale.meaning(index, row.cells[index])
        if answer in LIMITS:
            person.comfort |= stricter({topic: person.comfort.get(topic, answer)}, {topic: answer})
            return
        if answer or self.scale.is_pending(row.cells[index]):
            return
        person.unclear.add(topic_of(topic))
        message = _(
            "This answer is not understood, so the topic counts as unanswered: they will not be cast in it. "
            "The answers are Want it, Fine, Ask me first, Off-screen only and No."
        )
        self.report(row, index, message)

    def _picks(self, row: Row, index: int) -> list[tuple[int, str]]:
        """The Archetypes or factions that a cell names, ticks or ranks, each with its rank."""
        (field, key), cell = self._targets[index], row.cells[index]
        if key and not key.isdigit():
            return self._ticked(row, index)
        if means("nothing", cell) or (field is not SignupField.NEVER and means("anything", cell)):
            return []
        found, unknown = self._choices[field].several(cell)
        for part in unknown:
            message = _("“%(text)s” is not one of this event's choices, and was left out.", text=_short(part))
            self.report(row, index, message)
        return [(int(key or _UNRANKED), pick) for pick in found]

    def _ticked(self, row: Row, index: int) -> list[tuple[int, str]]:
        (field, key), cell = self._targets[index], row.cells[index]
        if means("unticked", cell) or cell in "-–—":
            return []
        if (rank := rank_in(cell)) or means("ticked", cell) or self._choices[field].one(cell) == key:
            return [(rank or _UNRANKED, key)]
        if field is SignupField.NEVER:
            self.report(row, index, _("“%(text)s” is not a yes or a no, and counts as a refusal.", text=_short(cell)))
            return [(_UNRANKED, key)]
        self.report(row, index, _("“%(text)s” is not a yes or a no, and was left out.", text=_short(cell)))
        return []

    def _born(self, row: Row, index: int) -> date | None:
        born, today = self._date(row, index), self._form.today
        if born and not (today.year - _OLDEST <= born.year and born <= today):
            self.report(row, index, _("%(date)s cannot be a date of birth, and was left out.", date=born.isoformat()))
            return None
        return born

    def _date(self, row: Row, index: int) -> date | None:
        ahead = 0 if self._targets[index].field is SignupField.BORN else 20
        found = dates.possible_dates(row.cells[index], self._form.today.year + ahead)
        day = dates.unambiguous_date(found, self._orders[index])
        if not found:
            self._not_understood(row, index, _("a date, such as 1991-12-28"))
        elif day is None:
            self.undecided_dates.setdefault(index, row)
        return day

    def _answer(self, row: Row, index: int, question: OwnQuestion) -> Answer | None:
        cell = row.cells[index]
        match question.kind:
            case AnswerKind.TEXT:
                return cell
            case AnswerKind.DATE:
                return day.isoformat() if (day := self._date(row, index)) else None
            case AnswerKind.NUMBER:
                if (number := _number(cell)) is None:
                    self._not_understood(row, index, _("a number, such as 1200 or 2.5"))
                return number
        found, unknown = self._options[question.id].several(cell)
        if unknown or (question.kind is AnswerKind.ONE and len(found) > 1):
            self._not_understood(row, index, _("among the question's options"))
            return found if question.kind is AnswerKind.SEVERAL else None
        return found if question.kind is AnswerKind.SEVERAL else "".join(found)

    def _not_understood(self, row: Row, index: int, expected: str) -> None:
        shown = _("This") if self._form.is_restricted(self._targets[index]) else f"“{_short(row.cells[index])}”"
        self.report(row, index, _("%(text)s is not %(expected)s, and was left out.", text=shown, expected=expected))


def _number(cell: str) -> str | None:
    """A comma is a decimal point, unless it may as well mark thousands."""
    if not re.fullmatch(r"[+-]?\d{1,15}(\.\d{1,15}|,(\d{1,2}|\d{4,15}))?", cell):
        return None
    return str(Decimal(cell.replace(",", ".")))


def _short(text: str) -> str:
    line = one_line(text)
    return line if len(line) <= 60 else f"{line[:59]}…"
