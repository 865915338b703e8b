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
from rules.pack_checks import did_you_mean
from rules.verdicts import CreationVerdict, Pool, ProblemCode, RuleProblem

# What a character file or the app may keep beside a creation without it being a slip of the pen.
BYSTANDERS = {"history", "backstory", "story", "portrait", "pronouns", "player", "notes"}


def motivations(book: Rulebook) -> dict[str, tuple[str, tuple[Named, ...]]]:
    """By the creation's field: its name, and the pack's options."""
    pack = book.pack
    return {
        "call": ("Call to Adventure", pack.calls),
        "quirk": ("Quirk", pack.quirks),
        "trope": ("Background Trope", pack.tropes),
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
            message = f"{faction.name} needs {book.quality_name(needed)}. Add that Quality, or choose another faction."
            yield RuleProblem(ProblemCode.PREREQUISITE, message)
        for barred in (each for each in faction.forbids if each in held):
            message = f"{book.quality_name(barred)} does not go with {faction.name}."
            yield RuleProblem(ProblemCode.CONFLICT, f"{message} Take it out, or choose another faction.")


def identity_problems(book: Rulebook, creation: MorraCreation) -> Iterator[RuleProblem]:
    if not creation.archetype:
        yield RuleProblem(ProblemCode.BAD_CHOICE, "Every character has an Archetype. Choose one.")
    if not creation.faction:
        yield RuleProblem(ProblemCode.BAD_CHOICE, "Every character has a faction. Choose one.")
    named = [
        ("Archetype", creation.archetype, list(book.archetypes)),
        ("faction", creation.faction, list(book.factions)),
        ("Budget", creation.budget, list(book.budgets)),
        ("kind of character", creation.kind, list(book.kinds)),
    ]
    yield from (unknown(kind, given, book, known) for kind, given, known in named if given and given not in known)
    for kind, given, known in (
        ("Attribute", list(creation.attributes), list(book.attributes)),
        ("Skill", list(creation.skills), list(book.skills)),
    ):
        yield from (unknown(kind, trait, book, known) for trait in given if trait not in known)
    closed = (house for faction in book.pack.factions for house in faction.houses if not house.playable)
    if creation.house and (house := find(closed, creation.house)):
        yield RuleProblem(
            ProblemCode.BAD_CHOICE, f"The house {house.name} is not playable. Choose another, or name your own."
        )


def _overspent(sheet: MorraSheet, points: tuple[Pool, ...]) -> Iterator[RuleProblem]:
    for pool in points:
        if pool.left < 0:
            message = f"{pool.spent} {pool.name} are assigned, and the {sheet.budget.name} Budget gives {pool.total}."
            yield RuleProblem(ProblemCode.OVER_BUDGET, f"{message} Take off {-pool.left}.")


def _warnings(sheet: MorraSheet, points: tuple[Pool, ...]) -> Iterator[str]:
    book, creation = sheet.book, sheet.creation
    for pool in points:
        if pool.left > 0:
            yield f"{pool.name} left: {pool.left} of {pool.total}. They never become XP."
    faction = book.factions.get(creation.faction)
    if faction and not creation.house and any(house.playable for house in faction.houses):
        yield "No house is chosen yet."
    for key, (name, options) in motivations(book).items():
        if options and not getattr(creation, key):
            yield f"No {name} is chosen yet."
    for holding in sheet.held:
        yield from unfinished(sheet, holding)
    yield from school_warnings(sheet)
    yield from empty_slots(sheet)
    for key in [key for key in creation.model_extra or () if key not in BYSTANDERS][:10]:
        yield f"The field {quoted(key)} means nothing to the rules.{did_you_mean(key, MorraCreation.model_fields)}"


def _for_director(sheet: MorraSheet) -> Iterator[str]:
    book, creation = sheet.book, sheet.creation
    faction = book.factions.get(creation.faction)
    if creation.house and not (faction and find(faction.houses, creation.house)):
        yield f"A house of the player's own: {quoted(creation.house)}."
    for key, (name, options) in motivations(book).items():
        if (given := getattr(creation, key)) and not find(options, given):
            yield f"A {name} of the player's own: {quoted(given)}."
    yield from own_details(sheet)
    for rule in book.pack.approvals:
        if rule.enabled and rule.shown_at_creation and sheet.held_ids.isdisjoint(rule.unless):
            for holding in sheet.held:
                if holding.quality.id in rule.qualities and holding.origin is not Origin.GRANT:
                    yield f"{subject(book, holding)} needs a reason in the story: {rule.reason.rstrip('.')}."
    for holding in sheet.held:
        if holding.quality.left_to_director:
            said = "; ".join(filter(None, [answers_in_words(sheet, holding), holding.pick.note]))
            answer = f" The player says: {said}" if said else ""
            yield f"{title(book, holding)}: {holding.quality.left_to_director}{answer}"
