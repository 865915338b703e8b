"""The free parts of a sheet: specializations and ordinary equipment."""

from collections.abc import Iterator

from rules.errors import quoted
from rules.morra.inputs import MorraDetails
from rules.morra.pick_rules import unknown
from rules.morra.rulebook import counted, listed
from rules.morra.sheet import MorraSheet
from rules.morra.spells import school_slots
from rules.verdicts import ProblemCode, RuleProblem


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
            yield unknown("Attribute or Skill", trait, book, list(book.traits))
        elif len(chosen) > (room := slots.get(trait, 0)):
            message = f"{book.trait_name(trait)} has room for {counted(room, 'specialization')}, not {len(chosen)}."
            yield RuleProblem(ProblemCode.BAD_CHOICE, f"{message} Take out {len(chosen) - room}, or raise the rating.")
    for item in details.equipment:
        if item not in book.equipment and not (kept and item in kept.equipment):
            yield unknown("equipment", item, book, list(book.equipment))


def school_problems(sheet: MorraSheet, details: MorraDetails) -> Iterator[RuleProblem]:
    """What is wrong with a change of schools in play. At creation the same faults are warnings."""
    if set(details.schools) <= set(sheet.details.schools):
        return
    known = [each.id for each in sheet.book.pack.magic.schools]
    yield from (unknown("school of magic", each, sheet.book, known) for each in details.schools if each not in known)
    if (over := len(details.schools) - (room := school_slots(sheet))) > 0:
        message = f"There is room for {counted(room, 'school')} of magic, not {len(details.schools)}."
        yield RuleProblem(ProblemCode.BAD_CHOICE, f"{message} Take out {over}.")


def empty_slots(sheet: MorraSheet) -> Iterator[str]:
    chosen = sheet.details.specializations
    empty = {trait: slots - len(set(chosen.get(trait, ())) - {""}) for trait, slots in sheet.slots().items()}
    if names := [f"{sheet.book.trait_name(trait)} ({count})" for trait, count in empty.items() if count > 0]:
        yield f"Specializations are still to be chosen for {listed(names)}."


def own_details(sheet: MorraSheet) -> Iterator[str]:
    """What the player made up, for the Director to approve."""
    for trait, chosen in sheet.details.specializations.items():
        if known := sheet.book.traits.get(trait):
            usual = {each.casefold() for each in known.specializations}
            for own in (each for each in chosen if each and each.casefold() not in usual):
                yield f"A specialization of the player's own in {known.name}: {quoted(own)}."
    for item in sheet.details.own_equipment:
        yield f"Equipment of the player's own: {quoted(item)}."
