"""Guessing what each column of a table holds: from its header first, then from its values."""

import re
from collections.abc import Callable, Mapping, Sequence
from typing import NamedTuple

from larp.consent.limits import SIDES
from larp.transfer.sheets import header_keys
from larp.transfer.signups.form import IGNORED, Field, Form, Target
from larp.transfer.signups.words import Options, comfort_answer, fold, means, mentions, rank_in, vocabulary
from larp.transfer.tables import Table

# A second column of these would contradict the first. Of any other field, several columns add up.
ONE_COLUMN = frozenset(
    {
        *(Field.NAME, Field.GIVEN_NAME, Field.FAMILY_NAME, Field.EMAIL, Field.BUYER_EMAIL, Field.PRONOUNS),
        *(Field.PHONE, Field.BORN, Field.SUBMITTED, Field.STATUS, Field.TICKET, Field.QUESTION),
    }
)
_IDENTITY = (Field.NAME, Field.GIVEN_NAME, Field.FAMILY_NAME, Field.EMAIL)
_ADDRESS = re.compile(r"\S+@\S+\.\S+")
_SAMPLE_ROWS = 200
# How sure a guess is. Where two columns claim one field, the surer has it.
_BY_VALUES, _BY_KEYWORD, _EXACT, _BY_TITLE = 0, 1, 1000, 2000


class _Guess(NamedTuple):
    target: Target
    sureness: int = _BY_KEYWORD


class ColumnGuesser:
    def __init__(self, form: Form) -> None:
        self._form = form
        self._archetypes = Options(form.archetypes)
        self._factions = Options(form.factions)
        self._topics = Options(form.topics)
        self._titles = {fold(title): target for title, target in form.titles.items()}

    def recognises(self, header: str) -> bool:
        return len(header) < 300 and not _ADDRESS.fullmatch(header) and self._by_header(header, ()) is not None

    def guess(self, table: Table, remembered: Mapping[str, str] | None = None) -> list[Target]:
        """A target for each column. `remembered` holds earlier corrections, by `header_keys`."""
        known = {str(target): target for target in self._form.targets()}
        guesses: list[_Guess] = []
        for index, (header, key) in enumerate(zip(table.headers, header_keys(table), strict=True)):
            values = [row.cells[index] for row in table.rows[:_SAMPLE_ROWS] if row.cells[index]]
            if target := known.get((remembered or {}).get(key, "")):
                guesses.append(_Guess(target, _BY_TITLE + 1))
            else:
                taken = [guess.target for guess in guesses]
                guesses.append(self._question(header, taken) or self._standard(header, values) or _Guess(IGNORED))
        return _one_column_each(guesses, table)

    def _question(self, header: str, taken: list[Target]) -> _Guess | None:
        for question in self._form.questions:
            target = Target(Field.QUESTION, question.id)
            if fold(question.title) == fold(header) and target not in taken:
                # An organiser's question that is titled like a standard one takes the second such column.
                standard = self._by_header(header, ())
                if not standard or standard.sureness <= _EXACT - 99 or standard.target in taken:
                    return _Guess(target, _BY_TITLE)
        return None

    def _standard(self, header: str, values: Sequence[str]) -> _Guess | None:
        guess = self._by_header(header, values)
        if guess and guess.target.field is Field.EMAIL and values and not any("@" in value for value in values):
            return None
        if guess and guess.target.field is Field.EMAIL and mentions("buyer", header):
            return _Guess(Target(Field.BUYER_EMAIL))
        if guess and guess.target.field in _IDENTITY and mentions("attendee", header):
            return _Guess(guess.target, _EXACT + 2)
        if guess and guess.target.field is Field.PLAY_WITH and _mostly(values, self._lists(self._factions)):
            guess = None
        return guess or self._by_values(header, values)

    def _by_header(self, header: str, values: Sequence[str]) -> _Guess | None:
        # Microsoft Forms numbers a question that is titled like one of its own columns: "Name2".
        folded = re.sub(r"(?<=[a-z]{4})\d$", "", re.sub(r"\be mail", "email", fold(header)))
        if target := self._titles.get(folded):
            return _Guess(target, _EXACT + 1)
        rules = vocabulary().headers
        for field, (exact, _, _) in rules.items():
            if (position := exact.position(folded)) is not None:
                return _Guess(Target(Field(field)), _EXACT - position)
        if target := self._comfort(header, values) or self._wish(header, values):
            return _Guess(target)
        for field, (_, keywords, unless) in rules.items():
            if keywords.within(folded) and not unless.within(folded):
                return _Guess(Target(Field(field)), _EXACT - 99 if keywords.equal(folded) else _BY_KEYWORD)
        return None

    def _comfort(self, header: str, values: Sequence[str]) -> Target | None:
        aliases = (key for key, names in vocabulary().topics.items() if names.within(fold(header)))
        topic = self._topics.named_in(header) or next((key for key in aliases if key in self._form.topics), None)
        if topic and (self._topics.one(header) or is_calibration(header, values)):
            side = next((side for side in SIDES if mentions(side, header)), None)
            return Target(Field.COMFORT, f"{topic}:{side}" if side else topic)
        return None

    def _wish(self, header: str, values: Sequence[str]) -> Target | None:
        """A column about Archetypes or factions: a list, one rank, or one option to tick or rank."""
        archetype, faction = self._archetypes.named_in(header), self._factions.named_in(header)
        of_archetypes, of_factions = mentions("archetype", header), mentions("faction", header)
        if (archetype or faction) and values and _mostly(values, lambda v: _is_tick(v) or bool(rank_in(v))):
            of_archetypes, of_factions = of_archetypes or bool(archetype), of_factions or bool(faction)
        if not (of_archetypes or of_factions) or fold(header).startswith("cast "):
            return None
        if mentions("negation", header):
            return Target(Field.NEVER, archetype or faction or "")
        if of_factions and not archetype:
            return Target(Field.FACTIONS, faction or "")
        return Target(Field.ARCHETYPES, archetype or self._rank(header))

    def _by_values(self, header: str, values: Sequence[str]) -> _Guess | None:
        # Google Forms has called the address "Username", in every language.
        is_anothers = vocabulary().headers[Field.EMAIL][2].within(fold(header)) or mentions("buyer", header)
        if not is_anothers and _mostly(values, lambda value: len(value) < 300 and bool(_ADDRESS.fullmatch(value))):
            return _Guess(Target(Field.EMAIL), _BY_VALUES)
        if fold(header).startswith("cast "):
            return None
        for field, options in ((Field.ARCHETYPES, self._archetypes), (Field.FACTIONS, self._factions)):
            if not _mostly(values, self._lists(options)):
                continue
            if mentions("negation", header):
                return _Guess(Target(Field.NEVER), _BY_VALUES)
            # Without a rank or a word that we know, a list of Archetypes may as well be refusals as wishes.
            if rank := self._rank(header):
                return _Guess(Target(field, rank if field is Field.ARCHETYPES else ""), _BY_VALUES)
        return None

    def _rank(self, header: str) -> str:
        rank = rank_in(header)
        return str(rank) if rank and rank <= len(self._form.archetypes) else ""

    @staticmethod
    def _lists(options: Options) -> Callable[[str], bool]:
        return lambda value: len(value) < 500 and bool(options.several(value)[0])

    def seems_restricted(self, table: Table, index: int) -> bool:
        values = [row.cells[index] for row in table.rows[:_SAMPLE_ROWS] if row.cells[index]]
        return is_calibration(table.headers[index], values)

    def matters(self, header: str, values: Sequence[str]) -> bool:
        """Whether a column that is not read seems to hold limits or wishes, so that leaving it out must be said."""
        if fold(header).startswith("cast "):
            return False
        wishes = _mostly(values, self._lists(self._archetypes)) or _mostly(values, self._lists(self._factions))
        return wishes or (bool(values) and is_calibration(header, values))


