"""The public rules reference, made from the pack."""

from collections.abc import Iterable, Iterator

from rules.morra.offers import quality_group
from rules.morra.pack import Budget, MorraArchetype, MorraFaction, MorraSkill
from rules.morra.pack_magic import SpellModifier
from rules.morra.pack_qualities import Quality
from rules.morra.pick_form import in_words
from rules.morra.rulebook import TRAIT_KINDS, Rulebook, listed
from rules.morra.wording import CONDITIONS
from rules.pack import Named, Passage
from rules.views import Fact, ReferenceEntry, ReferenceSection
from rules.words import bracketed, joined, say, say_count, span

Section = tuple[str, str, list[ReferenceEntry]]


def reference(book: Rulebook) -> tuple[ReferenceSection, ...]:
    sections = [*_people(book), *_traits(book), *_play(book), *_magic(book)]
    return tuple(ReferenceSection(key, name, tuple(entries)) for key, name, entries in sections if entries)


def _entry(thing: Named, facts: dict[str, object] | None = None) -> ReferenceEntry:
    shown = tuple(
        Fact(label, value if isinstance(value, str) else str(value)) for label, value in (facts or {}).items() if value
    )
    return ReferenceEntry(thing.id, thing.name, thing.summary, shown, thing.aliases)


def _passages(passages: Iterable[Passage]) -> list[ReferenceEntry]:
    return [ReferenceEntry(each.id, each.title, each.text) for each in passages]


def _people(book: Rulebook) -> Iterator[Section]:
    pack = book.pack
    yield "setting", say("Background reading"), _passages(pack.lore)
    yield "archetypes", say("Archetypes"), [_archetype(book, each) for each in pack.archetypes]
    yield "factions", say("Factions"), [_faction(book, each) for each in pack.factions]
    houses = [
        _entry(house, {say("Faction"): faction.name, say("Playable"): "" if house.playable else say("No")})
        for faction in pack.factions
        for house in faction.houses
    ]
    yield "houses", say("Houses"), houses
    yield "calls", say("Calls to Adventure"), list(map(_entry, pack.calls))
    yield "quirks", say("Quirks"), list(map(_entry, pack.quirks))
    yield "tropes", say("Background Tropes"), list(map(_entry, pack.tropes))


def _traits(book: Rulebook) -> Iterator[Section]:
    pack = book.pack
    attributes = [_entry(each, {say("Specializations"): ", ".join(each.specializations)}) for each in pack.attributes]
    yield "attributes", say("Attributes"), attributes
    yield "skills", say("Skills"), [_skill(book, each) for each in book.open_skills.values()]
    qualities = sorted(pack.qualities, key=lambda each: (each.points, each.name))
    yield "qualities", say("Qualities"), [_quality(book, each) for each in qualities]
    gear = [_entry(each, {say("Wild Card bonus"): book.points_in_words(each.points)}) for each in pack.equipment]
    yield "equipment", say("Equipment"), gear


def _play(book: Rulebook) -> Iterator[Section]:
    pack = book.pack
    yield "table", say("At the table"), _passages(pack.quick_reference)
    yield "experience", say("XP prices"), list(_prices(book))
    yield "budgets", say("Budgets"), [_budget(book, each) for each in pack.budgets]
    support = [
        _entry(each, {say("Extra XP"): span(each.xp, each.most_xp) if each.most_xp else each.xp})
        for each in pack.support_levels
    ]
    yield "supporting-characters", say("Supporting Characters"), support


def _magic(book: Rulebook) -> Iterator[Section]:
    magic = book.pack.magic
    if magic.switch in book.switched_off:
        return
    bases = [
        _entry(each, {say("Base Difficulty in your schools"): each.in_school, say("Outside them"): each.out_of_school})
        for each in magic.ecosystems
        if magic.ecosystem in (None, each.id)
    ]
    rows = bases + list(map(_modifier, magic.modifiers))
    if magic.helpers_per_point:
        rule = say_count(
            "Every person who joins the caster takes 1 off the Difficulty.",
            "Every %(num)s people who join the caster take 1 off the Difficulty.",
            magic.helpers_per_point,
        )
        rows.append(ReferenceEntry("casting-in-a-group", say("Casting in a group"), rule))
    yield "spells", say("A spell's Difficulty"), rows
    yield "schools", say("Schools of magic"), list(map(_entry, magic.schools))
    yield "laws", say("Laws of magic"), list(map(_entry, magic.laws))


