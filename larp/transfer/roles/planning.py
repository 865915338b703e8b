"""What importing some files of roles would do. It changes nothing."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field, replace

from larp.accounts.models import Actor
from larp.casting import content, roles
from larp.casting.models import Role
from larp.casting.quotas import WRITERS
from larp.casting.role_fields import MOST_FIELDS
from larp.casting.roles import RoleDetails
from larp.events.models import Event
from larp.events.rights import require
from larp.foundation.errors import Refused
from larp.foundation.i18n import _
from larp.ties import tie_writing
from larp.ties.models import Tie
from larp.transfer.roles.cells import is_blank
from larp.transfer.roles.columns import RoleColumns, read_columns
from larp.transfer.roles.headers import IGNORE, NAME_FIELDS, PLAYER_FIELD, TIE_FIELDS, Headers, is_word
from larp.transfer.roles.new_groups import NewGroups
from larp.transfer.roles.questions import Questions
from larp.transfer.roles.renaming import find_renamed
from larp.transfer.roles.rows import Identity, RoleRowReader, identity
from larp.transfer.roles.sources import RoleEntry, read_sources
from larp.transfer.roles.tie_changes import TieChange, tie_changes
from larp.transfer.roles.tie_lines import ListedTies, TieReader
from larp.transfer.sheets import Corrections, File, ImportProblem
from larp.transfer.tables import UnreadableFile

MOST_NEW_CHARACTERS = 1_000
OTHER_TIES = "Other ties"


@dataclass
class RoleChange:
    role: Role | None
    before: RoleDetails | None
    after: RoleDetails
    listed: ListedTies | None


@dataclass
class RoleImportPlan:
    event: Event
    columns: RoleColumns
    questions: Questions
    problems: list[ImportProblem]
    new_groups: NewGroups
    # In the order of the files.
    roles: dict[Identity, RoleChange] = field(default_factory=dict)
    ties: list[TieChange] = field(default_factory=list)
    # Whether each of the group's own fields that the files fill is for the player, by title.
    fields: dict[str, bool] = field(default_factory=dict)
    # Every written role's name, by its folded name.
    names: dict[str, str] = field(default_factory=dict)

    @property
    def blocked(self) -> bool:
        return any(problem.blocks for problem in self.problems)


def plan_import(actor: Actor, event: Event, files: Sequence[File], said: Corrections) -> RoleImportPlan:
    """Return what importing would do, with its problems. Raise `Refused` only for a file that cannot be read."""
    require(actor, event, *WRITERS)
    headers, questions = Headers(event), Questions(said.answers)
    sources = read_sources(event, headers, questions, files, said)
    stored = defaultdict(list)
    for role in roles.roles_of(event):
        stored[identity(roles.details_of(role))].append(role)
    names = {key[0]: alike[0].character.name for key, alike in stored.items() if alike[0].character}
    columns = read_columns(event, headers, sources.table, said, names.values())
    plan = RoleImportPlan(
        event, columns, questions, [*sources.problems, *columns.problems], NewGroups(event, questions), names=names
    )
    if not any(problem.blocks for problem in columns.problems):
        _RolePlanner(plan, headers, stored).read(sources.entries, tie_writing.ties_of(actor, event))
    if not plan.roles and not plan.blocked:
        raise UnreadableFile(_("The file gives no role. A sheet has a row a role, and a document a heading a role."))
    return plan


class _RolePlanner:
    def __init__(self, plan: RoleImportPlan, headers: Headers, stored: dict[Identity, list[Role]]) -> None:
        self._plan, self._event, self._columns, self._stored = plan, plan.event, plan.columns, stored
        self._rows = RoleRowReader(plan.event, headers, plan.columns, plan.questions, plan.new_groups)
        self._ties = TieReader(plan.names, headers, plan.columns, plan.questions)
        self._headers = headers
        self._entries: dict[Identity, list[RoleEntry]] = {}

    def read(self, entries: Sequence[RoleEntry], stored_ties: Sequence[Tie]) -> None:
        # A table of ties has a row a tie, and adds them to roles that may stand in another file.
        for entry in sorted(entries, key=self._has_only_ties):
            with self._noting(entry):
                self._identify(entry)
        if sum(len(key) == 1 and key not in self._stored for key in self._entries) > MOST_NEW_CHARACTERS:
            raise UnreadableFile(_("Import at most %(most)s new written roles at a time.", most=MOST_NEW_CHARACTERS))
        self._follow_renamed()
        for key, own in self._entries.items():
            with self._noting(own[0]):
                self._plan.roles[key] = self._change(key, own)
        self._plan_fields()
        self._plan_ties(stored_ties)

    def _has_only_ties(self, entry: RoleEntry) -> bool:
        fields = {self._columns.choices[index] for index in entry.cells} - {IGNORE, *NAME_FIELDS}
        return bool(entry.row and fields) and fields <= set(TIE_FIELDS)

    def _identify(self, entry: RoleEntry) -> None:
        name, filled = self._rows.name(entry), [cell for cell in entry.cells.values() if not is_blank(cell)]
        lone = len(filled) == 1 and len(entry.cells) > 2 and entry.row
        if not filled or is_word("no-role", name) or (lone and self._rows.is_note(name)):
            self._report(
                entry, _("This looks like a note, a heading or a total, not a role. It is not imported."), blocks=False
            )
            return
        key = self._rows.identity(entry)
        if (earlier := self._entries.get(key)) and not self._has_only_ties(entry):
            where = ImportProblem(earlier[0].row, "", "", file=earlier[0].file).place or _("An earlier heading")
            message = _("%(place)s is the same role: %(name)s. Give one of them another name.", place=where, name=name)
            raise Refused(message, field="name")
        if lone and key not in self._stored:
            message = _(
                "“%(name)s” has nothing but a name, and becomes a role. If it is a heading, delete it.", name=name
            )
            self._report(entry, message, blocks=False)
        self._entries.setdefault(key, []).append(entry)
        if len(key) == 1:
            self._plan.names[key[0]] = self._rows.name(self._entries[key][0])

    def _follow_renamed(self) -> None:
        """File each role that the writer says is renamed under its new name, so that it keeps its ties and player."""
        written = {key: alike[0] for key, alike in self._stored.items() if len(key) == len(alike) == 1}
        missing = {key[0]: roles.details_of(role) for key, role in written.items() if key not in self._entries}
        new = {}
        for key, own in self._entries.items() if missing else ():
            if len(key) == 1 and key not in self._stored:
                new[key[0]] = self._rows.words(own[0])
        is_whole_list = len(missing) <= len(written) - len(missing)
        for name, former in find_renamed(new, missing, self._plan.questions, is_whole_list=is_whole_list):
            entry = self._entries[name,][0]
            if former is None:
                message = _(
                    "“%(name)s” reads like a role that the file lacks. Say whether it is new or renamed.",
                    name=new[name].name,
                )
                self._report(entry, message, "name")
            elif (former,) not in self._stored:
                self._report(entry, _("Only one role can be %(name)s, renamed.", name=missing[former].name), "name")
            else:
                self._stored[name,] = self._stored.pop((former,))
                del self._plan.names[former]

    def _change(self, key: Identity, entries: list[RoleEntry]) -> RoleChange:
        role = self._only(key)
        before = roles.details_of(role) if role else None
        listed = self._listed(key, entries)
        after = self._rows.details(entries[0], before)
        if listed and (listed.kept or OTHER_TIES not in self._rows.own_titles.values()):
            after = self._with_kept_ties(after, listed)
        for topic in self._rows.unknown_topics(entries[0]):
            message = _("Players are not asked about “%(topic)s”, so casting will not heed it.", topic=topic[:100])
            self._report(entries[0], message, "content", blocks=False)
        if role is None:
            roles.check_details(self._event, self._plan.new_groups.without(after))
        elif after != before:
            roles.check_edit(self._event, role, self._plan.new_groups.without(after))
        return RoleChange(role, before, after, listed)

    def _only(self, key: Identity) -> Role | None:
        if len(alike := self._stored.get(key, [])) > 1:
            message = _(
                "The event has several roles called “%(name)s”. Rename all but one, on their own pages.", name=key[0]
            )
            raise Refused(message, field="name")
        return alike[0] if alike else None

    def _listed(self, key: Identity, entries: list[RoleEntry]) -> ListedTies | None:
        """None where nothing is said of its ties."""
        if len(key) > 1 or not any(each.cells.keys() & self._columns.holding(*TIE_FIELDS) for each in entries):
            return None
        listed = ListedTies()
        for entry in entries:
            self._ties.read(entry, listed)
            if listed.sides.pop(key[0], None):
                listed.faults.append(_("A role cannot be tied to itself."))
            for fault in dict.fromkeys(listed.faults):
                self._report(entry, fault, "ties")
            listed.faults.clear()
        for other in listed.sides:
            self._only((other,))
        return listed

    def _with_kept_ties(self, details: RoleDetails, listed: ListedTies) -> RoleDetails:
        fields = dict(details.fields)
        own = fields.pop(OTHER_TIES, "")
        lines = [own] if OTHER_TIES in self._rows.own_titles.values() else []
        for side in listed.kept:
            lines.append(side.text if side.text.startswith(side.name) else f"**{side.name}** {side.text}".strip())
            self._plan.fields[OTHER_TIES] = self._headers.own_field(OTHER_TIES) in (None, PLAYER_FIELD)
        words = "\n\n".join(filter(None, lines))
        return replace(details, fields=fields | ({OTHER_TIES: words} if words else {}))

    def _plan_fields(self) -> None:
        fields = self._plan.fields
        for index, title in self._rows.own_titles.items():
            # Of two columns that fill one field, one for staff decides.
            fields[title] = fields.get(title, True) and self._columns.choices[index] == PLAYER_FIELD
        if len(fields.keys() | {each.title for each in self._headers.own_fields.values()}) > MOST_FIELDS:
            message = _("Roles have at most %(most)s fields of your own. Leave some columns out.", most=MOST_FIELDS)
            self._plan.problems.append(ImportProblem(0, "", message, blocks=True))

    def _plan_ties(self, stored_ties: Sequence[Tie]) -> None:
        key_of = {alike[0].character_id: key[0] for key, alike in self._stored.items() if len(key) == len(alike) == 1}
        stored = {
            (key_of[tie.character_id], key_of[tie.other_character_id]): tie
            for tie in stored_ties
            if key_of.keys() >= set(tie.character_ids)
        }
        listed = {key[0]: change.listed for key, change in self._plan.roles.items() if change.listed}
        for change in tie_changes(listed, stored):
            writer = next(key for key in change.pair if key in listed)
            with self._noting(self._entries[writer,][0], "ties"):
                if change.after:
                    tie_writing.check_words(change.after)
                    content.check_content(self._event, change.after.content, sides=False)
                self._plan.ties.append(change)

    @contextmanager
    def _noting(self, entry: RoleEntry, about: str = "") -> Iterator[None]:
        try:
            yield
        except Refused as refusal:
            self._report(entry, refusal.message, about or refusal.field or "")

    def _report(self, entry: RoleEntry, message: str, about: str = "", *, blocks: bool = True) -> None:
        titles = [self._columns.table.title(index) for index in self._columns.holding(about) if index in entry.cells]
        # A document has no rows to go by.
        place = [*([] if entry.row else [self._rows.name(entry)[:100]]), *titles[:1]]
        self._plan.problems.append(ImportProblem(entry.row, ", ".join(place), message, blocks, entry.file))
