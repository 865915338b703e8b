"""What the commands that import a sheet share."""

from collections.abc import Callable, Iterable
from pathlib import Path
from typing import TypeVar

import click

from larp.foundation.errors import Refused
from larp.transfer.sheets import File, ImportProblem
from larp.transfer.signups.dates import DateOrder
from larp.transfer.tables import MAX_BYTES

Command = TypeVar("Command", bound=Callable[..., None])

event_option = click.option("--event", "slug", required=True, metavar="SLUG", help="The event, as in its address.")
dates_option = click.option(
    "--dates", type=click.Choice([str(each) for each in DateOrder]), help="For dates such as 01/02/1990."
)


def pairs(_context: click.Context, option: click.Parameter, values: Iterable[str]) -> dict[str, str]:
    """The callback of an option that is given as NAME=VALUE, any number of times."""
    split = [each.rpartition("=") for each in values]
    if not all(name.strip() and value.strip() for name, _equals, value in split):
        raise click.BadParameter(f"Write it as '{option.metavar}'.")
    return {name.strip(): value.strip() for name, _equals, value in split}


def answer_option(about: str) -> Callable[[Command], Command]:
    return click.option("--answer", "answers", multiple=True, callback=pairs, metavar="TEXT=ANSWER", help=about)


def sheet_options(command: Command) -> Command:
    """Give the command `dry_run`, `as_json`, and the `columns`, `tab` and `encoding` of `Corrections`."""
    options = [
        click.option("--dry-run", is_flag=True, help="Say what would happen, and change nothing."),
        click.option("--json", "as_json", is_flag=True, help="Print what was read, and the problems, as JSON."),
        click.option(
            "--column",
            "columns",
            multiple=True,
            callback=pairs,
            metavar="HEADER=FIELD",
            help="Say what a column holds. It is remembered.",
        ),
        click.option("--sheet", "tab", metavar="NAME", help="The sheet to read, in a workbook with several."),
        click.option("--encoding", metavar="NAME", help="Of a CSV file, where names come out wrong."),
    ]
    for option in reversed(options):
        command = option(command)
    return command


def read_file(path: Path) -> File:
    """Reads just enough of a file that is too large for it to be refused. The refusal does not name the file."""
    try:
        with path.open("rb") as opened:
            return File(click.format_filename(path, shorten=True), opened.read(MAX_BYTES + 1))
    except OSError as error:
        raise Refused(f"The file cannot be read: {error.strerror}.") from error


def problems_as_json(problems: Iterable[ImportProblem]) -> list[dict[str, object]]:
    return [
        {"row": each.row, "column": each.column, "message": each.message, **({"file": each.file} if each.file else {})}
        for each in problems
    ]
