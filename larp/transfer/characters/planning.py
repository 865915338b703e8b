"""Working out what a sheet of characters would do to a campaign. Nothing here writes."""

import enum
from collections import defaultdict
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field, replace

import sqlalchemy as sa

import rules
from larp.accounts.models import Actor
from larp.characters import bringing_in
from larp.characters.access import DIRECTING, is_in_scope
from larp.characters.game_parts import opener_of
from larp.characters.lifecycle import active_characters
from larp.characters.models import LEAD, Character, Standing
from larp.characters.sheets import creation_of, ledgers_of
from larp.database import session
from larp.events.models import Event
from larp.events.rights import require, roles_of
from larp.foundation.i18n import _, _l
from larp.foundation.text import fold
from larp.transfer.character_models import CharacterImport
from larp.transfer.characters.columns import CharacterColumns, read_columns
from larp.transfer.characters.players import SheetPlayer, SheetPlayers, read_players
from larp.transfer.characters.rows import RowReader, SheetCharacter
from larp.transfer.roles.questions import Questions
from larp.transfer.sheets import Corrections, File, ImportProblem
from larp.transfer.tables import Row, UnreadableFile
from rules.genre import unreversed
from rules.opening import StatedSheet

MOST_CHARACTERS = 5_000


class CharacterOutcome(enum.StrEnum):
    NEW = "new"
    CORRECTED = "corrected"
    UNCHANGED = "unchanged"
    LEFT = "left"
    UNREAD = "unread"


OUTCOMES = {
    CharacterOutcome.NEW: _l("New"),
    CharacterOutcome.CORRECTED: _l("Corrected"),
    CharacterOutcome.UNCHANGED: _l("Already here"),
    CharacterOutcome.LEFT: _l("Left as it is here"),
    CharacterOutcome.UNREAD: _l("To be settled"),
}


@dataclass(frozen=True)
class Rulings:
    """What the Director has said about the characters that break a rule."""

    keep_all: bool = False
    kept_rows: Collection[int] = ()
    mended: Mapping[tuple[int, int], str] = field(default_factory=dict)
    """Cells typed over, by row number and column index."""


@dataclass
class CharacterChange:
    read: SheetCharacter
    player: SheetPlayer | None
    existing: Character | None = None
    outcome: CharacterOutcome = CharacterOutcome.UNREAD
    stated: StatedSheet | None = None
    """The sheet as it was understood."""
    gains_player: bool = False
    """It is here without a player, and has never had one."""

    @property
    def is_written(self) -> bool:
        return self.outcome in (CharacterOutcome.NEW, CharacterOutcome.CORRECTED)

    @property
    def broken(self) -> Sequence[rules.RuleProblem]:
        return self.read.opening.problems if self.read.opening and self.is_written else ()


@dataclass
class CharacterImportPlan:
    event: Event
    file_name: str
    columns: CharacterColumns
    questions: Questions
    players: SheetPlayers = field(default_factory=SheetPlayers)
    changes: list[CharacterChange] = field(default_factory=list)
    problems: list[ImportProblem] = field(default_factory=list)

    @property
    def blocking(self) -> list[ImportProblem]:
        return [each for each in self.problems if each.blocks]


def plan_import(actor: Actor, event: Event, file: File, said: Corrections, rulings: Rulings) -> CharacterImportPlan:
    require(actor, event, *DIRECTING)
    columns = read_columns(event, file, said)
    table = columns.table
    if len(table.rows) > MOST_CHARACTERS:
        raise UnreadableFile(_("The file has more than %(most)s characters. Split it.", most=f"{MOST_CHARACTERS:,}"))
    plan = CharacterImportPlan(event, file.name, columns, Questions(_earlier_answers(event) | dict(said.answers)))
    for index, question in columns.questions.items():
        option = f"--column '{table.title(index)}=FIELD', where FIELD is a trait, character, player, unspent or ignore"
        plan.problems.append(ImportProblem(table.header_row, table.title(index), question, True, option=option))
    if not columns.holding("character"):
        message = _("No column of the characters' names was found. Each character needs a row. Say which column it is.")
        plan.problems.append(ImportProblem(table.header_row, "", message, True, option="--column 'HEADER=character'"))
        return plan
    if not columns.holding("unspent", "earned"):
        message = _(
            "No column says what is unspent, so each starts with 0 %(currency)s.", currency=event.genre.currency
        )
        plan.problems.append(ImportProblem(table.header_row, "", message))
    rows = [_mended(row, rulings) for row in table.rows if not _is_a_remark(plan, row)]
    plan.players = read_players(actor, event, file.name, columns, rows, said)
    reader = RowReader(event.genre, columns, plan.questions)
    for row in (row for row in rows if row.number not in plan.players.left_out):
        read = reader.read(row)
        read.kept |= rulings.keep_all or row.number in rulings.kept_rows
        plan.changes.append(CharacterChange(read, plan.players.by_row.get(row.number)))
        plan.problems += dict.fromkeys(read.faults)
    if not plan.changes:
        plan.problems.append(ImportProblem(table.header_row, "", _("The file has no characters."), blocks=True))
    judge_changes(actor, plan)
    plan.problems = sorted([*plan.problems, *plan.players.problems], key=lambda each: each.row)
    return plan


