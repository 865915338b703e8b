"""How often Python looks for garbage."""

import atexit
import gc

# Python 3.11 looks after every 700 new objects, and so searches all that is loaded many times over while it starts.
NEW_OBJECTS = 100_000


def collect_less_often() -> None:
    gc.set_threshold(NEW_OBJECTS)
    # Nor on the way out, when all of it is about to go anyway.
    atexit.register(gc.freeze)
