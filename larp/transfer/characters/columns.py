"""What each column of a sheet of characters holds: as guessed, remembered and corrected."""

import re
from collections.abc import Callable
from dataclasses import dataclass, replace

import rules
from larp.characters.game_parts import opener_of
from larp.events.models import Event
from larp.foundation.errors import Refused
from larp.foundation.i18n import _, _l
from larp.transfer.sheets import Corrections, File, chosen_columns, remembered_columns
from larp.transfer.signup_fields import form_of
from larp.transfer.signups.cells import address_in
from larp.transfer.signups.headers import HeaderGuesser
from larp.transfer.tables import MAX_COLUMNS, Row, Table, UnreadableFile, read_table
from rules.opening import column
from rules.typed_lists import NameIndex, is_blank, readings_of, spelling_of, split_items, split_number

KIND = "characters"
IGNORE, TRAIT, HAS, OWN = "ignore", "trait:", "has:", "own:"
PLAYER_FIELDS = {
    "player": _l("Player's name"),
    "given-name": _l("Player's first name"),
    "family-name": _l("Player's last name"),
    "email": _l("Player's mail address"),
    "born": _l("Player's date of birth"),
}
CHARACTER_FIELDS = {
    "character": _l("Character's name"),
    "faction": _l("Faction"),
    "archetype": _l("Archetype or class"),
    "kind": _l("Kind of character"),
    "owner": _l("Whose companion it is"),
    "standing": _l("Active, retired or dead"),
    "list": _l("A list of what it has"),
    "unspent": _l("Points unspent"),
    "earned": _l("Points earned in all"),
    "spent": _l("Points spent in all"),
    "backstory": _l("Backstory"),
    "secrets": _l("Secrets"),
    "keep": _l("Whether it is the Director's exception"),
}
_HEADERS = {
    "player": "player, player name, players name, played by, real name, ooc name, participant, spieler, joueur",
    "email": "email, mail, email address, player email, players email, contact",
    "born": "date of birth, dob, born, birthday, birth date",
    "character": "character, character name, characters name, char, char name, pc, pc name, ic name, "
    "hero, star, role, name of character, charakter, personnage",
    "faction": "faction, allegiance, fraktion",
    "archetype": "archetype, class, character class, klasse, archetyp",
    "kind": "kind, kind of character",
    "owner": "owner, companion of",
    "standing": "standing, status",
    "list": "quality, qualities, talent, skill, attribute, trait, abilities, ability, merit, advantage, power, perk, "
    "feat, stat, rating, qualities held, skills known",
    "backstory": "backstory, background, story, history, bio, biography",
    "secrets": "secret",
    "keep": "directors exception",
    IGNORE: "no, number, id, row, player id, player number, character id, character number, phone, "
    "phone number, mobile, tel, telephone, age, timestamp, "
    "events, events played, events attended, sessions, year, notes, comments, pronouns",
}
_FIELDS = NameIndex(column(key, key, "", *names.split(", ")) for key, names in _HEADERS.items())
STANDINGS = NameIndex(
    [
        column("active", "Active", "", "Alive", "Playing", "In play"),
        column("retired", "Retired"),
        column("dead", "Dead", "", "Deceased", "Killed", "Died"),
    ]
)
_PLAINLY_HEADERS = 4
_POINTS = re.compile(r"\b(xp|exp|ep|experience|story points|points|balance)\b")
_POINT_WORDS = {
    "unspent": r"unspent|unused|left|remaining|available|banked|current|free|spare|balance|to spend|not spent|saved",
    "spent": r"spent|used",
    "earned": r"earned|total|awarded|lifetime|gained",
}
_WRAPPING = re.compile(r"\b(final|rating|level|ranks?|score|total|skills?|attributes?|attr|traits?)\b", re.IGNORECASE)
_LIKE_A_RATING = re.compile(r"\d{1,2}([.,]0+)?|[•●*○]+|x|✓|✔|yes|true", re.IGNORECASE)


@dataclass(frozen=True)
class CharacterColumns:
    table: Table
    choices: list[str]
    corrected: dict[int, str]
    questions: dict[int, str]
    """What is asked about each column that nobody could place."""

    def holding(self, *choices: str) -> list[int]:
        return [index for index, choice in enumerate(self.choices) if choice in choices]

    @property
    def unread(self) -> list[str]:
        filled = self.table.filled_columns - self.questions.keys()
        return [self.table.title(index) for index in self.holding(IGNORE) if index in filled]


