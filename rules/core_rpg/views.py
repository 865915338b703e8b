"""A Star's sheet and a Genre's reference, as plain data for pages and packets."""

from collections.abc import Iterable, Iterator

from rules.core_rpg.conflicts import SCOPES
from rules.core_rpg.creation import missing_words
from rules.core_rpg.inputs import StarPurchase
from rules.core_rpg.pack import STAGES, BackstoryEvent, CorePack, Talent
from rules.core_rpg.purchases import describe
from rules.core_rpg.sheet import StarSheet
from rules.core_rpg.suggest import leanings
from rules.pack import Faction, Named, Passage
from rules.views import Fact, HeldView, PointSource, RatingView, ReferenceEntry, ReferenceSection, SheetView

CURRENCY = "story points"


def sheet_view(sheet: StarSheet) -> SheetView:
    pack = sheet.pack
    return SheetView(
        name=sheet.star.name,
        facts=tuple(_facts(sheet)),
        attributes=tuple(_rating(sheet, each) for each in pack.attributes),
        skills=tuple(_rating(sheet, each) for each in pack.skills),
        held_title="Talents",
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
        return (_entry(e, Fact("Gives", bonuses_in_words(pack, e))) for e in pack.events if e.stage == stage)

    sections = (
        section("building", "Making and growing a Star", _building(pack)),
        section("table", "At the table", map(_passage, pack.quick_reference)),
        section("scope", "Conflict Scope", (ReferenceEntry(key, s.name, s.summary) for key, s in SCOPES.items())),
        section("attributes", "Attributes", map(_entry, pack.attributes)),
        section("skills", "Skills", map(_entry, pack.skills)),
        *(section(stage, f"Backstory: {stage}", stage_entries(stage)) for stage in STAGES),
        section("talents", "Talents", (_entry(each, *_talent_facts(pack, each)) for each in pack.talents)),
        section("archetypes", "Archetypes", map(_entry, pack.archetypes)),
        section("factions", "Factions", map(_entry, pack.factions)),
        section("lore", "The setting", map(_passage, pack.lore)),
    )
    return tuple(each for each in sections if each.entries)


def bonuses_in_words(pack: CorePack, event: BackstoryEvent) -> str:
    return ", ".join(f"{pack.name_of(trait)} +{points}" for trait, points in event.bonuses.items())


def _facts(sheet: StarSheet) -> Iterator[Fact]:
    pack, star = sheet.pack, sheet.star
    yield Fact("Genre", pack.name)
    for each in leanings(pack, star):
        yield Fact("Faction" if isinstance(each, Faction) else "Archetype", each.name, each.summary)
    for stage in STAGES:
        yield from (Fact(stage.title(), e.name, e.summary) for e in pack.events_of(stage) if e.id in star.backstory)
    yield from (Fact(label, text) for label, text in (("Concept", star.concept), ("Looks", star.appearance)) if text)


def _states(sheet: StarSheet) -> Iterator[str]:
    for each in sheet.pack.attributes:
        if each.id in sheet.incapacitated:
            yield f"Incapacitated: {each.name} was harmed with no energy left."
        elif each.id in sheet.drained:
            yield f"{each.name} has {sheet.energy(each.id)} of its {sheet.rating(each.id)} energy."


def _rating(sheet: StarSheet, trait: Named) -> RatingView:
    details, rating = sheet.details, sheet.rating(trait.id)
    words = (("Strength", details.strengths), ("Weakness", details.weaknesses), ("Description", details.descriptions))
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
            summary=talent.summary + (f" To use: {_use_cost(sheet.pack, talent)}." if talent.use else ""),
            purchase=StarPurchase(talent=talent_id, skill=skill).to_json(),
            choices=f"{sheet.pack.name_of(skill)}, rank {len(origins)}" if skill else "",
            origin=", ".join(dict.fromkeys(origins)),
        )


def _notes(sheet: StarSheet) -> Iterator[str]:
    room = max(0, sheet.pack.numbers.episode_limit - sheet.spent_this_episode) + sheet.refunded
    yield f"Story points that may still go into growth before the next episode: {room}."
    if last := sheet.last_bought:
        barred = "add a Talent" if last.trait is None else f"raise {sheet.pack.name_of(last.trait)}"
        yield f"The last purchase was {describe(sheet.pack, last)}, so the next may not {barred}."


def _use_cost(pack: CorePack, talent: Talent) -> str:
    if talent.use is None:
        return "nothing"
    instead = f", or {talent.use.story_points} in {CURRENCY}" if talent.use.story_points else ""
    return f"{talent.use.points} {pack.name_of(talent.use.attribute)}{instead}"


def _talent_facts(pack: CorePack, talent: Talent) -> Iterator[Fact]:
    yield Fact("Price", str(talent.price))
    yield Fact("To use", _use_cost(pack, talent))
    needs = [f"{pack.name_of(trait)} {rating}" for trait, rating in talent.requires.items()]
    needs += [pack.talent[each].name for each in talent.requires_talents]
    needs += [f"the Skill at {rating} for rank {rank}" for rank, rating in enumerate(talent.skill_ranks, 1)]
    if needs:
        yield Fact("Needs", ", ".join(needs))
    if rivals := [each.name for each in pack.talents if each.id in talent.excludes or talent.id in each.excludes]:
        yield Fact("Excludes", ", ".join(rivals))


def _building(pack: CorePack) -> Iterator[ReferenceEntry]:
    numbers = pack.numbers
    yield ReferenceEntry(
        "creation",
        "A new Star",
        f"Start with {numbers.attribute_start} in each Attribute and pick one event for each stage of the Backstory. "
        f"Place {numbers.skill_points} Skill points, take a free Talent, and spend {numbers.rehearsal_points} "
        f"Rehearsal Points at the prices of growth. Write up to {numbers.most_goals} goals, a strength and a weakness "
        f"for each Attribute, and a description for each Skill that you have. Ratings stop at {numbers.cap}.",
    )
    yield ReferenceEntry(
        "growth",
        "Growth",
        f"Each episode gives {numbers.episode_award} {CURRENCY}, which keep. Between two episodes, at most "
        f"{numbers.episode_limit} may go into growth, and each spend needs a Training Montage. Never raise one rating "
        "twice running, or add two Talents running.",
        (Fact("Skill level", str(numbers.skill_price)), Fact("Attribute level", str(numbers.attribute_price))),
    )


def _entry(named: Named, *facts: Fact) -> ReferenceEntry:
    return ReferenceEntry(named.id, named.name, named.summary, facts, named.aliases)


def _passage(passage: Passage) -> ReferenceEntry:
    return ReferenceEntry(passage.id, passage.title, passage.text)
