"""The standard questions, which every form starts with, and the organiser's changes to them."""

import enum
from dataclasses import dataclass, replace

import sqlalchemy as sa

from larp import audit
from larp.accounts.models import Actor
from larp.database import lock, session
from larp.events.game_words import kind_words
from larp.events.models import Event, Staff
from larp.events.rights import Privacy, require
from larp.foundation.errors import Conflict, NotFound, Refused
from larp.foundation.i18n import _, _l
from larp.foundation.text import one_line
from larp.registration.answer_checks import LONGEST_TEXT
from larp.registration.models import SIGNED_UP, Registration, SignupTerms
from larp.registration.terms import terms_of

LONGEST_LINE = 200


class QuestionMode(enum.StrEnum):
    REQUIRED = "required"
    OPTIONAL = "optional"
    HIDDEN = "hidden"

    @property
    def label(self) -> str:
        return {
            QuestionMode.REQUIRED: _("Required"),
            QuestionMode.OPTIONAL: _("Optional"),
            QuestionMode.HIDDEN: _("Not asked"),
        }[self]


@dataclass(frozen=True)
class StandardQuestion:
    # Its column on Registration.
    key: str
    title: str
    privacy: Privacy
    hint: str = ""
    mode: QuestionMode = QuestionMode.OPTIONAL
    # What the organiser may choose from.
    modes: tuple[QuestionMode, ...] = tuple(QuestionMode)

    @property
    def required(self) -> bool:
        return self.mode is QuestionMode.REQUIRED

    @property
    def is_paragraph(self) -> bool:
        return self.key in ("diet", "access_needs", "health")

    @property
    def longest(self) -> int:
        """The most characters in an answer, whether it is typed or imported."""
        return LONGEST_TEXT if self.is_paragraph else LONGEST_LINE

    @property
    def asked(self) -> bool:
        return self.mode is not QuestionMode.HIDDEN


# Nobody is made to disclose a need or a condition, and everybody can always refuse a role.
_NEVER_REQUIRED = (QuestionMode.OPTIONAL, QuestionMode.HIDDEN)
_ALWAYS_OFFERED = (QuestionMode.OPTIONAL,)
_DEFAULTS = (
    StandardQuestion(
        "name", _l("Name you go by"), Privacy.BASICS, mode=QuestionMode.REQUIRED, modes=(QuestionMode.REQUIRED,)
    ),
    StandardQuestion("pronouns", _l("Pronouns"), Privacy.BASICS),
    StandardQuestion("born", _l("Date of birth"), Privacy.CONTACT),
    StandardQuestion("phone", _l("Phone"), Privacy.CONTACT, mode=QuestionMode.HIDDEN),
    StandardQuestion("diet", _l("Dietary needs"), Privacy.DIET, _l("Allergies too.")),
    StandardQuestion(
        "access_needs",
        _l("Access needs"),
        Privacy.ACCESS,
        _l("Such as no stairs, or a quiet room."),
        modes=_NEVER_REQUIRED,
    ),
    StandardQuestion("health", _l("Anything the medic should know?"), Privacy.HEALTH, modes=_NEVER_REQUIRED),
    StandardQuestion("emergency_contact", _l("Emergency contact phone"), Privacy.HEALTH),
    StandardQuestion("wished_archetypes", "", Privacy.WISHES),
    StandardQuestion(
        "refused_archetypes",
        "",
        Privacy.WISHES,
        _l("You will never be cast in one of these."),
        modes=_ALWAYS_OFFERED,
    ),
    StandardQuestion(
        "wished_factions", _l("Factions you would enjoy"), Privacy.WISHES, _l("Tick any number. They count equally.")
    ),
    StandardQuestion(
        "refused_factions",
        _l("Factions you would not play"),
        Privacy.WISHES,
        _l("You will never be cast in one of these."),
        modes=_ALWAYS_OFFERED,
    ),
)
# A step of its own. Casting keeps its answers, so it has no column and is not among ``standard_questions``.
_ROLES = StandardQuestion(
    "roles", _l("Roles you would like"), Privacy.WISHES, mode=QuestionMode.HIDDEN, modes=_NEVER_REQUIRED
)


def standard_questions(event: Event, terms: SignupTerms | None = None) -> dict[str, StandardQuestion]:
    """Each as this event asks it, hidden ones too. ``terms`` are the event's, if the caller has read them."""
    changes = (terms or terms_of(event)).standard_questions
    return {each.key: _changed(each, changes.get(each.key, {})) for each in _defaults_for(event)}


def role_question(event: Event, terms: SignupTerms | None = None) -> StandardQuestion:
    """Whether sign-up shows the roles' teasers for ranking, and under what title."""
    return _changed(_ROLES, (terms or terms_of(event)).standard_questions.get(_ROLES.key, {}))


def standard_question(event: Event, key: str) -> StandardQuestion:
    if key == _ROLES.key:
        return role_question(event)
    if (question := standard_questions(event).get(key)) is None:
        raise NotFound(_("There is no standard question called “%(key)s”.", key=key))
    return question


def change_standard(actor: Actor, event: Event, key: str, *, title: str, hint: str, mode: QuestionMode) -> None:
    """Change a standard question's title, or require or hide it. Its answers and its readers stay."""
    require(actor, event, Staff.ORGANISER)
    question, title = standard_question(lock(event), key), one_line(title)
    if mode not in question.modes:
        raise Refused(
            _("For everyone's safety, this question cannot be set to “%(mode)s”.", mode=mode.label), field="mode"
        )
    if title != str(question.title) and titles_are_fixed(event):
        raise Conflict(
            _("People have signed up under this title, so it stays. Add a hint, or a question of your own."),
            field="title",
        )
    default = next(each for each in (*_defaults_for(event), _ROLES) if each.key == key)
    wanted = {"title": title or str(default.title), "hint": hint, "mode": str(mode)}
    # Only what differs is kept, so that the rest is still translated.
    changes = {name: value for name, value in wanted.items() if value != str(getattr(default, name))}
    terms = terms_of(event)
    terms.standard_questions = terms.standard_questions | {key: changes}
    audit.record("form.standard-changed", actor.id, event_id=event.id, key=key)


def titles_are_fixed(event: Event) -> bool:
    signed_up = sa.select(Registration.id).filter_by(event_id=event.id).where(Registration.status.in_(SIGNED_UP))
    return session.scalar(signed_up.limit(1)) is not None


def _defaults_for(event: Event) -> list[StandardQuestion]:
    lacking = tuple(kind for kind in ("archetypes", "factions") if not getattr(event.genre, kind))
    questions = {each.key: each for each in _DEFAULTS}
    if event.minimum_age:
        questions["born"] = replace(questions["born"], mode=QuestionMode.REQUIRED, modes=(QuestionMode.REQUIRED,))
    kinds = kind_words(event.genre).labels
    for key, title in (
        ("wished_archetypes", _("%(kinds)s you would like to play", kinds=kinds)),
        ("refused_archetypes", _("%(kinds)s you would not play", kinds=kinds)),
    ):
        questions[key] = replace(questions[key], title=title)
    return [each for key, each in questions.items() if not key.endswith(lacking)]


def _changed(default: StandardQuestion, changes: dict[str, str]) -> StandardQuestion:
    if not changes:
        return default
    mode = QuestionMode(changes.get("mode", default.mode))
    return replace(
        default,
        title=changes.get("title", default.title),
        hint=changes.get("hint", default.hint),
        mode=mode if mode in default.modes else default.mode,
    )
