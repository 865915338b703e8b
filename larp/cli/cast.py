"""``larp cast``. Only ``run`` imports Flask and the database, so that ``solve`` works without them."""

import json
from itertools import islice
from math import isnan
from pathlib import Path
from time import monotonic

import click

from larp.casting import solver
from larp.casting.solver.casting_file import MOST_BYTES

MOST_WARNINGS = 20
REPORT_SECONDS = 5.0


@click.group()
def cast() -> None:
    """Give players their roles."""


@cast.command()
@click.option("--event", "slug", required=True, help="The event's id, as in its address.")
@click.option("--publish", is_flag=True, help="Publish the cast, and tell the players.")
@click.option("--yes", is_flag=True, help="Publish even though essential or wanted roles have no player.")
@click.option("--afresh", is_flag=True, help="Let players move from their published roles for a better cast.")
@click.option("--seconds", type=click.FloatRange(min=1), default=60, show_default=True, help="The time limit.")
def run(slug: str, publish: bool, yes: bool, afresh: bool, seconds: float) -> None:
    """Cast an event, and keep the result as a draft."""
    from larp.accounts.models import HOST
    from larp.casting import solver_runs
    from larp.casting.board import Board
    from larp.casting.cast_changes import EmptyRoles
    from larp.casting.empty_roles import explain_empty_role
    from larp.cli.installation import TerminalProgress, installation
    from larp.database import transaction
    from larp.events.campaigns import event_named
    from larp.foundation.errors import Refused
    from larp.printing.staleness import packet_status
    from larp.recasting import recast

    with installation():
        event = event_named(slug)
        draft = solver_runs.new_draft(
            HOST, event, keep_published=not afresh, seconds=seconds, progress=TerminalProgress()
        )
        with transaction():
            board = Board(HOST, event, draft)
        tally = board.layout.tally
        for player in islice((each for each in board.snapshot.entrants if each not in board.cast), MOST_WARNINGS):
            click.echo(f"Not cast: {' '.join(board.why(player))}", err=True)
        for part in board.layout.unplayed[:MOST_WARNINGS]:
            click.echo(f"Empty {part.need} role: {' '.join(explain_empty_role(board, part).why)}", err=True)
        everyone = tally.cast + tally.uncast
        lines = [f"{tally.cast} of {everyone} player{'s' * (everyone != 1)} cast in “{draft.name}”."]
        if tally.needed:
            lines.append(f"{tally.needed - tally.unplayed} of {tally.needed} essential and wanted roles have a player.")
        lines.append("No better cast exists." if draft.proven else "Time ran out; --seconds may find a better cast.")
        click.echo(" ".join(lines))
        if not publish:
            click.echo("Players see nothing yet. Publish it on the casting board, or with --publish.")
            return
        try:
            publication = recast.publish(HOST, event, draft, allow_empty=yes)
        except EmptyRoles as refusal:
            raise Refused(f"{refusal} To publish it all the same, add --yes.") from None
        if publication is None:
            click.echo("That changes nothing in the published cast, so nobody was told.")
            return
        box = packet_status(event)
        unprinted = f" Not printed yet: {len(box.unprinted)}." if box.printed and box.unprinted else ""
        click.echo(f"Published. Players told: {publication.told}. Packets to reprint: {len(box.stale)}.{unprinted}")


@cast.command()
@click.argument("file", type=click.Path(path_type=Path, readable=False))
@click.option("--seconds", type=click.FloatRange(min=0), default=60, show_default=True, help="The time limit.")
@click.option("--seed", type=int, default=0, show_default=True, help="Decides among equally good casts.")
def solve(file: Path, seconds: float, seed: int) -> None:
    """Solve a casting file and print the cast as JSON. Needs no database."""
    started = monotonic()
    if isnan(seconds):
        raise click.BadParameter("nan is not a number.", param_hint="--seconds")

    try:
        with file.open("rb") as stream:
            problem = solver.parse_problem(stream.read(MOST_BYTES + 1))
    except OSError as error:
        raise click.ClickException(f"{file}: {error.strerror}") from None
    except solver.MalformedProblem as error:
        raise click.ClickException(f"{file}: {error}") from None
    for doubt in islice(solver.doubts(problem), MOST_WARNINGS):
        click.echo(f"Warning: {file}: {doubt}", err=True)
    next_report = REPORT_SECONDS

    def report(state: solver.SolverProgress) -> None:
        nonlocal next_report
        if state.cast is not None and state.seconds >= next_report:
            next_report = state.seconds + REPORT_SECONDS
            figures = f"{state.cast} cast, {state.moved} moved, cost {state.cost}, bound {state.bound}"
            click.echo(f"After {state.seconds:.0f} s: {figures}", err=True)

    solution = solver.solve(problem, seconds=seconds - (monotonic() - started), seed=seed, progress=report)
    click.echo(json.dumps(solution.as_json()))
    if solution.cast is None:
        raise click.ClickException(f"{file}: no cast. {' '.join(reason.sentence() for reason in solution.clashes)}")
    if not solution.proven:
        click.echo("Time ran out. This cast is valid, but a better one may exist; --seconds allows more.", err=True)