def choices_for(genre: rules.Genre) -> dict[str, dict[str, str]]:
    """What a column may be read as, with its label, under the heading of each group."""
    opener = opener_of(genre)
    lacks = {"faction": not genre.factions, "archetype": not genre.archetypes}
    groups = {
        _("The player"): {key: str(label) for key, label in PLAYER_FIELDS.items()},
        _("The character"): {key: str(label) for key, label in CHARACTER_FIELDS.items() if not lacks.get(key)}
        | {OWN + each.id: each.name for each in opener.columns},
        _("A final rating"): {TRAIT + key: name for key, name in opener.traits.names.items()},
        _("Ticked if it is held"): {HAS + key: name for key, name in opener.holdable.names.items()},
        _("Nothing"): {IGNORE: _("Do not import")},
    }
    return {heading: options for heading, options in groups.items() if options}


def read_columns(event: Event, file: File, said: Corrections) -> CharacterColumns:
    guesser = _Guesser(event)
    table = _read(file, said, lambda text: bool(guesser.by_header(text)))
    if any("@" in header and address_in(header) for header in table.headers):
        raise UnreadableFile(
            _("Row %(row)s holds a person, not headers. Add a row above that names the columns.", row=table.header_row)
        )
    table = _with_addresses_apart(table, guesser)
    corrected = {index: guesser.named(table.title(index), text) for index, text in chosen_columns(table, said).items()}
    remembered = {
        index: each for index, each in remembered_columns(event, KIND, table).items() if each in guesser.known
    }
    settled = remembered | corrected
    guesses = [settled.get(index) or guesser.guess(table, index) for index in range(len(table.headers))]
    _settle_names(table, guesses)
    questions = {}
    for index, guess in enumerate(guesses):
        if guess is None:
            questions[index] = _("This column may hold a name or a rating, and its header does not say which one.")
        elif guess not in (IGNORE, "list", "backstory", "secrets") and guesses.count(guess) > 1:
            # The latest correction holds, or else the first column.
            first = next((each for each in reversed(settled) if settled[each] == guess), guesses.index(guess))
            if index != first and table.column(index) != table.column(first):
                questions[index] = _(
                    "“%(other)s” holds the same thing. Say what this one is.", other=table.title(first)
                )
        elif guess in ("earned", "spent") and "unspent" not in guesses and not {"earned", "spent"} <= set(guesses):
            questions[index] = _("This does not say how many points are unspent. Say what it holds.")
    questions = {index: text for index, text in questions.items() if index in table.filled_columns}
    choices = [IGNORE if index in questions else guess or IGNORE for index, guess in enumerate(guesses)]
    return CharacterColumns(table, choices, corrected, questions)


def _read(file: File, said: Corrections, recognises: Callable[[str], bool]) -> Table:
    """With a row for each character, also where the file has a column for each."""
    table = read_table(file.content, recognises=recognises, sheet=said.tab, encoding=said.encoding)
    if sum(map(recognises, table.headers)) >= _PLAINLY_HEADERS:
        return table
    plain = read_table(file.content, sheet=said.tab or table.sheet or None, encoding=said.encoding)
    headers, *turned = zip(plain.headers, *(row.cells for row in plain.rows[:MAX_COLUMNS]), strict=True)
    if len(plain.rows) >= MAX_COLUMNS or sum(map(recognises, headers)) < max(_PLAINLY_HEADERS, len(headers) / 2):
        return table
    note = _("The file has a column for each character. Here, row 2 stands for its column B, row 3 for C, and so on.")
    rows = tuple(Row(number, cells) for number, cells in enumerate(turned, 2) if any(cells))
    return replace(plain, headers=headers, rows=rows, header_row=1, notes=(*plain.notes, note))


