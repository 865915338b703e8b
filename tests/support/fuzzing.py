"""Spoiling sound input a little, so that it gets past the first checks. FUZZ=50 tries fifty times as many cases."""

import copy
import faulthandler
import os
import random
import sys
from contextlib import contextmanager

HANG_SECONDS = 120
ODD = [
    *(None, True, False, [], {}, [[]], [None], [{}], {"id": None}, {"": 1}),
    *(0, -1, 1, 2, 99, 10**6, 2**31, 10**30, 0.5, 1e-300, 1e308, float("nan"), float("inf")),
    *("", " ", "x", "0", "\0", "\ud800", "{x}", "%(x)s", "a\nb", "../x", "İß🦅", "x" * 5000),
]


def cases(count):
    """A seeded source of chance for each case."""
    return ((seed, random.Random(seed)) for seed in range(count * int(os.environ.get("FUZZ", 1))))


@contextmanager
def case(seed):
    """Name the seed of a case that fails, and end the run at one that hangs."""
    faulthandler.dump_traceback_later(HANG_SECONDS, exit=True, file=sys.__stderr__)
    try:
        yield
    except Exception as error:
        error.add_note(f"The seed was {seed}.")
        raise
    finally:
        faulthandler.cancel_dump_traceback_later()


def spoiled(value, chance):
    """JSON with a part or two dropped, doubled, renamed, or swapped for an odd value or for another of its own."""
    value = copy.deepcopy(value)
    for _ in range(chance.choice([1, 1, 2, 3])):
        if not (places := list(_places(value))):
            break
        # Half the time near the top, which a long list would otherwise crowd out.
        holder, key = chance.choice(places if chance.random() < 0.5 else places[:200])
        alike = [other[name] for other, name in places if name == key or chance.random() < 0.01]
        match chance.randrange(7):
            case 0:
                del holder[key]
            case 1 if isinstance(holder, list):
                holder.append(copy.deepcopy(holder[key]))
            case 1:
                holder[str(chance.choice(places)[1])] = holder.pop(key)
            case 2 | 3:
                holder[key] = copy.deepcopy(chance.choice(alike))
            case _:
                holder[key] = copy.deepcopy(chance.choice(ODD))
    return value


def _places(value):
    holders = [value]
    for holder in holders:
        for key in list(holder) if isinstance(holder, dict) else range(len(holder)):
            yield holder, key
            if isinstance(holder[key], dict | list):
                holders.append(holder[key])
