"""What differs between two sheets, in words."""

from dataclasses import dataclass

import rules
from larp.characters.sheets import details_of
from larp.database import Json
from larp.foundation.i18n import _, _en, pgettext
from larp.foundation.languages import (
    ENGLISH,
    in_language,
)
from rules.words import joined, labelled


@dataclass(frozen=True)
class SheetChange:
    name: str
    before: str
    after: str


def changes_between(genre: rules.Genre, before: rules.Sheet, after: rules.Sheet) -> list[SheetChange]:
    return _differences(genre.view(before), genre.view(after))


def describe_details(genre: rules.Genre, sheet: rules.Sheet, details: Json) -> str | None:
    """The ledger's line for giving a sheet these details. None if it has them."""
    after = sheet.copy()
    genre.apply(after, rules.Entry(rules.EntryKind.DETAILS, 0, details))
    if details_of(genre, after) == details_of(genre, sheet):
        return None
    with in_language(ENGLISH):
        what = joined("; ", (labelled(each.name, each.after or "—") for each in changes_between(genre, sheet, after)))
    return labelled(_en("Details"), what)


def changes_of_rules(before: rules.SheetView, after: rules.SheetView) -> list[SheetChange]:
    """List what another Budget or Genre version changes in a sheet, its heading included."""
    old, new = ({fact.label: fact.value for fact in view.facts if fact.label != "Genre"} for view in (before, after))
    heads = [SheetChange(label, old.get(label, ""), new.get(label, "")) for label in new | old]
    return [change for change in heads if change.before != change.after] + _differences(before, after)


def _differences(before: rules.SheetView, after: rules.SheetView) -> list[SheetChange]:
    old, new = _lines(before), _lines(after)
    changes = [SheetChange(name, old.get(name, ""), new.get(name, "")) for name in new | old]
    changes.append(SheetChange(_("Balance"), str(before.balance), str(after.balance)))
    return [change for change in changes if change.before != change.after]


def _lines(view: rules.SheetView) -> dict[str, str]:
    lines = {}
    for rating in (*view.attributes, *view.skills):
        lines[rating.name] = str(rating.rating)
        if rating.script_armor is not None:
            lines[_("%(trait)s: Script Armor", trait=rating.name)] = str(rating.script_armor)
        lines[_("%(trait)s: specialization slots", trait=rating.name)] = str(rating.slots or "")
        lines[_("%(trait)s: specializations", trait=rating.name)] = ", ".join(rating.specializations)
        lines |= {labelled(rating.name, fact.label): fact.value for fact in rating.descriptions}
    things = [(held.name, held.choices or pgettext("the character has this Quality", "Held")) for held in view.held]
    things += [(labelled(each.kind, each.name), f"{each.attribute} −{each.points}") for each in view.burdens]
    things += [(_("Items"), item.name) for item in view.items]
    things += [(_("Goals"), goal) for goal in view.goals]
    things += [(pool.name, str(pool.left)) for pool in view.unassigned]
    for name, text in things:
        lines[name] = joined("; ", (lines[name], text)) if lines.get(name) else text
    return lines
