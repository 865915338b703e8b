"""Random skill lists, written as a spreadsheet, against an oracle that shares nothing with the engine."""

import csv
import io
from collections import Counter
from dataclasses import dataclass
from itertools import permutations, product
from random import Random

import pytest

import rules
from larp.transfer import skill_lists
from larp.transfer.sheets import Corrections, File

NAMES = {
    "Axe": "axe",
    "Great Axe": "great-axe",
    "Read and Write": "read-and-write",
    "Read": "read",
    "Thief's Cant": "thiefs-cant",
    "Lore: Herbs": "lore-herbs",
    "Two-Handed": "two-handed",
    "Fight or Flight": "fight-or-flight",
    "Armour": "armour",
    "Catch 22": "catch-22",
    "Oracle": "oracle",
    "Épée": "épée",
}


@dataclass
class Row:
    name: str
    prices: dict
    """By class and under "": the price of every rank, which is none where it is barred."""
    needs: list
    excludes: list
    cells: list


def random_list(chance, classes):
    rows = []
    names = chance.sample(sorted(NAMES), chance.randint(2, 8))
    for name in names:
        ranks, listed = chance.choice([1, 1, 2, 3]), chance.random() < 0.4
        prices, cells = {}, {}
        for each in ("", *classes):
            kind = chance.choice(["usual", "usual", "barred", "one", "list"]) if each else "list" if listed else "one"
            own = [chance.randint(-3, 6) for _ in range(ranks if kind == "list" else 1)]
            prices[each] = {"usual": prices.get(""), "barred": [], "one": own * ranks, "list": own}[kind]
            cells[each] = {"usual": "", "barred": "-"}.get(kind, ", ".join(map(str, own)))
        needs = [
            [(other.name, chance.randint(1, len(other.prices[""]))) for other in chance.choices(rows, k=size)]
            for size in (chance.choices([1, 1, 2, 3], k=chance.choice([0, 0, 1, 2])) if rows else ())
        ]
        excludes = [other for other in names if other != name and chance.random() < 0.08]
        asked = ", ".join(" or ".join(f"{who} {rank}" if rank > 1 else who for who, rank in each) for each in needs)
        how_often = "" if listed or ranks == 1 else ranks
        line = [name, cells[""], how_often, asked, ", ".join(excludes), *(cells[each] for each in classes)]
        rows.append(Row(name, prices, needs, excludes, line))
    chance.shuffle(rows)
    return rows


def genre_of(rows, classes):
    text, said = io.StringIO(), Corrections()
    headers = ["Name", "Cost", "Ranks", "Requires", "Excludes", *(f"Cost: {each}" for each in classes)]
    csv.writer(text).writerows([headers, *(row.cells for row in rows)])
    table = skill_lists.read_list_table(File("random.csv", text.getvalue().encode()), said)
    found = skill_lists.read_list(table, skill_lists.fields_in(table, said), skill_lists.blank_list("random.csv"))
    assert not found.blocked, found.problems
    return rules.genre_from_pack(found.content)


def oracle(rows, own_class, held, balance, basket):
    """The problems and the cost, from a look at the whole sheet that would result."""
    after, problems, paid = held + Counter(basket), set(), []
    for row in (each for each in rows if after[each.name]):
        prices = row.prices[own_class]
        paid += prices[held[row.name] : after[row.name]]
        if after[row.name] > len(prices):
            problems.add({0: "wrong-archetype", 1: "duplicate"}.get(len(prices), "above-cap"))
        if not any(all(after[who] >= rank for who, rank in way) for way in product(*row.needs)):
            problems.add("prerequisite")
        if any(after[other] for other in row.excludes):
            problems.add("conflict")
    if "Nothing" in basket:
        problems.add("unknown")
    if len(paid) == len(basket) and sum(paid) > balance:
        problems.add("insufficient")
    return problems, sum(paid)


@pytest.mark.parametrize("seed", range(4))
def test_random_histories_on_random_lists_end_as_the_oracle_says(seed):
    chance, seen = Random(seed), Counter()
    for _ in range(40):
        classes = chance.sample(["Warrior", "Scout", "Mage"], chance.randint(0, 3))
        rows = random_list(chance, classes)
        genre, own_class = genre_of(rows, classes), chance.choice(classes or [""])
        held, balance, history, expected = Counter(), 0, [], []
        for _ in range(12):
            balance += (award := chance.randint(0, 4))
            basket = chance.choices([row.name for row in rows] * 9 + ["Nothing"], k=chance.choice([1, 1, 2, 3]))
            history += [{"award": award}, {"spend": [{"raise": NAMES.get(each, "nothing")} for each in basket]}]
            problems, cost = oracle(rows, own_class, held, balance, basket)
            expected.append(problems or cost)
            seen.update(problems or ["applied"])
            if not problems:
                held, balance = held + Counter(basket), balance - cost
        character = {"genre": "random", "name": "Tam", "archetype": own_class.lower(), "history": history}
        report = rules.check_file(character, genre)
        result = report.to_json()
        assert [set(each.get("problems", ())) or each["cost"] for each in result["spends"]] == expected, rows
        assert (result["balance"], result["ratings"]) == (balance, {NAMES[key]: rank for key, rank in held.items()})

        verdicts = (genre.judge_spend(report.sheet, each) for each in permutations(history[-1]["spend"]))
        assert len({(each.outcome, each.cost, each.problems) for each in verdicts}) == 1
        for offer in genre.offers(report.sheet):
            is_legal = not genre.judge_spend(report.sheet, [offer.purchase]).problems
            assert is_legal == (offer.affordable and not offer.locked)
    assert len(seen) == 8, seen


def test_a_made_up_character_is_legal_on_any_list():
    chance, bought = Random(0), 0
    for seed in range(40):
        pack = genre_of(random_list(chance, ["Scout"]), ["Scout"]).pack.model_dump(mode="json")
        genre = rules.genre_from_pack(pack | {"numbers": {"starting_points": 8}})
        creation = genre.new_creation({}, seed)
        assert genre.judge_creation(creation).legal
        bought += len(creation["purchases"])
    assert bought > 20
