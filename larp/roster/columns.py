"""The roster's columns. Each is of one kind of answer, which decides who may show it, sort by it or filter on it."""

from collections.abc import Callable, Collection, Mapping
from dataclasses import dataclass
from typing import Any

import sqlalchemy as sa

from larp.accounts.models import Account
from larp.casting.models import Placement, Role
from larp.characters.models import Character
from larp.checkin.models import Admission
from larp.checkin.who_is_on_site import is_on_site
from larp.consent.agreements import allows_photos, has_not_accepted
from larp.events.game_words import group_labels, kind_words
from larp.events.models import Event
from larp.events.rights import Privacy
from larp.foundation.i18n import _
from larp.lodging.models import Bed, Room
from larp.registration import money, payments
from larp.registration.form_models import Answer, Question, QuestionKind
from larp.registration.models import Registration, TicketType
from larp.registration.note_models import PersonTag
from larp.registration.questions import questions_of
from larp.registration.terms import terms_of

Expression = sa.SQLColumnExpression[Any]


@dataclass(frozen=True)
class RosterColumn:
    key: str
    label: str
    privacy: Privacy
    value: Expression
    shown: Callable[[Any], str] = str
    # Where the value itself would sort badly.
    order: Expression | None = None
    question: Question | None = None


def _one(column: Expression, *conditions: sa.ColumnElement[bool]) -> Expression:
    return sa.select(column).where(*conditions).correlate(Registration).scalar_subquery()


# Each is for a query on ``Registration``, and is the same at every event.
_IS_PLACED = Placement.registration_id == Registration.id
FACTION = _one(Role.faction, _IS_PLACED, Placement.role_id == Role.id)
ARCHETYPE = _one(Role.archetype, _IS_PLACED, Placement.role_id == Role.id)
EMAIL = _one(Account.email, Account.id == Registration.account_id)
IS_CHECKED_IN = sa.exists().where(Admission.registration_id == Registration.id).correlate(Registration)
_CHARACTER = _one(Character.name, _IS_PLACED, Placement.character_id == Character.id)
_TICKET = _one(TicketType.name, TicketType.id == Registration.ticket_type_id)
_TAGS = _one(sa.func.aggregate_strings(PersonTag.name, ","), PersonTag.registration_id == Registration.id)
_ROOM = _one(Room.name, Bed.registration_id == Registration.id, Bed.room_id == Room.id)
_PAID = payments.amount_paid()
_OWED = payments.amount_due() - _PAID
_PHOTOS, _ON_SITE = allows_photos(), is_on_site()


def columns_of(event: Event, hidden: Collection[int] = ()) -> list[RosterColumn]:
    """List the event's columns. The answers whose ids are ``hidden`` read as blank."""
    absent = tuple({"faction", "archetype"} - group_labels(event.genre).keys())
    standard = [each for each in _standard(event) if not each.key.removesuffix("s").endswith(absent)]
    return [*standard, *(_answer(question, hidden) for question in questions_of(event))]


def _standard(event: Event) -> list[RosterColumn]:
    factions = {each.id: each.name for each in event.genre.factions}
    kinds = kind_words(event.genre)
    archetypes = {each.id: each.name for each in event.genre.archetypes}
    currency = terms_of(event).currency

    def amount(value: int) -> str:
        return money.format_amount(value, currency) if value else ""

    def yes(value: bool) -> str:
        return _("Yes") if value else ""

    def wishes(key: str, label: str, names: Mapping[str, str]) -> RosterColumn:
        value = getattr(Registration, key)
        return RosterColumn(
            key, label, Privacy.WISHES, value, lambda ids: ", ".join(map(_namer(names), ids)), sa.cast(value, sa.Text)
        )

    return [
        RosterColumn("name", _("Name"), Privacy.BASICS, Registration.name, order=Registration.folded_name),
        RosterColumn("pronouns", _("Pronouns"), Privacy.BASICS, Registration.pronouns),
        RosterColumn("status", _("Status"), Privacy.BASICS, Registration.status, lambda status: str(status.label)),
        # A subsidised ticket says something of a person's means.
        RosterColumn("ticket", _("Ticket"), Privacy.CONTACT, _TICKET),
        RosterColumn("email", _("Mail address"), Privacy.CONTACT, EMAIL),
        RosterColumn("phone", _("Phone"), Privacy.CONTACT, Registration.phone),
        RosterColumn("born", _("Date of birth"), Privacy.CONTACT, Registration.born),
        RosterColumn("owed", _("Owes"), Privacy.CONTACT, _OWED, amount),
        RosterColumn("paid", _("Paid"), Privacy.CONTACT, _PAID, amount),
        RosterColumn("tags", _("Tags"), Privacy.CONTACT, _TAGS, lambda tags: ", ".join(sorted(tags.split(",")))),
        RosterColumn("room", _("Room"), Privacy.CONTACT, _ROOM),
        RosterColumn(
            "signed_up",
            _("Signed up"),
            Privacy.BASICS,
            Registration.submitted_at,
            lambda moment: f"{event.local(moment):%Y-%m-%d %H:%M}",
        ),
        RosterColumn("accepted", _("Agreement accepted"), Privacy.BASICS, ~has_not_accepted(event), yes),
        RosterColumn("photos", _("May be photographed"), Privacy.BASICS, _PHOTOS, yes),
        RosterColumn("character", _("Character"), Privacy.CHARACTER, _CHARACTER),
        RosterColumn("faction", _("Faction"), Privacy.CHARACTER, FACTION, _namer(factions)),
        RosterColumn("archetype", kinds.label, Privacy.CHARACTER, ARCHETYPE, _namer(archetypes)),
        RosterColumn("checked_in", _("Checked in"), Privacy.BASICS, IS_CHECKED_IN, yes),
        RosterColumn("on_site", _("On site"), Privacy.BASICS, _ON_SITE, yes),
        wishes("wished_archetypes", _("%(kinds)s wished", kinds=kinds.labels), archetypes),
        wishes("refused_archetypes", _("%(kinds)s refused", kinds=kinds.labels), archetypes),
        wishes("wished_factions", _("Factions wished"), factions),
        wishes("refused_factions", _("Factions refused"), factions),
        RosterColumn("diet", _("Diet and allergies"), Privacy.DIET, Registration.diet),
        RosterColumn("access_needs", _("Access needs"), Privacy.ACCESS, Registration.access_needs),
        RosterColumn("health", _("Health"), Privacy.HEALTH, Registration.health),
        RosterColumn("emergency_contact", _("Emergency contact"), Privacy.HEALTH, Registration.emergency_contact),
    ]


def _answer(question: Question, hidden: Collection[int]) -> RosterColumn:
    given = (Answer.registration_id == Registration.id) & (Answer.question_id == question.id)
    text = _one(Answer.text, given & Answer.id.not_in(hidden) if hidden else given)
    order = sa.cast(text, sa.Float) if question.kind is QuestionKind.NUMBER else sa.func.lower(text)
    label = _("%(title)s (no longer asked)", title=question.title) if question.retired else question.title
    return RosterColumn(f"q{question.id}", label, question.privacy, text, order=order, question=question)


def _namer(names: Mapping[str, str]) -> Callable[[str], str]:
    return lambda key: names.get(key, key)
