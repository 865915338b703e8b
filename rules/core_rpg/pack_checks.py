"""Checks on a C.O.R.E. pack that its schema cannot make."""

from collections.abc import Iterator
from functools import partial
from graphlib import CycleError, TopologicalSorter

from rules.core_rpg.pack import STAGES, CorePack, Stage, Talent
from rules.errors import BadInput
from rules.pack_checks import Check, common_checks, expect


def check_pack(pack: CorePack) -> None:
    for each in checks(pack):
        each()


def checks(pack: CorePack) -> Iterator[Check]:
    yield from common_checks(pack)
    attributes = {each.id for each in pack.attributes}
    yield partial(_check_skills, pack, attributes)
    yield from (partial(_check_stage, pack, stage) for stage in STAGES)
    for event in pack.events:
        yield partial(expect, f"events[{event.id}].attributes", event.attributes, attributes, "Attribute")
        yield partial(expect, f"events[{event.id}].skills", event.skills, pack.skill, "Skill")
    yield from (partial(_check_talent, pack, talent, attributes) for talent in pack.talents)
    yield partial(_check_loops, pack)
    known, kind = {*pack.traits, *pack.event, *pack.talent}, "trait, event or Talent"
    yield from (partial(expect, f"archetypes[{e.id}].favours", e.favours, known, kind) for e in pack.archetypes)
    yield from (partial(expect, f"factions[{e.id}].favours", e.favours, known, kind) for e in pack.factions)


def _check_skills(pack: CorePack, attributes: set[str]) -> None:
    if clash := attributes & pack.skill.keys():
        raise BadInput(f"skills[{min(clash)}]", "an Attribute has this id already")


def _check_stage(pack: CorePack, stage: Stage) -> None:
    if not pack.events_of(stage):
        raise BadInput("events", f"the {stage} stage needs at least one event")


def _check_loops(pack: CorePack) -> None:
    try:
        TopologicalSorter({each.id: each.requires_talents for each in pack.talents}).prepare()
    except CycleError as error:
        loop = error.args[1]
        raise BadInput("talents", f"these require one another in a loop: {' → '.join(loop)}") from None


def _check_talent(pack: CorePack, talent: Talent, attributes: set[str]) -> None:
    place = f"talents[{talent.id}]"
    expect(f"{place}.requires", talent.requires, pack.traits, "Attribute or Skill")
    expect(f"{place}.requires_talents", talent.requires_talents, pack.talent, "Talent")
    expect(f"{place}.excludes", talent.excludes, pack.talent, "Talent")
    expect(f"{place}.use.attribute", [talent.use.attribute] if talent.use else [], attributes, "Attribute")
    if max((0, *talent.skill_ranks, *talent.requires.values())) > pack.numbers.cap:
        raise BadInput(place, f"needs a rating above the cap of {pack.numbers.cap}, so nobody could take it")
    needed = {talent.id, *talent.requires_talents}
    if any(needed.intersection(pack.talent[each].excludes) for each in needed):
        raise BadInput(place, "excludes itself or a Talent that it requires, so nobody could take it")