def judge_changes(actor: Actor, plan: CharacterImportPlan) -> None:
    """Give each change its outcome, and the plan what must be said about them."""
    genre = plan.event.genre
    for change in plan.changes:
        if opening := change.read.opening:
            change.stated = _stated(genre, opening.creation, [opening.entry])
    _drop_repeats(plan)
    _Matcher(actor, plan).match()
    _check_owners(plan)
    _note_second_leads(plan)
    for change in (each for each in plan.changes if each.is_written):
        kept = change.read.kept
        for problem in change.broken:
            exception = " " + _("It is kept as the Director's exception.") if kept else ""
            _report(plan, change, problem.message + exception, blocks=not kept, option="" if kept else "--as-is")
        for note in change.read.opening.notes if change.read.opening else ():
            _report(plan, change, note)
        if noted := change.read.noted:
            _report(plan, change, _("Kept only as a note in the ledger: %(things)s.", things="; ".join(noted)))


def _earlier_answers(event: Event) -> dict[str, str]:
    standing = sa.select(CharacterImport.answers).join(Event).where(Event.campaign_id == event.campaign_id)
    earlier = session.scalars(standing.where(CharacterImport.undone_at.is_(None)).order_by(CharacterImport.id))
    return {key: answer for answers in earlier for key, answer in answers.items()}


def _mended(row: Row, rulings: Rulings) -> Row:
    cells = (rulings.mended.get((row.number, index), cell) for index, cell in enumerate(row.cells))
    return replace(row, cells=tuple(cells))


def _is_a_remark(plan: CharacterImportPlan, row: Row) -> bool:
    """A heading between groups, a footnote or a line of totals."""
    columns, filled = plan.columns, [index for index, cell in enumerate(row.cells) if cell]
    is_alone = len(filled) == 1 and len(columns.table.filled_columns) > 3 and "@" not in row.cells[filled[0]]
    is_total = fold(row.cells[filled[0]]).strip(": ") in ("total", "totals", "sum", "average")
    if is_alone or (is_total and not any("@" in cell for cell in row.cells)):
        message = _("This row looks like a note or a total, not a character. It is not imported.")
        plan.problems.append(ImportProblem(row.number, columns.table.title(filled[0]), message))
        return True
    return False


def _stated(genre: rules.Genre, creation: rules.Creation, entries: Sequence[rules.Entry]) -> StatedSheet:
    stated = opener_of(genre).state(genre.replay(creation, entries))
    identity = {key: value for key, value in stated.identity.items() if value and (key, value) != ("kind", LEAD)}
    return replace(stated, identity=identity, held=sorted(stated.held))


def _report(
    plan: CharacterImportPlan, change: CharacterChange, message: str, *, blocks: bool = False, option: str = ""
) -> None:
    title, read = plan.columns.table.title(plan.columns.holding("character")[0]), change.read
    plan.problems.append(ImportProblem(read.row.number, title, f"{read.name}: {message}", blocks, option=option))


def _drop_repeats(plan: CharacterImportPlan) -> None:
    seen: dict[object, CharacterChange] = {}
    for change in [each for each in plan.changes if each.stated]:
        read = change.read
        first = seen.setdefault((fold(read.name), change.player, fold(read.owner), read.standing), change)
        if first is not change and first.stated == change.stated:
            _report(plan, change, _("This repeats row %(row)s, and is read once.", row=first.read.row.number))
            plan.changes = [each for each in plan.changes if each is not change]
        elif first is not change:
            message = _("Row %(row)s has the same character with another sheet. Keep one.", row=first.read.row.number)
            _report(plan, change, message, blocks=True)


