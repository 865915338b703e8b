"""Character files: reading one, playing its history through, and writing one from a ledger."""

import json
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from typing import Any

from rules.errors import BadInput
from rules.games import load_genre
from rules.genre import MAX_BASKET, Genre, unreversed
from rules.ids import make_id
from rules.ledger import Creation, Entry, EntryKind, Json, Sheet
from rules.verdicts import CreationVerdict, ProblemCode, RuleProblem, SpendVerdict, VerdictOutcome, codes

FORMAT = 1
MAX_FILE_BYTES = 1_048_576
MAX_HISTORY = 5_000
MAX_PURCHASES = 5_000
MAX_AWARD = 100_000
MAX_MONTAGE = 20_000

STORY = {name: EntryKind(name) for name in ("grant", "revoke", "details", "play", "refund")}
EVENTS = ("award", "episode", "spend", "flaw", "correction", "assign", "budget", "opening", *STORY)


@dataclass(frozen=True, slots=True)
class FileReport:
    """A character file, judged. An illegal creation has no sheet, spends or entries."""

    genre: Genre
    creation: Json
    verdict: CreationVerdict
    sheet: Sheet | None = None
    spends: tuple[SpendVerdict, ...] = ()
    entries: tuple[Entry, ...] = ()
    """The history that took effect: the ledger of an imported character."""
    skipped: tuple[RuleProblem, ...] = ()
    """Why events other than spends took no effect."""

    def to_json(self) -> Json:
        result: Json = {"legal": self.verdict.legal, "problems": codes(self.verdict.problems)}
        if self.sheet:
            spends = [spend.to_json() for spend in self.spends]
            result |= {"spends": spends, "balance": self.sheet.balance, "ratings": self.sheet.ratings}
            result[self.genre.qualities_key] = self.sheet.qualities
        return result | {
            "name": self.creation.get("name") or "",
            "messages": [problem.message for problem in self.verdict.problems],
            "warnings": [*self.verdict.warnings, *(problem.message for problem in self.skipped)],
            "for_director": list(self.verdict.for_director),
        }


def read_character(source: bytes | str) -> Json:
    """The JSON of a character file, in UTF-8, UTF-16 or Windows' own encoding."""
    if len(source) > MAX_FILE_BYTES:
        raise BadInput("", "A character file may be at most 1 MB.")
    text = _decode(source) if isinstance(source, bytes) else source
    if not (text := text.lstrip("\ufeff").rstrip("\x1a\0")).strip():
        raise BadInput("", "The file is empty.")
    try:
        character = json.loads(text, parse_float=_number)
    except json.JSONDecodeError as error:
        raise BadInput(f"line {error.lineno}, column {error.colno}", f"not valid JSON ({error.msg})") from None
    except (ValueError, RecursionError):
        raise BadInput("", "This is not a character: it is nested too deeply, or a number is too long.") from None
    if not isinstance(character, dict):
        raise BadInput("", 'A character file holds one JSON object, such as {"genre": "mystical-rome", …}.')
    return character


def _number(text: str) -> int | float:
    """A JSON number, as an int if it is whole: some programs write every number with a point."""
    number = float(text)
    return int(number) if number.is_integer() else number


def _decode(source: bytes) -> str:
    try:
        return source.decode(json.detect_encoding(source))
    except UnicodeDecodeError:
        return source.decode("cp1252", errors="replace")


def check_file(character: bytes | str | Mapping[str, Any], genre: Genre | None = None) -> FileReport:
    """Judge a character file under ``genre``, or else under the built-in Genre that it names."""
    creation = dict(character) if isinstance(character, Mapping) else read_character(character)
    history = creation.pop("history", None)
    _check_format(creation.pop("format", None))
    genre = _genre_of(creation, genre)
    verdict = genre.judge_creation(creation)
    events = _events([] if history is None else history)
    if any(name == "opening" for name, _event in events):
        # What such a creation lacks may be in the opening entry, which is judged in its turn.
        lacking = (ProblemCode.PREREQUISITE, ProblemCode.BAD_CHOICE)
        verdict = replace(verdict, problems=tuple(each for each in verdict.problems if each.code not in lacking))
    play = _HistoryReplay(genre, genre.start(creation))
    kind = next((kind for kind in genre.character_kinds if kind.id == creation.get("kind")), None)
    if kind and kind.starting_award:
        play.record(Entry(EntryKind.AWARD, kind.starting_award))
    # An illegal character's history is played too, as a malformed one makes the file no character at all.
    for index, (name, event) in enumerate(events):
        try:
            play.event(name, event)
        except BadInput as error:
            raise BadInput(f"history[{index}].{error.place}".rstrip("."), error.cause) from None
    if not verdict.legal:
        return FileReport(genre, creation, verdict)
    return FileReport(
        genre, creation, verdict, play.sheet, tuple(play.spends), tuple(play.entries), tuple(play.skipped)
    )


def character_file(genre: Genre, creation: Creation, entries: Iterable[Entry] = ()) -> Json:
    """The file that ``check_file`` reads back to the same sheet, under the same pack."""
    sheet = genre.start(creation)
    history: list[Json] = []
    for entry in unreversed(entries):
        history += _as_events(entry, genre.episode_award_for(sheet))
        genre.apply(sheet, entry)
    kind = next((kind for kind in genre.character_kinds if kind.id == creation.get("kind")), None)
    if kind and kind.starting_award:
        # Reading the file gives this award by itself.
        first = {"award": kind.starting_award}
        history = history[1:] if history[:1] == [first] else [{"correction": -kind.starting_award}, *history]
    return {"format": FORMAT, **creation, "genre": genre.id, "history": history}


