"""The rules engines on their own, and ``larp rules check``."""

import json
import tempfile
from collections.abc import Iterator
from pathlib import Path

from benchmarks import meters
from benchmarks.figures import Figure
from benchmarks.meters import sampled
from rules import Entry, EntryKind, Genre, Json, VerdictOutcome, builtin_ids, character_file, load_genre

FILES, CHECK_BUDGET = 1_000, 3
LEDGER = 500


def measure() -> Iterator[Figure]:
    genres = [load_genre(genre_id) for genre_id in builtin_ids()]
    yield _check_command(genres)
    for genre in genres:
        yield from _engine(genre)


def long_ledger(genre: Genre, creation: Json, length: int) -> list[Entry]:
    """Episodes, each followed by a legal spend for as long as one is on offer."""
    sheet = genre.start(creation)
    ledger: list[Entry] = []
    listed_at = None
    while len(ledger) < length:
        ledger.append(Entry(EntryKind.EPISODE, 10 * genre.episode_award))
        genre.apply(sheet, ledger[-1])
        # Listing the offers is slow, so one list serves several episodes.
        if len(ledger) // 20 != listed_at:
            listed_at = len(ledger) // 20
            wanted = iter([offer.purchase for offer in genre.offers(sheet) if offer.affordable and not offer.locked])
        verdicts = (genre.judge_spend(sheet, [each], "Long practice.", approved=True) for each in wanted)
        if verdict := next((each for each in verdicts if each.outcome is VerdictOutcome.APPLIED), None):
            ledger.append(verdict.entry)
            sheet = verdict.after
    return ledger[:length]


def _engine(genre: Genre) -> Iterator[Figure]:
    creation = genre.new_creation({}, 0)
    ledger = long_ledger(genre, creation, LEDGER)
    sheet = genre.replay(creation, ledger[:10])
    basket = [offer.purchase for offer in genre.offers(sheet) if not offer.locked][:3]
    yield sampled(f"{genre.name}: suggest a character", lambda seed: genre.new_creation({}, seed), range(100))
    yield sampled(f"{genre.name}: judge a basket of 3", lambda _: genre.judge_spend(sheet, basket))
    yield sampled(f"{genre.name}: list every offer", lambda _: genre.offers(sheet))
    yield sampled(f"{genre.name}: replay {LEDGER} entries", lambda _: genre.replay(creation, ledger))


def _check_command(genres: list[Genre]) -> Figure:
    characters = []
    for seed in range(50):
        genre = genres[seed % len(genres)]
        creation = genre.new_creation({}, seed)
        characters.append(character_file(genre, creation, long_ledger(genre, creation, 10)))
    with tempfile.TemporaryDirectory() as folder:
        paths = [Path(folder, f"{number}.json") for number in range(FILES)]
        for number, path in enumerate(paths):
            path.write_text(json.dumps(characters[number % len(characters)]), encoding="utf-8")
        check = meters.run({}, "rules", "check", "--json", *paths)
    assert sum(json.loads(line)["legal"] for line in check.said.splitlines()) == FILES
    return check.figure(f"`larp rules check`: {FILES:,} files, each with a history of 10", CHECK_BUDGET)
