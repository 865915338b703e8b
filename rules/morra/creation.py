"""Judging a creation."""

from collections.abc import Iterator

from rules.errors import quoted
from rules.morra.details import detail_problems, empty_slots, own_details
from rules.morra.inputs import MorraCreation
from rules.morra.pick_rules import unknown
from rules.morra.questions import answers_in_words, school_warnings
from rules.morra.rulebook import Rulebook, find
from rules.morra.sheet import POOLS, MorraSheet, Origin, blank_sheet
from rules.morra.spending import Trial, trial, unfinished
from rules.morra.wording import subject, title
from rules.pack import Named
from rules.pack_checks import nearest
from rules.verdicts import CreationVerdict, Pool, ProblemCode, RuleProblem
from rules.words import say, sentences

# What a character file or the app may keep beside a creation without it being a slip of the pen.
BYSTANDERS = {"history", "backstory", "story", "portrait", "pronouns", "player", "notes"}


def motivations(book: Rulebook) -> dict[str, tuple[str, tuple[Named, ...]]]:
    """By the creation's field: its name, and the pack's options."""
    pack = book.pack
    return {
        "call": (say("Call to Adventure"), pack.calls),
        "quirk": (say("Quirk"), pack.quirks),
        "trope": (say("Background Trope"), pack.tropes),
    }


def try_creation(book: Rulebook, creation: MorraCreation) -> Trial:
    return trial(blank_sheet(book, creation), creation.qualities, Origin.CREATION, whole=True)


def judge_creation(book: Rulebook, creation: MorraCreation) -> CreationVerdict:
    tried = try_creation(book, creation)
    sheet, points = tried.after, pools(tried)
    problems = [
        *identity_problems(book, creation),
        *_overspent(sheet, points),
        *tried.problems,
        *faction_problems(sheet),
    ]
    problems += detail_problems(sheet, creation)
    if creation.budget and creation.budget not in book.budgets:
        # There is no Budget to measure against.
        problems = [each for each in problems if each.code not in (ProblemCode.OVER_BUDGET, ProblemCode.ABOVE_CEILING)]
    warnings = tuple(_warnings(sheet, points))
    return CreationVerdict(tuple(problems), warnings, points, tuple(_for_director(sheet)), tried.prices)


def pools(tried: Trial) -> tuple[Pool, ...]:
    sheet = tried.after
    attributes = sum(points for trait, points in sheet.assigned.items() if trait in sheet.book.attributes)
    spent = {"attributes": attributes, "skills": sum(sheet.assigned.values()) - attributes, "qualities": tried.cost}
    return tuple(Pool(pool, name, sheet.allowance[pool], spent[pool]) for pool, name in POOLS.items())


def faction_problems(sheet: MorraSheet) -> Iterator[RuleProblem]:
    book, held = sheet.book, sheet.held_ids
    if faction := book.factions.get(sheet.creation.faction):
        for needed in (each for each in faction.requires if each not in held):
            message = say(
                "%(faction)s needs %(quality)s. Add that Quality, or choose another faction.",
                faction=faction.name,
                quality=book.quality_name(needed),
            )
            yield RuleProblem(ProblemCode.PREREQUISITE, message)
        for barred in (each for each in faction.forbids if each in held):
            barred_name = book.quality_name(barred)
            message = say(
                "%(quality)s does not go with %(faction)s. Take it out, or choose another faction.",
                quality=barred_name,
                faction=faction.name,
            )
            yield RuleProblem(ProblemCode.CONFLICT, message)


def identity_problems(book: Rulebook, creation: MorraCreation) -> Iterator[RuleProblem]:
    if not creation.archetype:
        yield RuleProblem(ProblemCode.BAD_CHOICE, say("Every character has an Archetype. Choose one."))
    if not creation.faction:
        yield RuleProblem(ProblemCode.BAD_CHOICE, say("Every character has a faction. Choose one."))
    named = [
        (say("Archetype"), creation.archetype, list(book.archetypes)),
        (say("faction"), creation.faction, list(book.factions)),
        (say("Budget"), creation.budget, list(book.budgets)),
        (say("kind of character"), creation.kind, list(book.kinds)),
    ]
    yield from (unknown(kind, given, book, known) for kind, given, known in named if given and given not in known)
    for kind, given, known in (
        (say("Attribute"), list(creation.attributes), list(book.attributes)),
        (say("Skill"), list(creation.skills), list(book.skills)),
    ):
        yield from (unknown(kind, trait, book, known) for trait in given if trait not in known)
    closed = (house for faction in book.pack.factions for house in faction.houses if not house.playable)
    if creation.house and (house := find(closed, creation.house)):
        yield RuleProblem(
            ProblemCode.BAD_CHOICE,
            say("The house %(house)s is not playable. Choose another, or name your own.", house=house.name),
        )


def _overspent(sheet: MorraSheet, points: tuple[Pool, ...]) -> Iterator[RuleProblem]:
    for pool in points:
        if pool.left < 0:
            message = say(
                "%(spent)s %(points)s are assigned, and the %(budget)s Budget gives %(total)s.",
                spent=pool.spent,
                points=pool.name,
                budget=sheet.budget.name,
                total=pool.total,
            )
            yield RuleProblem(
                ProblemCode.OVER_BUDGET, sentences(message, say("Take off %(number)s.", number=-pool.left))
            )


def _warnings(sheet: MorraSheet, points: tuple[Pool, ...]) -> Iterator[str]:
    book, creation = sheet.book, sheet.creation
    for pool in points:
        if pool.left > 0:
            yield say(
                "%(points)s left: %(left)s of %(total)s. They never become XP.",
                points=pool.name,
                left=pool.left,
                total=pool.total,
            )
    faction = book.factions.get(creation.faction)
    if faction and not creation.house and any(house.playable for house in faction.houses):
        yield say("No house is chosen yet.")
    for key, (name, options) in motivations(book).items():
        if options and not getattr(creation, key):
            yield say("No %(name)s is chosen yet.", name=name)
    for holding in sheet.held:
        yield from unfinished(sheet, holding)
    yield from school_warnings(sheet)
    yield from empty_slots(sheet)
    for key in [key for key in creation.model_extra or () if key not in BYSTANDERS][:10]:
        yield sentences(
            say("The field %(key)s means nothing to the rules.", key=quoted(key)),
            nearest(key, MorraCreation.model_fields),
        )


def _for_director(sheet: MorraSheet) -> Iterator[str]:
    book, creation = sheet.book, sheet.creation
    faction = book.factions.get(creation.faction)
    if creation.house and not (faction and find(faction.houses, creation.house)):
        yield say("A house of the player's own: %(house)s.", house=quoted(creation.house))
    for key, (name, options) in motivations(book).items():
        if (given := getattr(creation, key)) and not find(options, given):
            yield say("A %(name)s of the player's own: %(given)s.", name=name, given=quoted(given))
    yield from own_details(sheet)
    for rule in book.pack.approvals:
        if rule.enabled and rule.shown_at_creation and sheet.held_ids.isdisjoint(rule.unless):
            for holding in sheet.held:
                if holding.quality.id in rule.qualities and holding.origin is not Origin.GRANT:
                    yield say(
                        "%(quality)s needs a reason in the story: %(reason)s.",
                        quality=subject(book, holding),
                        reason=rule.reason.rstrip("."),
                    )
    for holding in sheet.held:
        if holding.quality.left_to_director:
            said = "; ".join(filter(None, [answers_in_words(sheet, holding), holding.pick.note]))
            answer = say("The player says: %(said)s", said=said) if said else ""
            yield sentences(f"{title(book, holding)}: {holding.quality.left_to_director}", answer)
