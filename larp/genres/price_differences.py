"""What would cost more or less under another pack."""

from collections.abc import Iterator

import rules
from larp.characters.sheet_changes import SheetChange
from larp.foundation.i18n import _
from larp.foundation.text import fingerprint


def price_changes(old: rules.Genre, new: rules.Genre) -> list[SheetChange]:
    """List the prices that differ for a blank sheet, and for each Archetype that has its own."""
    usual = list(_changed(old, new, ""))
    found = [change for _key, change in usual]
    shared = {each.id for each in old.archetypes}
    for archetype in (each for each in new.archetypes if each.id in shared):
        for key, change in _changed(old, new, archetype.id):
            if (key, change) not in usual:
                name = _("%(purchase)s (%(archetype)s)", purchase=change.name, archetype=archetype.name)
                found.append(SheetChange(name, change.before, change.after))
    return found


def number_changes(old: rules.Genre, new: rules.Genre) -> dict[str, tuple[object, object]]:
    """The packs' numbers that differ, such as the cap or the price of a level, by ``Shape.key``."""
    old_numbers, numbers = (getattr(genre.pack, "numbers", ()) for genre in (old, new))
    was, model = dict(old_numbers), type(numbers).__name__
    return {f"{model}.{key}": (was[key], value) for key, value in numbers if was.get(key, value) != value}


def _changed(old: rules.Genre, new: rules.Genre, archetype: str) -> Iterator[tuple[str, SheetChange]]:
    was, now = (_offers(genre, archetype) for genre in (old, new))
    for key, offer in now.items():
        # A level's price depends on the rating, and ``number_changes`` has the rule for it.
        if key in was and was[key].price != offer.price and "raise" not in offer.purchase:
            yield key, SheetChange(offer.name, str(was[key].price), str(offer.price))


def _offers(genre: rules.Genre, archetype: str) -> dict[str, rules.Offer]:
    offers = genre.offers(genre.start({"archetype": archetype}))
    barred = rules.ProblemCode.WRONG_ARCHETYPE
    return {fingerprint(each.purchase): each for each in offers if all(why.code != barred for why in each.locked)}
