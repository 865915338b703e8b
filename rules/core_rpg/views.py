"""A Star's sheet and a Genre's reference, as plain data for pages and packets."""

from collections.abc import Iterable, Iterator

from rules.core_rpg.conflicts import SCOPES
from rules.core_rpg.creation import missing_words
from rules.core_rpg.inputs import StarPurchase
from rules.core_rpg.pack import STAGE_NAMES, STAGES, BackstoryEvent, CorePack, Talent
from rules.core_rpg.purchases import describe
from rules.core_rpg.sheet import StarSheet
from rules.core_rpg.suggest import leanings
from rules.pack import Faction, Named, Passage
from rules.views import Fact, HeldView, PointSource, RatingView, ReferenceEntry, ReferenceSection, SheetView
from rules.words import joined, say, say_count, sentences

CURRENCY = say("story points")


def sheet_view(sheet: StarSheet) -> SheetView:
    pack = sheet.pack
    return SheetView(
        name=sheet.star.name,
        facts=tuple(_facts(sheet)),
        attributes=tuple(_rating(sheet, each) for each in pack.attributes),
        skills=tuple(_rating(sheet, each) for each in pack.skills),
        held_title=say("Talents"),
        held=tuple(_held(sheet)),
        balance=sheet.balance,
        currency=CURRENCY,
        ratings=sheet.ratings,
        qualities=sheet.qualities,
        goals=sheet.details.stated_goals,
        states=tuple(_states(sheet)),
        notes=tuple(_notes(sheet)),
        warnings=tuple(missing_words(sheet)),
    )


def reference(pack: CorePack) -> tuple[ReferenceSection, ...]:
    def section(key: str, name: str, entries: Iterable[ReferenceEntry]) -> ReferenceSection:
        return ReferenceSection(key, name, tuple(entries))

    def stage_entries(stage: str) -> Iterator[ReferenceEntry]:
        return (_entry(e, Fact(say("Gives"), bonuses_in_words(pack, e))) for e in pack.events if e.stage == stage)

    sections = (
        section("building", say("Making and growing a Star"), _building(pack)),
        section("table", say("At the table"), map(_passage, pack.quick_reference)),
        section("scope", say("Conflict Scope"), (ReferenceEntry(key, s.name, s.summary) for key, s in SCOPES.items())),
        section("attributes", say("Attributes"), map(_entry, pack.attributes)),
        section("skills", say("Skills"), map(_entry, pack.skills)),
        *(
            section(stage, say("Backstory: %(stage)s", stage=STAGE_NAMES[stage]), stage_entries(stage))
            for stage in STAGES
        ),
        section("talents", say("Talents"), (_entry(each, *_talent_facts(pack, each)) for each in pack.talents)),
        section("archetypes", say("Archetypes"), map(_entry, pack.archetypes)),
        section("factions", say("Factions"), map(_entry, pack.factions)),
        section("lore", say("The setting"), map(_passage, pack.lore)),
    )
    return tuple(each for each in sections if each.entries)


def bonuses_in_words(pack: CorePack, event: BackstoryEvent) -> str:
    return ", ".join(f"{pack.name_of(trait)} +{points}" for trait, points in event.bonuses.items())


def _facts(sheet: StarSheet) -> Iterator[Fact]:
    pack, star = sheet.pack, sheet.star
    yield Fact(say("Genre"), pack.name)
    for each in leanings(pack, star):
        yield Fact(say("Faction") if isinstance(each, Faction) else say("Archetype"), each.name, each.summary)
    for stage in STAGES:
        yield from (
            Fact(STAGE_NAMES[stage], e.name, e.summary) for e in pack.events_of(stage) if e.id in star.backstory
        )
    yield from (
        Fact(label, text) for label, text in ((say("Concept"), star.concept), (say("Looks"), star.appearance)) if text
    )


def _states(sheet: StarSheet) -> Iterator[str]:
    for each in sheet.pack.attributes:
        if each.id in sheet.incapacitated:
            yield say("Incapacitated: %(attribute)s was harmed with no energy left.", attribute=each.name)
        elif each.id in sheet.drained:
            yield say(
                "%(attribute)s has %(energy)s of its %(rating)s energy.",
                attribute=each.name,
                energy=sheet.energy(each.id),
                rating=sheet.rating(each.id),
            )


def _rating(sheet: StarSheet, trait: Named) -> RatingView:
    details, rating = sheet.details, sheet.rating(trait.id)
    words = (
        (say("Strength"), details.strengths),
        (say("Weakness"), details.weaknesses),
        (say("Description"), details.descriptions),
    )
    sources = tuple(PointSource(*each) for each in sheet.sources.get(trait.id, {}).items())
    facts = tuple(Fact(label, given[trait.id]) for label, given in words if given.get(trait.id))
    return RatingView(trait.id, trait.name, rating, rating, sources, descriptions=facts)


