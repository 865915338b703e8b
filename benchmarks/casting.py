"""Times `larp cast solve` beside the plain integer program, each as a fresh process, start-up included.

python -m benchmarks.casting                      # the standard table
python -m benchmarks.casting written:300 open:1000 my-event.json --seeds 3 --plain-up-to 1000
"""

import json
import os
import subprocess
import sys
from collections.abc import Iterator
from pathlib import Path
from tempfile import TemporaryDirectory
from time import monotonic
from typing import get_args

import click

from benchmarks.casting_problems import Json, Style, generate

STANDARD = [f"{style}:{size}" for size in (300, 1000, 3000) for style in get_args(Style)]


@click.command(help=__doc__)
@click.argument("problems", nargs=-1)
@click.option("--seeds", default=1, help="How many problems to generate for each STYLE:PLAYERS.")
@click.option("--seconds", default=60, help="The time limit of each run.")
@click.option("--plain-up-to", default=300, help="The most players that the plain program is tried on.")
def main(problems: tuple[str, ...], seeds: int, seconds: int, plain_up_to: int) -> None:
    click.echo("| Problem | Solver | Cast | Cost | Bound | Proven | Wall s | CPU s | MB | CPU ratio |")
    click.echo("|---" * 10 + "|")
    with TemporaryDirectory() as folder:
        file = Path(folder, "problem.json")
        for name, data in _problems(problems or tuple(STANDARD), seeds):
            file.write_text(json.dumps(data))
            ours = _run("larp", "cast", "solve", str(file), "--seconds", str(seconds))
            _report(name, "Dramatis", ours, ours)
            if len(data["players"]) <= plain_up_to:
                _report(name, "plain", _run("benchmarks.casting_plain", str(file), str(seconds)), ours)


def _problems(names: tuple[str, ...], seeds: int) -> Iterator[tuple[str, Json]]:
    for name in names:
        style, _, size = name.partition(":")
        if style in get_args(Style) and size.isdigit():
            [known] = (known for known in get_args(Style) if known == style)
            yield from ((f"{size} {style}, seed {seed}", generate(int(size), known, seed)) for seed in range(seeds))
        else:
            yield Path(name).name, json.loads(Path(name).read_bytes())


def _run(*command: str) -> Json:
    started = monotonic()
    with subprocess.Popen([sys.executable, "-m", *command], stdout=subprocess.PIPE) as process:
        assert process.stdout is not None
        result: Json = json.load(process.stdout)
        _, _, usage = os.wait4(process.pid, 0)
    megabytes = usage.ru_maxrss / (2**20 if sys.platform == "darwin" else 2**10)
    return result | {"wall": monotonic() - started, "cpu": usage.ru_utime + usage.ru_stime, "mb": megabytes}


def _report(name: str, solver: str, run: Json, ours: Json) -> None:
    found = [len(run["cast"] or ()), run.get("cost", ""), run.get("bound", ""), "yes" if run["proven"] else "no"]
    spent = [f"{run['wall']:.2f}", f"{run['cpu']:.2f}", f"{run['mb']:.0f}", f"{run['cpu'] / ours['cpu']:.1f}"]
    click.echo(f"| {' | '.join(map(str, [name, solver, *found, *spent]))} |")


if __name__ == "__main__":
    main()
