"""What a newcomer's packet explains with their own numbers: a roll."""

from collections.abc import Iterator

from rules.core_rpg.dice import chance
from rules.core_rpg.sheet import StarSheet
from rules.views import Fact, Lesson

MINOR, DESCRIBED = 15, 2


def first_roll(sheet: StarSheet) -> Lesson:
    return Lesson("Your first roll", tuple(_steps(sheet)))


def _steps(sheet: StarSheet) -> Iterator[Fact]:
    pack = sheet.pack
    attribute = max(pack.attributes, key=lambda each: sheet.rating(each.id))
    skill = max(pack.skills, key=lambda each: sheet.rating(each.id))
    pool = sheet.rating(attribute.id) + sheet.rating(skill.id)
    if meanings := [f"{each.name}. {each.summary}" for each in pack.attributes if each.summary]:
        yield Fact("Attributes", "\n".join(meanings))
    yield Fact(
        "Your pool",
        "Say what you want, and agree what failing would cost. Choose an Attribute and a Skill that fit, "
        f"such as {attribute.name} {sheet.rating(attribute.id)} + {skill.name} {sheet.rating(skill.id)} = {pool}.",
    )
    if strength := sheet.details.strengths.get(attribute.id):
        pool += DESCRIBED
        yield Fact("A strength", f"If “{strength}” helps here, add {DESCRIBED}, which makes {pool}.")
    dice = 1 + sum(pack.talent[each.talent].bonus_dice for each in sheet.held if each.skill == skill.id)
    throw = "Throw a ten-sided die" if dice == 1 else f"Throw {dice} ten-sided dice, keep the highest,"
    yield Fact(
        "The die",
        f"{throw} and add it. You reach Difficulty {MINOR}, a minor change to the story, "
        f"{round(100 * chance(pool, MINOR, dice))} times in 100. If you miss, you usually lose 1 energy: "
        f"note it beside {attribute.name}, which adds that much less until it is refilled.",
    )
