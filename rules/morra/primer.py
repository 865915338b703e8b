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
from rules.words import bracketed, joined, labelled, say, say_count, sentences, span

AVERAGE_ROLL = 7


def primer(sheet: MorraSheet) -> Iterator[Lesson]:
    yield Lesson(say("Your first test"), tuple(step for step in _first_test(sheet) if step.value))
    mastery, ecosystem = spells.mastery_of(sheet), spells.ecosystem_of(sheet.book)
    if mastery and ecosystem:
        yield Lesson(say("Your magic"), tuple(_casting(sheet, mastery)), own_page=True)
        yield Lesson(say("Your schools"), tuple(_schools(sheet)))
        yield Lesson(say("The price of a spell"), tuple(_price(sheet, mastery, ecosystem)))
        if laws := tuple(_laws(sheet)):
            yield Lesson(say("Laws that your spells can draw on"), laws)


def _first_test(sheet: MorraSheet) -> Iterator[Fact]:
    book, ratings = sheet.book, sheet.ratings
    attribute = max(book.attributes, key=lambda each: (sheet.free(each), ratings.get(each, 0)))
    skills = [each for each in book.open_skills if each != spells.SKILL] or list(book.skills)
    skill = max(skills, key=lambda each: ratings.get(each, 0))
    parts = action_pool(sheet, attribute, skill)
    pool = total(parts)
    yield Fact(
        say("Attributes"), "\n".join(f"{each.name}. {each.summary}" for each in book.pack.attributes if each.summary)
    )
    yield Fact(
        say("Your pool"),
        say(
            "Say what you are trying to do. The Director names an Attribute, a Skill and a Difficulty. "
            "Suppose that you roll %(attribute)s and %(skill)s: %(sum)s.",
            attribute=parts[0].name,
            skill=parts[1].name,
            sum=_sum(parts),
        ),
    )
    item = max(item_bonuses(sheet, skill), key=lambda each: each.points, default=None)
    bonus = item.points if item else book.numbers.equipment_points
    pool += bonus
    using = (
        say(
            "If you use your item “%(item)s”, add %(bonus)s, which makes %(pool)s.",
            item=item.name,
            bonus=bonus,
            pool=pool,
        )
        if item
        else say("If you have a fitting tool, add %(bonus)s, which makes %(pool)s.", bonus=bonus, pool=pool)
    )
    yield Fact(say("A Wild Card"), sentences(say("An item, a Quality or the situation can add to one roll."), using))
    band, difficulty = min(DIFFICULTIES.items(), key=lambda each: abs(each[1] - pool - AVERAGE_ROLL))
    yield Fact(
        say("The dice"),
        say(
            "Throw two dice and add them. At Difficulty %(difficulty)s (%(band)s) they must show %(least)s or"
            " more, which happens %(chance)s times in 100. If you miss, take 1 Consequence: write it on your "
            "sheet, and take it off your %(attribute)s pools until it clears.",
            difficulty=difficulty,
            band=band,
            least=max(3, difficulty - pool),
            chance=round(100 * chance(pool, difficulty)),
            attribute=parts[0].name,
        ),
    )
    yield Fact(
        say("Against you"),
        sentences(
            say_count(
                "Someone who attacks you must reach the Script Armor shown beside that Attribute. A hit gives you"
                " %(num)s Consequence or more. Cross off a fitting specialization to cancel one.",
                "Someone who attacks you must reach the Script Armor shown beside that Attribute. A hit gives you"
                " %(num)s Consequences or more. Cross off a fitting specialization to cancel one.",
                HIT,
            ),
            *defence_notes(sheet),
        ),
    )


