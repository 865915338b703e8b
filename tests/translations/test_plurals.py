"""No page says "1 people"."""

import re

import pytest

import rules
from larp.translations import extracting

# Placeholders for a limit or a fixed price, which is never 1, and for what is no number.
NEVER_ONE = {"most", "least", "over", "name", "event", "genre"}
NOUNS = "people players characters places roles points beds packets files columns problems payments rows"
COUNTED = re.compile(rf"%\((\w+)\)s (?:{NOUNS.replace(' ', '|')})\b")
# Counts that the code only gives from 2 up.
EXEMPT = (
    "This row seems to be for",
    "This has %(count)s characters",
    "It has more people than places",
    "%(discount)s off",
)


def lacks_a_singular(message):
    is_single = isinstance(message, str) and not message.startswith(EXEMPT)
    return is_single and not set(COUNTED.findall(message)) <= NEVER_ONE


@pytest.mark.slow
def test_a_count_that_can_be_one_has_its_singular(monkeypatch):
    assert lacks_a_singular("%(count)s people sleep here.")
    monkeypatch.setattr(extracting, "is_staff_only", lambda _path: False)
    assert [each.id for each in extracting.extract_messages() if lacks_a_singular(each.id)] == []


def test_an_amount_agrees_with_its_games_currency():
    core, morra = (rules.genre_from_pack(rules.builtin_pack(each)) for each in ("roman-senators", "mystical-rome"))
    assert [core.in_currency(1), core.in_currency(2), morra.in_currency(1)] == [
        "1 story point",
        "2 story points",
        "1 XP",
    ]
