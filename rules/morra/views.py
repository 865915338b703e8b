"""A sheet as plain data, for pages and the packet."""

from collections.abc import Iterator

from rules.morra import harm
from rules.morra.creation import motivations
from rules.morra.defences import defence_notes
from rules.morra.details import empty_slots
from rules.morra.pack import MorraAttribute
from rules.morra.questions import answers_in_words, school_warnings, unanswered
from rules.morra.rulebook import find, listed
from rules.morra.sheet import POOLS, Holding, MorraSheet, Origin
from rules.morra.spells import mastery_of, school_slots, schools_known
from rules.morra.wording import CONDITIONS, title
from rules.pack import Named
from rules.verdicts import Pool
from rules.views import BurdenView, Fact, HeldView, ItemView, PointSource, RatingView, SheetView
from rules.words import joined, labelled, say, say_count, sentences

CURRENCY = say("XP")


def view(sheet: MorraSheet) -> SheetView:
    book, held, slots = sheet.book, sheet.held, sheet.slots()
    items = tuple(items_of(sheet, held))
    wild_cards = [(item.name, bonus) for item in items for bonus in item.bonuses]

    def rating(trait: MorraAttribute) -> RatingView:
        beside = tuple(PointSource(name, bonus.points) for name, bonus in wild_cards if bonus.name == trait.name)
        return _rating(sheet, held, trait, slots.get(trait.id, 0), beside)

    skills = map(rating, sorted(book.pack.skills, key=lambda skill: (skill.wildcard, skill.name)))
    return SheetView(
        name=sheet.creation.name,
        facts=tuple(_facts(sheet)),
        attributes=tuple(map(rating, book.pack.attributes)),
        skills=tuple(skill for skill in skills if skill.rating or skill.id in book.open_skills),
        held_title=say("Qualities"),
        held=tuple(_held(sheet, holding) for holding in held),
        balance=sheet.balance,
        currency=CURRENCY,
        ratings=sheet.ratings,
        qualities=sheet.qualities,
        items=items,
        burdens=tuple(_burdens(sheet)),
        states=tuple(_states(sheet)),
        notes=tuple(_notes(sheet, held)),
        warnings=(*empty_slots(sheet), *school_warnings(sheet), *(w for each in held for w in unanswered(sheet, each))),
        unassigned=tuple(Pool(pool, POOLS[pool], left, 0) for pool, left in sheet.unassigned.items() if left > 0),
    )


def _facts(sheet: MorraSheet) -> Iterator[Fact]:
    book, creation = sheet.book, sheet.creation
    faction = book.factions.get(creation.faction)
    yield Fact(say("Genre"), book.pack.name)
    yield Fact(say("Budget"), sheet.budget.name)
    if creation.kind in book.kinds and creation.kind != "lead":
        yield Fact(say("Kind"), book.kinds[creation.kind].name)
    yield _fact(say("Archetype"), book.pack.archetypes, creation.archetype)
    yield _fact(say("Faction"), book.pack.factions, creation.faction)
    if creation.house:
        yield _fact(say("House"), faction.houses if faction else (), creation.house)
    for key, (name, things) in motivations(book).items():
        yield _fact(name, things, getattr(creation, key))


def _fact(label: str, things: tuple[Named, ...], given: str) -> Fact:
    known = find(things, given)
    return Fact(label, known.name, known.summary) if known else Fact(label, given)


def _rating(
    sheet: MorraSheet, held: list[Holding], trait: MorraAttribute, slots: int, wild_cards: tuple[PointSource, ...]
) -> RatingView:
    book = sheet.book
    is_attribute = trait.id in book.attributes
    start = book.numbers.attribute_start if is_attribute else 0
    sources = [
        PointSource(say("Start"), start),
        PointSource(say("Archetype"), sheet.free(trait.id) - start),
        PointSource(say("Creation"), sheet.assigned.get(trait.id, 0)),
        PointSource(say("Brought in"), sheet.brought.get(trait.id, 0)),
        PointSource(say("Bought with XP"), sheet.bought.get(trait.id, 0)),
        *(PointSource(each.quality.name, each.bonuses[trait.id]) for each in held if trait.id in each.bonuses),
    ]
    final = sum(source.points for source in sources)
    return RatingView(
        id=trait.id,
        name=trait.name,
        rating=final,
        base=sheet.base(trait.id),
        sources=tuple(source for source in sources if source.points),
        wild_cards=wild_cards,
        specializations=sheet.details.specializations.get(trait.id, ()),
        slots=slots,
        script_armor=sheet.script_armor(trait.id) if is_attribute else None,
    )


