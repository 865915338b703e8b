"""The rest of a Morra sheet as people type it: motivations, Flaws, specializations, equipment and schools."""

import re
from collections.abc import Iterator, Sequence

from rules.ledger import Json
from rules.morra.creation import motivations
from rules.morra.inputs import Flaw, Suffered
from rules.morra.rulebook import Rulebook
from rules.morra.sheet import POOLS, MorraSheet
from rules.opening import Ask, column, name_or_own, own_or_known
from rules.pack import Named
from rules.typed_lists import (
    NameIndex,
    as_text,
    readings_of,
    split_items,
    split_number,
    text_in,
    with_choices,
)

_CONDITIONS = ("wound", "taboo", "trigger")
_POINTS_OFFERED = range(1, 6)
_POOLS = NameIndex(column(key, name, "", key) for key, name in POOLS.items())
COLUMNS = (
    column("house", "House", "", "Gens", "Family"),
    column("call", "Call to Adventure"),
    column("quirk", "Quirk"),
    column("trope", "Background Trope"),
    column("flaws", "Flaws", "Each with its Attribute and points: Limp (Body 2); Haunted (Soul 1)", "Disadvantages"),
    column("consequences", "Consequences", "As Flaws are: Broken rib (Body 1)"),
    column("specializations", "Specializations", "By trait: Body (Tough, Quick); Fighting (Nets)", "Specialties"),
    column("equipment", "Equipment", "", "Gear", "Items", "Inventory"),
    column("schools", "Schools of magic"),
    column("budget", "Budget"),
    column("unassigned", "Points to assign", "From a risen Budget: Skill points 2"),
)


def read_details(book: Rulebook, faction: str, texts: dict[str, str], ask: Ask) -> Json:
    """The fields of a creation that these texts fill."""
    things = {key: options for key, (_name, options) in motivations(book).items()}
    things["house"] = book.factions[faction].houses if faction in book.factions else ()
    details: Json = {key: own_or_known(texts[key], options) for key, options in things.items() if key in texts}
    budget = "budget" in texts and ask(texts["budget"], "Budget", NameIndex(book.pack.budgets))
    details["budget"] = budget or book.pack.budget
    known = NameIndex(book.pack.equipment)
    items = split_items(texts.get("equipment", ""), known.find)
    details["equipment"] = [found for item in items if (found := known.find(item)) and item[0] != '"']
    details["own_equipment"] = [text_in(item) for item in items if not known.find(item) or item[0] == '"']
    schools = NameIndex(book.pack.magic.schools)
    named = (ask(item, "school of magic", schools) for item in split_items(texts.get("schools", "")))
    details["schools"] = list(filter(None, named))
    details["specializations"] = _specializations(book, texts.get("specializations", ""), ask)
    return {key: value for key, value in details.items() if value}


def _specializations(book: Rulebook, text: str, ask: Ask) -> dict[str, list[str]]:
    traits, found = NameIndex(book.traits.values()), dict[str, list[str]]()
    for item in split_items(text, lambda chunk: chunk.count(":") == 1):
        name, inside = list(readings_of(item))[-1]
        if not traits.find(name) and traits.find(inside):
            name, inside = inside, name
        usual = [
            key for key, trait in book.traits.items() if name.casefold() in map(str.casefold, trait.specializations)
        ]
        if trait := usual[0] if len(usual) == 1 and not inside else ask(name, "Attribute or Skill", traits):
            found.setdefault(trait, []).extend(map(text_in, split_items(inside or name)))
    return found


def read_burdens(book: Rulebook, text: str, name_key: str, ask: Ask) -> Iterator[Json]:
    """Flaws or Consequences. One that lacks its Attribute or its points is asked about, as its price rests on them."""
    attributes = NameIndex(book.pack.attributes)
    for item in split_items(text):
        name, inside = list(readings_of(item))[-1]
        parts = split_items(inside)
        if not re.search(r"\d", inside) and (numbered := split_number(name))[1]:
            name, parts = numbered[0], [*parts, str(numbered[1])]
        burden: Json = {name_key: text_in(name)}
        for part in parts:
            words = re.sub(r"[\d+−-]|\b(pts?|points?)\b", "", part).strip()
            if part.casefold().startswith("note:"):
                burden["note"] = text_in(part[5:].strip())
            elif words.casefold() in _CONDITIONS:
                burden["condition"] = words.casefold()
            elif not words or attributes.find(words):
                burden |= {"attribute": attributes.find(words)} if words else {}
                burden |= {"points": int(number[0])} if (number := re.search(r"\d{1,4}", part)) else {}
            else:
                burden[name_key] = item
        if "attribute" not in burden or "points" not in burden:
            if not (said := ask(item, "Attribute with points", _attributes_with_points(book.pack.attributes))):
                continue
            attribute, _dash, points = said.rpartition("-")
            burden |= {"attribute": attribute, "points": int(points)}
        yield burden


def _attributes_with_points(attributes: Sequence[Named]) -> NameIndex:
    return NameIndex(column(f"{each.id}-{n}", f"{each.name} {n}") for each in attributes for n in _POINTS_OFFERED)


def read_unassigned(text: str, ask: Ask) -> dict[str, int]:
    counted = (split_number(item) for item in split_items(text))
    return {pool: number or 0 for name, number in counted if (pool := ask(name, "kind of points", _POOLS))}


def write_details(sheet: MorraSheet) -> dict[str, str]:
    """The texts of ``COLUMNS`` for this sheet, without the empty ones."""
    book, creation, details = sheet.book, sheet.creation, sheet.details
    faction, known = book.factions.get(creation.faction), NameIndex(book.pack.equipment)
    texts = {key: name_or_own(getattr(creation, key), options) for key, (_name, options) in motivations(book).items()}
    texts["house"] = name_or_own(creation.house, faction.houses if faction else ())
    texts["budget"] = "" if sheet.budget.id == book.pack.budget else sheet.budget.name
    lists = {
        "flaws": [_burden(book, each.flaw, each) for each in sheet.flaws],
        "consequences": [_burden(book, each.name, each, each.note) for each in sheet.consequences],
        "specializations": [
            with_choices(book.trait_name(trait), map(as_text, filter(None, chosen)))
            for trait, chosen in details.specializations.items()
            if any(chosen) and trait in book.traits
        ],
        "equipment": [
            *(known.names[each] for each in details.equipment if each in known.names),
            *(f'"{each}"' if known.find(each) and '"' not in each else as_text(each) for each in details.own_equipment),
        ],
        "schools": [name_or_own(each, book.pack.magic.schools) for each in details.schools],
        "unassigned": [f"{POOLS[pool]} {left}" for pool, left in sheet.unassigned.items() if left > 0],
    }
    return {key: text for key, text in (texts | {key: "; ".join(each) for key, each in lists.items()}).items() if text}


def _burden(book: Rulebook, name: str, burden: Flaw | Suffered, note: str = "") -> str:
    where = f"{book.trait_name(burden.attribute)} {burden.points}"
    return with_choices(as_text(name), [where, burden.condition or "", note and f"Note: {as_text(note)}"])
