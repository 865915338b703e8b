"""Suggesting a character and its companions."""

from collections.abc import Iterator
from random import Random

from rules.content_limits import Limits, allows
from rules.morra.changes import holdings_from
from rules.morra.creation import pools, try_creation
from rules.morra.inputs import MorraCreation, QualityPick
from rules.morra.pack import MorraArchetype, MorraFaction
from rules.morra.rulebook import Rulebook, find
from rules.morra.sheet import MorraSheet, Origin
from rules.morra.suggest_details import finish
from rules.morra.suggest_points import LegalBuild
from rules.morra.suggest_preferences import Preferences


def suggest(book: Rulebook, partial: MorraCreation, seed: int | str, limits: Limits, *, story: bool) -> MorraCreation:
    random = Random(f"character:{seed}")
    picks = [pick for pick in partial.qualities if pick.quality in book.qualities]
    archetype = book.archetypes.get(partial.archetype) or _archetype(book, picks, random, limits)
    faction = book.factions.get(partial.faction) or _faction(book, partial, random, limits)
    settled = {
        "genre": book.pack.id,
        "archetype": archetype.id,
        "faction": faction.id,
        "budget": partial.budget if partial.budget in book.budgets else book.pack.budget,
        "kind": partial.kind if partial.kind in book.kinds else "",
        "attributes": {trait: points for trait, points in partial.attributes.items() if trait in book.attributes},
        "skills": {trait: points for trait, points in partial.skills.items() if trait in book.skills},
        "qualities": tuple(picks),
    }
    preferences = Preferences(book, archetype, faction, random, limits, story=story)
    owed = (holdings_from(book, QualityPick(quality=each), Origin.CREATION) for each in preferences.always)
    preferences.barred |= _out_of_place(book, partial.kind, story=story) - {e.quality.id for each in owed for e in each}
    build = LegalBuild(preferences, faction, partial.model_copy(update=settled))
    build.spend_quality_points()
    build.spend_rating_points()
    return finish(build.tried.after, preferences, faction)


def companions_for(book: Rulebook, sheet: MorraSheet) -> Iterator[MorraCreation]:
    """The start of a creation for each companion that the sheet's Qualities give."""
    owner = sheet.creation
    # A companion is not born into its owner's rank, and has too few points to buy one.
    common = [
        each.id for each in book.pack.factions if not each.requires and (each.id == owner.faction or not each.content)
    ]
    faction = owner.faction if owner.faction in common else next(iter(common), "")
    for holding in (each for each in sheet.held if each.quality.companion):
        yield MorraCreation(kind=holding.quality.id, archetype=owner.archetype, faction=faction, budget=owner.budget)


def _out_of_place(book: Rulebook, kind: str, *, story: bool) -> set[str]:
    """Qualities that would give a companion a rank or a retinue, or a written character a past."""
    companion = book.qualities.get(kind)
    return {
        each.id
        for each in book.pack.qualities
        if (companion and (each.companion or each.archetype or each.points > companion.points + 1))
        or (not story and (each.companion or each.asks))
    }


def _archetype(book: Rulebook, picks: list[QualityPick], random: Random, limits: Limits) -> MorraArchetype:
    implied = next(filter(None, (book.qualities[pick.quality].archetype for pick in picks)), None)
    fitting = [each for each in book.pack.archetypes if allows(limits, each.content)]
    return book.archetypes[implied] if implied else random.choice(fitting or book.pack.archetypes)


def _faction(book: Rulebook, partial: MorraCreation, random: Random, limits: Limits) -> MorraFaction:
    """A faction that goes with the house and the Qualities already chosen."""
    tried = try_creation(book, partial)
    held, left = tried.after.held_ids, pools(tried)[-1].left

    def misfit(faction: MorraFaction) -> tuple[bool, ...]:
        owed = [book.qualities[each].points for each in faction.requires if each not in held]
        needs = [book.qualities[each].points for each in faction.requires]
        beyond = max(needs, default=0) > tried.after.budget.ceiling or sum(needs) > tried.after.allowance["qualities"]
        clash = not held.isdisjoint(faction.forbids)
        return (
            beyond,
            clash,
            not allows(limits, faction.content),
            sum(owed) > max(0, left),
            not find(faction.houses, partial.house),
        )

    return min(random.sample(book.pack.factions, len(book.pack.factions)), key=misfit)
