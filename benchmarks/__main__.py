"""Measure Dramatis, and print Markdown tables. With no PARTS, all of them are run."""

import re
import subprocess
import sys
from collections.abc import Sequence
from itertools import product

import click

from benchmarks import ratios, rush, statements
from benchmarks.installation import PRESENT_CODE
from benchmarks.tables import format_table

PARTS = ["ratios", "rush", "statements", "casting"]


@click.command(help=__doc__)
@click.argument("parts", nargs=-1, type=click.Choice(PARTS))
@click.option("--players", default=300, type=click.IntRange(30, 500), show_default=True, help="For the ratios.")
@click.option("--growth/--no-growth", default=True, help="Whether the ratios are taken at ten times the players too.")
@click.option("--people", "crowds", multiple=True, default=[300, 1000], help="How many come in the rush's minute.")
@click.option("--database", "databases", multiple=True, default=["PostgreSQL"], type=click.Choice(rush.DATABASES))
@click.option("--write", is_flag=True, help="Put the tables in docs/performance.md too.")
def main(
    parts: Sequence[str], players: int, growth: bool, crowds: Sequence[int], databases: Sequence[str], write: bool
) -> None:
    for part in parts or PARTS:
        if part == "ratios":
            table = format_table(list(ratios.measure(players, growth=growth)))
        elif part == "rush":
            table = format_table([rush.measure(*each) for each in product(databases, crowds, rush.VERSIONS)])
        elif part == "statements":
            table = format_table(statements.measure())
        else:
            table = subprocess.check_output([sys.executable, "-m", "benchmarks.casting"], text=True).strip()
        click.echo(f"\n{table}\n")
        if write:
            _write(part, table)


def _write(part: str, table: str) -> None:
    """Replace the table that follows the part's mark."""
    marked = re.compile(rf"(<!-- {part} -->\n)(\|.*\n)*")
    page = PRESENT_CODE / "docs" / "performance.md"
    page.write_text(marked.sub(lambda match: f"{match[1]}{table}\n", page.read_text("utf-8")), "utf-8")


main(prog_name="python -m benchmarks")