class _Matcher:
    """Finds each row's character by its name. Two players may each have a Marcus."""

    def __init__(self, actor: Actor, plan: CharacterImportPlan) -> None:
        self.plan, self.genre, event = plan, plan.event.genre, plan.event
        # Staff of one event never reach the characters of another.
        scope = event if roles_of(actor, event.campaign).isdisjoint(DIRECTING) else event.campaign
        approved = is_in_scope(scope), Character.creation.is_not(None), Character.standing != Standing.SHELVED
        names = {fold(change.read.name) for change in plan.changes}
        self.named: dict[str, list[Character]] = defaultdict(list)
        for character in session.scalars(sa.select(Character).where(*approved).order_by(Character.id)):
            if fold(character.name) in names:
                self.named[fold(character.name)].append(character)
        found = [each for alike in self.named.values() for each in alike]
        self.ledgers, self.untouched = ledgers_of(found), bringing_in.untouched(found)
        self.never_given = bringing_in.never_given(found)

    def match(self) -> None:
        readable = [each for each in self.plan.changes if each.stated]
        for fits in (self._is_theirs_and_same, self._is_theirs, self._is_same, self._may_be_theirs):
            for change in (each for each in readable if each.existing is None):
                alike = self.named[fold(change.read.name)]
                if character := next((each for each in alike if fits(change, each)), None):
                    alike.remove(character)
                    change.existing = character
        for change in readable:
            change.outcome = self._outcome(change)
            if (character := change.existing) and change.player and change.outcome is not CharacterOutcome.LEFT:
                change.gains_player = character.id in self.never_given
                if not (change.gains_player or self._is_theirs(change, character)):
                    _report(self.plan, change, _("It has another player here, or none. That stays as it is."))

    def _is_theirs(self, change: CharacterChange, character: Character) -> bool:
        return bool(change.player and character.player_id and change.player.account_id == character.player_id)

    def _is_theirs_and_same(self, change: CharacterChange, character: Character) -> bool:
        return self._is_theirs(change, character) and self._is_same(change, character)

    def _may_be_theirs(self, change: CharacterChange, character: Character) -> bool:
        return not (change.player and character.player_id)

    def _is_same(self, change: CharacterChange, character: Character) -> bool:
        """As it is now, or as it was brought in."""
        entries = unreversed(self.ledgers[character.id])
        opening = [each for each in entries if each.kind is rules.EntryKind.OPENING]
        return change.stated == _stated(self.genre, creation_of(character), entries) or (
            bool(opening) and change.stated == _stated(self.genre, character.creation or {}, opening)
        )

    def _outcome(self, change: CharacterChange) -> CharacterOutcome:
        if (character := change.existing) is None:
            if self.named[fold(change.read.name)]:
                _report(self.plan, change, _("Another player has a character of this name. This is a second one."))
            return CharacterOutcome.NEW
        read, is_same = change.read, self._is_same(change, character)
        if character.id in self.untouched:
            words = (read.backstory, character.backstory), (read.secrets, character.secrets)
            is_same &= all(not new or fold(new) == fold(old) for new, old in words)
            is_same &= not self.plan.columns.holding("standing") or read.standing is character.standing
            return CharacterOutcome.UNCHANGED if is_same else CharacterOutcome.CORRECTED
        if is_same:
            return CharacterOutcome.UNCHANGED
        message = _("It is here with another sheet and a history of its own, so this row changes nothing.")
        _report(self.plan, change, message)
        return CharacterOutcome.LEFT


def owner_among(plan: CharacterImportPlan, companion: CharacterChange) -> CharacterChange | None:
    named = [
        each for each in plan.changes if fold(each.read.name) == fold(companion.read.owner) and not each.read.owner
    ]
    return next((each for each in named if each.player == companion.player), named[0] if len(named) == 1 else None)


def _check_owners(plan: CharacterImportPlan) -> None:
    owned = {kind.id for kind in plan.event.genre.character_kinds if kind.owner_quality}
    for change in (each for each in plan.changes if each.outcome is CharacterOutcome.NEW and each.stated):
        if not (change.stated and change.stated.identity.get("kind") in owned):
            change.read.owner = ""
        elif not owner_among(plan, change):
            message = _("A companion needs a column Owner, with the name of one character in this file.")
            _report(plan, change, message, blocks=True)


def _note_second_leads(plan: CharacterImportPlan) -> None:
    leads = [
        (each, each.player)
        for each in plan.changes
        if each.player and each.stated and "kind" not in each.stated.identity and each.read.standing is Standing.ACTIVE
    ]
    here = active_characters(plan.event.campaign, [player.account_id for _each, player in leads if player.account_id])
    has: dict[int | str, str] = {key: each.name for key, each in here.items()}
    for change, player in (pair for pair in leads if pair[0].outcome is CharacterOutcome.NEW):
        if other := has.get(key := player.account_id or player.email):
            message = _(
                "Its player also has %(other)s. Unless they are cast already, they play the newer one.", other=other
            )
            _report(plan, change, message)
        has[key] = change.read.name