def _held(sheet: MorraSheet, holding: Holding) -> HeldView:
    book, quality, pick = sheet.book, holding.quality, holding.pick
    choices = [
        holding.label,
        book.trait_name(holding.chosen) if holding.chosen and holding.chosen not in holding.bonuses else "",
        book.points_in_words(dict(sorted((holding.bonuses | holding.wild_cards).items()))),
        say("only in %(form)s", form=book.battle_forms[0].name) if pick.battle_form and book.battle_forms else "",
        answers_in_words(sheet, holding),
        _schools(sheet) if quality.mastery and quality.mastery is mastery_of(sheet) else "",
        pick.note,
    ]
    naming = {
        "quality": quality.id,
        quality.choice or "": holding.chosen,
        "label": holding.label,
        "points": pick.points,
    }
    return HeldView(
        id=quality.id,
        name=quality.name,
        points=quality.points,
        summary=quality.summary,
        purchase={key: value for key, value in naming.items() if value},
        choices=joined("; ", choices),
        origin=_origin(sheet, holding),
        left_to_director=quality.left_to_director,
    )


def items_of(sheet: MorraSheet, held: list[Holding]) -> Iterator[ItemView]:
    book, ordinary = sheet.book, sheet.book.numbers.equipment_points
    anywhere = say("+%(bonus)s to a fitting Skill.", bonus=ordinary)

    def bonuses(points: dict[str, int]) -> tuple[PointSource, ...]:
        return tuple(PointSource(book.trait_name(trait), number) for trait, number in points.items())

    for holding in (each for each in held if each.is_item):
        points, skill = dict(holding.wild_cards), holding.pick.item_skill
        if skill:
            points[skill] = points.get(skill, 0) + ordinary
        inside = book.quality_names(each.quality.id for each in sheet.holdings if each.parent is holding)
        detail = [
            "" if skill else say("Also +%(bonus)s to a fitting Skill.", bonus=ordinary),
            say("Holds %(qualities)s.", qualities=inside) if inside else "",
        ]
        name = holding.label or holding.quality.name
        yield ItemView(name, holding.quality.name, bonuses(points), sentences(*detail))
    for item in filter(None, map(book.equipment.get, sheet.details.equipment)):
        yield ItemView(item.name, say("Equipment"), bonuses(item.points), item.summary)
    for name in sheet.details.own_equipment:
        yield ItemView(name, say("Equipment"), (), anywhere)


def _burdens(sheet: MorraSheet) -> Iterator[BurdenView]:
    book = sheet.book
    for standing in harm.faction_consequences(sheet):
        yield BurdenView(standing.name, say("Consequence"), book.trait_name(standing.attribute), standing.points)
    for each in sheet.consequences:
        condition = labelled(CONDITIONS.get(each.condition, ""), each.note)
        yield BurdenView(each.name, say("Consequence"), book.trait_name(each.attribute), each.points, condition)
    for flaw in sheet.flaws:
        yield BurdenView(flaw.flaw, say("Flaw"), book.trait_name(flaw.attribute), flaw.points)


def _states(sheet: MorraSheet) -> Iterator[str]:
    for attribute in harm.knocked_out(sheet):
        name, rating = sheet.book.trait_name(attribute), sheet.ratings.get(attribute, 0)
        yield say_count(
            "Knocked Out: %(num)s point of Consequences on %(attribute)s %(rating)s.",
            "Knocked Out: %(num)s points of Consequences on %(attribute)s %(rating)s.",
            harm.load(sheet, attribute),
            attribute=name,
            rating=rating,
        )
    if spent := [harm.specialization_name(sheet, *each) for each in sheet.expended]:
        yield say("Specializations spent until the next story: %(names)s.", names=", ".join(spent))


def _schools(sheet: MorraSheet) -> str:
    """The caster's schools, for the sheet. Empty for one who knows them all."""
    return listed(each.name for each in schools_known(sheet)) if school_slots(sheet) else ""


def _notes(sheet: MorraSheet, held: list[Holding]) -> Iterator[str]:
    penalty = sheet.book.numbers.untrained_penalty
    spared = next((each.quality.name for each in held if each.quality.removes_untrained_penalty), None)
    yield (
        say("A Skill at 0 has no penalty, thanks to %(spared)s.", spared=spared)
        if spared
        else say("A Skill at 0 is rolled at −%(penalty)s.", penalty=penalty)
    )
    yield say("You are Knocked Out when the Consequences on an Attribute exceed its rating.")
    yield from defence_notes(sheet)
    if best := mastery_of(sheet):
        names = _schools(sheet)
        known = (
            say_count("You know %(num)s school.", "You know %(num)s schools.", best.schools)
            if best.schools
            else say("You know all schools.")
        )
        yield sentences(
            say("You can cast spells up to Difficulty %(difficulty)s.", difficulty=best.difficulty),
            say("Your schools: %(names)s.", names=names) if names else known,
        )


def _origin(sheet: MorraSheet, holding: Holding) -> str:
    if holding.parent is None:
        origin: str = holding.origin.value
        return origin
    parent = title(sheet.book, holding.parent)
    return (
        say("Held in %(quality)s", quality=parent)
        if holding.origin is Origin.POWER
        else say("Granted by %(quality)s", quality=parent)
    )