def _as_events(entry: Entry, usual_award: int) -> list[Json]:
    match entry.kind:
        case EntryKind.AWARD:
            return _earned(entry.amount)
        case EntryKind.OPENING:
            return [{"opening": dict(entry.data)}, *_earned(entry.amount)]
        case EntryKind.EPISODE:
            return [{"episode": True}, *_earned(entry.amount - usual_award)]
        case EntryKind.SPEND:
            return [{key: entry.data[key] for key in ("spend", "montage") if key in entry.data} | {"approved": True}]
        case EntryKind.FLAW | EntryKind.BUDGET | EntryKind.ASSIGN:
            return [dict(entry.data)]
        case _:
            return [{entry.kind.value: dict(entry.data)}]


def _earned(amount: int) -> list[Json]:
    """Award or correction events that add up to the amount, each within the limit of one award."""
    name, sign = ("award", 1) if amount > 0 else ("correction", -1)
    return [{name: sign * min(left, MAX_AWARD)} for left in range(abs(amount), 0, -MAX_AWARD)]


def _check_format(version: object) -> None:
    """Refuse a file of a later format. One that names no format is of the first."""
    if type(version) is int and version > FORMAT:
        raise BadInput("format", f"this file is of a later version than {FORMAT}. Upgrade Dramatis to read it.")


def _genre_of(creation: Json, given: Genre | None) -> Genre:
    named = creation.get("genre")
    if not isinstance(named, str):
        raise BadInput("genre", 'must name a Genre, such as "mystical-rome"')
    if given and make_id(named) != make_id(given.id):
        raise BadInput("genre", f'must be "{given.id}": this character was made for another Genre')
    return given or load_genre(named)


def _events(history: object) -> list[tuple[str, Json]]:
    if not isinstance(history, list):
        raise BadInput("history", "must be a list")
    if len(history) > MAX_HISTORY:
        raise BadInput("history", f"may have at most {MAX_HISTORY:,} events")
    events = []
    for index, event in enumerate(history):
        names = [name for name in EVENTS if name in event] if isinstance(event, dict) else []
        if len(names) != 1:
            raise BadInput(f"history[{index}]", f"must be an object with exactly one of {', '.join(EVENTS)}")
        events.append((names[0], event))
    if sum(len(event[name]) for name, event in events if isinstance(event[name], list)) > MAX_PURCHASES:
        raise BadInput("history", f"may have at most {MAX_PURCHASES:,} purchases, and {MAX_BASKET} in one basket")
    return events


class _HistoryReplay:
    """Applies a file's history to a sheet, and collects the entries, verdicts and skipped events."""

    def __init__(self, genre: Genre, sheet: Sheet) -> None:
        self.genre = genre
        self.sheet = sheet
        self.spends: list[SpendVerdict] = []
        self.entries: list[Entry] = []
        self.skipped: list[RuleProblem] = []

    def record(self, entry: Entry, problems: tuple[RuleProblem, ...] = ()) -> None:
        self.skipped += problems
        if not problems:
            self.genre.apply(self.sheet, entry)
            self.entries.append(entry)

    def event(self, name: str, event: Json) -> None:
        value = event[name]
        if name in ("award", "correction"):
            least = 0 if name == "award" else -MAX_AWARD
            if type(value) is not int or not least <= value <= MAX_AWARD:
                raise BadInput(name, f"must be a whole number from {least:,} to {MAX_AWARD:,}")
            self.record(Entry(EntryKind.AWARD, value))
        elif name == "episode":
            if value is not True:
                raise BadInput(name, "must be true")
            self.record(Entry(EntryKind.EPISODE, self.genre.episode_award_for(self.sheet)))
        elif name == "spend":
            self.spend(event)
        elif name == "opening":
            self.open(value)
        elif name == "assign":
            verdict = self.genre.judge_assignment(self.sheet, value)
            self.record(verdict.entry, verdict.problems)
        else:
            data = value if name in STORY else event
            if not isinstance(data, dict):
                raise BadInput(name, "must be an object with named fields")
            entry = Entry(EntryKind(name), 0, data)
            problems = self.genre.judge_entry(self.sheet, entry)
            if problems and entry.kind in (EntryKind.FLAW, EntryKind.BUDGET):
                raise BadInput(name, problems[0].message)
            if entry.kind is EntryKind.PLAY:
                entry = Entry(entry.kind, -(data.get("cost") or 0), data)
            self.record(entry, problems)

    def open(self, data: object) -> None:
        """A rule that it breaks is the Director's exception, and only a warning."""
        if not (self.genre.opener and isinstance(data, dict)):
            raise BadInput("opening", "must be an object with named fields, in a game that has sheets")
        if any(each.kind is EntryKind.OPENING for each in self.entries):
            raise BadInput("opening", "may be there only once")
        self.skipped += self.genre.opener.judge(self.sheet, entry := Entry(EntryKind.OPENING, 0, data))
        self.record(entry)

    def spend(self, event: Json) -> None:
        montage, approved = event.get("montage"), event.get("approved")
        if montage is not None and (not isinstance(montage, str) or len(montage) > MAX_MONTAGE):
            raise BadInput("montage", f"must be text of at most {MAX_MONTAGE:,} characters")
        if approved is not None and not isinstance(approved, bool):
            raise BadInput("approved", "must be true or false")
        verdict = self.genre.judge_spend(self.sheet, event["spend"], montage or "", bool(approved))
        self.spends.append(verdict)
        if verdict.outcome is VerdictOutcome.APPLIED:
            self.record(verdict.entry)
