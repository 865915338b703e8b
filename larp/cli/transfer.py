"""``larp import`` and ``larp export``."""

import json
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path

import click
import sqlalchemy as sa

from larp.accounts.models import HOST
from larp.cli.import_options import (
    answer_option,
    dates_option,
    event_option,
    problems_as_json,
    read_file,
    sheet_options,
)
from larp.cli.installation import TerminalProgress, installation
from larp.database import count_rows
from larp.events.campaigns import event_named
from larp.foundation.errors import Refused
from larp.foundation.files import write_whole
from larp.jobs.progress import ignore_progress
from larp.registration.models import Registration
from larp.transfer.roster_export import FORMATS, roster_table
from larp.transfer.sheets import Corrections, ImportProblem
from larp.transfer.signup_changes import ImportOutcome, RegistrationChange
from larp.transfer.signup_import import ImportBlocked, check_ready, import_sheet
from larp.transfer.signup_plan import SignupImportPlan, plan_import
from larp.transfer.signup_sheet import read_sheet

# Fewer are done before anyone wonders whether it is working.
MANY_ROWS = 500
PROBLEMS_NAMED = 50


@click.command("import")
@click.argument("file", type=click.Path(path_type=Path, readable=False))
@event_option
@sheet_options
@answer_option("Say what a cell's text means, or settle a row.")
@dates_option
@click.option("--skip-bad-rows", is_flag=True, help="Leave out the rows that cannot be imported.")
@click.option("--no-mail", is_flag=True, help="Do not mail the links by which people claim their places.")
def import_(
    file: Path,
    *,
    slug: str,
    dry_run: bool,
    as_json: bool,
    dates: str | None,
    columns: dict[str, str],
    answers: dict[str, str],
    tab: str | None,
    encoding: str | None,
    skip_bad_rows: bool,
    no_mail: bool,
) -> None:
    """Read sign-ups from a CSV, TSV, XLSX or ODS file: all of them, or none."""
    with installation():
        event = event_named(slug)
        with _naming(file, as_json=as_json):
            sheet = read_sheet(HOST, event, read_file(file), Corrections(columns, answers, dates, tab, encoding))
            progress = TerminalProgress() if len(sheet.table.rows) >= MANY_ROWS else ignore_progress
            progress(20, f"Rows read: {len(sheet.table.rows)}. {'Checking' if dry_run else 'Importing'} them")
            if dry_run:
                plan = plan_import(HOST, sheet)
                check_ready(plan, skip_bad_rows=skip_bad_rows)
                verdict = "This was a dry run: nothing was changed."
            else:
                result = import_sheet(HOST, sheet, skip_bad_rows=skip_bad_rows, invite=not no_mail)
                plan, verdict = result.plan, "Imported." if result.record else "Nothing changed."
                if result.record and result.record.invited_at:
                    verdict += " The links to claim a place are mailed while the server runs."
        progress(100, "Done")
        output = _as_json(plan) if as_json else f"{_summary(plan)} {verdict}"
        warnings = _warnings(plan, with_problems=not as_json)
    for warning in warnings:
        click.echo(f"{file}: {warning}", err=True)
    click.echo(output)


@click.command()
@event_option
@click.option("--out", required=True, type=click.Path(path_type=Path), metavar="FILE", help=".csv, .xlsx or .json")
@click.option("--restricted", is_flag=True, help="Include calibration, flags and health. The reading is logged.")
@click.option("--unfinished", is_flag=True, help="Include those who began to sign up and did not finish.")
def export(slug: str, out: Path, restricted: bool, unfinished: bool) -> None:
    """Write an event's roster to a file."""
    if (kind := out.suffix.lower().removeprefix(".")) not in FORMATS:
        raise click.ClickException(f"{out}: The name must end in .csv, .xlsx or .json.")
    with installation():
        event = event_named(slug)
        progress = (
            TerminalProgress()
            if count_rows(sa.select(Registration).filter_by(event_id=event.id)) >= MANY_ROWS
            else ignore_progress
        )
        progress(10, "Reading the roster")
        roster = roster_table(HOST, event, restricted=restricted, unfinished=unfinished)
        progress(50, f"Writing {_people(len(roster.people))}")
        write_whole(out, roster.as_file(kind))
    if roster.withheld:
        click.echo(f"Withheld, since --restricted was not given: {'; '.join(roster.withheld)}", err=True)
    click.echo(f"Wrote {_people(len(roster.people))} to {out}.")


@contextmanager
def _naming(file: Path, *, as_json: bool) -> Iterator[None]:
    """Have a refusal name the file, every row that is in the way, and the option that gets past it."""
    try:
        yield
    except ImportBlocked as blocked:
        if as_json:
            click.echo(_as_json(blocked.plan))
        lines = [f"{file}: {_with_option(each)}" for each in blocked.problems[:PROBLEMS_NAMED]]
        if more := blocked.problems[PROBLEMS_NAMED:]:
            lines.append(f"There are {len(more)} more. --json lists them all.")
        way = " Settle these, mend the file, or add --skip-bad-rows." if blocked.plan.bad_rows else ""
        raise Refused("\n".join([*lines, f"Nothing was imported.{way}"])) from blocked
    except Refused as refusal:
        if as_json:
            click.echo(
                json.dumps({"people": [], "problems": problems_as_json([ImportProblem(0, "", refusal.message)])})
            )
        raise Refused(f"{file}: {refusal.message}") from refusal


def _with_option(problem: ImportProblem) -> ImportProblem:
    return replace(problem, message=f"{problem.message} Add {problem.option}.") if problem.option else problem


def _people(count: int) -> str:
    return "1 person" if count == 1 else f"{count} people"


def _summary(plan: SignupImportPlan) -> str:
    counts = ", ".join(f"{plan.count(each)} {each.replace('-', ' ')}" for each in ImportOutcome if plan.count(each))
    return f"{_people(len(plan.changes))}: {counts}." if counts else "The file has nobody in it."


def _warnings(plan: SignupImportPlan, *, with_problems: bool) -> list[str]:
    unread = [f"These columns are not read: {', '.join(plan.sheet.unread)}."] if plan.sheet.unread else []
    return [*plan.sheet.table.notes, *unread, *(str(_with_option(each)) for each in plan.problems if with_problems)]


def _as_json(plan: SignupImportPlan) -> str:
    return json.dumps(
        {
            "people": [_person(change) for change in plan.changes],
            "problems": problems_as_json(map(_with_option, plan.problems)),
        }
    )


def _person(change: RegistrationChange) -> dict[str, object]:
    person = change.person
    return {
        "name": person.name,
        "email": person.email,
        "born": person.born and person.born.isoformat(),
        "archetypes": person.archetypes,
        "factions": person.factions,
        "never": person.never,
        "comfort": person.comfort,
        "outcome": change.outcome,
    }
