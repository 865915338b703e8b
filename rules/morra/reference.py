"""The public rules reference, made from the pack."""

from collections.abc import Iterable, Iterator

from rules.morra.offers import quality_group
from rules.morra.pack import Budget, MorraArchetype, MorraFaction, MorraSkill
from rules.morra.pack_magic import SpellModifier
from rules.morra.pack_qualities import Quality
from rules.morra.pick_form import in_words
from rules.morra.rulebook import Rulebook, counted, listed
from rules.pack import Named, Passage
from rules.views import Fact, ReferenceEntry, ReferenceSection

Section = tuple[str, str, list[ReferenceEntry]]


def reference(book: Rulebook) -> tuple[ReferenceSection, ...]:
    sections = [*_people(book), *_traits(book), *_play(book), *_magic(book)]
    return tuple(ReferenceSection(key, name, tuple(entries)) for key, name, entries in sections if entries)


def _entry(thing: Named, facts: dict[str, object] | None = None) -> ReferenceEntry:
    shown = tuple(Fact(label, str(value)) for label, value in (facts or {}).items() if value)
    return ReferenceEntry(thing.id, thing.name, thing.summary, shown, thing.aliases)


def _passages(passages: Iterable[Passage]) -> list[ReferenceEntry]:
    return [ReferenceEntry(each.id, each.title, each.text) for each in passages]


def _people(book: Rulebook) -> Iterator[Section]:
    pack = book.pack
    yield "setting", "Background reading", _passages(pack.lore)
    yield "archetypes", "Archetypes", [_archetype(book, each) for each in pack.archetypes]
    yield "factions", "Factions", [_faction(book, each) for each in pack.factions]
    houses = [
        _entry(house, {"Faction": faction.name, "Playable": "" if house.playable else "No"})
        for faction in pack.factions
        for house in faction.houses
    ]
    yield "houses", "Houses", houses
    yield "calls", "Calls to Adventure", list(map(_entry, pack.calls))
    yield "quirks", "Quirks", list(map(_entry, pack.quirks))
    yield "tropes", "Background Tropes", list(map(_entry, pack.tropes))


def _traits(book: Rulebook) -> Iterator[Section]:
    pack = book.pack
    attributes = [_entry(each, {"Specializations": ", ".join(each.specializations)}) for each in pack.attributes]
    yield "attributes", "Attributes", attributes
    yield "skills", "Skills", [_skill(book, each) for each in book.open_skills.values()]
    qualities = sorted(pack.qualities, key=lambda each: (each.points, each.name))
    yield "qualities", "Qualities", [_quality(book, each) for each in qualities]
    gear = [_entry(each, {"Wild Card bonus": book.points_in_words(each.points)}) for each in pack.equipment]
    yield "equipment", "Equipment", gear


def _play(book: Rulebook) -> Iterator[Section]:
    pack = book.pack
    yield "table", "At the table", _passages(pack.quick_reference)
    yield "experience", "XP prices", list(_prices(book))
    yield "budgets", "Budgets", [_budget(book, each) for each in pack.budgets]
    support = [
        _entry(each, {"Extra XP": f"{each.xp} to {each.most_xp}" if each.most_xp else each.xp})
        for each in pack.support_levels
    ]
    yield "supporting-characters", "Supporting Characters", support


def _magic(book: Rulebook) -> Iterator[Section]:
    magic = book.pack.magic
    if magic.switch in book.switched_off:
        return
    bases = [
        _entry(each, {"Base Difficulty in your schools": each.in_school, "Outside them": each.out_of_school})
        for each in magic.ecosystems
        if magic.ecosystem in (None, each.id)
    ]
    rows = bases + list(map(_modifier, magic.modifiers))
    if magic.helpers_per_point:
        rule = f"Every {magic.helpers_per_point} people who join the caster take 1 off the Difficulty."
        rows.append(ReferenceEntry("casting-in-a-group", "Casting in a group", rule))
    yield "spells", "A spell's Difficulty", rows
    yield "schools", "Schools of magic", list(map(_entry, magic.schools))
    yield "laws", "Laws of magic", list(map(_entry, magic.laws))


def _modifier(modifier: SpellModifier) -> ReferenceEntry:
    ends = sorted({modifier.least, modifier.least if modifier.most is None else modifier.most}, key=abs)
    change = " to ".join(f"{end:+}".replace("-", "−") for end in ends)
    return _entry(modifier, {"Step": modifier.step, "Difficulty": change})


def _archetype(book: Rulebook, archetype: MorraArchetype) -> ReferenceEntry:
    own = listed(each.name for each in book.pack.qualities if each.archetype == archetype.id)
    bonus = book.points_in_words(archetype.bonus)
    looks = {"Motto": archetype.motto, "Symbol": archetype.symbol, "Costume": archetype.costume}
    return _entry(archetype, {"Bonus": bonus, "Qualities": own, **looks})


def _faction(book: Rulebook, faction: MorraFaction) -> ReferenceEntry:
    burdens = (f"{each.name} ({book.trait_name(each.attribute)} {each.points})" for each in faction.consequences)
    facts: dict[str, object] = {
        "Needs at creation": book.quality_names(faction.requires),
        "Cannot start with": book.quality_names(faction.forbids, "or"),
        "Standing Consequence": listed(burdens),
    }
    return _entry(faction, facts)


