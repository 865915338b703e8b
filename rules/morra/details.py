"""The free parts of a sheet: specializations and ordinary equipment."""

from collections.abc import Iterator

from rules.errors import quoted
from rules.morra.inputs import MorraDetails
from rules.morra.pick_rules import unknown
from rules.morra.rulebook import listed
from rules.morra.sheet import MorraSheet
from rules.morra.spells import school_slots
from rules.verdicts import ProblemCode, RuleProblem
from rules.words import say, say_count, sentences


def detail_problems(
    sheet: MorraSheet, details: MorraDetails, kept: MorraDetails | None = None
) -> Iterator[RuleProblem]:
    """The rules that specializations and equipment break. What is unchanged from ``kept`` is not judged again."""
    book = sheet.book
    slots = sheet.slots() if details.specializations else {}
    for trait, chosen in details.specializations.items():
        if kept and set(chosen) <= set(kept.specializations.get(trait, ())):
            continue
        if trait not in book.traits:
            yield unknown(say("Attribute or Skill"), trait, book, list(book.traits))
        elif len(chosen) > (room := slots.get(trait, 0)):
            message = say_count(
                "%(trait)s has room for %(num)s specialization, not %(count)s.",
                "%(trait)s has room for %(num)s specializations, not %(count)s.",
                room,
                trait=book.trait_name(trait),
                count=len(chosen),
            )
            advice = say("Take out %(number)s, or raise the rating.", number=len(chosen) - room)
            yield RuleProblem(ProblemCode.BAD_CHOICE, sentences(message, advice))
    for item in details.equipment:
        if item not in book.equipment and not (kept and item in kept.equipment):
            yield unknown("equipment", item, book, list(book.equipment))


def school_problems(sheet: MorraSheet, details: MorraDetails) -> Iterator[RuleProblem]:
    """What is wrong with a change of schools in play. At creation the same faults are warnings."""
    if set(details.schools) <= set(sheet.details.schools):
        return
    known = [each.id for each in sheet.book.pack.magic.schools]
    yield from (
        unknown(say("school of magic"), each, sheet.book, known) for each in details.schools if each not in known
    )
    if (over := len(details.schools) - (room := school_slots(sheet))) > 0:
        message = say_count(
            "There is room for %(num)s school of magic, not %(count)s.",
            "There is room for %(num)s schools of magic, not %(count)s.",
            room,
            count=len(details.schools),
        )
        yield RuleProblem(ProblemCode.BAD_CHOICE, sentences(message, say("Take out %(number)s.", number=over)))


def empty_slots(sheet: MorraSheet) -> Iterator[str]:
    chosen = sheet.details.specializations
    empty = {trait: slots - len(set(chosen.get(trait, ())) - {""}) for trait, slots in sheet.slots().items()}
    if names := [f"{sheet.book.trait_name(trait)} ({count})" for trait, count in empty.items() if count > 0]:
        yield say("Specializations are still to be chosen for %(names)s.", names=listed(names))


def own_details(sheet: MorraSheet) -> Iterator[str]:
    """What the player made up, for the Director to approve."""
    for trait, chosen in sheet.details.specializations.items():
        if known := sheet.book.traits.get(trait):
            usual = {each.casefold() for each in known.specializations}
            for own in (each for each in chosen if each and each.casefold() not in usual):
                yield say(
                    "A specialization of the player's own in %(trait)s: %(own)s.", trait=known.name, own=quoted(own)
                )
    for item in sheet.details.own_equipment:
        yield say("Equipment of the player's own: %(item)s.", item=quoted(item))