def _modifier(modifier: SpellModifier) -> ReferenceEntry:
    ends = sorted({modifier.least, modifier.least if modifier.most is None else modifier.most}, key=abs)
    change = span(*(f"{end:+}".replace("-", "−") for end in ends))
    return _entry(modifier, {say("Step"): modifier.step, say("Difficulty"): change})


def _archetype(book: Rulebook, archetype: MorraArchetype) -> ReferenceEntry:
    own = listed(each.name for each in book.pack.qualities if each.archetype == archetype.id)
    bonus = book.points_in_words(archetype.bonus)
    looks: dict[str, object] = {
        say("Motto"): archetype.motto,
        say("Symbol"): archetype.symbol,
        say("Costume"): archetype.costume,
    }
    return _entry(archetype, {say("Bonus"): bonus, say("Qualities"): own, **looks})


def _faction(book: Rulebook, faction: MorraFaction) -> ReferenceEntry:
    burdens = (f"{each.name} ({book.trait_name(each.attribute)} {each.points})" for each in faction.consequences)
    facts: dict[str, object] = {
        say("Needs at creation"): book.quality_names(faction.requires),
        say("Cannot start with"): book.quality_names(faction.forbids, "or"),
        say("Standing Consequence"): listed(burdens),
    }
    return _entry(faction, facts)


def _skill(book: Rulebook, skill: MorraSkill) -> ReferenceEntry:
    lifters = listed((each.name for each in book.pack.qualities if skill.id in each.lifts), "or")
    limit = (
        ""
        if skill.limit is None
        else say("%(limit)s, unless you hold %(qualities)s", limit=skill.limit, qualities=lifters)
        if lifters
        else str(skill.limit)
    )
    needs = book.quality_name(skill.needs) if skill.needs else ""
    return _entry(
        skill, {say("Limit"): limit, say("Needs"): needs, say("Specializations"): ", ".join(skill.specializations)}
    )


def _budget(book: Rulebook, budget: Budget) -> ReferenceEntry:
    facts: dict[str, object] = {
        say("Attribute points"): budget.attribute_points,
        say("Skill points"): budget.skill_points,
        say("Quality points"): budget.quality_points,
        say("Quality ceiling"): budget.ceiling,
        say("XP a story"): budget.xp,
        say("Usual for"): book.pack.name if budget.id == book.pack.budget else "",
    }
    return _entry(budget, facts)


def _prices(book: Rulebook) -> Iterator[ReferenceEntry]:
    numbers = book.numbers
    level = say("%(price)s XP times the new base level, up to %(cap)s.", price=numbers.xp_per_level, cap=numbers.cap)
    price, least = numbers.xp_per_quality_point, numbers.least_upgrade_xp
    if numbers.upgrade_credit == "list":
        upgrade = say(
            "%(price)s XP for each of its points, after the best discount and less the old Quality's list "
            "points; at least %(least)s XP.",
            price=price,
            least=least,
        )
    else:
        upgrade = say(
            "%(price)s XP for each of its points, after the best discount; at least %(least)s XP.",
            price=price,
            least=least,
        )
    yield ReferenceEntry("level", say("A level of an Attribute or Skill"), level)
    yield ReferenceEntry(
        "quality", say("A Quality"), say("%(price)s XP for each of its points, after the best discount.", price=price)
    )
    yield ReferenceEntry("upgrade", say("An upgrade"), upgrade)
    yield ReferenceEntry(
        "flaw", say("Buying off a Flaw"), say("%(price)s XP a point, with approval.", price=numbers.xp_per_flaw_point)
    )


