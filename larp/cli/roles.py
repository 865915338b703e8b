"""``larp roles import``."""

import json
from collections import Counter
from pathlib import Path

import click

from larp.accounts.models import HOST
from larp.cli.import_options import answer_option, event_option, problems_as_json, read_file, sheet_options
from larp.cli.installation import installation
from larp.database import lock
from larp.events.campaigns import event_named
from larp.foundation.errors import Refused
from larp.foundation.text import one_line
from larp.transfer.roles.differences import OUTCOMES, RoleDifferences, differences_in, notes_on
from larp.transfer.roles.headers import IGNORE
from larp.transfer.roles.importing import import_roles
from larp.transfer.roles.planning import RoleChange, RoleImportPlan, plan_import
from larp.transfer.roles.renaming import NEW
from larp.transfer.sheets import Corrections, File, ImportProblem

LONGEST_QUOTE = 70


@click.group()
def roles() -> None:
    """Work with an event's written roles."""


@roles.command("import")
@click.argument("files", nargs=-1, required=True, metavar="FILE...", type=click.Path(path_type=Path, readable=False))
@event_option
@sheet_options
@answer_option("Say what a word in the file means: a faction, a need, a strength, a role's name, or keep.")
def import_(
    files: tuple[Path, ...],
    *,
    slug: str,
    dry_run: bool,
    as_json: bool,
    columns: dict[str, str],
    answers: dict[str, str],
    tab: str | None,
    encoding: str | None,
) -> None:
    """Read written roles from sheets, or from Word or Markdown documents: all of them, or none."""
    said = Corrections({**columns}, answers, tab=tab, encoding=encoding)
    prefix = f"{files[0]}: " if len(files) == 1 else ""
    with installation():
        event = event_named(slug)
        try:
            read = [_read(path, named=not prefix) for path in files]
            plan = plan_import(HOST, event if dry_run else lock(event), read, said)
        except Refused as refusal:
            if as_json:
                click.echo(_as_json([], [ImportProblem(0, "", refusal.message, blocks=True)]))
            raise Refused(prefix + refusal.message) from refusal
        found = differences_in(plan)
        output = _as_json(found, plan.problems) if as_json else _summary(found, dry_run=dry_run)
        if plan.blocked:
            if as_json:
                click.echo(output)
            raise Refused(_what_to_settle(plan, prefix))
        warnings = _warnings(plan) + ([] if dry_run else import_roles(HOST, plan))
    for warning in warnings:
        click.echo(prefix + warning, err=True)
    click.echo(output)


def _read(path: Path, *, named: bool) -> File:
    try:
        return read_file(path)
    except Refused as refusal:
        raise Refused(f"{path}: {refusal.message}" if named else refusal.message) from refusal


def _what_to_settle(plan: RoleImportPlan, prefix: str) -> str:
    lines = [f"{prefix}{problem}" for problem in plan.problems if problem.blocks]
    open_questions = {key: each for key, each in plan.questions.asked.items() if not each.chosen}
    way = "Mend the file, or say what a column holds with --column 'HEADER=FIELD'."
    if any(key.startswith("ties:") for key in open_questions):
        way += " Add --answer 'NAME=ROLE' for a name in a tie, or --answer 'NAME=keep' for someone who is no role."
    if any(key.startswith("renamed:") for key in open_questions):
        way += " Add --answer 'NAME=FORMER NAME' for a role that is renamed, or --answer 'NAME=new' for a new one."
    if any(not key.startswith(("ties:", "renamed:")) for key in open_questions):
        way += " Add --answer 'TEXT=ANSWER' to say what a word means."
    return "\n".join([*lines, f"Nothing was imported. {way}"])


def _warnings(plan: RoleImportPlan) -> list[str]:
    table, lines = plan.columns.table, notes_on(plan)
    if plan.columns.unplaced:
        lines.append("To file a column elsewhere, add --column 'HEADER=FIELD', such as backstory or player-field.")
    if unread := [table.title(index) for index in plan.columns.holding(IGNORE) if index in table.filled_columns]:
        lines.append(f"These columns are not read: {', '.join(unread)}.")
    for key, each in plan.questions.asked.items():
        if key.startswith("renamed:") and each.chosen == NEW:
            lines.append(
                f"“{each.text}” is read as a new role. If it is renamed, add --answer '{each.text}=FORMER NAME'."
            )
        if key == each.text:
            other = next(option for option in each.options if option != each.chosen)
            lines.append(f"The heading “{key}” is read as a {each.chosen}. If it is not, add --answer '{key}={other}'.")
    return [*table.notes, *lines, *map(str, plan.problems)]


def _summary(found: list[RoleDifferences], *, dry_run: bool) -> str:
    lines = []
    for role in found:
        if role.outcome != "unchanged":
            lines.append(f"{role.outcome}: {role.title}")
        if role.outcome == "changed":
            lines += [f"  {label}: {_quoted(before)} -> {_quoted(after)}" for label, before, after in role.differences]
    counts = Counter(role.outcome for role in found)
    total = "1 role" if len(found) == 1 else f"{len(found)} roles"
    verdict = "Nothing changed." if counts["unchanged"] == len(found) else "Imported."
    outcomes = ", ".join(f"{counts[each]} {each}" for each in OUTCOMES if counts[each])
    return "\n".join(
        [*lines, f"{total}: {outcomes}. {'This was a dry run: nothing was changed.' if dry_run else verdict}"]
    )


def _quoted(text: str) -> str:
    text = one_line(text)
    return f"“{text[:LONGEST_QUOTE]}{'…' * (len(text) > LONGEST_QUOTE)}”" if text else "nothing"


def _as_json(found: list[RoleDifferences], problems: list[ImportProblem]) -> str:
    listed = [_role(each, each.change) for each in found if each.change]
    return json.dumps({"roles": listed, "problems": problems_as_json(problems)})


def _role(found: RoleDifferences, change: RoleChange) -> dict[str, object]:
    sides = change.listed.sides.values() if change.listed else ()
    return {
        "name": change.after.name,
        **vars(change.after),
        "seats": 1 if change.after.written else change.after.seats,
        "ties": [vars(side) for side in sides],
        "outcome": found.outcome,
        "changes": [each._asdict() for each in found.differences] if change.role else [],
    }
