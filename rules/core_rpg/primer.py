"""What a newcomer's packet explains with their own numbers: a roll."""

from collections.abc import Iterator

from rules.core_rpg.dice import chance
from rules.core_rpg.sheet import StarSheet
from rules.views import Fact, Lesson
from rules.words import say, say_count, sentences

MINOR, DESCRIBED = 15, 2


def first_roll(sheet: StarSheet) -> Lesson:
    return Lesson(say("Your first roll"), tuple(_steps(sheet)))


def _steps(sheet: StarSheet) -> Iterator[Fact]:
    pack = sheet.pack
    attribute = max(pack.attributes, key=lambda each: sheet.rating(each.id))
    skill = max(pack.skills, key=lambda each: sheet.rating(each.id))
    pool = sheet.rating(attribute.id) + sheet.rating(skill.id)
    if meanings := [f"{each.name}. {each.summary}" for each in pack.attributes if each.summary]:
        yield Fact(say("Attributes"), "\n".join(meanings))
    yield Fact(
        say("Your pool"),
        say(
            "Say what you want, and agree what failing would cost. Choose an Attribute and a Skill that fit, "
            "such as %(attribute)s %(attribute_rating)s + %(skill)s %(skill_rating)s = %(pool)s.",
            attribute=attribute.name,
            attribute_rating=sheet.rating(attribute.id),
            skill=skill.name,
            skill_rating=sheet.rating(skill.id),
            pool=pool,
        ),
    )
    if strength := sheet.details.strengths.get(attribute.id):
        pool += DESCRIBED
        yield Fact(
            say("A strength"),
            say(
                "If “%(strength)s” helps here, add %(bonus)s, which makes %(pool)s.",
                strength=strength,
                bonus=DESCRIBED,
                pool=pool,
            ),
        )
    dice = 1 + sum(pack.talent[each.talent].bonus_dice for each in sheet.held if each.skill == skill.id)
    throw = say_count(
        "Throw a ten-sided die and add it.", "Throw %(num)s ten-sided dice, keep the highest, and add it.", dice
    )
    yield Fact(
        say("The die"),
        sentences(
            throw,
            say(
                "You reach Difficulty %(difficulty)s, a minor change to the story, %(chance)s times in 100. If "
                "you miss, you usually lose 1 energy: note it beside %(attribute)s, which adds that much less "
                "until it is refilled.",
                difficulty=MINOR,
                chance=round(100 * chance(pool, MINOR, dice)),
                attribute=attribute.name,
            ),
        ),
    )
