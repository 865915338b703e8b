"""The builder's questions, in the manual's order, and what their answers change."""

from collections.abc import Iterable, Sequence

from rules.answers import answer_to, put
from rules.core_rpg.creation import pools
from rules.core_rpg.inputs import Star, StarDetails, StarPurchase
from rules.core_rpg.pack import STAGE_NAMES, STAGES, CorePack, Stage
from rules.core_rpg.suggest import leanings
from rules.core_rpg.views import bonuses_in_words
from rules.ledger import Json
from rules.pack import Named
from rules.views import Answers, BuilderStep, FieldOption, SheetField
from rules.words import say, sentences


def steps(pack: CorePack, star: Star) -> tuple[BuilderStep, ...]:
    skill_points, rehearsal_points = pools(pack, star)
    numbers = pack.numbers
    costs = say(
        "A Skill level costs %(skill_price)s, an Attribute level %(attribute_price)s.",
        skill_price=numbers.skill_price,
        attribute_price=numbers.attribute_price,
    )
    most = min(numbers.cap, numbers.skill_points)
    skills = tuple(
        SheetField(f"skills.{each.id}", each.name, "number", star.skills.get(each.id, 0), each.summary, most=most)
        for each in pack.skills
    )
    backstory = tuple(_stage_field(pack, star, stage) for stage in STAGES)
    talent = SheetField("talent", say("Free Talent"), "purchase")
    rehearsal = SheetField("rehearsal", say("Rehearsal"), "purchases")
    name = (
        SheetField("name", say("Name"), "text", star.name),
        SheetField("appearance", say("Appearance"), "text", star.appearance),
    )
    begun = say(
        "Every Attribute starts at %(attribute_start)s. Add one event from each stage of life.",
        attribute_start=numbers.attribute_start,
    )
    return (
        BuilderStep(
            "concept",
            say("Concept"),
            say("Who is your Star? Nothing here changes a number."),
            _concept_fields(pack, star),
        ),
        BuilderStep("backstory", say("Backstory"), begun, backstory),
        BuilderStep(
            "skills",
            say("Skills"),
            say("Add to what the Backstory gave. Ratings stop at %(cap)s.", cap=numbers.cap),
            skills,
            skill_points,
        ),
        BuilderStep("talent", say("Talent"), say("The first one is free, whatever its price."), (talent,)),
        BuilderStep(
            "rehearsal",
            say("Rehearsal"),
            sentences(costs, say("Points that you leave are lost.")),
            (rehearsal,),
            rehearsal_points,
        ),
        BuilderStep(
            "goals", say("Goals"), say("Reaching a goal earns story points."), (_goals_field(pack, star, star),)
        ),
        BuilderStep(
            "descriptions",
            say("Descriptions"),
            say("A few words each, worth 2 when they apply."),
            _phrase_fields(pack, star),
        ),
        BuilderStep("name", say("Name and looks"), say("How the others will know you."), name),
    )


def detail_fields(pack: CorePack, star: Star, details: StarDetails) -> tuple[SheetField, ...]:
    return (_goals_field(pack, star, details), *_phrase_fields(pack, details))


def purchase_fields(pack: CorePack, buy: StarPurchase) -> tuple[SheetField, ...]:
    if buy.talent not in pack.talent or not (ranks := pack.talent[buy.talent].skill_ranks):
        return ()
    hint = say("Its ranks need the Skill at %(names)s.", names=", ".join(map(str, ranks)))
    return (SheetField("skill", say("Skill"), "choice", buy.skill or "", hint, _options(pack.skills), least=1),)


def filled(written: Json, fields: Iterable[SheetField], answers: Answers) -> Json:
    result = dict(written)
    for field in fields:
        if field.key in answers and field.kind not in ("purchase", "purchases"):
            put(result, field.key, answer_to(field, answers[field.key]))
    return result


def fill(pack: CorePack, creation: Json, star: Star, answers: Answers) -> Json:
    """The creation with the answers put in. The Backstory is asked stage by stage, and stored as a list."""
    fields = [field for step in steps(pack, star) for field in step.fields]
    result = filled(creation | {"backstory": {stage: _chosen(pack, star, stage) for stage in STAGES}}, fields, answers)
    by_stage = result.pop("backstory", {})
    answered = any(f"backstory.{stage}" in answers for stage in STAGES)
    put(result, "backstory", [by_stage[s] for s in STAGES if by_stage.get(s)] if answered else list(star.backstory))
    return result


def _concept_fields(pack: CorePack, star: Star) -> tuple[SheetField, ...]:
    choices = (
        SheetField("archetype", say("Archetype"), "choice", star.archetype, options=_options(pack.archetypes)),
        SheetField("faction", say("Faction"), "choice", star.faction, options=_options(pack.factions)),
    )
    concept = SheetField(
        "concept", say("Concept"), "text", star.concept, say("One line. Leave the Director some loose ends.")
    )
    return (*(field for field in choices if field.options), concept)


def _chosen(pack: CorePack, star: Star, stage: Stage) -> str:
    return next((each for each in star.backstory if each in pack.event and pack.event[each].stage == stage), "")


def _stage_field(pack: CorePack, star: Star, stage: Stage) -> SheetField:
    options = tuple(
        FieldOption(each.id, each.name, f"{bonuses_in_words(pack, each)}. {each.summary}")
        for each in pack.events_of(stage)
    )
    return SheetField(
        f"backstory.{stage}", STAGE_NAMES[stage], "choice", _chosen(pack, star, stage), options=options, least=1
    )


def _goals_field(pack: CorePack, star: Star, details: StarDetails) -> SheetField:
    examples = [*(goal for each in leanings(pack, star) for goal in each.goals), *pack.goals]
    return SheetField(
        "goals", say("Goals"), "texts", details.stated_goals, options=_examples(examples), most=pack.numbers.most_goals
    )


def _phrase_fields(pack: CorePack, details: StarDetails) -> tuple[SheetField, ...]:
    def phrase(key: str, name: str, given: str | None, examples: Sequence[str], group: str) -> SheetField:
        return SheetField(key, name, "text", given or "", options=_examples(examples), group=group)

    fields = []
    for each in pack.attributes:
        fields += [
            phrase(f"strengths.{each.id}", say("Strength"), details.strengths.get(each.id), each.strengths, each.name),
            phrase(
                f"weaknesses.{each.id}", say("Weakness"), details.weaknesses.get(each.id), each.weaknesses, each.name
            ),
        ]
    for skill in pack.skills:
        given = details.descriptions.get(skill.id)
        fields.append(phrase(f"descriptions.{skill.id}", skill.name, given, skill.descriptions, say("Skills")))
    return tuple(fields)


def _options(choices: Iterable[Named]) -> tuple[FieldOption, ...]:
    return tuple(FieldOption(each.id, each.name, each.summary) for each in choices)


def _examples(texts: Iterable[str]) -> tuple[FieldOption, ...]:
    return tuple(FieldOption(text, text) for text in texts)
