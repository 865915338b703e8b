"""What each column of a rota holds."""

import re
from collections.abc import Mapping

from larp.events.models import Event
from larp.foundation.errors import Refused
from larp.foundation.i18n import _, _l
from larp.foundation.text import fold
from larp.transfer.rota.cells import Attendees, day_in, split_hours
from larp.transfer.sheets import Corrections, chosen_columns, remembered_columns
from larp.transfer.tables import Table

KIND = "rota"
CHOICES = {
    "name": _l("The shift's name"),
    "day": _l("Day"),
    "starts": _l("Start, or start and end"),
    "ends": _l("End"),
    "place": _l("Place"),
    "places": _l("People needed"),
    "people": _l("Who is on it: names or mail addresses"),
    "job": _l("A shift named by this header, with its people below"),
    "brief": _l("What those on it read"),
    "kind": _l("Kind: shift, crew part or meal"),
    "ignore": _l("Do not import"),
}
_REPEATABLE = ("people", "job", "ignore")
_HEADERS = {
    "name": "shift|shift name|task|job|duty|what|activity|role|title|schicht|aufgabe|tache|poste|turno|tarea",
    "day": "day|date|tag|datum|jour|dia|fecha|dag",
    "starts": "start|starts|start time|from|begin|begins|time|times|hours|when|slot|von|beginn|zeit|uhrzeit|debut|heure"
    "|horaire|inicio|hora",
    "ends": "end|ends|end time|to|until|finish|bis|ende|fin",
    "place": "place|where|location|room|area|ort|wo|lieu|lugar",
    "places": "places|people needed|needed|number|how many|slots|spots|count|anzahl|platze|nombre de places|plazas",
    "people": "who|people|person|crew|names?|volunteers?|helpers?|staff|assigned|assigned to|e-?mail|email address|wer"
    "|helfer|qui|benevoles?|quien",
    "brief": "brief|briefing|instructions|description|details|beschreibung",
    "kind": "kind|type|art|tipo",
}


def field_named(header: str) -> str | None:
    words = re.sub(r"\(.*|[\d#?:*_]", " ", fold(header)).strip()
    return next((field for field, pattern in _HEADERS.items() if re.fullmatch(pattern, words)), None)


def read_columns(event: Event, table: Table, said: Corrections, attendees: Attendees) -> list[str]:
    """A choice for each column: as said, as remembered, or guessed from its header and cells."""
    chosen = chosen_columns(table, said)
    if unknown := set(chosen.values()) - CHOICES.keys():
        raise Refused(_("A rota has no column for “%(name)s”.", name=min(unknown)))
    settled = {**remembered_columns(event, KIND, table), **chosen}
    guesses = {index: _guess(event, table, index) for index in range(len(table.headers))}
    if "name" not in (guesses | settled).values():
        _find_names(table, guesses, attendees)
    return _once_each(guesses | settled, [*reversed(chosen), *settled, *guesses])


def _guess(event: Event, table: Table, index: int) -> str:
    field, cells = field_named(table.headers[index]), [cell for cell in table.column(index) if cell][:50]
    if field in ("people", "places") and cells:
        return "places" if any(re.fullmatch(r"[\d.,]+", cell) for cell in cells) else "people"
    if field or not cells:
        return field or "ignore"
    if all(len(split_hours(cell)[1]) == 2 for cell in cells):
        return "starts"
    if all(not cell.isdecimal() and day_in(event, cell) is not None for cell in cells):
        return "day"
    return "ignore"


def _find_names(table: Table, guesses: dict[int, str], attendees: Attendees) -> None:
    """With no column of shifts, "Name" may be one. Otherwise it is a grid, whose headers are the shifts."""
    for index in guesses:
        holds_people = any(attendees.exactly(name) for cell in table.column(index) for name in attendees.names_in(cell))
        if fold(table.headers[index]) == "name" and not holds_people:
            guesses[index] = "name"
            return
    for index, guess in guesses.items():
        names = [name for cell in table.column(index) for name in attendees.names_in(cell)]
        if guess == "ignore" and table.headers[index] and any(map(attendees.exactly, names)):
            guesses[index] = "job"


def _once_each(choices: Mapping[int, str], precedence: list[int]) -> list[str]:
    kept: dict[int, str] = {}
    for index in dict.fromkeys(precedence):
        kept[index] = (
            choices[index] if choices[index] in _REPEATABLE or choices[index] not in kept.values() else "ignore"
        )
    return [kept[index] for index in sorted(kept)]
