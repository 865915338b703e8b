"""The questions that a pick asks. A granted Quality's come under keys such as ``grants.talented.skill``."""

from collections.abc import Iterator

from rules.answers import answer_to, put
from rules.ledger import Json
from rules.morra.builder import options
from rules.morra.changes import may_grant, split_grants
from rules.morra.inputs import MAX_NESTING, QualityPick
from rules.morra.pack_qualities import Allotment, Powers, Quality, QualityGrant
from rules.morra.questions import ask_field
from rules.morra.rulebook import TRAIT_KINDS, Rulebook
from rules.views import Answers, FieldOption, SheetField
from rules.words import joined, say, say_count


def pick_fields(
    book: Rulebook, pick: QualityPick, prefix: str = "", grant: QualityGrant | None = None
) -> Iterator[SheetField]:
    quality = book.qualities.get(pick.quality)
    if quality is None:
        return
    yield from _own_fields(book, quality, pick, prefix, grant)
    for fixed, granted in _granted(quality, pick):
        yield from pick_fields(book, granted, f"{prefix}grants.{granted.quality}.", fixed)


def fill_pick(
    book: Rulebook, pick: QualityPick, answers: Answers, prefix: str = "", grant: QualityGrant | None = None
) -> Json:
    filled = pick.to_json()
    quality = book.qualities.get(pick.quality)
    if quality is None:
        return filled
    for field in _own_fields(book, quality, pick, prefix, grant):
        if field.key not in answers:
            continue
        value = answer_to(field, answers[field.key])
        if field.key == f"{prefix}grants":
            pick = _with_grants(quality, pick, value if isinstance(value, list) else [str(value)], field)
        else:
            put(filled, field.key.removeprefix(prefix), value)
    grants = [
        (fixed, fill_pick(book, granted, answers, f"{prefix}grants.{granted.quality}.", fixed))
        for fixed, granted in _granted(quality, pick)
    ]
    put(filled, "grants", [granted for fixed, granted in grants if not fixed or len(granted) > 1])
    return filled


def _granted(quality: Quality, pick: QualityPick) -> list[tuple[QualityGrant | None, QualityPick]]:
    fixed, chosen = split_grants(quality, pick)
    return [*fixed, *((None, each) for each in chosen)]


def _with_grants(quality: Quality, pick: QualityPick, wanted: list[str], field: SheetField) -> QualityPick:
    fixed, chosen = split_grants(quality, pick)
    kept = {each.quality: each for each in chosen}
    picked = [kept.get(each.id) or QualityPick(quality=each.id) for each in field.options if each.id in wanted]
    return pick.model_copy(update={"grants": (*(granted for _, granted in fixed), *picked)})


def _own_fields(
    book: Rulebook, quality: Quality, pick: QualityPick, prefix: str, grant: QualityGrant | None
) -> Iterator[SheetField]:
    group = quality.name
    if quality.choice:
        traits = options(book.traits[trait] for trait in book.in_play(book.choices(quality)))
        value = pick.skill or pick.attribute
        yield SheetField(
            prefix + quality.choice, TRAIT_KINDS[quality.choice], "choice", value, options=traits, group=group
        )
    if quality.label:
        default = (grant and grant.label) or quality.label.default
        examples = tuple(FieldOption(each, each) for each in quality.label.examples)
        hint = say("%(default)s, if left blank.", default=default) if default else ""
        yield SheetField(f"{prefix}label", quality.label.prompt, "text", pick.label, hint, examples, group=group)
    for ask in quality.asks:
        yield ask_field(ask, f"{prefix}answers.{ask.id}", pick.answers.get(ask.id, ""), group)
    if quality.allotment and not (grant and grant.points):
        yield from _point_fields(book, quality, quality.allotment, pick, prefix)
    if quality.allotment and quality.allotment.wild_card:
        name = say(
            "Skill for its %(equipment_points)s ordinary equipment points",
            equipment_points=book.numbers.equipment_points,
        )
        skills = options(book.open_skills.values())
        yield SheetField(f"{prefix}item_skill", name, "choice", pick.item_skill, say("Optional."), skills, group=group)
    if prefix.count("grants.") < MAX_NESTING - 1:
        yield from _grant_fields(book, quality, pick, prefix)
    if pick.note or (quality.left_to_director and not quality.asks):
        yield SheetField(
            f"{prefix}note", say("Note for the Director"), "text", pick.note, quality.left_to_director, group=group
        )
    if not prefix and book.battle_forms and not quality.battle_form_discount:
        form = book.battle_forms[0]
        hint = say_count(
            "%(num)s point off. It needs %(form)s, and works only in that form.",
            "%(num)s points off. It needs %(form)s, and works only in that form.",
            form.battle_form_discount,
            form=form.name,
        )
        yield SheetField(
            "battle_form", say("Only in %(form)s", form=form.name), "flag", pick.battle_form, hint, group=group
        )


def _point_fields(
    book: Rulebook, quality: Quality, allotment: Allotment, pick: QualityPick, prefix: str
) -> Iterator[SheetField]:
    most = min(allotment.points, allotment.points if allotment.most is None else allotment.most)
    group = say_count(
        "%(quality)s: share out %(num)s point",
        "%(quality)s: share out %(num)s points",
        allotment.points,
        quality=quality.name,
    )
    for trait in book.in_play(book.among(allotment)):
        value = pick.points.get(trait, 0)
        yield SheetField(f"{prefix}points.{trait}", book.trait_name(trait), "number", value, most=most, group=group)


def _grant_fields(book: Rulebook, quality: Quality, pick: QualityPick, prefix: str) -> Iterator[SheetField]:
    chosen = tuple(each.quality for each in split_grants(quality, pick)[1])
    key, group = f"{prefix}grants", quality.name
    if choice := quality.grant_choice:
        among = options(book.qualities[each] for each in choice.among)
        if choice.count == 1:
            yield SheetField(
                key, say("It grants one of these"), "choice", chosen[0] if chosen else "", "", among, group=group
            )
        else:
            name = say("It grants %(count)s of these", count=choice.count)
            yield SheetField(key, name, "choices", chosen, "", among, choice.count, choice.count, group=group)
    elif powers := quality.powers:
        fitting = tuple(
            FieldOption(each.id, f"{each.name} ({each.points})", each.summary)
            for each in book.pack.qualities
            if each.id in chosen or (not each.archetype and fits_in(book, quality, powers, each))
        )
        yield SheetField(
            key, say("Qualities it holds"), "choices", chosen, in_words(powers), fitting, 0, powers.count, group=group
        )


def fits_in(book: Rulebook, item: Quality, powers: Powers, quality: Quality) -> bool:
    small = all(most is None or quality.points <= most for most in (powers.total_points, powers.each_points))
    return small and may_grant(item, quality.id) and quality.switch not in book.switched_off


def in_words(powers: Powers) -> str:
    together = (
        say_count("of %(num)s point together", "of %(num)s points together", powers.total_points)
        if powers.total_points is not None
        else ""
    )
    each = (
        say_count("of at most %(num)s point each", "of at most %(num)s points each", powers.each_points)
        if powers.each_points is not None
        else ""
    )
    return joined("", (joined(", ", (say("Up to %(count)s", count=powers.count), together, each)), "."))
