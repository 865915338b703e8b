"""Measure Dramatis against its budgets, and print Markdown tables. With no PARTS, all of them are run."""

import re
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path

import click

from benchmarks import characters, door, importing, pages, printing, rules_engine, signup, starting
from benchmarks.figures import Figure, table
from benchmarks.stage import Stage

DOCS = Path(__file__).parent.parent / "docs" / "performance.md"
ON_THE_DEMO: dict[str, Callable[[Stage], Iterator[Figure]]] = {
    "pages": pages.measure,
    "signup": signup.measure,
    "characters": characters.measure,
    "door": door.measure,
    "starting": starting.measure,
    "importing": importing.measure,
    "printing": printing.measure,
}
PARTS = [*ON_THE_DEMO, "rules", "casting", "rush"]


@click.command(help=__doc__)
@click.argument("parts", nargs=-1, type=click.Choice(PARTS))
@click.option("--players", "sizes", multiple=True, default=(300, 3000), type=click.IntRange(60), show_default=True)
@click.option("--demos", type=click.Path(path_type=Path), help="Keep the demos in this folder, for the next run.")
@click.option("--write", is_flag=True, help="Put the tables in docs/performance.md too.")
def main(parts: Sequence[str], sizes: Sequence[int], demos: Path | None, write: bool) -> None:
    with tempfile.TemporaryDirectory() as scratch:
        for part in parts or PARTS:
            started = time.monotonic()
            click.echo(f"\n## {part}\n")
            click.echo(figures := _measure(part, sizes, demos or Path(scratch, "demos"), Path(scratch, part)))
            click.echo(f"\n({time.monotonic() - started:.0f} s)", err=True)
            if write:
                _write(part, figures)


def _measure(part: str, sizes: Sequence[int], demos: Path, scratch: Path) -> str:
    if part == "rules":
        return table(zip(rules_engine.measure()), ["CPU time"])
    if part in ("casting", "rush"):
        return subprocess.check_output([sys.executable, "-m", f"benchmarks.{part}"], text=True).strip()
    stages = [Stage.copy_of_demo(demos, players, scratch / str(players)) for players in sizes]
    # The sizes take turns, figure by figure, so that a busy spell on the machine does not pass for growth.
    rows = zip(*map(ON_THE_DEMO[part], stages), strict=True)
    return table(rows, [f"{players:,} players" for players in sizes])


def _write(part: str, figures: str) -> None:
    """Replace the table that follows the part's mark."""
    marked = re.compile(rf"(<!-- {part} -->\n)(\|.*\n)*")
    DOCS.write_text(marked.sub(lambda match: f"{match[1]}{figures}\n", DOCS.read_text("utf-8")), "utf-8")


main(prog_name="python -m benchmarks")