def _held(sheet: StarSheet) -> Iterator[HeldView]:
    for talent_id, skill in dict.fromkeys((each.talent, each.skill) for each in sheet.held):
        talent = sheet.pack.talent[talent_id]
        origins = [each.origin for each in sheet.held if each[:2] == (talent_id, skill)]
        yield HeldView(
            id=talent.id,
            name=talent.name,
            points=talent.price,
            summary=sentences(
                talent.summary, say("To use: %(cost)s.", cost=_use_cost(sheet.pack, talent)) if talent.use else ""
            ),
            purchase=StarPurchase(talent=talent_id, skill=skill).to_json(),
            choices=say("%(skill)s, rank %(rank)s", skill=sheet.pack.name_of(skill), rank=len(origins))
            if skill
            else "",
            origin=joined(", ", dict.fromkeys(origins)),
        )


def _notes(sheet: StarSheet) -> Iterator[str]:
    room = max(0, sheet.pack.numbers.episode_limit - sheet.spent_this_episode) + sheet.refunded
    yield say("Story points that may still go into growth before the next episode: %(room)s.", room=room)
    if last := sheet.last_bought:
        bought = describe(sheet.pack, last)
        if last.trait is None:
            yield say("The last purchase was %(purchase)s, so the next may not add a Talent.", purchase=bought)
        else:
            yield say(
                "The last purchase was %(purchase)s, so the next may not raise %(trait)s.",
                purchase=bought,
                trait=sheet.pack.name_of(last.trait),
            )


def _use_cost(pack: CorePack, talent: Talent) -> str:
    if talent.use is None:
        return "nothing"
    energy = f"{talent.use.points} {pack.name_of(talent.use.attribute)}"
    return (
        say("%(energy)s, or %(price)s in story points", energy=energy, price=talent.use.story_points)
        if talent.use.story_points
        else energy
    )


def _talent_facts(pack: CorePack, talent: Talent) -> Iterator[Fact]:
    yield Fact(say("Price"), str(talent.price))
    yield Fact(say("To use"), _use_cost(pack, talent))
    needs = [f"{pack.name_of(trait)} {rating}" for trait, rating in talent.requires.items()]
    needs += [pack.talent[each].name for each in talent.requires_talents]
    needs += [
        say("the Skill at %(rating)s for rank %(rank)s", rating=rating, rank=rank)
        for rank, rating in enumerate(talent.skill_ranks, 1)
    ]
    if needs:
        yield Fact(say("Needs"), joined(", ", needs))
    if rivals := [each.name for each in pack.talents if each.id in talent.excludes or talent.id in each.excludes]:
        yield Fact(say("Excludes"), ", ".join(rivals))


def _building(pack: CorePack) -> Iterator[ReferenceEntry]:
    numbers = pack.numbers
    yield ReferenceEntry(
        "creation",
        say("A new Star"),
        say_count(
            "Start with %(attribute_start)s in each Attribute and pick one event for each stage of the "
            "Backstory. Place %(skill_points)s Skill points, take a free Talent, and spend "
            "%(rehearsal_points)s Rehearsal Points at the prices of growth. Write up to %(num)s goal, a "
            "strength and a weakness for each Attribute, and a description for each Skill that you have. "
            "Ratings stop at %(cap)s.",
            "Start with %(attribute_start)s in each Attribute and pick one event for each stage of the "
            "Backstory. Place %(skill_points)s Skill points, take a free Talent, and spend "
            "%(rehearsal_points)s Rehearsal Points at the prices of growth. Write up to %(num)s goals, a "
            "strength and a weakness for each Attribute, and a description for each Skill that you have. "
            "Ratings stop at %(cap)s.",
            numbers.most_goals,
            attribute_start=numbers.attribute_start,
            skill_points=numbers.skill_points,
            rehearsal_points=numbers.rehearsal_points,
            cap=numbers.cap,
        ),
    )
    yield ReferenceEntry(
        "growth",
        say("Growth"),
        say_count(
            "Each episode gives %(num)s story point, which keeps. Between two episodes, at most "
            "%(episode_limit)s may go into growth, and each spend needs a Training Montage. Never raise one "
            "rating twice running, or add two Talents running.",
            "Each episode gives %(num)s story points, which keep. Between two episodes, at most "
            "%(episode_limit)s may go into growth, and each spend needs a Training Montage. Never raise one "
            "rating twice running, or add two Talents running.",
            numbers.episode_award,
            episode_limit=numbers.episode_limit,
        ),
        (
            Fact(say("Skill level"), str(numbers.skill_price)),
            Fact(say("Attribute level"), str(numbers.attribute_price)),
        ),
    )


def _entry(named: Named, *facts: Fact) -> ReferenceEntry:
    return ReferenceEntry(named.id, named.name, named.summary, facts, named.aliases)


def _passage(passage: Passage) -> ReferenceEntry:
    return ReferenceEntry(passage.id, passage.title, passage.text)
