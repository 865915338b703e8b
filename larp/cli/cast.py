"""``larp cast``. Imports are inside the commands, so that each starts with only what it needs."""

import json
import os
from itertools import islice
from pathlib import Path

import click

MOST_WARNINGS = 20


@click.group()
def cast() -> None:
    """Give players their roles."""


@cast.command()
@click.argument("file", type=click.Path(path_type=Path, readable=False))
@click.option("--seconds", type=click.FloatRange(min=0), default=60, show_default=True, help="The time limit.")
@click.option("--seed", type=int, default=0, show_default=True, help="Decides among equally good casts.")
def solve(file: Path, seconds: float, seed: int) -> None:
    """Solve a casting file and print the cast as JSON. Needs no database."""
    # The solver multiplies no matrices, and NumPy's idle threads would slow its start.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    from larp.casting import solver
    from larp.casting.solver.reading import MOST_BYTES

    try:
        with file.open("rb") as stream:
            problem = solver.parse_problem(stream.read(MOST_BYTES + 1))
    except OSError as error:
        raise click.ClickException(f"{file}: {error.strerror}") from None
    except solver.MalformedProblem as error:
        raise click.ClickException(f"{file}: {error}") from None
    for doubt in islice(solver.doubts(problem), MOST_WARNINGS):
        click.echo(f"Warning: {file}: {doubt}", err=True)
    solution = solver.solve(problem, seconds=seconds, seed=seed)
    click.echo(json.dumps(solution.as_json()))
    if solution.cast is None:
        raise click.ClickException(f"{file}: no cast. {' '.join(reason.sentence() for reason in solution.clashes)}")
    if not solution.proven:
        click.echo("Time ran out. This cast is valid, but a better one may exist; --seconds allows more.", err=True)