def _skill(book: Rulebook, skill: MorraSkill) -> ReferenceEntry:
    lifters = listed((each.name for each in book.pack.qualities if skill.id in each.lifts), "or")
    limit = f"{skill.limit}{f', unless you hold {lifters}' if lifters else ''}" if skill.limit is not None else ""
    needs = book.quality_name(skill.needs) if skill.needs else ""
    return _entry(skill, {"Limit": limit, "Needs": needs, "Specializations": ", ".join(skill.specializations)})


def _budget(book: Rulebook, budget: Budget) -> ReferenceEntry:
    facts: dict[str, object] = {
        "Attribute points": budget.attribute_points,
        "Skill points": budget.skill_points,
        "Quality points": budget.quality_points,
        "Quality ceiling": budget.ceiling,
        "XP a story": budget.xp,
        "Usual for": book.pack.name if budget.id == book.pack.budget else "",
    }
    return _entry(budget, facts)


def _prices(book: Rulebook) -> Iterator[ReferenceEntry]:
    numbers = book.numbers
    level = f"{numbers.xp_per_level} XP times the new base level, up to {numbers.cap}."
    per_point = f"{numbers.xp_per_quality_point} XP for each of its points, after the best discount"
    credit = " and less the old Quality's list points" if numbers.upgrade_credit == "list" else ""
    yield ReferenceEntry("level", "A level of an Attribute or Skill", level)
    yield ReferenceEntry("quality", "A Quality", f"{per_point}.")
    yield ReferenceEntry("upgrade", "An upgrade", f"{per_point}{credit}; at least {numbers.least_upgrade_xp} XP.")
    yield ReferenceEntry("flaw", "Buying off a Flaw", f"{numbers.xp_per_flaw_point} XP a point, with approval.")


def _quality(book: Rulebook, quality: Quality) -> ReferenceEntry:
    head: dict[str, object] = {
        "Points": quality.points,
        "XP": quality.points * book.numbers.xp_per_quality_point,
        "Among": quality_group(book, quality),
    }
    return _entry(quality, head | _conditions(book, quality) | _effects(book, quality))


def _conditions(book: Rulebook, quality: Quality) -> dict[str, object]:
    requires = quality.requires
    needs = [*map(book.quality_name, requires.qualities), book.quality_names(requires.any_of, "or")]
    needs += [f"{book.trait_name(trait)} {rating}" for trait, rating in requires.ratings.items()]
    excluded = [each.id for each in book.pack.qualities if quality.id in each.excludes or each.id in quality.excludes]
    approvals = [
        rule.reason.rstrip(".") + (f" (not with {book.quality_names(rule.unless, 'or')})" if rule.unless else "")
        for rule in book.pack.approvals
        if rule.enabled and quality.id in rule.qualities
    ]
    if eases := quality.eases_flaws:
        on = f" on {listed(map(book.trait_name, eases.attributes), 'or')}" if eases.attributes else ""
        approvals.append(f"with a {f'{eases.condition.title()} ' if eases.condition else ''}Flaw{on}")
    asks = quality.choice.capitalize() if quality.choice else quality.label and quality.label.prompt
    return {
        "Switched off": "Ask the Director" if quality.switch in book.switched_off else "",
        "Needs": listed(filter(None, needs)),
        "Excludes": book.quality_names(excluded),
        "Choose": f"{asks}; may be taken again with another" if quality.repeats else asks,
        "Asks for": "; ".join(each.prompt for each in quality.asks),
        "Needs approval in play": "; ".join(approvals),
        "Left to the Director": quality.left_to_director,
    }


def _effects(book: Rulebook, quality: Quality) -> dict[str, object]:
    defence = quality.defence
    grants = [book.quality_name(grant.quality) for grant in quality.grants]
    if choice := quality.grant_choice:
        grants.append(f"{choice.count} of {book.quality_names(choice.among)}")
    bonuses = [book.points_in_words(quality.bonus), f"+{quality.choice_bonus}" if quality.choice_bonus else ""]
    if shared := quality.allotment:
        most = f", at most {shared.most} in one" if shared.most else ""
        points = counted(shared.points, "Wild Card point" if shared.wild_card else "point")
        bonuses.append(f"{points} among {book.among_in_words(shared)}{most}")
    discounts = [
        f"{'half' if each.halve else each.points_off} off {book.quality_names(each.qualities)}"
        for each in quality.discounts
    ]
    return {
        "Bonus": "; ".join(filter(None, bonuses)),
        "Adds to Script Armor": defence and f"+{defence.bonus} for {listed(map(book.trait_name, defence.attributes))}",
        "Grants": "; ".join(grants),
        "Qualities it holds": quality.powers and in_words(quality.powers),
        "Lifts the limit on": listed(map(book.trait_name, quality.lifts)),
        "Discount": "; ".join(discounts),
        "Upgrades to": book.quality_names(book.later_steps.get(quality.id, ()), "or"),
    }