def is_calibration(header: str, values: Sequence[str]) -> bool:
    answers = {comfort_answer(value) for value in values} - {None, "no"}
    return mentions("comfort", header) or (bool(answers) and _mostly(values, lambda v: bool(comfort_answer(v))))


def _is_tick(value: str) -> bool:
    return means("ticked", value) or means("unticked", value)


def _mostly(values: Sequence[str], test: Callable[[str], bool]) -> bool:
    return 2 * sum(map(test, values)) > len(values)


def _one_column_each(guesses: list[_Guess], table: Table) -> list[Target]:
    targets = [guess.target for guess in guesses]
    taken: set[Target] = set()

    def claim(index: int) -> tuple[bool, int]:
        # An empty column of attendees' addresses still tells that the other one is the buyers'.
        return targets[index].field is Field.EMAIL or any(table.column(index)), guesses[index].sureness

    for index in sorted(range(len(guesses)), key=claim, reverse=True):
        if targets[index] in taken and targets[index].field is Field.EMAIL and guesses[index].sureness > _BY_KEYWORD:
            targets[index] = Target(Field.BUYER_EMAIL)
        if targets[index] in taken and targets[index].field in ONE_COLUMN:
            targets[index] = IGNORED
        taken.add(targets[index])
    return _with_halves_of_a_name(targets, table)


def _with_halves_of_a_name(targets: list[Target], table: Table) -> list[Target]:
    """ "Name" beside "Vorname" is a family name, and "Nombre" beside "Apellidos" a given one."""
    name, given, family = Target(Field.NAME), Target(Field.GIVEN_NAME), Target(Field.FAMILY_NAME)
    if name in targets and (given in targets) != (family in targets):
        index = targets.index(name)
        other = table.column(targets.index(given if given in targets else family))
        is_whole = any(half and half in whole for half, whole in zip(other, table.column(index), strict=True))
        header = table.headers[index]
        if (" " not in fold(header) or mentions("attendee", header)) and not is_whole:
            targets[index] = family if given in targets else given
    return targets
