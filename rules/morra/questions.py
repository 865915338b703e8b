"""What a Quality asks its holder to settle, and a caster's schools. Leaving either open is only a warning."""

from collections.abc import Iterator
from random import Random

from rules.errors import quoted
from rules.morra.changes import split_grants
from rules.morra.inputs import MorraCreation, QualityPick
from rules.morra.pack_qualities import QualityQuestion
from rules.morra.rulebook import Rulebook, find, listed
from rules.morra.sheet import Holding, MorraSheet
from rules.morra.spells import school_slots, schools_known
from rules.morra.wording import subject
from rules.views import FieldOption, SheetField
from rules.words import say, say_count


def answers_of(sheet: MorraSheet, holding: Holding) -> dict[QualityQuestion, str]:
    """Each of a Quality's questions, with its answer or "". One left open at purchase may be answered in play."""
    quality, creation = holding.quality, sheet.creation
    given = sheet.details.answers.get(quality.id, {}) | {
        key: text for key, text in holding.pick.answers.items() if text
    }
    faction = sheet.book.factions.get(creation.faction)
    known = find(faction.houses, creation.house) if faction else None
    house = known.name if known else creation.house
    return {ask: given.get(ask.id) or (house if ask.house_answers else "") for ask in quality.asks}


def answers_in_words(sheet: MorraSheet, holding: Holding) -> str:
    return "; ".join(f"{ask.prompt}: {answer}" for ask, answer in answers_of(sheet, holding).items() if answer)


def unanswered(sheet: MorraSheet, holding: Holding) -> Iterator[str]:
    if left := [quoted(ask.prompt) for ask, answer in answers_of(sheet, holding).items() if not answer]:
        yield say(
            "%(quality)s has nothing yet for %(names)s.", quality=subject(sheet.book, holding), names=listed(left)
        )


def school_warnings(sheet: MorraSheet) -> Iterator[str]:
    room, known = school_slots(sheet), schools_known(sheet)
    if len(known) < room:
        yield say(
            "Schools of magic are still to be chosen (%(left)s of %(total)s), beside the specializations.",
            left=room - len(known),
            total=room,
        )
    if extra := [each for each in sheet.details.schools if room and not find(known, each)]:
        names = (school.name if (school := find(sheet.book.pack.magic.schools, each)) else each for each in extra)
        yield say_count(
            "This caster has room for %(num)s school of this Genre. Not counted: %(names)s.",
            "This caster has room for %(num)s schools of this Genre. Not counted: %(names)s.",
            room,
            names=listed(names),
        )


def ask_field(ask: QualityQuestion, key: str, answer: str, group: str) -> SheetField:
    offered = tuple(FieldOption(each, each) for each in ask.options or ask.examples)
    if ask.options:
        return SheetField(key, ask.prompt, "choice", answer, options=offered, group=group)
    hint = say("Such as %(names)s.", names=listed(map(quoted, ask.examples[:2]), "or")) if ask.examples else ""
    return SheetField(
        key,
        ask.prompt,
        "text",
        answer,
        say("Your house, if left blank.") if ask.house_answers else hint,
        offered,
        group=group,
    )


def late_fields(sheet: MorraSheet) -> Iterator[SheetField]:
    """The questions that were left open when their Qualities were gained."""
    for holding in {each.quality.id: each for each in sheet.held}.values():
        quality, since = holding.quality, sheet.details.answers.get(holding.quality.id, {})
        for ask in (each for each in quality.asks if not holding.pick.answers.get(each.id)):
            yield ask_field(ask, f"answers.{quality.id}.{ask.id}", since.get(ask.id, ""), quality.name)


def school_fields(sheet: MorraSheet) -> Iterator[SheetField]:
    if room := school_slots(sheet):
        schools = tuple(FieldOption(each.id, each.name, each.summary) for each in sheet.book.pack.magic.schools)
        chosen = sheet.details.schools or tuple(each.id for each in schools_known(sheet))
        hint = say("Choose %(room)s. Spells from these are easier to cast.", room=room)
        yield SheetField(
            "schools", say("Schools of magic"), "choices", chosen, hint, schools, 0, room, group=say("Magic")
        )


def with_answers(sheet: MorraSheet, random: Random) -> MorraCreation:
    """The sheet's creation, with every open question answered from the pack's examples and every school chosen."""
    creation, known = sheet.creation, schools_known(sheet)
    picks = tuple(answer_pick(sheet.book, pick, random, bool(creation.house)) for pick in creation.qualities)
    others = [each for each in sheet.book.pack.magic.schools if each not in known]
    room = school_slots(sheet)
    schools = (*known, *random.sample(others, room - len(known))) if room else ()
    return creation.model_copy(update={"qualities": picks, "schools": tuple(each.id for each in schools)})


def answer_pick(book: Rulebook, pick: QualityPick, random: Random, has_house: bool = False) -> QualityPick:
    """The pick, with its open questions and those of its grants answered from the pack's examples."""
    quality = book.qualities[pick.quality]
    answers = dict(pick.answers)
    for ask in quality.asks:
        if (
            (offered := ask.options or ask.examples)
            and not answers.get(ask.id)
            and not (has_house and ask.house_answers)
        ):
            answers[ask.id] = random.choice(offered)
    fixed, chosen = split_grants(quality, pick)
    grants = [answer_pick(book, each, random, has_house) for _grant, each in fixed]
    grants = [each for each in grants if each != QualityPick(quality=each.quality)]
    grants += [answer_pick(book, each, random, has_house) for each in chosen if each.quality in book.qualities]
    return pick.model_copy(update={"answers": answers, "grants": tuple(grants)})
