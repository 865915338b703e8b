"""The parts of a suggested character that cost nothing, and taking back whatever goes past a player's limits."""

from collections.abc import Iterable, Sequence

from rules.content_limits import Limits, allows, barred_examples
from rules.morra.changes import holdings_from
from rules.morra.inputs import MorraCreation
from rules.morra.pack import MorraFaction
from rules.morra.questions import with_answers
from rules.morra.rulebook import Rulebook, find
from rules.morra.sheet import MorraSheet, Origin
from rules.morra.spells import school_slots, schools_known
from rules.morra.suggest_preferences import FADE, Preferences
from rules.pack import Themed

ITEMS_CARRIED = 3


def finish(sheet: MorraSheet, preferences: Preferences, faction: MorraFaction) -> MorraCreation:
    """The creation, with its equipment, specializations and schools, and its house, motivations and answers."""
    book, creation = sheet.book, sheet.creation
    kept = tuple(item for item in creation.equipment if item in book.equipment)
    equipment = kept if kept or creation.own_equipment else _equipment(sheet, preferences)
    carried = [*(each.label for each in sheet.held if each.is_item), *(book.equipment[e].name for e in equipment)]
    carried += [kind.id.replace("-", " ") for kind in book.pack.special_items if set(kind.names) & set(carried)]
    specializations = {
        trait: _specializations(sheet, preferences, trait, slots, carried) for trait, slots in sheet.slots().items()
    }
    free = {"equipment": equipment, "specializations": specializations, "schools": _schools(sheet, preferences)}
    closed = (house for each in book.pack.factions for house in each.houses if not house.playable)
    house = "" if find(closed, creation.house) else creation.house
    if not preferences.story:
        return creation.model_copy(update=free | {"house": house})
    story = {"house": house or _one_of([each for each in faction.houses if each.playable], preferences)}
    story |= {key: getattr(creation, key) or _one_of(things, preferences) for key, things in _motivations(book).items()}
    sheet = sheet.copy()
    sheet.creation = sheet.details = creation.model_copy(update=free | story)
    return with_answers(sheet, preferences.random)


def cut_to_limits(book: Rulebook, creation: MorraCreation, limits: Limits) -> MorraCreation:
    """The creation without the Qualities, house, motivations and specializations that go past the limits."""
    faction, barred = book.factions.get(creation.faction), barred_examples(book.pack, limits)
    owed = faction.requires if faction else ()
    choices = _motivations(book) | {"house": faction.houses if faction else ()}
    cut: dict[str, object] = {
        key: ""
        for key, things in choices.items()
        if (chosen := find(things, getattr(creation, key))) and not allows(limits, chosen.content)
    }
    cut["qualities"] = tuple(
        pick
        for pick in creation.qualities
        if pick.quality in owed
        or pick.quality not in book.qualities
        or all(allows(limits, each.quality.content) for each in holdings_from(book, pick, Origin.CREATION))
    )
    cut["specializations"] = {
        trait: tuple(each for each in names if each not in barred) for trait, names in creation.specializations.items()
    }
    return creation.model_copy(update=cut)


def _motivations(book: Rulebook) -> dict[str, Sequence[Themed]]:
    return {"call": book.pack.calls, "quirk": book.pack.quirks, "trope": book.pack.tropes}


def _one_of(things: Iterable[Themed], preferences: Preferences) -> str:
    """The id of an option that suits the character, or failing that of one within the limits."""
    allowed = [each.id for each in things if allows(preferences.limits, each.content)]
    suited = [
        each for each in allowed if each not in preferences.never and each not in preferences.book.pack.never_suggest
    ]
    return preferences.random.choice(suited or allowed or [""])


def _specializations(
    sheet: MorraSheet, preferences: Preferences, trait: str, slots: int, carried: list[str]
) -> tuple[str, ...]:
    """Specializations for the slots, preferring those that go with an item and avoiding a closed Skill's name."""
    words = {word for name in carried for word in name.casefold().split()}
    untrained = {each.name for each in sheet.book.guarded_skills.values() if not sheet.base(each.id)}
    usual = preferences.specializations(trait)
    usual = preferences.random.sample(usual, len(usual))
    usual.sort(key=lambda each: (each in untrained, each.casefold().partition(" ")[0] not in words))
    # A rating can outrun the pack's list; the player renames these.
    spare = [f"{sheet.book.trait_name(trait)} {number + 1}" for number in range(slots)]
    kept = sheet.creation.specializations.get(trait, ())
    return tuple(each for each in dict.fromkeys([*kept, *usual, *spare]) if each)[:slots]


def _schools(sheet: MorraSheet, preferences: Preferences) -> tuple[str, ...]:
    every = [each.id for each in sheet.book.pack.magic.schools]
    weights = {each: FADE**place for place, each in enumerate(preferences.schools) if each in every}
    known = [each.id for each in schools_known(sheet)]
    ordered = [*known, *preferences.shuffled(weights), *preferences.random.sample(every, len(every))]
    return tuple(dict.fromkeys(ordered))[: school_slots(sheet)]


def _equipment(sheet: MorraSheet, preferences: Preferences) -> tuple[str, ...]:
    """A few things that help with different Skills that the character has, and that no MacGuffin helps with."""
    ratings, carried = sheet.ratings, list[str]()
    helped = {skill for each in sheet.held for skill in each.wild_cards}
    weights = {
        item.id: rating * (3.0 if item.archetypes else 1.0)
        for item in sheet.book.pack.equipment
        if (not item.archetypes or preferences.archetype.id in item.archetypes)
        and (rating := min((ratings.get(skill, 0) for skill in item.points), default=0))
    }
    for item in map(sheet.book.equipment.__getitem__, preferences.shuffled(weights)):
        if len(carried) < ITEMS_CARRIED and helped.isdisjoint(item.points):
            carried.append(item.id)
            helped.update(item.points)
    return tuple(carried)
