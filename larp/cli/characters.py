"""``larp characters import`` and ``larp characters export``."""

import json
from collections import Counter
from pathlib import Path

import click

from larp.accounts.models import HOST
from larp.cli.import_options import (
    answer_option,
    dates_option,
    event_option,
    problems_as_json,
    read_file,
    sheet_options,
)
from larp.cli.installation import installation
from larp.database import lock
from larp.events.campaigns import event_named
from larp.foundation.errors import Refused
from larp.foundation.files import write_whole
from larp.transfer.characters.exporting import character_table
from larp.transfer.characters.importing import import_characters
from larp.transfer.characters.planning import CharacterChange, CharacterImportPlan, Rulings, plan_import
from larp.transfer.sheets import Corrections, ImportProblem
from larp.transfer.tables import write_csv, write_xlsx
from rules.verdicts import codes

PROBLEMS_NAMED = 50


@click.group()
def characters() -> None:
    """Bring in a running campaign's characters, or export them."""


@characters.command("import")
@click.argument("file", type=click.Path(path_type=Path, readable=False))
@event_option
@click.option("--as-is", is_flag=True, help="Keep each broken rule as the Director's exception.")
@sheet_options
@answer_option("Say which thing a name in the file means, or keep it as a note, or settle a player's row.")
@dates_option
@click.option("--no-mail", is_flag=True, help="Do not mail the links by which players claim their places.")
def import_(
    file: Path,
    *,
    slug: str,
    as_is: bool,
    dry_run: bool,
    as_json: bool,
    columns: dict[str, str],
    answers: dict[str, str],
    dates: str | None,
    tab: str | None,
    encoding: str | None,
    no_mail: bool,
) -> None:
    """Read a sheet with a row for each character: all of them, or none. Each player gets a place."""
    said = Corrections({**columns}, answers, dates, tab, encoding)
    with installation():
        event = event_named(slug)
        try:
            plan = plan_import(HOST, event if dry_run else lock(event), read_file(file), said, Rulings(keep_all=as_is))
            changed = not (dry_run or plan.blocking) and import_characters(HOST, plan, invite=not no_mail) is not None
        except Refused as refusal:
            if as_json:
                click.echo(_as_json([], [ImportProblem(0, "", refusal.message, blocks=True)]))
            raise Refused(f"{file}: {refusal.message}") from refusal
        output = _as_json(plan.changes, plan.problems) if as_json else _summary(plan, dry_run=dry_run, changed=changed)
        if plan.blocking:
            if as_json:
                click.echo(output)
            raise Refused(_what_to_settle(file, plan.blocking))
    unread = [f"These columns are not read: {', '.join(plan.columns.unread)}."] if plan.columns.unread else []
    for warning in (*plan.columns.table.notes, *unread, *plan.problems):
        click.echo(f"{file}: {warning}", err=True)
    click.echo(output)


@characters.command()
@event_option
@click.option("--out", required=True, type=click.Path(path_type=Path), metavar="FILE", help="A .csv or .xlsx file.")
def export(slug: str, out: Path) -> None:
    """Write the event's characters, with their players and secrets, as a sheet that imports again."""
    if out.suffix.lower() not in (".csv", ".xlsx"):
        raise click.BadParameter("End its name with .csv or .xlsx.", param_hint="--out")
    with installation():
        headers, rows = character_table(HOST, event_named(slug))
    write_whole(out, write_csv(headers, rows) if out.suffix.lower() == ".csv" else write_xlsx(headers, rows))
    click.echo(f"{_counted(len(rows))} written to {out}.")


def _what_to_settle(file: Path, blocking: list[ImportProblem]) -> str:
    named = blocking[:PROBLEMS_NAMED]
    lines = [f"{file}: {problem}" for problem in named]
    if len(blocking) > len(named):
        lines.append(f"There are {len(blocking) - len(named)} more. --json lists them all.")
    options = list(dict.fromkeys(problem.option for problem in named if problem.option))
    lines.append(f"Nothing was imported. Mend the file{', or add:' if options else '.'}")
    keeps = ", which keeps each broken rule as the Director's exception"
    return "\n".join([*lines, *(f"  {option}{keeps * (option == '--as-is')}" for option in options)])


def _counted(number: int) -> str:
    return "1 character" if number == 1 else f"{number} characters"


def _summary(plan: CharacterImportPlan, *, dry_run: bool, changed: bool) -> str:
    outcomes = ", ".join(f"{count} {each}" for each, count in Counter(each.outcome for each in plan.changes).items())
    verdict = "This was a dry run: nothing was changed." if dry_run else "Imported." if changed else "Nothing changed."
    return f"{_counted(len(plan.changes))}: {outcomes}. {verdict}"


def _as_json(changes: list[CharacterChange], problems: list[ImportProblem]) -> str:
    return json.dumps({"characters": list(map(_character, changes)), "problems": problems_as_json(problems)})


def _character(change: CharacterChange) -> dict[str, object]:
    read, stated = change.read, change.stated
    broken = read.opening.problems if read.opening else ()
    unread = list(dict.fromkeys("unknown" if each.option else "bad-choice" for each in read.faults))
    return {
        "id": change.existing.id if change.existing else None,
        "name": read.name,
        "email": change.player.email or None if change.player else None,
        "problems": unread or codes(broken),
        "messages": [each.message for each in read.faults] + [each.message for each in broken],
        "row": read.row.number,
        "outcome": change.outcome,
        **({"ratings": {k: n for k, n in stated.ratings.items() if n}, "balance": stated.balance} if stated else {}),
    }