def _with_addresses_apart(table: Table, guesser: "_Guesser") -> Table:
    """With a column for the addresses, where players are written as "Jo <jo@example.org>" or by address alone."""
    fields = list(map(guesser.by_header, table.headers))
    if "email" in fields or "player" not in fields:
        return table
    at = fields.index("player")
    addresses = [address_in(row.cells[at]) or "" for row in table.rows]
    if not any(addresses):
        return table
    rows = []
    for row, address in zip(table.rows, addresses, strict=True):
        name = row.cells[at].rpartition("<")[0].strip(' "') if address else row.cells[at]
        rows.append(replace(row, cells=(*row.cells[:at], name, *row.cells[at + 1 :], address)))
    return replace(table, headers=(*table.headers, "Email"), rows=tuple(rows))


def _settle_names(table: Table, guesses: list[str | None]) -> None:
    """A column called "Name" holds whichever name no other column does. With an address beside it, it may be either."""
    has_player = "player" in guesses or "given-name" in guesses
    for index in (index for index, guess in enumerate(guesses) if guess == "name"):
        if "character" in guesses:
            guesses[index] = None if has_player else "player"
        else:
            guesses[index] = "character" if has_player or "email" not in guesses else None
    if "character" not in guesses and not table.headers[0] and guesses[0] == IGNORE and has_player:
        guesses[0] = None


class _Guesser:
    def __init__(self, event: Event) -> None:
        self.opener = opener_of(event.genre)
        self.own = NameIndex(self.opener.columns)
        self.known = {key for group in choices_for(event.genre).values() for key in group}
        self.people = HeaderGuesser(form_of(event, []))
        self.groups = {"faction": NameIndex(event.genre.factions), "archetype": NameIndex(event.genre.archetypes)}

    def named(self, title: str, text: str) -> str:
        """A choice as the screen sends it, or as someone types it: "Fighting" will do for "trait:fighting"."""
        if (choice := text if text in self.known else self.by_header(text)) not in self.known:
            raise Refused(
                _("“%(column)s” cannot be read as “%(choice)s”: there is no such field.", column=title, choice=text)
            )
        return str(choice)

    def by_header(self, header: str) -> str | None:
        if len(header) > 200:
            return None
        if spelling_of(header) in ("name", "fullname"):
            return "name"
        opener, numbered = self.opener, re.sub(r"\s*#?\d+$", "", header)
        indexes = (("", _FIELDS), (TRAIT, opener.traits), (OWN, self.own), (HAS, opener.holdable))
        for text in (header, numbered, _WRAPPING.sub("", header), header.partition("(")[0]):
            for prefix, index in indexes:
                if (found := index.find(text)) and prefix + found in self.known:
                    return prefix + found
        words = " ".join(re.findall(r"[^\W_]+", header.casefold()))
        if _POINTS.search(words) or words == "unspent":
            said = next((key for key, pattern in _POINT_WORDS.items() if re.search(rf"\b({pattern})\b", words)), None)
            return said or ("unspent" if _POINTS.fullmatch(words) else None)
        return None

    def guess(self, table: Table, index: int) -> str | None:
        """None where it must be asked."""
        header, cells = table.headers[index], [cell for cell in table.column(index)[:200] if not is_blank(cell)]
        found, rated = (
            self.by_header(header),
            2 * sum(bool(_LIKE_A_RATING.fullmatch(each)) for each in cells) > len(cells),
        )
        if rated and (trait := self.opener.traits.find(header)):
            return TRAIT + trait
        # "History" and "Power" may be a group's own traits, and "Contact" and "Status" may be about the player.
        misfits = {
            **dict.fromkeys(("list", "backstory", "secrets"), rated),
            "email": not any("@" in cell for cell in cells),
            "standing": not any(map(STANDINGS.find, cells)),
        }
        if found and not (cells and misfits.get(found)):
            return found
        if not cells:
            return IGNORE
        field = self.people.guess(header, cells).target.field.value
        if field in PLAYER_FIELDS:
            return field
        if rated:
            return None
        for key, group in self.groups.items():
            if all(map(group.find, cells)):
                return key
        return "list" if 2 * sum(map(self._lists_things, cells)) > len(cells) else IGNORE

    def _lists_things(self, cell: str) -> bool:
        names = (split_number(list(readings_of(item))[-1][0])[0] for item in split_items(cell[:500]))
        return any(self.opener.holdable.find(name) or self.opener.traits.find(name) for name in names)
