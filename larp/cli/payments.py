"""``larp payments import``."""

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
from larp.transfer.sheets import Corrections, ImportProblem
from larp.transfer.statements.importing import import_statement
from larp.transfer.statements.planning import LineOutcome, PlannedLine, StatementPlan, plan_statement

PROBLEMS_SHOWN = 10


@click.group()
def payments() -> None:
    """Work with an event's payments."""


@payments.command("import")
@click.argument("file", type=click.Path(path_type=Path, readable=False))
@event_option
@sheet_options
@answer_option("Say whether a word means money in or out, or whether decimals follow a point or a comma.")
@dates_option
def import_(
    file: Path,
    *,
    slug: str,
    dry_run: bool,
    as_json: bool,
    columns: dict[str, str],
    answers: dict[str, str],
    dates: str | None,
    tab: str | None,
    encoding: str | None,
) -> None:
    """Read a bank statement, and record each payment that has someone's reference: a sheet, camt.053, MT940 or OFX."""
    said = Corrections({**columns}, answers, dates, tab, encoding)
    with installation():
        event = event_named(slug)
        try:
            plan = plan_statement(HOST, event if dry_run else lock(event), read_file(file), said)
        except Refused as refusal:
            if as_json:
                click.echo(_as_json([], [ImportProblem(0, "", refusal.message, blocks=True)]))
            raise Refused(f"{file}: {refusal.message}") from refusal
        if plan.blocking:
            if as_json:
                click.echo(_as_json([], plan.problems))
            raise Refused(_what_to_settle(file, plan.blocking))
        lines = [_line(each, plan) for each in plan.lines]
        output = _as_json(lines, plan.problems) if as_json else _summary(plan, dry_run=dry_run)
        if not dry_run:
            # They are printed here, and nobody may ever come to the page to have them forgotten.
            import_statement(HOST, plan, keep_unmatched=False)
    for warning in [*(plan.sheet.table.notes if plan.sheet else ()), *plan.problems]:
        click.echo(f"{file}: {warning}", err=True)
    click.echo(output)


def _what_to_settle(file: Path, problems: list[ImportProblem]) -> str:
    lines = [f"{file}: {each}" + (f" Add {each.option}." if each.option else "") for each in problems[:PROBLEMS_SHOWN]]
    return "\n".join([*lines, "Nothing was recorded."])


def _summary(plan: StatementPlan, *, dry_run: bool) -> str:
    lines = []
    for each in (*plan.having(LineOutcome.SUGGESTED), *plan.having(LineOutcome.UNMATCHED)):
        line, people = each.line, each.match.people if each.outcome is LineOutcome.SUGGESTED else ()
        written = "".join(filter(str.isprintable, f"{line.payer} “{line.text}”".strip()))
        whose = f" -> {', '.join(person.name for person in people)}" if people else ""
        lines.append(f"{each.outcome}: {line.date} {_amount(each, plan)} {line.currency} {written}{whose}")
    counts = Counter(each.outcome for each in plan.lines)
    total = "1 line" if len(plan.lines) == 1 else f"{len(plan.lines)} lines"
    outcomes = ", ".join(f"{counts[each]} {each}" for each in LineOutcome if counts[each])
    verdict = "The matched ones are recorded." if counts[LineOutcome.MATCHED] else "Nothing was recorded."
    if counts[LineOutcome.SUGGESTED] or any(each.is_new_refund for each in plan.lines):
        verdict += " The suggestions wait under Payments, Bank statements."
    verdict = "This was a dry run: nothing was changed." if dry_run else verdict
    return "\n".join([*lines, f"{total}{': ' * bool(outcomes)}{outcomes}. {verdict}"])


def _as_json(lines: list[dict[str, object]], problems: list[ImportProblem]) -> str:
    return json.dumps({"lines": lines, "problems": problems_as_json(problems)})


def _line(planned: PlannedLine, plan: StatementPlan) -> dict[str, object]:
    line, outcome = planned.line, planned.outcome
    people = planned.match.people if outcome in (LineOutcome.MATCHED, LineOutcome.SUGGESTED) else ()
    return {
        "date": line.date.isoformat(),
        "amount": _amount(planned, plan),
        "currency": line.currency,
        "payer": line.payer,
        "text": line.text,
        "outcome": outcome,
        "people": [{"name": each.name, "reference": each.reference} for each in people],
    }


def _amount(planned: PlannedLine, plan: StatementPlan) -> str:
    """With the currency's usual decimals, and any more that the bank gave."""
    amount, is_own = planned.line.amount + 0, planned.line.currency == plan.currency.code
    given = len(f"{amount.normalize():f}".partition(".")[2])
    return f"{amount:.{max(given, plan.currency.exponent if is_own else 2)}f}"
