"""Times `larp cast solve` beside the plain integer program, each as a fresh process, start-up included.

python -m benchmarks.casting        # the standard table, in two or three minutes
python -m benchmarks.casting written:300 open:1000+feuds+tight my-event.json --seeds 3 --plain 5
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

from benchmarks.casting_problems import TWISTS, Json, Style, generate, twisted

CASES = Path(__file__).parents[1] / "tests" / "casting" / "solver" / "cases"
STANDARD = (
    str(CASES / "casting-300.json"),
    *(f"written:300+{twist}" for twist in TWISTS),
    str(CASES / "casting-1000.json"),
    *("open:1000", "mixed:1000", "written:1000", "open:3000", "written:3000"),
)


@click.command(help=__doc__)
@click.argument("problems", nargs=-1)
@click.option("--seeds", default=1, help="How many problems to generate for each STYLE:PLAYERS.")
@click.option("--seconds", default=60, help="The time limit of each run.")
@click.option("--plain", default=1, help="How many of the problems, from the first, the plain program solves too.")
def main(problems: tuple[str, ...], seeds: int, seconds: int, plain: int) -> None:
    click.echo("| Problem | Solver | Cast | Cost | Bound | Gap % | Proven | Wall s | CPU s | MB | CPU ratio |")
    click.echo("|---" * 11 + "|")
    with TemporaryDirectory() as folder:
        file = Path(folder, "problem.json")
        for number, (name, data) in enumerate(_problems(problems or STANDARD, seeds)):
            file.write_text(json.dumps(data))
            ours = _run("larp", "cast", "solve", str(file), "--seconds", str(seconds))
            _report(name, "Dramatis", ours, ours)
            if number < plain:
                _report(name, "plain", _run("benchmarks.casting_plain", str(file), str(seconds)), ours)


def _problems(names: tuple[str, ...], seeds: int) -> Iterator[tuple[str, Json]]:
    for name in names:
        base, *twists = name.split("+")
        style, _, size = base.partition(":")
        if style in get_args(Style) and size.isdigit():
            [known] = (known for known in get_args(Style) if known == style)
            for seed in range(seeds):
                data = generate(int(size), known, seed)
                for twist in twists:
                    data = twisted(data, twist, seed + 1)
                yield f"{', '.join([f'{size} {style}', *twists])}, seed {seed}", data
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
    gap = f"{100 * (run['cost'] / run['bound'] - 1):.2f}" if run.get("bound") else ""
    found = [len(run["cast"] or ()), run.get("cost", ""), run.get("bound", ""), gap, "yes" if run["proven"] else "no"]
    spent = [f"{run['wall']:.2f}", f"{run['cpu']:.2f}", f"{run['mb']:.0f}", f"{run['cpu'] / ours['cpu']:.1f}"]
    click.echo(f"| {' | '.join(map(str, [name, solver, *found, *spent]))} |")


if __name__ == "__main__":
    main()
