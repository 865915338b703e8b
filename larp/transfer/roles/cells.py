"""Reading single cells of a table of roles."""

import re
from collections.abc import Callable

from larp.events.models import STRENGTHS
from larp.transfer.roles.headers import meaning_in

_WHOLE_NUMBER = re.compile(r"(\d{1,9})(?:[.,]0{1,2})?")
_TOPIC_AND_STRENGTH = re.compile(r"(.*[^\s:=(])[\s:=(]+([^\s()]+)\)?")


def is_blank(cell: str) -> bool:
    return not cell.strip("-–— ")


def number_in(cell: str) -> int | None:
    number = _WHOLE_NUMBER.fullmatch(cell)
    return int(number[1]) if number else None


def strength_in(cell: str) -> int | None:
    """From 0 to 3, written as a number or a word."""
    number = number_in(meaning_in("strengths", cell) or cell)
    return number if number in (0, *STRENGTHS) else None


def topics_in(listed: str, topic_named: Callable[[str], str | None]) -> tuple[dict[str, int], list[str]]:
    """The strengths in a list such as "romance 2, gore", and the items that are no topic.

    A topic without a strength is taken as central, which no player's limit can be surprised by.
    """
    topics, unknown = {}, []
    for item in filter(None, (each.strip(" -*.") for each in re.split("[;,\n]", listed))):
        pair = _TOPIC_AND_STRENGTH.fullmatch(item[:200])
        if pair and (topic := topic_named(pair[1])) and (strength := strength_in(pair[2])) is not None:
            topics[topic] = strength
        elif not item[-1].isdigit() and (topic := topic_named(item)):
            topics[topic] = max(STRENGTHS)
        elif strength_in(item) != 0:
            unknown.append(item)
    return topics, unknown
