from dataclasses import replace

import pytest

from benchmarks.figures import Figure, table

SMALL = Figure("Roster", 20.0, "ms", budget=40, queries=9, is_page=True)
LARGE = replace(SMALL, budget=None)


@pytest.mark.parametrize(
    ("row", "verdict"),
    [
        ((SMALL, replace(LARGE, value=30.0)), "yes"),
        ((SMALL, replace(LARGE, value=31.0)), "**no**: grows"),
        ((SMALL, replace(LARGE, queries=10)), "**no**: more queries"),
        ((replace(SMALL, value=41.0), LARGE), "**no**: over budget"),
    ],
)
def test_a_table_says_how_a_page_falls_short(row, verdict):
    assert table([row], ["300", "3,000"]).endswith(f"| {verdict} |")
