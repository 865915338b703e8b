import pytest

import rules
from rules import BadInput, Entry, EntryKind

BARE = {"genre": "punching-nazis", "archetype": "pilot", "faction": "civilian-spies-and-saboteurs"}


def test_a_file_takes_the_awards_that_the_ledger_does_and_a_greater_legacy_goes_out_in_parts():
    assert rules.check_file(BARE | {"history": [{"award": 100_000}]}).sheet.balance == 100_000
    with pytest.raises(BadInput, match=r"history\[0\].award: must be a whole number from 0 to 100,000"):
        rules.check_file(BARE | {"history": [{"award": 100_001}]})
    file = rules.character_file(rules.load_genre("punching-nazis"), BARE, [Entry(EntryKind.AWARD, 250_000)])
    assert rules.check_file(file).sheet.balance == 250_000


def test_a_file_names_up_to_three_hundred_qualities_at_creation_or_in_play():
    item = {"quality": "trivial-macguffin"}
    assert rules.check_file(BARE | {"qualities": [item] * 300}).to_json()["problems"] == ["over-budget"]
    with pytest.raises(BadInput, match="qualities: may have at most 300"):
        rules.check_file(BARE | {"qualities": [item] * 301})
    history = [{"award": 9_000}, *[{"spend": [item] * 100}] * 3, {"spend": [item]}]
    spends = rules.check_file(BARE | {"history": history}).to_json()["spends"]
    assert [each.get("problems") for each in spends] == [None, None, None, ["above-cap"]]
