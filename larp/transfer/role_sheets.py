"""An event's roles and ties as a spreadsheet, out and in. An import adds and updates, and never removes."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, field

from larp.accounts.models import Actor
from larp.casting import content, quotas, roles
from larp.casting.content import Content
from larp.casting.models import Group, Role, Tie
from larp.casting.roles import RoleDetails
from larp.events.models import Event
from larp.events.rights import require
from larp.foundation.database import lock, session
from larp.foundation.errors import Refused
from larp.foundation.i18n import _
from larp.story import ties
from larp.transfer.role_rows import HEADERS, Identity, RoleSheet, identity, written_identity
from larp.transfer.tables import Cell, Row, UnreadableFile
from larp.workflows.recast import recheck

MOST_NEW_CHARACTERS = 1_000


@dataclass
class Report:
    added: int = 0
    changed: int = 0
    ties: int = 0
    notes: list[str] = field(default_factory=list)
    # By row number. With any, nothing is imported.
    problems: list[tuple[int, str]] = field(default_factory=list)


def role_table(actor: Actor, event: Event) -> tuple[list[str], list[list[Cell]]]:
    require(actor, event, *quotas.WRITERS)
    names, topic_names = quotas.group_names(event.genre), content.topic_names(event)
    details = {role.id: roles.details_of(role) for role in roles.roles_of(event)}
    in_use = {key for each in details.values() for key in each.content}
    topics = [key for key in topic_names if ":" not in key or key in in_use]
    tied: dict[int, list[str]] = {}
    for (one, other), tie in _ties_between_roles(actor, event).items():
        strengths = ", ".join(f"{key} {strength}" for key, strength in tie.content.items())
        tied.setdefault(one, []).append(f"{details[other].name} | {tie.text} | {strengths}".strip())
    rows: list[list[Cell]] = [
        [
            "Written" if each.written else "Open",
            each.name,
            names.get((Group.FACTION, each.faction), ""),
            names.get(quotas.house_key(each.faction, each.house), ""),
            names.get((Group.ARCHETYPE, each.archetype), ""),
            *(each.seats, each.teaser, each.backstory, each.secrets, "\n".join(tied.get(role_id, ()))),
            *(each.content.get(key, 0) for key in topics),
        ]
        for role_id, each in sorted(details.items(), key=lambda item: not item[1].written)
    ]
    return [spellings[0] for spellings in HEADERS.values()] + [topic_names[key] for key in topics], rows


def import_roles(actor: Actor, event: Event, data: bytes, *, dry_run: bool = False) -> Report:
    """All of the file or none of it. A column that it lacks is left as it is."""
    require(actor, event, *quotas.WRITERS)
    sheet = RoleSheet(event, data)
    lock(event)
    with session.begin_nested() as attempt:
        report = _import(actor, event, sheet)
        if dry_run or report.problems:
            attempt.rollback()
        else:
            recheck(event)
    report.problems.sort()
    return report


def _import(actor: Actor, event: Event, sheet: RoleSheet) -> Report:
    report = Report(notes=sheet.notes)
    stored: dict[Identity, list[Role]] = {}
    for role in roles.roles_of(event):
        stored.setdefault(identity(roles.details_of(role)), []).append(role)
    seen: dict[Identity, int] = {}
    new: list[RoleDetails] = []
    for row in sheet.table.rows:
        with _noted(report, row):
            key = sheet.identity(row)
            if seen.setdefault(key, row.number) != row.number:
                raise Refused(_("Row %(row)s is the same role. Give one of them another name.", row=seen[key]))
            if key not in stored:
                new.append(sheet.details(row, None))
                continue
            role = _only(stored[key])
            if (details := sheet.details(row, before := roles.details_of(role))) != before:
                roles.edit_role(actor, event, role, details)
                report.changed += 1
    if sum(each.written for each in new) > MOST_NEW_CHARACTERS:
        raise UnreadableFile(_("A file adds at most %(most)s written roles. Split it.", most=MOST_NEW_CHARACTERS))
    if not report.problems:
        stored |= {identity(each): [role] for each, role in zip(new, roles.add_roles(actor, event, new), strict=True)}
        report.added = len(new)
        _import_ties(actor, event, sheet, stored, report)
    return report


def _import_ties(
    actor: Actor, event: Event, sheet: RoleSheet, stored: Mapping[Identity, list[Role]], report: Report
) -> None:
    rows = _ties_between_roles(actor, event)
    before = {frozenset(pair): (tie.text, dict(tie.content)) for pair, tie in rows.items()}
    described: dict[frozenset[int], tuple[str, Content]] = {}
    saved = set()
    for row in sheet.table.rows:
        with _noted(report, row):
            role = stored[sheet.identity(row)][0]
            for name, description in sheet.ties(row, lambda name: written_identity(name) in stored):
                other = _only(stored[written_identity(name)])
                pair = frozenset((role.id, other.id))
                if description and described.setdefault(pair, description) != description:
                    raise Refused(_("The tie to %(name)s is described differently in another row.", name=name))
                wanted = described.get(pair) or before.get(pair, ("", {}))
                if before.get(pair) != wanted:
                    ties.save_tie(actor, event, role, other, *wanted)
                    saved.add(pair)
    report.ties = len(saved)


def _ties_between_roles(actor: Actor, event: Event) -> dict[tuple[int, int], Tie]:
    role_of = {role.character_id: role.id for role in roles.roles_of(event)}
    between = [tie for tie in ties.ties_of(actor, event) if all(each in role_of for each in tie.character_ids)]
    return {(role_of[tie.character_id], role_of[tie.other_character_id]): tie for tie in between}


def _only(alike: list[Role]) -> Role:
    if len(alike) > 1:
        raise Refused(_("The event has several roles like this one. Give them different names on their own pages."))
    return alike[0]


@contextmanager
def _noted(report: Report, row: Row) -> Iterator[None]:
    try:
        yield
    except Refused as refusal:
        column = HEADERS.get(refusal.field or "")
        report.problems.append((row.number, f"{column[0]}: {refusal.message}" if column else refusal.message))
