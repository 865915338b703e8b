"""The event's form as far as a spreadsheet is concerned, and what a column can be read as."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from datetime import UTC, date, tzinfo
from enum import StrEnum
from typing import NamedTuple

from larp.consent.limits import side_keys


class Field(StrEnum):
    IGNORE = "ignore"
    NAME = "name"
    GIVEN_NAME = "given-name"
    FAMILY_NAME = "family-name"
    EMAIL = "email"
    BUYER_EMAIL = "buyer-email"
    PRONOUNS = "pronouns"
    PHONE = "phone"
    BORN = "born"
    SUBMITTED = "submitted"
    STATUS = "status"
    TICKET = "ticket"
    ARCHETYPES = "archetypes"
    FACTIONS = "factions"
    NEVER = "never"
    COMFORT = "comfort"
    PLAY_WITH = "play-with"
    KEEP_APART = "keep-apart"
    CANNOT_ATTEND = "cannot-attend"
    SAFETY_CONCERN = "safety-concern"
    DIET = "diet"
    ACCESS = "access"
    HEALTH = "health"
    EMERGENCY = "emergency"
    QUESTION = "question"


FLAG_FIELDS = (Field.PLAY_WITH, Field.KEEP_APART, Field.CANNOT_ATTEND, Field.SAFETY_CONCERN)
RESTRICTED_FIELDS = frozenset({Field.COMFORT, Field.HEALTH, Field.EMERGENCY, *FLAG_FIELDS})


class Target(NamedTuple):
    """What one column holds. `key` is a topic, a question, a rank, or the option that the column ticks."""

    field: Field
    key: str = ""

    def __str__(self) -> str:
        return f"{self.field}:{self.key}" if self.key else str(self.field)

    @classmethod
    def parse(cls, text: str) -> "Target":
        """The reverse of `str`. Raises ValueError."""
        name, _, key = text.partition(":")
        return cls(Field(name), key)


IGNORED = Target(Field.IGNORE)


class AnswerKind(StrEnum):
    TEXT = "text"
    NUMBER = "number"
    DATE = "date"
    ONE = "one"
    SEVERAL = "several"


@dataclass(frozen=True)
class Question:
    """One of the organiser's own."""

    id: str
    title: str
    kind: AnswerKind = AnswerKind.TEXT
    options: Mapping[str, str] = field(default_factory=dict)
    restricted: bool = False


@dataclass(frozen=True)
class Form:
    """Each mapping is from id to name."""

    archetypes: Mapping[str, str]
    factions: Mapping[str, str]
    topics: Mapping[str, str]
    today: date
    questions: tuple[Question, ...] = ()
    titles: Mapping[str, Target] = field(default_factory=dict)
    """The standard questions, by their titles in this event's form."""
    zone: tzinfo = UTC

    def question(self, key: str) -> Question:
        return next(question for question in self.questions if question.id == key)

    def targets(self) -> list[Target]:
        """All that a column of this form can be read as."""
        keys = {
            Field.ARCHETYPES: ["", *(str(rank + 1) for rank in range(len(self.archetypes))), *self.archetypes],
            Field.FACTIONS: ["", *self.factions],
            Field.NEVER: ["", *self.archetypes, *self.factions],
            Field.COMFORT: [key for topic in self.topics for key in (topic, *side_keys(topic))],
            Field.QUESTION: [question.id for question in self.questions],
        }
        return [Target(field, key) for field in Field for key in keys.get(field, [""])]

    def is_restricted(self, target: Target) -> bool:
        if target.field is Field.QUESTION:
            return self.question(target.key).restricted
        return target.field in RESTRICTED_FIELDS
