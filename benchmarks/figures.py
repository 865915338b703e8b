"""What was measured, and the Markdown table that sets it against the budgets."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass

MOST_GROWTH = 1.5


@dataclass(frozen=True)
class Figure:
    name: str
    value: float
    unit: str
    budget: float | None = None
    queries: int | None = None
    megabytes: float | None = None
    # A page may cost only so much more in a larger event, and must make the same queries.
    is_page: bool = False


def table(rows: Iterable[Sequence[Figure]], headings: Sequence[str]) -> str:
    """A row holds one figure for each heading."""
    return markdown([_cells(row, headings) for row in rows])


def markdown(cells: Sequence[Mapping[str, str]]) -> str:
    """Each row's cells by heading. A column with nothing in it is left out."""
    columns = [column for column in cells[0] if any(each[column] for each in cells)]
    lines = [columns, ["---"] * len(columns), *([each[column] for column in columns] for each in cells)]
    return "\n".join(f"| {' | '.join(line)} |" for line in lines)


def verdict(misses: Mapping[str, bool]) -> str:
    missed = [miss for miss, applies in misses.items() if applies]
    return f"**no**: {', '.join(missed)}" if missed else "yes"


def _misses(row: Sequence[Figure]) -> dict[str, bool]:
    first, last = row[0], row[-1]
    return {
        "over budget": any(each.budget is not None and each.value > each.budget for each in row),
        "grows": first.is_page and last.value > MOST_GROWTH * first.value,
        "more queries": first.is_page and last.queries != first.queries,
    }


def _cells(row: Sequence[Figure], headings: Sequence[str]) -> dict[str, str]:
    first, last = row[0], row[-1]
    budget = next((each.budget for each in row if each.budget is not None), None)
    compared = first.is_page and len(row) > 1
    return {
        "What": first.name,
        **{heading: _amount(each.value, each.unit) for heading, each in zip(headings, row, strict=True)},
        "Growth": f"{last.value / first.value:.1f}×" if compared else "",
        "Queries": " / ".join(dict.fromkeys(f"{each.queries:,}" for each in row if each.queries is not None)),
        "Peak MB": " / ".join(_amount(each.megabytes) for each in row if each.megabytes is not None),
        "Budget": "" if budget is None else f"{budget:g} {first.unit}".strip(),
        "Met": verdict(_misses(row)) if budget is not None or compared else "",
    }


def _amount(value: float, unit: str = "") -> str:
    decimals = 0 if isinstance(value, int) or value >= 20 else 1 if value >= 1 else 2
    return f"{value:,.{decimals}f} {unit}".strip()
