"""The shifts and people that a sheet lists. Where a day or a name could mean two things, it asks."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from typing import NamedTuple

from larp.crew.models import ShiftKind
from larp.crew.run_sheet import DAWN
from larp.crew.shifts import ShiftDetails, checked
from larp.events.models import Event
from larp.foundation.errors import Refused
from larp.foundation.i18n import _
from larp.foundation.text import fold
from larp.registration.models import Registration
from larp.story.scenes import A_DAY, day_name, hours_of
from larp.transfer.rota.cells import Attendees, day_in, days_around, split_hours
from larp.transfer.rota.columns import field_named, read_columns
from larp.transfer.sheets import Corrections, File, ImportProblem
from larp.transfer.tables import Row, read_table

NOBODY = "nobody"
# A form holds only so many fields. The rest are asked once these are settled in the file.
MOST_QUESTIONS = 150
_KINDS = {ShiftKind.MEAL: r"meal|food|essen|mahlzeit|repas|comida", ShiftKind.PART: r"(crew )?part|npc|nsc|pnj|role"}


class RotaQuestion(NamedTuple):
    group: str
    text: str
    options: dict[str, str]
    chosen: str


@dataclass
class ListedShift:
    row: int
    details: ShiftDetails
    people: list[Registration] = field(default_factory=list)
    # Those whom it names and who have no place at the event. Their places on it stay free.
    strangers: set[str] = field(default_factory=set)
    # 0 where the sheet does not say.
    places: int = 0


class RotaSheet:
    def __init__(self, event: Event, file: File, said: Corrections) -> None:
        self.event, self.said, self._attendees = event, said, Attendees(event)
        self.table = read_table(
            file.content, recognises=lambda text: bool(field_named(text)), sheet=said.tab, encoding=said.encoding
        )
        self.columns = read_columns(event, self.table, said, self._attendees)
        self.problems: list[ImportProblem] = []
        self.questions: dict[str, RotaQuestion] = {}
        self._shifts: dict[tuple[object, ...], ListedShift] = {}
        self._day = 0 if hours_of(event)[1] < A_DAY + DAWN else None
        self._last_start: int | None = None
        if "starts" not in self.columns or {"name", "job"}.isdisjoint(self.columns):
            message = _("Say which column holds the shifts' names, and which their hours.")
            self.problems.append(ImportProblem(self.table.header_row, "", message, blocks=True))
            return
        for row in self.table.rows:
            try:
                self._read(row)
            except Refused as refusal:
                self.problems.append(ImportProblem(row.number, "", refusal.message, blocks=True))

    @property
    def shifts(self) -> list[ListedShift]:
        return list(self._shifts.values())

    @property
    def is_settled(self) -> bool:
        return all(each.chosen for each in self.questions.values()) and not any(each.blocks for each in self.problems)

    def _read(self, row: Row) -> None:
        if row.spills:
            raise Refused(_("This row has more cells than there are headers. Put quotes around a list of names."))
        cells = dict(zip(self.columns, row.cells, strict=True))
        filled = [cell for cell in row.cells if cell]
        if len(filled) == 1 and (day := day_in(self.event, filled[0])) is not None:
            # A heading over that day's rows.
            self._day, self._last_start = day, None
            return
        jobs = list(self._jobs(row, cells))
        if not jobs and cells.get("people"):
            raise Refused(_("This row has people, but no name for their shift."))
        if not jobs and not cells["starts"]:
            return
        if (hours := self._hours(row, cells)) is None:
            return
        kind = next((key for key, words in _KINDS.items() if re.fullmatch(words, fold(cells.get("kind", "")))), None)
        if not (number := re.fullmatch(r"(\d{0,4})(?:[.,]0{1,2})?", cells.get("places", ""))):
            raise Refused(_("“%(text)s” is not a number of people.", text=cells["places"]))
        places = int(number[1] or 0)
        for name, people in jobs:
            details = ShiftDetails(kind or ShiftKind.WORK, name, None, cells.get("place", ""), *hours)
            details = replace(details, brief=cells.get("brief", ""), takes_volunteers=kind is None)
            details = checked(self.event, replace(details, places=places or 1))
            key = fold(details.name), fold(details.place), hours
            listed = self._shifts.setdefault(key, ListedShift(row.number, details))
            listed.places = max(listed.places, places)
            if kind is not ShiftKind.MEAL:
                self._add_people(listed, people)

    def _jobs(self, row: Row, cells: dict[str, str]) -> Iterator[tuple[str, list[str]]]:
        if cells.get("name"):
            yield cells["name"], [cell for cell, held in zip(row.cells, self.columns, strict=True) if held == "people"]
        for index, held in enumerate(self.columns):
            if held == "job" and row.cells[index].strip("-–— "):
                yield self.table.title(index), [row.cells[index]]

    def _hours(self, row: Row, cells: dict[str, str]) -> tuple[int, int] | None:
        """None while a question about its day is open."""
        before, times = split_hours(cells["starts"])
        if len(times) == 1:
            times += split_hours(cells.get("ends", ""))[1][-1:]
        if len(times) != 2:
            text = " – ".join(filter(None, (cells["starts"], cells.get("ends"))))
            raise Refused(_("“%(text)s” does not give a start and an end. Write them like 18:00–20:00.", text=text))
        if named := cells.get("day") or before:
            self._day = day_in(self.event, named)
            if self._day is None:
                self._day = self._ask_day(f"day {fold(named)}", named, list(days_around(self.event)))
        elif self._day is None:
            self._day = self._ask_day("day", _("Rows that name no day"), list(days_around(self.event)))
        if (day := self._day) is None:
            return None
        follows_evening = self._last_start is not None and 0 < self._last_start - day * A_DAY - DAWN < A_DAY
        if times[0] < DAWN and follows_evening and not re.search(r"\d{4}", named):
            # "Saturday, 01:00" below Saturday's evening is usually Sunday, but not always.
            text = f"{day_name(self.event, day * A_DAY)}, {cells['starts']}"
            if (day := self._ask_day(f"night {day} {times[0]}", text, [day + 1, day])) is None:
                return None
        self._last_start = starts = day * A_DAY + times[0]
        return starts, starts + ((times[1] - times[0]) % A_DAY or A_DAY)

    def _ask_day(self, key: str, text: str, days: list[int]) -> int | None:
        options = {str(each): day_name(self.event, each * A_DAY) for each in days}
        chosen = self._ask(key, _("On which day do these start?"), text, options)
        return int(chosen) if chosen else None

    def _add_people(self, listed: ListedShift, cells: list[str]) -> None:
        named = {name: self._attendees.exactly(name) for cell in cells for name in self._attendees.names_in(cell)}
        sure = [found[0] for found in named.values() if len(found) == 1]
        by_address = {found[0] for name, found in named.items() if found and "@" in name}
        for name, found in named.items():
            # An address in the same row says which of two namesakes it is.
            if len(found) == 1 or not by_address.isdisjoint(found):
                continue
            if chosen := self._ask_who(name, found):
                sure.append(chosen)
            else:
                listed.strangers.add(fold(name))
        listed.people = list(dict.fromkeys([*listed.people, *sure]))

    def _ask_who(self, name: str, namesakes: list[Registration]) -> Registration | None:
        if (key := f"who {fold(name)}") not in self.questions:
            offered = namesakes or self._attendees.like(name)
            options = {str(each.id): f"{each.name} ({each.account.email})" for each in offered}
            group = _("These are not the whole name of exactly one person with a place. Who is meant?")
            self._ask(key, group, name, options | {NOBODY: _("Leave this place free")})
        chosen = self.questions[key].chosen
        return self._attendees.by_id[int(chosen)] if chosen not in ("", NOBODY) else None

    def _ask(self, key: str, group: str, text: str, options: dict[str, str]) -> str:
        if key not in self.questions and len(self.questions) >= MOST_QUESTIONS:
            raise Refused(_("Too many names or days are unclear to ask about “%(text)s”. Mend the file.", text=text))
        answer = self.said.answers.get(key, "")
        self.questions[key] = RotaQuestion(group, text, options, answer if answer in options else "")
        return self.questions[key].chosen
