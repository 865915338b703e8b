"""The roster as a file, with only what the person asking may read."""

import json
from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from datetime import date, datetime
from decimal import Decimal
from operator import attrgetter
from typing import Any

import sqlalchemy as sa
from sqlalchemy.orm import joinedload

from larp import audit
from larp.accounts.models import Actor
from larp.casting.models import Placement, Role
from larp.characters.models import Character
from larp.checkin.models import Admission
from larp.consent import calibration
from larp.consent.flag_question_answers import hidden_from
from larp.consent.limits import ANSWERS, CONTACTS, SIDES
from larp.consent.models import Flag
from larp.consent.visibility import desk_view_for
from larp.database import session
from larp.events import rights
from larp.events.game_words import group_labels
from larp.events.models import Event
from larp.events.rights import RESTRICTED, Privacy
from larp.foundation.errors import Refused
from larp.foundation.i18n import _
from larp.registration import answers, money, payments
from larp.registration.models import Registration, Status
from larp.registration.questions import questions_of
from larp.registration.standard_form import standard_questions
from larp.registration.terms import terms_of
from larp.transfer.signup_fields import FLAGS, numbered_titles
from larp.transfer.tables import Cell, write_csv, write_xlsx

FORMATS = ("xlsx", "csv", "json")
_MONEY = {
    "Reference": "reference",
    "Amount due": "amount_due",
    "Amount paid": "amount_paid",
    "Left to pay": "left_to_pay",
}


@dataclass(frozen=True)
class ExportColumn:
    """Its own headers are in English whatever the page's language, so that any installation reads them back."""

    header: str
    key: str
    """Where it goes in JSON. A dot leads into an object."""
    value: Callable[[Registration], Any]
    names: Mapping[str, str] | None = None
    """How the ids in a value read in a spreadsheet."""
    separator: str = "; "

    def cell(self, registration: Registration) -> Cell:
        value, names = self.value(registration), self.names or {}
        if isinstance(value, list):
            return self.separator.join(str(names.get(each, each)) for each in value)
        if isinstance(value, bool):
            return "Yes" if value else "No"
        cell: Cell = str(names[value]) if value in names else value
        return cell


@dataclass(frozen=True)
class RosterExport:
    event: Event
    columns: Sequence[ExportColumn]
    people: Sequence[Registration]
    withheld: Sequence[str]
    """The headers of the columns that the file does not have."""

    @property
    def headers(self) -> list[str]:
        return [column.header for column in self.columns]

    @property
    def rows(self) -> list[list[Cell]]:
        return [[column.cell(person) for column in self.columns] for person in self.people]

    def as_file(self, kind: str) -> bytes:
        if kind not in FORMATS:
            raise Refused(_("An export is a .csv, .xlsx or .json file."))
        if kind == "json":
            content = {
                "event": self.event.slug,
                "withheld": self.withheld,
                "people": [self._record(person) for person in self.people],
            }
            return json.dumps(content, ensure_ascii=False, indent=1, default=_plain).encode()
        if kind == "csv":
            return write_csv(self.headers, self.rows)
        return write_xlsx(self.headers, self.rows, title=self.event.name, withheld=self.withheld)

    def _record(self, person: Registration) -> dict[str, Any]:
        record: dict[str, Any] = {}
        for column in self.columns:
            (key, _dot, inner), value = column.key.partition("."), column.value(person)
            if key == "answers":
                record.setdefault(key, []).append({"question": column.header, "answer": value})
            elif inner:
                record.setdefault(key, {}).update({inner: value} if value else {})
            else:
                record[key] = value
        return record


def roster_table(
    actor: Actor, event: Event, *conditions: sa.ColumnElement[bool], restricted: bool = False, unfinished: bool = False
) -> RosterExport:
    """Everyone who meets the conditions. Limits, flags and health need ``restricted``, and are logged."""
    rights.require(actor, event, *rights.GENERAL_STAFF)
    kinds = _kinds(actor, event, restricted=restricted)
    conditions += () if unfinished else (Registration.status != Status.DRAFT,)
    query = sa.select(Registration).where(Registration.event_id == event.id, *conditions).order_by(Registration.id)
    people = session.scalars(
        query.options(joinedload(Registration.account), joinedload(Registration.ticket_type))
    ).all()
    columns = list(_standard(event, kinds))
    if Privacy.HEALTH in kinds:
        rights.open_answers(actor, event, Privacy.HEALTH)
    if Privacy.CALIBRATION in kinds:
        columns += _limits(actor, event, people)
    if Privacy.FLAGS in kinds:
        columns += _flags(actor, event)
    if Privacy.CONTACT in kinds:
        columns += _money(event, people)
    if Privacy.CHARACTER in kinds:
        columns += _cast(event)
    admitted = set(session.scalars(sa.select(Admission.registration_id).filter_by(event_id=event.id)))
    columns.append(ExportColumn("Checked in", "checked_in", lambda person: person.id in admitted))
    columns += _own_questions(actor, event, kinds)
    audit.record("export.roster", actor.id, event_id=event.id, restricted=bool(kinds & RESTRICTED))
    return RosterExport(event, columns, people, withheld_columns(actor, event, restricted=restricted))


def withheld_columns(actor: Actor, event: Event, *, restricted: bool) -> list[str]:
    """The headers that the actor's export lacks. They tell nothing about anybody's answers."""
    questions = questions_of(event)
    numbered = numbered_titles(event, questions)
    headers = [
        *((each.privacy, str(each.title)) for each in standard_questions(event).values()),
        *((Privacy.CONTACT, header) for header in ("Email", *_MONEY)),
        *((Privacy.CALIBRATION, f"Comfort [{each.name}]") for each in event.ingredients),
        *((Privacy.FLAGS, _flag_header(field)) for field in FLAGS),
        *((Privacy.CHARACTER, header) for header in _cast_headers(event).values()),
        *((each.privacy, numbered.get(each.id, each.title)) for each in questions),
    ]
    kinds = _kinds(actor, event, restricted=restricted)
    withheld = [header for kind, header in headers if kind not in kinds]
    if Privacy.FLAGS in kinds and desk_view_for(actor, event).since:
        withheld.append("Flags from before you joined the safety team")
    return withheld


