"""What each column of a table is read as, and the columns that must be asked about first."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from enum import Enum, auto

from larp.foundation.i18n import _
from larp.transfer.signups import statuses
from larp.transfer.signups.cell_kinds import (
    KnownNames,
    has_refusal,
    is_calibration,
    is_step,
    lists_names,
    mostly,
    says_something,
    warns_of_someone,
)
from larp.transfer.signups.column_targets import (
    FLAG_FIELDS,
    IGNORED,
    NAME_FIELDS,
    ONE_COLUMN,
    SignupField,
    SignupLayout,
    Target,
)
from larp.transfer.signups.headers import Guess, HeaderGuesser
from larp.transfer.signups.name_and_address_choice import GUESSED_FIELDS, IdentityColumns
from larp.transfer.signups.words import comfort_answer, fold, is_tick, means, mentions, vocabulary
from larp.transfer.tables import Row, Table

_SAMPLE = 200
_WISH_FIELDS = (SignupField.ARCHETYPES, SignupField.FACTIONS, SignupField.NEVER)
_TEXT_FIELDS = (SignupField.DIET, SignupField.ACCESS, SignupField.HEALTH, SignupField.PHONE)


class Doubt(Enum):
    """Why a column is asked about."""

    PEOPLE = auto()
    NAMES = auto()
    OWN_NAME = auto()
    TOPICS = auto()
    CANCELLATIONS = auto()

    @property
    def question(self) -> str:
        return {
            Doubt.PEOPLE: _("This column is about other people. Is it a wish to play with them, or a warning?"),
            Doubt.NAMES: _("This column seems to hold names. Are they a wish, a warning, or something else?"),
            Doubt.OWN_NAME: _("This column has other names than the one being read. Is it the name that people go by?"),
            Doubt.TOPICS: _("This column seems to list topics. Are they limits, or what people are fine with?"),
            Doubt.CANCELLATIONS: _("This column seems to say that somebody has cancelled. Does it?"),
        }[self]

    @property
    def likely_fields(self) -> str:
        flags = "play-with, keep-apart, cannot-attend, safety-concern, new:flags"
        return {
            Doubt.PEOPLE: flags,
            Doubt.NAMES: f"{flags}, name",
            Doubt.OWN_NAME: "name, legal-name",
            Doubt.TOPICS: "limits, limits:off-screen, limits:ask, limits:fine, limits:want",
            Doubt.CANCELLATIONS: "status, status:cancelled, status:notes",
        }[self]


@dataclass
class SignupColumns:
    targets: list[Target]
    doubts: dict[int, Doubt] = field(default_factory=dict)
    """Those that have been answered too."""
    unsettled: list[int] = field(default_factory=list)
    guarded: set[int] = field(default_factory=set)
    """Those that seem to hold limits, flags or health. They are never shown, nor filed where they would be."""
    unread_wishes: list[int] = field(default_factory=list)
    """Those that seem to hold limits or wishes on things that the event's form does not have."""


def name_in(row: Row, columns: Mapping[SignupField, int]) -> str:
    """The name that the row's person goes by."""
    name, given, family, legal, legal_given = (row.cells[columns[f]] if f in columns else "" for f in NAME_FIELDS)
    first = given or legal_given
    return name or (f"{first} {family}".strip() if first or not legal else legal)


def place_columns(
    table: Table, form: SignupLayout, said: Mapping[int, Target] | None = None, known_names: Iterable[str] = ()
) -> SignupColumns:
    """Guess the columns that are not `said`. Of two that are said to hold a field that takes one, the later has it."""
    table, said = table.without_spills(), dict(said or {})
    last = {target: index for index, target in said.items() if target.field in ONE_COLUMN}
    said = {index: target if last.get(target, index) == index else IGNORED for index, target in said.items()}
    guesser = HeaderGuesser(form, table.headers)
    samples = [[cell for cell in table.column(index) if cell][:_SAMPLE] for index in range(len(table.headers))]
    guesses: list[Guess] = []
    for header, values in zip(table.headers, samples, strict=True):
        guesses.append(guesser.guess(header, values, [guess.target for guess in guesses]))
    current = [Guess(said[index]) if index in said else guess for index, guess in enumerate(guesses)]
    naming = {
        index: guess for index, guess in enumerate(current) if guess.target.field in {*GUESSED_FIELDS, *NAME_FIELDS}
    }
    identity = IdentityColumns(table, naming, said)
    columns = SignupColumns(_one_column_each(table, current, identity.targets, said))
    others = _OtherPeople(table, form, columns.targets, known_names, is_formal=identity.is_formal)

    for index, (header, values, guess) in enumerate(zip(table.headers, samples, guesses, strict=True)):
        doubt = others.doubt(index, guess.target, is_rival=index in identity.rivals)
        if guess.target == IGNORED and not doubt and not fold(header).startswith("cast "):
            if guesser.topics.may_be_listed(header, values):
                doubt = Doubt.TOPICS
            elif statuses.may_cancel(header, table.column(index)):
                doubt = Doubt.CANCELLATIONS
            elif index not in said and values and (guesser.lists_wishes(values) or is_calibration(header, values)):
                columns.unread_wishes.append(index)
        is_private = form.is_restricted(guess.target) or (guess.target == IGNORED and is_calibration(header, values))
        if is_private or doubt in (Doubt.PEOPLE, Doubt.TOPICS):
            columns.guarded.add(index)
        if doubt:
            columns.doubts[index] = doubt
            if index not in said:
                columns.targets[index] = IGNORED
                columns.unsettled.append(index)
    return columns