def _quality(book: Rulebook, quality: Quality) -> ReferenceEntry:
    head: dict[str, object] = {
        say("Points"): quality.points,
        say("XP"): quality.points * book.numbers.xp_per_quality_point,
        say("Among"): quality_group(book, quality),
    }
    return _entry(quality, head | _conditions(book, quality) | _effects(book, quality))


def _conditions(book: Rulebook, quality: Quality) -> dict[str, object]:
    requires = quality.requires
    needs = [*map(book.quality_name, requires.qualities), book.quality_names(requires.any_of, "or")]
    needs += [f"{book.trait_name(trait)} {rating}" for trait, rating in requires.ratings.items()]
    excluded = [each.id for each in book.pack.qualities if quality.id in each.excludes or each.id in quality.excludes]
    approvals = [
        bracketed(
            rule.reason.rstrip("."),
            say("not with %(qualities)s", qualities=book.quality_names(rule.unless, "or")) if rule.unless else "",
        )
        for rule in book.pack.approvals
        if rule.enabled and quality.id in rule.qualities
    ]
    if eases := quality.eases_flaws:
        flaw = (
            say("with a %(condition)s Flaw", condition=CONDITIONS[eases.condition])
            if eases.condition
            else say("with a Flaw")
        )
        on = listed(map(book.trait_name, eases.attributes), "or")
        approvals.append(say("%(flaw)s on %(attributes)s", flaw=flaw, attributes=on) if on else flaw)
    asks = TRAIT_KINDS[quality.choice] if quality.choice else quality.label and quality.label.prompt
    return {
        say("Switched off"): say("Ask the Director") if quality.switch in book.switched_off else "",
        say("Needs"): listed(filter(None, needs)),
        say("Excludes"): book.quality_names(excluded),
        say("Choose"): say("%(asks)s; may be taken again with another", asks=asks) if quality.repeats else asks,
        say("Asks for"): "; ".join(each.prompt for each in quality.asks),
        say("Needs approval in play"): joined("; ", approvals),
        say("Left to the Director"): quality.left_to_director,
    }


def _effects(book: Rulebook, quality: Quality) -> dict[str, object]:
    defence = quality.defence
    grants = [book.quality_name(grant.quality) for grant in quality.grants]
    if choice := quality.grant_choice:
        grants.append(say("%(count)s of %(qualities)s", count=choice.count, qualities=book.quality_names(choice.among)))
    bonuses = [book.points_in_words(quality.bonus), f"+{quality.choice_bonus}" if quality.choice_bonus else ""]
    if shared := quality.allotment:
        count, traits = shared.points, book.among_in_words(shared)
        points = (
            say_count(
                "%(num)s Wild Card point among %(traits)s",
                "%(num)s Wild Card points among %(traits)s",
                count,
                traits=traits,
            )
            if shared.wild_card
            else say_count("%(num)s point among %(traits)s", "%(num)s points among %(traits)s", count, traits=traits)
        )
        bonuses.append(joined(", ", (points, say("at most %(most)s in one", most=shared.most) if shared.most else "")))
    discounts = [
        say("half off %(qualities)s", qualities=book.quality_names(each.qualities))
        if each.halve
        else say(
            "%(discount)s off %(qualities)s", discount=each.points_off, qualities=book.quality_names(each.qualities)
        )
        for each in quality.discounts
    ]
    return {
        say("Bonus"): joined("; ", bonuses),
        say("Adds to Script Armor"): defence
        and say(
            "+%(bonus)s for %(names)s", bonus=defence.bonus, names=listed(map(book.trait_name, defence.attributes))
        ),
        say("Grants"): joined("; ", grants),
        say("Qualities it holds"): quality.powers and in_words(quality.powers),
        say("Lifts the limit on"): listed(map(book.trait_name, quality.lifts)),
        say("Discount"): joined("; ", discounts),
        say("Upgrades to"): book.quality_names(book.later_steps.get(quality.id, ()), "or"),
    }