def _kinds(actor: Actor, event: Event, *, restricted: bool) -> frozenset[Privacy]:
    return rights.readable_kinds(actor, event) - (frozenset() if restricted else RESTRICTED)


def _flag_header(field: str) -> str:
    return field.replace("-", " ").capitalize()


_KEYS = {"wished_archetypes": "archetypes", "wished_factions": "factions"}


def _standard(event: Event, kinds: frozenset[Privacy]) -> Iterator[ExportColumn]:
    names = _names(event)
    for key, question in standard_questions(event).items():
        if question.privacy in kinds:
            is_list = key.endswith(("archetypes", "factions"))
            yield ExportColumn(str(question.title), _KEYS.get(key, key), attrgetter(key), names if is_list else None)
        if key == "name":
            if Privacy.CONTACT in kinds:
                yield ExportColumn("Email", "email", lambda person: person.account.email)
            yield ExportColumn("Status", "status", lambda person: person.status, {each: each.label for each in Status})
            yield ExportColumn("Ticket", "ticket", lambda person: person.ticket_type.name)
            yield ExportColumn(
                "Signed up", "signed_up", lambda each: each.submitted_at and event.local(each.submitted_at)
            )


def _limits(actor: Actor, event: Event, people: Sequence[Registration]) -> Iterator[ExportColumn]:
    given = calibration.read_many(actor, event, people)
    stored = {
        "comfort": {i: row.answers for i, row in given.items()},
        "touch": {i: r.contact for i, r in given.items()},
    }

    def column(header: str, group: str, key: str) -> ExportColumn:
        return ExportColumn(header, f"{group}.{key}", lambda person: stored[group][person.id].get(key), ANSWERS)

    answered = {key for row in given.values() for key in (*row.answers, *row.contact)}
    for each in event.ingredients:
        yield column(f"Comfort [{each.name}]", "comfort", each.topic)
        for side in SIDES:
            if (key := f"{each.topic}:{side}") in answered:
                yield column(f"Comfort [{each.name}: {side.replace('-', ' ')}]", "comfort", key)
    yield from (column(f"Touch [{kind}]", "touch", kind) for kind in CONTACTS if kind in answered)


def _flags(actor: Actor, event: Event) -> Iterator[ExportColumn]:
    rights.open_answers(actor, event, Privacy.FLAGS)
    typed: dict[tuple[int, str], list[str]] = defaultdict(list)
    for flag in session.scalars(sa.select(Flag).where(desk_view_for(actor, event).flags()).order_by(Flag.id)):
        typed[flag.author_id, flag.kind].append(flag.name)

    def column(field: str, kind: str) -> ExportColumn:
        header, key = _flag_header(field), field.replace("-", "_")
        return ExportColumn(header, key, lambda person: typed[person.account_id, kind], separator="\n")

    return (column(field, kind) for field, kind in FLAGS.items())


def _money(event: Event, people: Sequence[Registration]) -> Iterator[ExportColumn]:
    balances = payments.balances([person.id for person in people])
    currency = terms_of(event).currency

    def amount(name: str) -> Callable[[Registration], Decimal]:
        return lambda person: money.as_decimal(getattr(balances[person.id], name), currency)

    values = (lambda person: payments.reference_of(person.id), amount("due"), amount("paid"), amount("owed"))
    return (ExportColumn(header, key, value) for (header, key), value in zip(_MONEY.items(), values, strict=True))


def _cast(event: Event) -> Iterator[ExportColumn]:
    query = sa.select(Placement.registration_id, Role.faction, Role.archetype, Character.name.label("character"))
    rows = session.execute(query.join(Placement.role).join(Placement.character).where(Placement.event_id == event.id))
    cast, headers = {row.registration_id: row for row in rows}, _cast_headers(event)

    def column(key: str, names: Mapping[str, str] | None) -> ExportColumn:
        return ExportColumn(headers[key], f"cast_{key}", lambda person: getattr(cast.get(person.id), key, None), names)

    if cast:
        yield from (column(key, None if key == "character" else _names(event)) for key in headers)


def _cast_headers(event: Event) -> dict[str, str]:
    words = {"faction": "faction", "archetype": event.genre.archetype_word, "character": "character"}
    return {key: f"Cast {word}" for key, word in words.items() if key in ("character", *group_labels(event.genre))}


def _own_questions(actor: Actor, event: Event, kinds: frozenset[Privacy]) -> Iterator[ExportColumn]:
    asked = [question for question in questions_of(event) if question.privacy in kinds]
    hidden = hidden_from(actor, event) if Privacy.FLAGS in kinds else set()
    given = answers.answers_of(actor, event, questions=asked, hidden=hidden)

    def column(question_id: int, title: str) -> ExportColumn:
        return ExportColumn(title, "answers", lambda person: given[person.id].get(question_id))

    numbered = numbered_titles(event, questions_of(event))
    return (column(question.id, numbered.get(question.id, question.title)) for question in asked)


def _names(event: Event) -> dict[str, str]:
    return {each.id: each.name for each in event.genre.archetypes} | {
        each.id: each.name for each in event.genre.factions
    }


def _plain(value: date | Decimal) -> str | float:
    if isinstance(value, Decimal):
        return float(value)
    return value.isoformat(timespec="seconds") if isinstance(value, datetime) else value.isoformat()