def _casting(sheet: MorraSheet, mastery: Mastery) -> Iterator[Fact]:
    book = sheet.book
    source = next(each.quality for each in sheet.held if each.quality.mastery == mastery)
    # The Quality's own sentence about the Difficulty says what else limits it.
    terms = [each.rstrip(".") for each in source.summary.split(". ") if f"Difficulty {mastery.difficulty}" in each]
    yield Fact(
        say("Your reach"),
        f"{terms[0]}." if terms else say("Spells of Difficulty %(difficulty)s or less.", difficulty=mastery.difficulty),
    )
    if spells.ATTRIBUTE in book.attributes and spells.SKILL in book.skills:
        parts = action_pool(sheet, spells.ATTRIBUTE, spells.SKILL)
        items = [
            say("“%(item)s” adds %(bonus)s.", item=each.name, bonus=each.points)
            for each in item_bonuses(sheet, spells.SKILL)
        ]
        backlash = max((each.failure_factor for each in book.pack.magic.laws), default=1)
        failing = (
            say("If a spell fails, multiply its Consequences by %(factor)s.", factor=backlash) if backlash > 1 else ""
        )
        steps = say("There is no list of spells. Tell the Director what you want to happen, and price it together.")
        yield Fact(
            say("Casting"),
            sentences(steps, say("Then roll two dice and add your pool: %(sum)s.", sum=_sum(parts)), *items, failing),
        )


def _schools(sheet: MorraSheet) -> Iterator[Fact]:
    known = spells.schools_known(sheet)
    yield from (Fact(each.name, each.summary) for each in known)
    if (left := spells.school_slots(sheet) - len(known)) > 0:
        others = listed((each.name for each in sheet.book.pack.magic.schools if each not in known), "or")
        yield Fact(
            say("Choose %(left)s", left=left), say("Tell the Director before you play: %(others)s.", others=others)
        )


def _price(sheet: MorraSheet, mastery: Mastery, ecosystem: Ecosystem) -> Iterator[Fact]:
    magic = sheet.book.pack.magic
    start = (
        say("Difficulty %(inside)s within your schools.", inside=ecosystem.in_school)
        if mastery.schools is None
        else say(
            "Difficulty %(inside)s within your schools, or %(outside)s outside them.",
            inside=ecosystem.in_school,
            outside=ecosystem.out_of_school,
        )
    )
    yield Fact(say("Start at"), start)
    steps = sorted(dict.fromkeys(each.step for each in magic.modifiers), key=lambda step: step != spells.SCOPE)
    for step in steps:
        how = (
            say("choose one")
            if step == spells.SCOPE
            else say("one at most")
            if step in spells.ONE_OF
            else say("all that apply")
        )
        yield Fact(
            labelled(step, how), joined("\n", (_modifier(each) for each in magic.modifiers if each.step == step))
        )
    if magic.helpers_per_point:
        yield Fact(
            say("In a group"),
            say_count(
                "Each person who joins you takes 1 off.",
                "Each %(num)s people who join you take 1 off.",
                magic.helpers_per_point,
            ),
        )
    if example := _example(sheet, magic.modifiers):
        yield Fact(
            say("For example"), say("%(sum)s. That is within your reach.", sum=_sum(example.parts, named_last=True))
        )


def _example(sheet: MorraSheet, modifiers: Sequence[SpellModifier]) -> spells.Spell | None:
    """The smallest spell, with as much preparation as brings it within reach."""
    scopes = sorted((each for each in modifiers if each.step == spells.SCOPE), key=lambda each: each.least)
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
    return joined("\N{NO-BREAK SPACE}", (modifier.name, span(*map(_signed, ends))))


def _sum(parts: Sequence[PointSource], *, named_last: bool = False) -> str:
    """As "Body 5 + Fighting 4 = 9", or with ``named_last`` as "10 (in school) + 3 (yourself) = 13"."""
    words: list[str] = []
    for each in parts:
        sign, points = "" if not words else "−" if each.points < 0 else "+", str(abs(each.points))
        words += [sign, bracketed(points, each.name)] if named_last else [sign, each.name, points]
    return joined(" ", (*words, "=", str(total(parts)).replace("-", "−")))


def _signed(number: int) -> str:
    return f"{number:+}".replace("-", "−")
