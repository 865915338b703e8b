"""What a newcomer's packet explains with their own numbers: a test, and for a caster their schools and a spell."""

from collections.abc import Iterator, Sequence

from rules.morra import spells
from rules.morra.defences import defence_notes
from rules.morra.pack_magic import Ecosystem, SpellModifier
from rules.morra.pack_qualities import Mastery
from rules.morra.pools import action_pool, item_bonuses
from rules.morra.rulebook import listed
from rules.morra.sheet import MorraSheet
from rules.morra.table import DIFFICULTIES, HIT, chance
from rules.odds import total
from rules.views import Fact, Lesson, PointSource

AVERAGE_ROLL = 7


def primer(sheet: MorraSheet) -> Iterator[Lesson]:
    yield Lesson("Your first test", tuple(step for step in _first_test(sheet) if step.value))
    mastery, ecosystem = spells.mastery_of(sheet), spells.ecosystem_of(sheet.book)
    if mastery and ecosystem:
        yield Lesson("Your magic", tuple(_casting(sheet, mastery)), own_page=True)
        yield Lesson("Your schools", tuple(_schools(sheet)))
        yield Lesson("The price of a spell", tuple(_price(sheet, mastery, ecosystem)))
        if laws := tuple(_laws(sheet)):
            yield Lesson("Laws that your spells can draw on", laws)


def _first_test(sheet: MorraSheet) -> Iterator[Fact]:
    book, ratings = sheet.book, sheet.ratings
    attribute = max(book.attributes, key=lambda each: (sheet.free(each), ratings.get(each, 0)))
    skills = [each for each in book.open_skills if each != spells.SKILL] or list(book.skills)
    skill = max(skills, key=lambda each: ratings.get(each, 0))
    parts = action_pool(sheet, attribute, skill)
    pool = total(parts)
    yield Fact("Attributes", "\n".join(f"{each.name}. {each.summary}" for each in book.pack.attributes if each.summary))
    yield Fact(
        "Your pool",
        "Say what you are trying to do. The Director names an Attribute, a Skill and a Difficulty. "
        f"Suppose that you roll {parts[0].name} and {parts[1].name}: {_sum(parts)}.",
    )
    item = max(item_bonuses(sheet, skill), key=lambda each: each.points, default=None)
    bonus = item.points if item else book.numbers.equipment_points
    pool += bonus
    yield Fact(
        "A Wild Card",
        "An item, a Quality or the situation can add to one roll. "
        + (f"If you use your item “{item.name}”," if item else "If you have a fitting tool,")
        + f" add {bonus}, which makes {pool}.",
    )
    band, difficulty = min(DIFFICULTIES.items(), key=lambda each: abs(each[1] - pool - AVERAGE_ROLL))
    yield Fact(
        "The dice",
        f"Throw two dice and add them. At Difficulty {difficulty} ({band}) they must show {max(3, difficulty - pool)} "
        f"or more, which happens {round(100 * chance(pool, difficulty))} times in 100. If you miss, take "
        f"1 Consequence: write it on your sheet, and take it off your {parts[0].name} pools until it clears.",
    )
    yield Fact(
        "Against you",
        f"Someone who attacks you must reach the Script Armor shown beside that Attribute. A hit gives you {HIT} "
        "Consequences or more. Cross off a fitting specialization to cancel one."
        + "".join(f" {each}" for each in defence_notes(sheet)),
    )


