"""A skill list in the workshop: its steps, its blank pack and its checks."""

from collections.abc import Iterator
from functools import partial

from rules.errors import BadInput
from rules.ledger import Json
from rules.optional_parts import Note, Workshop
from rules.pack_checks import Check, common_checks, expect
from rules.pack_library import builtin_pack
from rules.skill_list.catalogue import Catalogue, CellNote
from rules.skill_list.pack import SkillListPack
from rules.skill_list.spreadsheet import SkillSpreadsheet
from rules.skill_list.wording import sentence


def checks(pack: SkillListPack, catalogue: Catalogue | None = None) -> Iterator[Check]:
    catalogue = catalogue or Catalogue(pack.skills, pack.archetypes)
    yield from common_checks(pack)
    yield from (partial(_refuse, each) for each in catalogue.mistakes)
    topics = {each.id for each in pack.ingredients}
    for skill in pack.skills:
        yield partial(expect, f"skills[{skill.id}].class_costs", skill.class_costs, catalogue.classes, "class")
        yield partial(expect, f"skills[{skill.id}].content", skill.content, topics, "ingredient")


def _refuse(mistake: CellNote) -> None:
    raise BadInput(*_note(mistake))


def _note(found: CellNote) -> Note:
    return f"skills[{found.skill}].{found.field}", found.message


def _advice(pack: SkillListPack) -> Iterator[Note]:
    yield from map(_note, Catalogue(pack.skills, pack.archetypes).advice)
    if not pack.numbers.starting_points:
        yield "numbers.starting_points", sentence("no-starting-points")


def _blank() -> Json:
    example = builtin_pack("lantern-road")
    kept = ("format", "game", "rating", "minimum_age", "accent", "ingredients", "name_styles", "own_hints")
    return {key: example[key] for key in kept} | {"id": "skills", "name": "Skills", "version": 1, "skills": []}


WORKSHOP = Workshop(
    game_name=sentence("game"),
    schema=SkillListPack,
    steps=("listed-skills", "points", "classes", "about", "rating", "setting"),
    blank=_blank,
    checks=checks,
    advice=_advice,
    spreadsheet=SkillSpreadsheet(),
)
