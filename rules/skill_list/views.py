"""A skill list's sheet and its reference, as plain data for pages and packets."""

from collections.abc import Iterator

from rules.pack import Named
from rules.skill_list.catalogue import Catalogue, Ladder, Skill
from rules.skill_list.judging import needs_in_words
from rules.skill_list.pack import SkillListPack
from rules.skill_list.sheet import SkillSheet
from rules.views import Fact, HeldView, ReferenceEntry, ReferenceSection, SheetView
from rules.words import joined, say


def sheet_view(pack: SkillListPack, sheet: SkillSheet) -> SheetView:
    creation, ratings = sheet.creation, sheet.ratings
    facts = [Fact(say("Class"), each.name, each.summary) for each in pack.archetypes if each.id == sheet.class_id]
    facts += [Fact(say("Faction"), each.name, each.summary) for each in pack.factions if each.id == creation.faction]
    facts += [Fact(say("Concept"), creation.concept)] if creation.concept else []
    held = tuple(_held(sheet, skill, ratings[key]) for key, skill in sheet.catalogue.skills.items() if key in ratings)
    return SheetView(
        creation.name,
        tuple(facts),
        (),
        (),
        say("Skills"),
        held,
        sheet.balance,
        say("XP"),
        ratings,
        sorted(ratings),
    )


def ladder_in_words(ladder: Ladder) -> str:
    prices = ", ".join(map(str, ladder.prices)) or say("closed")
    return (
        say("%(price)s × %(ranks)s", price=prices, ranks=ladder.ranks) if len(ladder.prices) < ladder.ranks else prices
    )


def reference(pack: SkillListPack, catalogue: Catalogue) -> tuple[ReferenceSection, ...]:
    passages = (ReferenceEntry(each.id, each.title, each.text) for each in pack.quick_reference)
    sections = (
        ReferenceSection("building", say("How to play"), (_building(pack), *passages)),
        ReferenceSection("classes", say("Classes"), tuple(map(_entry, pack.archetypes))),
        *_categories(catalogue),
        ReferenceSection("factions", say("Factions"), tuple(map(_entry, pack.factions))),
        ReferenceSection("lore", say("The setting"), tuple(ReferenceEntry(e.id, e.title, e.text) for e in pack.lore)),
    )
    return tuple(each for each in sections if each.entries)


def _held(sheet: SkillSheet, skill: Skill, rank: int) -> HeldView:
    listed, ladder = skill.listed, skill.ladder(sheet.class_id)
    points = sum(ladder.price_of(each + 1) or 0 for each in range(min(rank, ladder.ranks)))
    ranked = say("rank %(rank)s", rank=rank) if max(rank, ladder.ranks) > 1 else ""
    return HeldView(listed.id, listed.name, points, listed.summary, {"raise": listed.id}, ranked, listed.category)


def _building(pack: SkillListPack) -> ReferenceEntry:
    numbers = pack.numbers
    facts = (
        Fact(say("Starting points"), str(numbers.starting_points)),
        Fact(say("XP for an event"), str(numbers.event_award)),
    )
    return ReferenceEntry(
        "buying-skills",
        say("Buying skills"),
        say(
            "Buy skills a rank at a time: first with your starting points, and later with the XP that events give. A "
            "negative price pays you. What you buy together is judged together, so a skill may come with what it "
            "needs."
        ),
        facts,
    )


def _categories(catalogue: Catalogue) -> Iterator[ReferenceSection]:
    for number, (title, skills) in enumerate(catalogue.sections.items(), 1):
        entries = tuple(_entry(each.listed, *_skill_facts(catalogue, each)) for each in skills)
        yield ReferenceSection(f"skills-{number}", title, entries)


def _skill_facts(catalogue: Catalogue, skill: Skill) -> Iterator[Fact]:
    yield Fact(say("Cost"), ladder_in_words(skill.ladders[""]))
    for key, own in catalogue.classes.items():
        if skill.ladder(key) != skill.ladders[""]:
            yield Fact(own.name, ladder_in_words(skill.ladder(key)))
    if skill.needs:
        yield Fact(say("Needs"), joined("; ", (needs_in_words(catalogue, clause) for clause in skill.needs)))
    if skill.rivals:
        yield Fact(say("Excludes"), "; ".join(sorted(catalogue.skills[key].name for key in skill.rivals)))
    if skill.listed.approval:
        yield Fact(say("Approval"), say("By the Director"))


def _entry(named: Named, *facts: Fact) -> ReferenceEntry:
    return ReferenceEntry(named.id, named.name, named.summary, facts, named.aliases)
