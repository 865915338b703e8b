"""Morra in the Genre workshop: its steps, its blank pack, and advice on what a writer has made."""

from collections.abc import Iterator

from rules.morra.pack import MorraPack
from rules.morra.pack_checks import checks, granted_ids
from rules.optional_parts import Note, Workshop
from rules.pack_library import builtin_pack


def _archetype_advice(pack: MorraPack) -> Iterator[Note]:
    if len(pack.archetypes) < 5:
        yield "archetypes", "Morra suggests five or more"
    for archetype in pack.archetypes:
        if (points := sum(archetype.bonus.values())) != 2:
            yield f"archetypes[{archetype.id}].bonus", f"adds up to {points}, and Morra's usual is 2"


def _unreachable_qualities(pack: MorraPack) -> Iterator[Note]:
    by_id = {each.id: each for each in pack.qualities}
    granted = {other for each in pack.qualities for other in granted_ids(each)}
    ceiling = next(each.ceiling for each in pack.budgets if each.id == pack.budget)
    reached: set[str] = set()
    while more := {
        key
        for key, each in by_id.items()
        if key not in reached
        and reached.issuperset(each.requires.qualities)
        and not (each.requires.any_of and reached.isdisjoint(each.requires.any_of))
    }:
        reached |= more
    for quality in pack.qualities:
        place, needed = f"qualities[{quality.id}]", [by_id[each] for each in quality.requires.qualities]
        together = {quality.id, *quality.requires.qualities}
        if quality.id not in reached:
            yield f"{place}.requires", "leads round in a loop, so none of these can be bought first"
        elif any(set(each.excludes) & (together - {each.id}) for each in (quality, *needed)):
            yield f"{place}.requires", "nobody can take it: it needs a Quality that is excluded"
        elif (
            len({each.archetype for each in (quality, *needed) if each is quality or each.id not in granted} - {None})
            > 1
        ):
            yield f"{place}.requires", "nobody can take it: it needs another Archetype's Quality"
        elif (quality.genre or quality.archetype) and quality.points > ceiling and quality.id not in granted:
            yield f"{place}.points", f"is above the usual Budget's ceiling of {ceiling}, so nobody can buy it yet"


WORKSHOP = Workshop(
    game_name="Morra",
    schema=MorraPack,
    steps=(
        *("audience", "rating", "length", "pitch", "budget", "archetypes", "skill-adjustments", "qualities"),
        *("bible-and-motivations", "crossovers", "references-and-magic", "threads-and-cast", "rulings-and-switches"),
    ),
    blank=lambda: builtin_pack("morra") | {"archetypes": [], "factions": []},
    checks=checks,
    advice=lambda pack: (*_archetype_advice(pack), *_unreachable_qualities(pack)),
)
