"""A spell's Difficulty, and whether a caster's mastery reaches it."""

from collections.abc import Sequence
from dataclasses import dataclass

from rules.errors import BadInput, quoted
from rules.morra.pack_magic import Ecosystem, Law, SpellModifier
from rules.morra.pack_qualities import Mastery
from rules.morra.rulebook import Rulebook, by_id, find
from rules.morra.sheet import MorraSheet
from rules.odds import total
from rules.pack import Named
from rules.views import PointSource
from rules.words import say

ATTRIBUTE, SKILL = "soul", "magic"
# A spell has one size, and draws on one number of laws.
SCOPE = "Scope"
ONE_OF = (SCOPE, "Laws")


@dataclass(frozen=True, slots=True)
class Spell:
    parts: tuple[PointSource, ...]
    mastery: Mastery | None
    lacks_scope: bool
    """Every spell affects something, so its Difficulty is not known until that is chosen."""

    @property
    def difficulty(self) -> int:
        return total(self.parts)

    @property
    def castable(self) -> bool:
        return not self.lacks_scope and self.mastery is not None and self.difficulty <= self.mastery.difficulty


def ecosystem_of(book: Rulebook) -> Ecosystem | None:
    """The Genre's level of magic. None where it has no magic, or has it switched off."""
    magic = book.pack.magic
    return None if magic.switch in book.switched_off else by_id(magic.ecosystems).get(magic.ecosystem or "")


def mastery_of(sheet: MorraSheet) -> Mastery | None:
    masteries = (each.quality.mastery for each in sheet.held if each.quality.mastery)
    return max(masteries, key=lambda mastery: mastery.difficulty, default=None)


def school_slots(sheet: MorraSheet) -> int:
    """How many schools there are to choose: none without magic, and none for a caster who knows them all."""
    mastery = mastery_of(sheet)
    return min(mastery.schools or 0, len(sheet.book.pack.magic.schools)) if mastery else 0


def schools_known(sheet: MorraSheet) -> tuple[Named, ...]:
    """The caster's chosen schools, up to their slots. Until any is chosen, those named in a magic Quality's note."""
    mastery, schools = mastery_of(sheet), sheet.book.pack.magic.schools
    if mastery and mastery.schools is None:
        return schools
    notes = " ".join(each.pick.note for each in sheet.held if each.quality.mastery).casefold()
    chosen = [find(schools, each) for each in sheet.details.schools]
    chosen = chosen or [each for each in schools if each.name.casefold() in notes]
    return tuple(dict.fromkeys(filter(None, chosen)))[: school_slots(sheet)]


def values_of(modifier: SpellModifier) -> range:
    return range(modifier.least, (modifier.least if modifier.most is None else modifier.most) + 1)


def spell(sheet: MorraSheet, in_school: bool, chosen: Sequence[tuple[str, int]], helpers: int = 0) -> Spell:
    """A spell's Difficulty. ``chosen`` is each modifier's id and value; ``helpers`` is how many join the caster.

    A spell that crosses into an unknown school is out of school.
    """
    ecosystem, mastery = ecosystem_of(sheet.book), mastery_of(sheet)
    if ecosystem is None:
        raise BadInput("", say("%(game)s is played without magic.", game=sheet.book.pack.name))
    known = in_school or (mastery is not None and mastery.schools is None)
    if known:
        parts = [PointSource(say("%(kind)s magic, in school", kind=ecosystem.name), ecosystem.in_school)]
    else:
        parts = [PointSource(say("%(kind)s magic, out of school", kind=ecosystem.name), ecosystem.out_of_school)]
    modifiers = by_id(sheet.book.pack.magic.modifiers)
    taken: set[str] = set()
    for key, value in chosen:
        modifier = modifiers.get(key)
        if modifier is None or value not in values_of(modifier):
            raise BadInput(
                "",
                say("%(key)s at %(value)+d is not one of this Genre's spell modifiers.", key=quoted(key), value=value),
            )
        if (slot := modifier.step if modifier.step in ONE_OF else modifier.name) in taken:
            raise BadInput("", say("%(slot)s counts only once.", slot=slot))
        taken.add(slot)
        parts.append(PointSource(modifier.name, value))
    if (group := sheet.book.pack.magic.helpers_per_point) and helpers >= group:
        parts.append(PointSource(say("Cast with %(helpers)s more", helpers=helpers), -(helpers // group)))
    lacks_scope = SCOPE not in taken and any(each.step == SCOPE for each in modifiers.values())
    return Spell(tuple(parts), mastery, lacks_scope)


def backlash_on(sheet: MorraSheet, skill: str) -> Law | None:
    """The law that multiplies what failing costs, if this is a caster's roll of the Skill that casts spells."""
    if skill != SKILL or not (mastery_of(sheet) and ecosystem_of(sheet.book)):
        return None
    laws = (each for each in sheet.book.pack.magic.laws if each.failure_factor > 1)
    return max(laws, key=lambda law: law.failure_factor, default=None)
