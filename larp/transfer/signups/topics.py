"""The event's topics as people name them, in a header or in a cell that lists several."""

from collections.abc import Mapping, Sequence

from larp.transfer.signups.cell_kinds import has_refusal, is_step, mostly, says_something
from larp.transfer.signups.column_targets import SignupField, Target
from larp.transfer.signups.words import (
    Options,
    Translations,
    comfort_answer,
    fold,
    means,
    mentions,
    split_list,
    vocabulary,
)


class Topics:
    def __init__(self, names: Mapping[str, str], translations: Translations | None = None) -> None:
        self._options = Options(names, translations)
        self._aliases = {key: phrases for key, phrases in vocabulary().topics.items() if key in names}
        # "Alcohol" is a refusal of "Drugs and alcohol", though it is no consent to it.
        self._halves = {key: {key.replace("-", " "), *fold(name).split(" and ")} for key, name in names.items()}

    def one(self, text: str) -> str | None:
        """The topic that the whole text is."""
        aliases = (key for key, phrases in self._aliases.items() if phrases.equal(fold(text)))
        return self._options.one(text) or next(aliases, None)

    def named_in(self, text: str) -> str | None:
        aliases = (key for key, phrases in self._aliases.items() if phrases.within(fold(text)))
        return self._options.named_in(text) or next(aliases, None)

    def listed(self, cell: str) -> tuple[list[str], list[str]]:
        """The topics in a list, and the parts that are not just a topic."""
        return split_list(cell, self.one)

    def touched_by(self, text: str) -> list[str]:
        """Every topic that a sentence has a word for."""
        padded = f" {fold(text)} "
        return [
            key
            for key, halves in self._halves.items()
            if any(f" {half} " in padded for half in halves)
            or (key in self._aliases and self._aliases[key].within(padded))
        ]

    def is_list(self, cell: str) -> bool:
        return len(cell) < 500 and bool(self.listed(cell)[0])

    def list_meant_by(self, header: str, values: Sequence[str]) -> Target | None:
        """The reading of a column whose header plainly asks for limits. A list that gives consent is never guessed."""
        said = [value for value in values if says_something(value)]
        if mentions("lists-unsure", header) or mostly(said, lambda value: comfort_answer(value) or is_step(value)):
            return None
        if mentions("lists-no", header) or fold(header).partition(" ")[0] == "lines":
            return Target(SignupField.LIMITS)
        if mentions("lists-off-screen", header):
            return Target(SignupField.LIMITS, "off-screen")
        is_refusal = mentions("negation", header) and not mentions("people", header)
        if (is_refusal and mostly(said, self.is_list)) or (means("topics", header) and "limit" in fold(header)):
            return Target(SignupField.LIMITS)
        return None

    def may_be_listed(self, header: str, values: Sequence[str]) -> bool:
        """Whether an unread column seems to list topics, for better or worse."""
        said = [value for value in values if says_something(value)]
        if not said or mostly(said, lambda value: comfort_answer(value) or is_step(value)):
            return False
        asks_for_limits = mentions("lists-no", header) or (mentions("topics", header) and has_refusal(header))
        return asks_for_limits or mostly(said, self.is_list) or (mentions("comfort", header) and "[" not in header)