def _casting(sheet: MorraSheet, mastery: Mastery) -> Iterator[Fact]:
    book = sheet.book
    source = next(each.quality for each in sheet.held if each.quality.mastery == mastery)
    # The Quality's own sentence about the Difficulty says what else limits it.
    terms = [each.rstrip(".") for each in source.summary.split(". ") if f"Difficulty {mastery.difficulty}" in each]
    yield Fact("Your reach", f"{terms[0] if terms else f'Spells of Difficulty {mastery.difficulty} or less'}.")
    if spells.ATTRIBUTE in book.attributes and spells.SKILL in book.skills:
        parts = action_pool(sheet, spells.ATTRIBUTE, spells.SKILL)
        items = "".join(f" “{each.name}” adds {each.points}." for each in item_bonuses(sheet, spells.SKILL))
        backlash = max((each.failure_factor for each in book.pack.magic.laws), default=1)
        failing = f" If a spell fails, multiply its Consequences by {backlash}." if backlash > 1 else ""
        steps = "There is no list of spells. Tell the Director what you want to happen, and price it together."
        yield Fact("Casting", f"{steps} Then roll two dice and add your pool: {_sum(parts)}.{items}{failing}")


def _schools(sheet: MorraSheet) -> Iterator[Fact]:
    known = spells.schools_known(sheet)
    yield from (Fact(each.name, each.summary) for each in known)
    if (left := spells.school_slots(sheet) - len(known)) > 0:
        others = listed((each.name for each in sheet.book.pack.magic.schools if each not in known), "or")
        yield Fact(f"Choose {left}", f"Tell the Director before you play: {others}.")


def _price(sheet: MorraSheet, mastery: Mastery, ecosystem: Ecosystem) -> Iterator[Fact]:
    magic = sheet.book.pack.magic
    outside = f", or {ecosystem.out_of_school} outside them" if mastery.schools is not None else ""
    yield Fact("Start at", f"Difficulty {ecosystem.in_school} within your schools{outside}.")
    steps = sorted(dict.fromkeys(each.step for each in magic.modifiers), key=lambda step: step != "Scope")
    for step in steps:
        how = "choose one" if step == "Scope" else "one at most" if step in spells.ONE_OF else "all that apply"
        yield Fact(f"{step}: {how}", "\n".join(_modifier(each) for each in magic.modifiers if each.step == step))
    if magic.helpers_per_point:
        yield Fact("In a group", f"Each {magic.helpers_per_point} people who join you take 1 off.")
    if example := _example(sheet, magic.modifiers):
        yield Fact("For example", f"{_sum(example.parts, named_last=True)}. That is within your reach.")


def _example(sheet: MorraSheet, modifiers: Sequence[SpellModifier]) -> spells.Spell | None:
    """The smallest spell, with as much preparation as brings it within reach."""
    scopes = sorted((each for each in modifiers if each.step == "Scope"), key=lambda each: each.least)
    easing = [each for each in modifiers if each.step not in spells.ONE_OF and each.least < 0]
    for count in range(len(easing) + 1):
        found = spells.spell(sheet, True, [(each.id, each.least) for each in (*scopes[:1], *easing[:count])])
        if found.castable:
            return found
    return None


def _laws(sheet: MorraSheet) -> Iterator[Fact]:
    """The laws of magic that the caster's schools name."""
    named = " ".join(each.summary for each in spells.schools_known(sheet))
    for law in sheet.book.pack.magic.laws:
        if (name := law.name.removeprefix("Law of ")) in named:
            yield Fact(name, law.summary)


def _modifier(modifier: SpellModifier) -> str:
    ends = sorted({modifier.least, modifier.least if modifier.most is None else modifier.most}, key=abs)
    return f"{modifier.name}\N{NO-BREAK SPACE}{' to '.join(map(_signed, ends))}"


def _sum(parts: Sequence[PointSource], *, named_last: bool = False) -> str:
    """As "Body 5 + Fighting 4 = 9", or with ``named_last`` as "10 (in school) + 3 (yourself) = 13"."""
    words = ""
    for each in parts:
        sign = "" if not words else " − " if each.points < 0 else " + "
        words += sign + (
            f"{abs(each.points)} ({each.name.lower()})" if named_last else f"{each.name} {abs(each.points)}"
        )
    return f"{words} = {total(parts)}".replace("= -", "= −")


def _signed(number: int) -> str:
    return f"{number:+}".replace("-", "−")
