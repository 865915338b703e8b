"""Reading what a hand scanner typed. It presses a US keyboard's keys, whatever layout the computer has.

``keyboards.json`` has, by XKB's names for layouts, what each gives for the keys that a code can hold.
"""

import json
from collections.abc import Iterator
from importlib.resources import files

LAYOUTS: dict[str, str] = json.loads(files("larp.registration").joinpath("keyboards.json").read_text("utf-8"))
# No code is this long, with any host before it.
LONGEST_TYPED = 500


def possible_readings(text: str) -> Iterator[str]:
    """Yield the text, then what the scanner meant by it on each keyboard layout."""
    yield text
    if len(text) <= LONGEST_TYPED:
        # Windows gives two letters for this Arabic key.
        typed = text.replace("\u0644\u0627", "\ufefb")
        yield from (typed.translate(table) for table in _TO_US)


def _to_us(keys: str) -> dict[int, str]:
    pairs = [(typed, meant) for typed, meant in zip(keys, LAYOUTS["us"], strict=True) if typed != " "]
    with_caps_lock = [(typed.upper(), meant) for typed, meant in pairs if len(typed.upper()) == 1]
    return {ord(typed): meant for typed, meant in (*with_caps_lock, *pairs)}


_TO_US = [_to_us(keys) for name, keys in LAYOUTS.items() if name != "us"]
