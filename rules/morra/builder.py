"""The builder's steps, and the free fields of a sheet in play."""

from collections.abc import Iterable, Iterator

from rules.answers import answer_to, put
from rules.ledger import Json
from rules.morra.creation import motivations, pools, try_creation
from rules.morra.inputs import MorraCreation
from rules.morra.pack import MorraAttribute
from rules.morra.questions import school_fields
from rules.morra.rulebook import Rulebook, find, listed
from rules.morra.sheet import MorraSheet
from rules.morra.sheet_rules import why_closed
from rules.morra.spells import school_slots
from rules.pack import Named
from rules.views import Answers, BuilderStep, FieldOption, SheetField
from rules.words import bracketed, say, say_count, sentences

MOST_SLOTS_SHOWN = 40
MOST_OWN_ITEMS = 4
GEAR = say("Equipment")


def steps(book: Rulebook, creation: MorraCreation) -> tuple[BuilderStep, ...]:
    tried = try_creation(book, creation)
    sheet = tried.after
    attributes, skills, qualities = pools(tried)
    start = say(
        "Each starts at %(attribute_start)s, plus your Archetype's bonus.", attribute_start=book.numbers.attribute_start
    )
    return (
        BuilderStep("archetype", say("Archetype"), say("Who are you in this story?"), tuple(_concept(book, creation))),
        BuilderStep(
            "motivation",
            say("Motivation"),
            say("What drives you, and whose side are you on?"),
            tuple(_side(book, creation)),
        ),
        BuilderStep(
            "attributes", say("Attributes"), start, tuple(_ratings(sheet, "attributes", book.attributes)), attributes
        ),
        BuilderStep(
            "skills",
            say("Skills"),
            say("Two points is competent."),
            tuple(_ratings(sheet, "skills", book.skills)),
            skills,
        ),
        BuilderStep(
            "qualities",
            say("Qualities"),
            say_count(
                "None may have more than %(num)s point, unless it is granted.",
                "None may have more than %(num)s points, unless it is granted.",
                sheet.budget.ceiling,
            ),
            (SheetField("qualities", say("Qualities"), "purchases"),),
            qualities,
        ),
        BuilderStep(
            "details",
            say("Schools, specializations and equipment")
            if school_slots(sheet)
            else say("Specializations and equipment"),
            say("These are free. The higher a rating, the more it holds."),
            detail_fields(sheet),
        ),
    )


def fill(target: Json, fields: Iterable[SheetField], answers: Answers) -> Json:
    for field in fields:
        if field.key in answers and field.kind not in ("purchase", "purchases"):
            value = answer_to(field, answers[field.key])
            # Boxes come back in the page's order, which is no change.
            if not (isinstance(value, list) and isinstance(field.value, tuple) and set(value) == set(field.value)):
                put(target, field.key, value)
    return target


def options(things: Iterable[Named]) -> tuple[FieldOption, ...]:
    return tuple(FieldOption(thing.id, thing.name, thing.summary) for thing in things)


def _concept(book: Rulebook, creation: MorraCreation) -> Iterator[SheetField]:
    yield SheetField("name", say("Name"), "text", creation.name)
    archetypes = tuple(
        FieldOption(each.id, each.name, bracketed(each.summary, book.points_in_words(each.bonus)))
        for each in book.pack.archetypes
    )
    yield SheetField("archetype", say("Archetype"), "choice", creation.archetype, options=archetypes)


def _side(book: Rulebook, creation: MorraCreation) -> Iterator[SheetField]:
    for key, (name, things) in motivations(book).items():
        yield _choice_or_own(key, name, things, getattr(creation, key))
    yield SheetField("faction", say("Faction"), "choice", creation.faction, options=options(book.pack.factions))
    faction = book.factions.get(creation.faction)
    houses = tuple(house for house in faction.houses if house.playable) if faction else ()
    if houses or creation.house:
        yield _choice_or_own("house", say("House"), houses, creation.house)


def _choice_or_own(key: str, name: str, things: tuple[Named, ...], value: str) -> SheetField:
    known = find(things, value)
    hint = say("You may write your own, for the Director to approve.")
    return SheetField(key, name, "choice", known.id if known else value, hint, options(things), own=True)


def _ratings(sheet: MorraSheet, key: str, traits: Iterable[str]) -> Iterator[SheetField]:
    book = sheet.book
    for trait in traits:
        assigned = sheet.assigned.get(trait, 0)
        # A Skill that is switched off stays in view while it has points, so that they can be taken out.
        if assigned or book.in_play([trait]):
            about = book.traits[trait]
            most = max(0, book.numbers.cap - sheet.free(trait))
            yield SheetField(f"{key}.{trait}", about.name, "number", assigned, _rating_hint(sheet, about), most=most)


def _rating_hint(sheet: MorraSheet, trait: MorraAttribute) -> str:
    book = sheet.book
    if trait.id in book.attributes:
        start, final = sheet.free(trait.id), sheet.ratings.get(trait.id, 0)
        starts = (
            say("Starts at %(start)s, and is now %(final)s.", start=start, final=final)
            if final != start
            else say("Starts at %(start)s.", start=start)
        )
        return sentences(starts, trait.summary)
    if why := why_closed(sheet, book.skills[trait.id]):
        return sentences(trait.summary, say("Closed for now: %(why)s.", why=why))
    if (limit := sheet.limit(trait.id)) is not None:
        lifters = listed((each.name for each in book.lifters(trait.id, sheet.creation.archetype)), "or")
        stops = (
            say("Stops at %(limit)s without %(qualities)s.", limit=limit, qualities=lifters)
            if lifters
            else say("Stops at %(limit)s.", limit=limit)
        )
        return sentences(trait.summary, stops)
    return trait.summary


def detail_fields(sheet: MorraSheet) -> tuple[SheetField, ...]:
    book, details, slots = sheet.book, sheet.details, sheet.slots()
    fields = list(school_fields(sheet))
    for trait in book.traits.values():
        chosen, room = details.specializations.get(trait.id, ()), slots.get(trait.id, 0)
        if chosen or room:
            usual = tuple(FieldOption(each, each) for each in trait.specializations)
            hint = _room_hint(room, listed(trait.specializations[:4], "or"))
            most = min(max(room, len(chosen)), MOST_SLOTS_SHOWN)
            key = f"specializations.{trait.id}"
            fields.append(
                SheetField(key, trait.name, "texts", chosen, hint, usual, most=most, group=say("Specializations"))
            )
    gear = tuple(FieldOption(each.id, each.name, book.points_in_words(each.points)) for each in book.pack.equipment)
    if gear:
        hint = say("Its points are Wild Card bonuses, for when you use it.")
        fields.append(
            SheetField("equipment", say("Items"), "choices", details.equipment, hint, gear, 0, len(gear), group=GEAR)
        )
    hint = say(
        "Each gives +%(equipment_points)s to a fitting Skill. The Director approves them.",
        equipment_points=book.numbers.equipment_points,
    )
    most = max(MOST_OWN_ITEMS, len(details.own_equipment))
    fields.append(
        SheetField("own_equipment", say("Your own items"), "texts", details.own_equipment, hint, most=most, group=GEAR)
    )
    return tuple(fields)


def _room_hint(room: int, examples: str) -> str:
    if not examples:
        return say_count("Room for %(num)s specialization.", "Room for %(num)s specializations.", room)
    return say_count(
        "Room for %(num)s specialization, such as %(examples)s.",
        "Room for %(num)s specializations, such as %(examples)s.",
        room,
        examples=examples,
    )
