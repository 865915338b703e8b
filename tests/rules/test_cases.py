import json
from pathlib import Path

import pytest

from rules import check_file

CASES = [json.loads(line) for line in (Path(__file__).parent / "cases.jsonl").read_text(encoding="utf-8").splitlines()]


def assert_matches(result, expected):
    for key, value in expected.items():
        if key == "spends":
            for got, wanted in zip(result[key], value, strict=True):
                assert_matches(got, wanted)
        else:
            assert result[key] == (sorted(value) if key == "problems" else value), result


@pytest.mark.parametrize("case", CASES, ids=lambda case: case["why"])
def test_a_worked_example_gives_its_result(case):
    assert_matches(check_file(json.dumps(case["character"])).to_json(), case["expect"])
