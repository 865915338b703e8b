import json
from fractions import Fraction
from itertools import product

import pytest
from click.testing import CliRunner

from larp.cli import main
from rules.core_rpg import dice
from rules.morra import table

PAIRS = list(product(range(1, 7), repeat=2))


def morra_rolls(rerolls):
    """Every way a roll can go, as (total, chance, whether it opened with a double one), cut off after some rerolls."""
    for pair in PAIRS:
        if pair == (6, 6) and rerolls:
            for total, chance, _ in morra_rolls(rerolls - 1):
                yield 12 + total, chance / 36, False
        else:
            yield sum(pair), Fraction(1, 36), pair == (1, 1)


def core_totals(count):
    for *faces, extra in product(range(1, 11), repeat=count + 1):
        yield max(faces) + (extra if max(faces) == 10 else 0)


@pytest.mark.parametrize("pool", [-7, 0, 9])
def test_morra_odds_match_every_roll_counted_one_by_one(pool):
    rolls = list(morra_rolls(rerolls=5))  # the roll that is cut off already totals 72, past every Difficulty tried
    for difficulty in range(-10, 62):
        counted = sum(chance for total, chance, fumbled in rolls if not fumbled and total + pool >= difficulty)
        assert table.chance(pool, difficulty) == counted, difficulty


def test_a_double_one_fails_however_large_the_pool():
    assert table.chance(pool=50, difficulty=6) == Fraction(35, 36)


def test_a_double_one_after_a_double_six_only_adds_two():
    assert table.chance(pool=0, difficulty=14) == Fraction(1, 36)
    assert table.chance(pool=0, difficulty=15) == Fraction(1, 36) * Fraction(35, 36)


def test_double_sixes_have_no_limit():
    assert table.chance(pool=0, difficulty=600) == Fraction(1, 36**50)


@pytest.mark.parametrize("count", [1, 2, 3])
def test_core_odds_match_every_roll_counted_one_by_one(count):
    totals = list(core_totals(count))
    for pool, difficulty in product([-2, 6], range(-3, 30)):
        counted = Fraction(sum(total + pool >= difficulty for total in totals), len(totals))
        assert dice.chance(pool, difficulty, count) == counted, (pool, difficulty)


def test_a_fumble_may_still_succeed():
    assert dice.chance(pool=9, difficulty=10) == 1


def test_a_ten_adds_one_die_only_once():
    assert dice.chance(pool=0, difficulty=20) == Fraction(1, 100)
    assert dice.chance(pool=0, difficulty=21) == 0


def odds(arguments):
    return CliRunner().invoke(main, ["rules", "odds", *arguments.split()])


@pytest.mark.parametrize(
    ("arguments", "chance"),
    [
        ("mystical-rome --pool 5 --difficulty 11", Fraction(26, 36)),
        ("punching-nazis --pool -3 --difficulty 9", Fraction(1, 36)),
        ("roman-senators --pool 5 --difficulty 11", Fraction(1, 2)),
        ("roman-senators --pool 5 --difficulty 17 --dice 2", Fraction(171, 1000)),
    ],
)
def test_the_command_gives_the_odds_of_the_genres_own_game(arguments, chance):
    assert json.loads(odds(f"{arguments} --json").stdout) == {"chance": float(chance), "fraction": str(chance)}


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        ("mystical-rome --pool 5 --difficulty 11", "72.2% (13 in 18)"),
        ("mystical-rome --pool -1000 --difficulty 1000", "under 0.1%"),
        ("roman-senators --pool 0 --difficulty 2 --dice 100", "over 99.9%"),
        ("roman-senators --pool 0 --difficulty 21", ": 0.0%"),
    ],
)
def test_odds_in_words_never_round_to_a_false_certainty(arguments, words):
    assert odds(arguments).stdout.strip().endswith(words)


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("mystical-rome --pool 0 --difficulty 99999999999999", "--difficulty must be from"),
        ("mystical-rome --pool -1001 --difficulty 9", "--pool must be from"),
        ("mystical-rome --pool 0 --difficulty 9 --dice 3", "only for C.O.R.E."),
        ("roman-senators --pool 0 --difficulty 9 --dice 0", "--dice must be from 1 to 100"),
        ("roman-senators --pool 0 --difficulty 9 --dice 9999999999", "--dice must be from 1 to 100"),
        ("chess --pool 0 --difficulty 9", "not a built-in Genre"),
    ],
)
def test_an_absurd_roll_is_refused_with_its_cause(arguments, cause):
    result = odds(arguments)
    assert (result.exit_code, result.stdout) == (1, "")
    assert cause in result.stderr
