"""Nothing outside rules/ asks which game it is. import-linter holds the imports, and this holds the rest."""

import re
from pathlib import Path

import pytest

from rules import Genre
from rules.games import GAMES

ROOT = Path(__file__).parents[2]
IDS = "|".join(GAMES)
ASKS_WHICH_GAME = re.compile(
    rf"""["']({IDS})["']|\bgame\s*(==|!=|in|not in)\s*["'(\[{{]"""
    r"|isinstance\(.*\b(Morra|Core|Star)\w*(Genre|Pack|Sheet)\b"
)


@pytest.mark.parametrize(
    "line", ['{% if genre.game == "tiny" %}', "STEPS['core']", "if isinstance(sheet := sheet_of(each), MorraSheet):"]
)
def test_the_ways_of_asking_are_recognised(line):
    assert ASKS_WHICH_GAME.search(line)


def test_no_code_template_or_layout_outside_the_rules_asks_which_game_it_is():
    files = [
        file
        for folder in ("larp", "worker", "templates", "static/js")
        for file in (ROOT / folder).rglob("*")
        if file.suffix in (".py", ".html", ".txt", ".typ", ".js")
    ]
    assert {file.suffix for file in files} >= {".py", ".html", ".typ", ".js"}
    assert [
        (file.name, found[0]) for file in files for found in ASKS_WHICH_GAME.finditer(file.read_text("utf-8"))
    ] == []


def test_a_game_must_answer_only_what_can_be_bought_what_a_history_adds_up_to_and_what_a_sheet_shows():
    assert Genre.__abstractmethods__ == {"offers", "judge_spend", "describe", "start", "apply", "view"}