def _one_column_each(
    table: Table, guesses: Sequence[Guess], settled: Mapping[int, Target], said: Mapping[int, Target]
) -> list[Target]:
    targets = [settled.get(index, guess.target) for index, guess in enumerate(guesses)]
    taken: set[Target] = set()

    def claim(index: int) -> tuple[bool, bool, int]:
        return index in said, index in table.filled_columns, guesses[index].sureness

    for index in sorted(range(len(guesses)), key=claim, reverse=True):
        if targets[index] in taken and targets[index].field in ONE_COLUMN:
            targets[index] = IGNORED
        taken.add(targets[index])
    return targets


class _OtherPeople:
    """Finds the columns that are about people other than the row's own."""

    def __init__(
        self,
        table: Table,
        form: SignupLayout,
        targets: Sequence[Target],
        known_names: Iterable[str],
        *,
        is_formal: bool,
    ) -> None:
        self._table, self._form, self._targets, self._is_formal = table, form, targets, is_formal
        columns = {target.field: index for index, target in enumerate(targets)}
        self._has_names = not columns.keys().isdisjoint(NAME_FIELDS)
        people = [(row.number, name_in(row, columns)) for row in table.rows]
        if SignupField.EMAIL in columns:
            people += [(row.number, row.cells[columns[SignupField.EMAIL]]) for row in table.rows]
        self._names = KnownNames([*people, *((0, name) for name in known_names)])
        self._guesser = HeaderGuesser(form)

    def doubt(self, index: int, guessed: Target, *, is_rival: bool) -> Doubt | None:
        header = self._table.headers[index]
        is_identity = self._targets[index].field in (*NAME_FIELDS, SignupField.EMAIL, SignupField.BUYER_EMAIL)
        if not self._has_names or is_identity or not (is_rival or self._could_hide_people(guessed, header)):
            return None
        cells = [(row.number, cell) for row in self._table.rows if (cell := row.cells[index])]
        cells = [(own, cell) for own, cell in cells if _may_be_a_name(cell) and not self._names.is_own(cell, own)]
        values = [cell for _own, cell in cells[:_SAMPLE]]
        in_full = [cell for own, cell in cells if self._names.in_full(cell, own)]
        if is_rival:
            return Doubt.PEOPLE if in_full else Doubt.OWN_NAME
        if guessed.field in _TEXT_FIELDS:
            return Doubt.PEOPLE if 2 * len(in_full) > len(cells) and mostly(in_full, lists_names) else None
        if guessed.field is SignupField.COMFORT:
            return Doubt.PEOPLE if self._has_people_for_answers(header, cells) else None
        if in_full:
            return Doubt.PEOPLE
        if guessed.field is SignupField.LIMITS:
            # "No-go players" is titled like a list of limits, and may name only people who have not signed up yet.
            others = [value for value in values if not self._guesser.topics.is_list(value)]
            has_names = any(lists_names(value, fewest_words=1) for value in others)
            return Doubt.PEOPLE if has_names and mentions("people", header) else None
        if not cells or self._guesser.lists_wishes(values) or mostly(values, self._guesser.topics.is_list):
            return None
        return self._without_whole_names(index, guessed, cells)

    def _has_people_for_answers(self, header: str, cells: Sequence[tuple[int, str]]) -> bool:
        """For a header such as "No romance with". The steps of a scale may be written like names, and Green is one."""
        is_about_people = mentions("who", header) or fold(header).endswith(" with")
        named = [
            cell
            for own, cell in cells
            if not comfort_answer(cell) and not is_step(cell)
            if is_about_people or self._names.in_full(cell, own) or self._names.in_part(cell, own)
        ]
        return 2 * len(named) > len(cells)

    def _could_hide_people(self, guessed: Target, header: str) -> bool:
        if guessed.field in FLAG_FIELDS or fold(header).startswith("cast "):
            return False
        if (mentions("companions", header) or mentions("buyer", header)) and not has_refusal(header):
            return False
        if guessed.field is SignupField.QUESTION:
            question = self._form.question(guessed.key)
            return not question.for_safety and not question.options
        return guessed.field in (
            SignupField.IGNORE,
            SignupField.EMAIL,
            SignupField.LIMITS,
            SignupField.COMFORT,
            *_WISH_FIELDS,
            *_TEXT_FIELDS,
        )

    def _without_whole_names(self, index: int, guessed: Target, cells: Sequence[tuple[int, str]]) -> Doubt | None:
        """Nobody here is named in full, but first names and strangers are flagged too."""
        header, values = self._table.headers[index], [cell for _own, cell in cells]
        is_about_play = vocabulary().headers[SignupField.PLAY_WITH][1].within(fold(header))
        is_about_people = mentions("people", header) or is_about_play
        if is_about_people and (has_refusal(header) or is_about_play):
            return Doubt.PEOPLE
        is_harmless = mentions("not-people", header) and not has_refusal(header)
        if is_harmless and not is_about_people:
            return None
        if any(self._names.in_part(cell, own) or warns_of_someone(cell) for own, cell in cells):
            return Doubt.PEOPLE
        if guessed != IGNORED and (is_harmless or not (is_about_people or has_refusal(header))):
            return None
        if mentions("who", header) and 2 * len(values) > sum(map(bool, self._table.column(index))):
            return Doubt.NAMES
        fewest = 1 if is_about_people or has_refusal(header) or self._is_formal else 2
        # What nearly everyone answers, from a few options, is no list of people.
        is_choice = len(values) > 0.8 * len(self._table.rows) and 3 * len(set(values)) <= len(values)
        if not is_choice and mostly(values[:_SAMPLE], lambda value: lists_names(value, fewest_words=fewest)):
            return Doubt.PEOPLE if has_refusal(header) else Doubt.NAMES
        return None


def _may_be_a_name(cell: str) -> bool:
    return any(map(str.isalpha, cell)) and says_something(cell) and not is_tick(cell) and not means("anything", cell)
