"""The event's form as far as a spreadsheet is concerned, and what a column can be read as."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from datetime import UTC, date, tzinfo
from enum import StrEnum
from typing import NamedTuple

from larp.consent.limits import side_keys


class SignupField(StrEnum):
    IGNORE = "ignore"
    NAME = "name"
    GIVEN_NAME = "given-name"
    FAMILY_NAME = "family-name"
    LEGAL_NAME = "legal-name"
    LEGAL_GIVEN_NAME = "legal-given-name"
    EMAIL = "email"
    BUYER_EMAIL = "buyer-email"
    PRONOUNS = "pronouns"
    PHONE = "phone"
    BORN = "born"
    SUBMITTED = "submitted"
    STATUS = "status"
    TICKET = "ticket"
    ORDER = "order"
    QUANTITY = "quantity"
    ARCHETYPES = "archetypes"
    FACTIONS = "factions"
    NEVER = "never"
    COMFORT = "comfort"
    LIMITS = "limits"
    PLAY_WITH = "play-with"
    KEEP_APART = "keep-apart"
    CANNOT_ATTEND = "cannot-attend"
    SAFETY_CONCERN = "safety-concern"
    DIET = "diet"
    ACCESS = "access"
    HEALTH = "health"
    EMERGENCY = "emergency"
    QUESTION = "question"


NAME_FIELDS = (
    SignupField.NAME,
    SignupField.GIVEN_NAME,
    SignupField.FAMILY_NAME,
    SignupField.LEGAL_NAME,
    SignupField.LEGAL_GIVEN_NAME,
)
FLAG_FIELDS = (SignupField.PLAY_WITH, SignupField.KEEP_APART, SignupField.CANNOT_ATTEND, SignupField.SAFETY_CONCERN)
RESTRICTED_FIELDS = frozenset(
    {SignupField.COMFORT, SignupField.LIMITS, SignupField.HEALTH, SignupField.EMERGENCY, *FLAG_FIELDS}
)


class Target(NamedTuple):
    """What one column holds. `key` is a topic, a question, a rank, or what a tick or a listing there means."""

    field: SignupField
    key: str = ""

    def __str__(self) -> str:
        return f"{self.field}:{self.key}" if self.key else str(self.field)

    @classmethod
    def parse(cls, text: str) -> "Target":
        """The reverse of `str`. Raises ValueError."""
        name, _, key = text.partition(":")
        return cls(SignupField(name), key)


IGNORED = Target(SignupField.IGNORE)
# The labels of other columns than the form's questions, as the catalogues know them.
OTHER_LABELS = {
    "Ticket": Target(SignupField.TICKET),
    "Play with": Target(SignupField.PLAY_WITH),
    "Keep apart": Target(SignupField.KEEP_APART),
    "Cannot attend together": Target(SignupField.CANNOT_ATTEND),
    "Safety concern": Target(SignupField.SAFETY_CONCERN),
}
# The question that keeps limits which are none of the event's topics. It is found by its title, so is not translated.
OTHER_LIMITS = "Other limits"
# A second column of these would contradict the first. Of any other field, several columns add up.
ONE_COLUMN = frozenset(
    {
        *(
            *NAME_FIELDS,
            SignupField.EMAIL,
            SignupField.BUYER_EMAIL,
            SignupField.PRONOUNS,
            SignupField.PHONE,
            SignupField.BORN,
        ),
        *(SignupField.SUBMITTED, SignupField.TICKET, SignupField.ORDER, SignupField.QUESTION),
    }
)


class AnswerKind(StrEnum):
    TEXT = "text"
    NUMBER = "number"
    DATE = "date"
    ONE = "one"
    SEVERAL = "several"


@dataclass(frozen=True)
class OwnQuestion:
    """One of the organiser's own."""

    id: str
    title: str
    kind: AnswerKind = AnswerKind.TEXT
    options: Mapping[str, str] = field(default_factory=dict)
    restricted: bool = False
    for_safety: bool = False
    """Only those who read flags read its answers."""
    numbered_title: str = ""
    """As an export heads it, where an earlier column has its title."""


@dataclass(frozen=True)
class SignupLayout:
    """Each mapping is from id to name."""

    archetypes: Mapping[str, str]
    factions: Mapping[str, str]
    topics: Mapping[str, str]
    today: date
    questions: tuple[OwnQuestion, ...] = ()
    titles: Mapping[str, Target] = field(default_factory=dict)
    """The standard questions, by their titles in this event's form."""
    zone: tzinfo = UTC
    tickets: Mapping[str, str] = field(default_factory=dict)
    longest: Mapping[SignupField, int] = field(default_factory=dict)
    """The most characters that the form takes for each of its texts."""
    translations: Mapping[str, Sequence[str]] = field(default_factory=dict)
    """The other languages' words for each title, topic, option and header of `OTHER_LABELS`."""

    def question(self, key: str) -> OwnQuestion:
        return next(question for question in self.questions if question.id == key)

    def targets(self) -> list[Target]:
        """All that a column of this form can be read as."""
        keys = {
            SignupField.ARCHETYPES: ["", *(str(rank + 1) for rank in range(len(self.archetypes))), *self.archetypes],
            SignupField.FACTIONS: ["", *self.factions],
            SignupField.NEVER: ["", *self.archetypes, *self.factions],
            SignupField.COMFORT: [key for topic in self.topics for key in (topic, *side_keys(topic))],
            SignupField.LIMITS: ["", "off-screen", "ask", "fine", "want"],
            SignupField.STATUS: ["", "cancelled", "paid", "waiting", "attending", "notes"],
            SignupField.QUANTITY: ["", "guests"],
            SignupField.QUESTION: [question.id for question in self.questions],
        }
        # A list of wishes can be read only where there is something to wish for.
        keys |= {field: [] for field, options in keys.items() if options == [""]}
        return [Target(field, key) for field in SignupField for key in keys.get(field, [""])]

    def is_restricted(self, target: Target) -> bool:
        if target.field is SignupField.QUESTION:
            return self.question(target.key).restricted
        return target.field in RESTRICTED_FIELDS
