"""Reading the roster. Showing, sorting by and filtering on a column all need the right to read it."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any

import sqlalchemy as sa

from larp.accounts.models import Actor
from larp.casting.models import Placement
from larp.characters.models import Character
from larp.consent.flag_question_answers import hidden_from
from larp.database import session
from larp.events import rights
from larp.events.models import Event
from larp.events.rights import READERS, RESTRICTED, Privacy
from larp.foundation.errors import Refused
from larp.foundation.i18n import _
from larp.foundation.text import fold
from larp.registration.form_models import Answer, PickedOption
from larp.registration.lookup import name_matches
from larp.registration.models import Registration, Status
from larp.roster.columns import ARCHETYPE, EMAIL, FACTION, IS_CHECKED_IN, RosterColumn, columns_of
from larp.roster.filters import RosterFilter, numbers
from larp.roster.notes import has_tag
from larp.roster.to_do import NEEDS, Condition

USUAL_COLUMNS = ("name", "pronouns", "status", "owed", "character", "faction", "checked_in")


@dataclass(frozen=True)
class RosterRow:
    registration_id: int
    cells: dict[str, Any]

    def text(self, column: RosterColumn) -> str:
        value = self.cells[column.key]
        return "" if value is None else column.shown(value)


class Roster:
    """An event's roster as one member of staff may read it."""

    def __init__(self, actor: Actor, event: Event) -> None:
        rights.require(actor, event, *rights.GENERAL_STAFF)
        self.actor, self.event = actor, event
        self.readable = rights.readable_kinds(actor, event)
        self._hidden = hidden_from(actor, event) if Privacy.FLAGS in self.readable else set()
        self._all = {column.key: column for column in columns_of(event, self._hidden)}
        self.columns = {key: column for key, column in self._all.items() if column.privacy in self.readable}
        self._logged: set[Privacy] = set()

    def shown_columns(self, view: RosterFilter) -> list[RosterColumn]:
        keys = view.column or [key for key in USUAL_COLUMNS if key in self.columns]
        return [self._open(key) for key in dict.fromkeys(["name", *keys])]

    def conditions(self, view: RosterFilter) -> list[Condition]:
        """What the view's people have in common, for a query on ``Registration``."""
        return [Registration.event_id == self.event.id, *self._filters(view), *self._search(view.q)]

    def count(self, *conditions: Condition) -> int:
        return session.scalars(sa.select(sa.func.count()).select_from(Registration).where(*conditions)).one()

    def lines(
        self,
        columns: Sequence[RosterColumn],
        conditions: Sequence[Condition],
        sort: str = "",
        window: slice = slice(None),
    ) -> list[RosterRow]:
        # The page is chosen first, so that the columns are worked out for its people alone.
        chosen = sa.select(Registration.id).where(Registration.event_id == self.event.id, *conditions)
        chosen = chosen.order_by(*self._order(sort)).slice(window.start, window.stop)
        ids = session.scalars(chosen).all()
        query = sa.select(Registration.id, *(self._open(column.key).value for column in columns))
        found = {row[0]: row[1:] for row in session.execute(query.where(Registration.id.in_(ids)))}
        keys = [column.key for column in columns]
        return [RosterRow(each, dict(zip(keys, found[each], strict=True))) for each in ids if each in found]

    def person(self, registration: Registration, kinds: frozenset[Privacy]) -> list[tuple[RosterColumn, str]]:
        """One person's answers of these kinds. Reading restricted ones is logged against them."""
        for kind in sorted(kinds):
            self._read(kind, registration.account_id)
        columns = [column for column in self.columns.values() if column.privacy in kinds]
        [line] = self.lines(columns, [Registration.id == registration.id])
        return [(column, text) for column in columns if (text := line.text(column))]

    def character_id(self, registration: Registration) -> int | None:
        self._read(Privacy.CHARACTER)
        return session.scalar(sa.select(Placement.character_id).filter_by(registration_id=registration.id))

    def _open(self, key: str) -> RosterColumn:
        if (column := self._all.get(key)) is None:
            raise Refused(_("The roster has no column “%(key)s”. Its question may have been removed.", key=key[:40]))
        self._read(column.privacy)
        return column

    def _read(self, kind: Privacy, subject_id: int | None = None) -> None:
        if kind not in self.readable:
            raise rights.needs_role(READERS[kind])
        if kind in RESTRICTED and kind not in self._logged:
            self._logged.add(kind)
            rights.open_answers(self.actor, self.event, kind, subject_id=subject_id)

    def _order(self, sort: str) -> list[Any]:
        by_name = [Registration.folded_name, Registration.id]
        if sort in ("", "name"):
            return by_name
        column = self._open(sort.removeprefix("-"))
        key = column.value if column.order is None else column.order
        return [(key.desc() if sort.startswith("-") else key.asc()).nulls_last(), *by_name]

    def _filters(self, view: RosterFilter) -> Iterator[Condition]:
        if view.status and view.status not in list(Status):
            raise Refused(_("There is no status “%(status)s”.", status=view.status[:40]))
        if view.status:
            yield Registration.status == Status(view.status)
        elif not view.id:
            yield Registration.status != Status.DRAFT
        if view.id:
            yield Registration.id.in_(numbers(view.id))
        if view.need:
            yield self._need(view.need)
        if view.tag:
            self._open("tags")
            yield has_tag(view.tag)
        if view.ticket:
            self._open("ticket")
            yield Registration.ticket_type_id.in_(numbers([view.ticket]))
        for wanted, column in ((view.faction, FACTION), (view.archetype, ARCHETYPE)):
            if wanted:
                self._read(Privacy.CHARACTER)
                yield column == wanted
        if view.checked_in:
            yield IS_CHECKED_IN if view.checked_in == "yes" else ~IS_CHECKED_IN
        if view.option:
            yield self._picked(*numbers([view.option]))

    def _need(self, key: str) -> Condition:
        if (need := NEEDS.get(key)) is None:
            raise Refused(_("There is no list called “%(key)s”.", key=key[:40]))
        rights.require(self.actor, self.event, *need.readers)
        return need.condition(self.event)

    def _picked(self, option_id: int) -> Condition:
        for key, column in self._all.items():
            if column.question and any(option.id == option_id for option in column.question.options):
                self._open(key)
                # It may have been picked under an earlier question, which had other readers.
                readable = [
                    each.question.id for each in self._all.values() if each.question and each.privacy in self.readable
                ]
                return Registration.id.in_(
                    sa.select(Answer.registration_id)
                    .join(PickedOption)
                    .where(
                        PickedOption.option_id == option_id,
                        Answer.question_id.in_(readable),
                        Answer.id.not_in(self._hidden),
                    )
                )
        raise Refused(_("That answer is no longer on the form."))

    def _search(self, typed: str) -> Iterator[Condition]:
        characters = self._character_names() if typed.strip() and Privacy.CHARACTER in self.readable else {}
        for word in typed.split():
            places = [name_matches(word)]
            if Privacy.CONTACT in self.readable:
                # From its start, or every address would match a search for "mail" or "org".
                match = EMAIL.contains if "@" in word else EMAIL.startswith
                places.append(match(word.lower(), autoescape=True))
            folded = fold(word)
            places.append(Registration.id.in_([key for key, name in characters.items() if folded in name]))
            yield sa.or_(*places)

    def _character_names(self) -> dict[int, str]:
        """By registration id. They are folded here, since neither database can ignore accents."""
        cast = sa.select(Placement.registration_id, Character.name).join(Placement.character)
        cast = cast.join(Registration, Registration.id == Placement.registration_id)
        return {key: fold(name) for key, name in session.execute(cast.where(Registration.event_id == self.event.id))}
