"""Figures as Markdown tables."""

from collections.abc import Sequence

# Its cells, by heading.
Row = dict[str, str]


def format_table(rows: Sequence[Row]) -> str:
    lines = [list(rows[0]), ["---"] * len(rows[0]), *(list(row.values()) for row in rows)]
    return "\n".join(f"| {' | '.join(line)} |" for line in lines)


def judge(figure: float, most: float | None, unit: str = "×") -> str:
    """The figure, with its aim and whether that is met."""
    shown = f"{figure:.2f}{unit}"
    return shown if most is None else f"{shown} ({'within' if figure <= most else '**over**'} {most:g}{unit})"
