"""What would cost more or less under another pack."""

from collections.abc import Iterator

import rules
from larp.characters.sheet_changes import SheetChange
from larp.foundation.i18n import _


def price_changes(old: rules.Genre, new: rules.Genre) -> list[SheetChange]:
    """List the prices that differ for a blank sheet, and for each Archetype that has its own."""
    usual = dict(_changed(old, new, ""))
    found = list(usual.values())
    shared = {each.id for each in old.archetypes}
    for archetype in (each for each in new.archetypes if each.id in shared):
        for key, change in _changed(old, new, archetype.id):
            if usual.get(key) != change:
                name = _("%(purchase)s (%(archetype)s)", purchase=change.name, archetype=archetype.name)
                found.append(SheetChange(name, change.before, change.after))
    return found


def number_changes(old: rules.Genre, new: rules.Genre) -> dict[str, tuple[object, object]]:
    """The packs' numbers that differ, such as the cap or the price of a level, by ``Shape.key``."""
    old_numbers, numbers = (getattr(genre.pack, "numbers", ()) for genre in (old, new))
    was, model = dict(old_numbers), type(numbers).__name__
    return {f"{model}.{key}": (was[key], value) for key, value in numbers if was.get(key, value) != value}


def _changed(old: rules.Genre, new: rules.Genre, archetype: str) -> Iterator[tuple[str, SheetChange]]:
    was = old.price_list(archetype)
    for key, (name, price) in new.price_list(archetype).items():
        if key in was and was[key][1] != price:
            yield key, SheetChange(name, was[key][1], price)
