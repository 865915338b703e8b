"""CPU time of the rules engines: ``python benchmarks/rules_engine.py``."""

import json
import os
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from functools import partial
from itertools import count
from pathlib import Path

from rules import Entry, EntryKind, Genre, Json, Outcome, builtin_ids, character_file, load_genre

FILES = 1_000
LEDGER = 500


def milliseconds(work: Callable[[], object], times: int) -> float:
    work()
    start = time.process_time()
    for _ in range(times):
        work()
    return (time.process_time() - start) * 1000 / times


def long_ledger(genre: Genre, creation: Json, length: int) -> list[Entry]:
    """Episodes, each followed by a legal spend for as long as one is on offer."""
    sheet = genre.start(creation)
    ledger: list[Entry] = []
    while len(ledger) < length:
        ledger.append(Entry(EntryKind.EPISODE, 10 * genre.episode_award))
        genre.apply(sheet, ledger[-1])
        wanted = (offer.purchase for offer in genre.offers(sheet) if offer.affordable and not offer.locked)
        verdicts = (genre.judge_spend(sheet, [each], "Long practice.", approved=True) for each in wanted)
        if verdict := next((each for each in verdicts if each.outcome is Outcome.APPLIED), None):
            ledger.append(verdict.entry)
            sheet = verdict.after
    return ledger[:length]


def engine(genre: Genre) -> dict[str, float]:
    seeds = count()
    creation = genre.suggest({}, 0)
    ledger = long_ledger(genre, creation, LEDGER)
    sheet = genre.replay(creation, ledger[:10])
    basket = [offer.purchase for offer in genre.offers(sheet) if not offer.locked][:3]
    spends = sum(entry.kind is EntryKind.SPEND for entry in ledger)
    return {
        "suggest a character": milliseconds(lambda: genre.suggest({}, next(seeds)), 300),
        "judge a creation": milliseconds(partial(genre.judge_creation, creation), 200),
        "judge a basket of 3": milliseconds(partial(genre.judge_spend, sheet, basket), 200),
        "view a sheet": milliseconds(partial(genre.view, sheet), 200),
        "list every offer": milliseconds(partial(genre.offers, sheet), 20),
        f"replay {LEDGER} entries ({spends} spends)": milliseconds(partial(genre.replay, creation, ledger), 20),
    }


def check_command(genres: list[Genre]) -> float:
    """Seconds for ``larp rules check`` on complete characters with histories, start-up included."""
    characters = []
    for seed in range(50):
        genre = genres[seed % len(genres)]
        creation = genre.suggest({}, seed)
        characters.append(character_file(genre, creation, long_ledger(genre, creation, 10)))
    with tempfile.TemporaryDirectory() as folder:
        paths = [Path(folder, f"{number}.json") for number in range(FILES)]
        for number, path in enumerate(paths):
            path.write_text(json.dumps(characters[number % len(characters)]), encoding="utf-8")
        before = os.times()
        command = [sys.executable, "-m", "larp", "rules", "check", "--json", *map(str, paths)]
        lines = subprocess.run(command, capture_output=True, check=True).stdout.splitlines()
        after = os.times()
    if sum(json.loads(line)["legal"] for line in lines) != FILES:
        raise SystemExit("Some suggested characters were not legal.")
    return after.children_user + after.children_system - before.children_user - before.children_system


def main() -> None:
    genres = [load_genre(genre_id) for genre_id in builtin_ids()]
    for genre in genres:
        print(genre.name)
        for name, cost in engine(genre).items():
            print(f"  {name:40} {cost:7.2f} ms")
    print(f"larp rules check, {FILES:,} files of 10 events each: {check_command(genres):.2f} s")


if __name__ == "__main__":
    main()
