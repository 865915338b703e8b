"""A Star from a running campaign. Its Backstory, where it is given, accounts for some of its ratings."""

import re
from collections.abc import Iterator

from rules.core_rpg import purchases
from rules.core_rpg.creation import details_problems
from rules.core_rpg.inputs import Star, StarOpening, StarPurchase
from rules.core_rpg.pack import STAGES, CorePack
from rules.core_rpg.sheet import StarSheet, apply, start
from rules.errors import BadInput, parse, quoted
from rules.genre import MAX_BASKET
from rules.ledger import Entry, EntryKind, Json, Sheet
from rules.opening import Ask, Opener, Opening, StatedSheet, column
from rules.typed_lists import NameIndex, as_text, readings_of, split_items, split_number, text_in, with_choices
from rules.verdicts import RuleProblem

_BY_TRAIT = ("strengths", "weaknesses", "descriptions")
_PLAIN = ("concept", "appearance", "house")
_RANK = re.compile(r"(?:rank|x|×)?\s*(\d\d?)", re.IGNORECASE)


class CoreOpener(Opener):
    held_title = "Talents"
    columns = (
        *(column(stage, stage.title(), "The Backstory event.", f"Backstory {stage}") for stage in STAGES),
        column("concept", "Concept"),
        column("appearance", "Looks"),
        column("house", "House"),
        column("goals", "Goals"),
        column("strengths", "Strengths", "By Attribute: Honor (Keeps every promise)"),
        column("weaknesses", "Weaknesses", "By Attribute: Income (Gambles)"),
        column("descriptions", "Skill descriptions", "By Skill: Rhetoric (Funeral speeches)"),
        column("last", "Last purchase", "The trait or Talent bought last, which the next purchase may not repeat."),
        column("growth", "Spent this episode"),
    )

    def __init__(self, pack: CorePack) -> None:
        self.pack = pack
        self.traits, self.holdable = NameIndex(pack.traits.values()), NameIndex(pack.talents)
        self._skills = NameIndex(pack.skills)

    def open(self, stated: StatedSheet, ask: Ask) -> Opening:
        texts, creation = stated.texts, stated.identity | self._read_words(stated.texts, ask)
        star = parse(Star, creation)
        bare = start(self.pack, star)
        levels = {trait: rating - bare.rating(trait) for trait, rating in stated.ratings.items()}
        if not (growth := texts.get("growth", "0")).isdecimal() or len(growth) > 4:
            raise BadInput("Spent this episode", f"must be a whole number, not {quoted(growth)}")
        data: Json = {
            "levels": {trait: number for trait, number in levels.items() if number},
            "held": [each for item in stated.held[: MAX_BASKET + 1] for each in self._read_talent(item, ask)],
            "last": self._read_last(texts["last"], ask) if "last" in texts else None,
            "growth": int(growth),
        }
        entry = Entry(EntryKind.OPENING, stated.balance, {key: value for key, value in data.items() if value})
        problems = (*self.shortfalls(stated, bare), *self.judge(bare, entry), *details_problems(self.pack, star))
        return Opening(creation, entry, problems)

    def _read_words(self, texts: dict[str, str], ask: Ask) -> Json:
        words: Json = {key: texts.get(key) for key in _PLAIN}
        stages = (stage for stage in STAGES if stage in texts)
        events = (ask(texts[stage], f"{stage} event", NameIndex(self.pack.events_of(stage))) for stage in stages)
        words["backstory"] = list(filter(None, events))
        words["goals"] = [text_in(each) for each in split_items(texts.get("goals", ""), bool)]
        for key in _BY_TRAIT:
            kind, index = (
                ("Skill", self._skills) if key == "descriptions" else ("Attribute", NameIndex(self.pack.attributes))
            )
            cuts = (list(readings_of(item))[-1] for item in split_items(texts.get(key, ""), bool))
            words[key] = {trait: text_in(text or name) for name, text in cuts if (trait := ask(name, kind, index))}
        return {key: value for key, value in words.items() if value}

    def _read_talent(self, item: str, ask: Ask) -> Iterator[Json]:
        """A purchase for each rank: "Skill Mastery (Rhetoric 2, Tactics)", "Skill Mastery II (Rhetoric)"."""
        readings = list(readings_of(item))
        name, inside = next((each for each in readings if self.holdable.find(each[0])), readings[-1])
        name, rank = (name, None) if self.holdable.find(name) else split_number(name)
        if (talent := ask(name, "Talent", self.holdable)) is None:
            return
        if not self.pack.talent[talent].skill_ranks:
            yield from [{"talent": talent}] * (rank or 1)
            return
        ranks: list[tuple[str | None, int]] = []
        for part in split_items(inside):
            if (number := _RANK.fullmatch(part)) and ranks:
                ranks[-1] = ranks[-1][0], int(number[1])
            else:
                skill, own_rank = split_number(part)
                ranks.append((ask(skill, "Skill", self._skills), own_rank or rank or 1))
        for chosen, count in ranks:
            yield from [{"talent": talent, "skill": chosen}] * count if chosen else ()
        if not ranks:
            yield {"talent": talent}

    def _read_last(self, text: str, ask: Ask) -> Json | None:
        if self.holdable.find(list(readings_of(text))[-1][0]) or self.holdable.find(text):
            return next(self._read_talent(text, ask), None)
        return {"raise": trait} if (trait := ask(text, "Attribute or Skill", self.traits)) else None

    def judge(self, before: Sheet, entry: Entry) -> tuple[RuleProblem, ...]:
        apply(after := before.of_type(StarSheet).copy(), entry)
        capped = (problem for trait in after.sources for problem in purchases.above_cap(after, trait))
        return (*capped, *purchases.problems(after, parse(StarOpening, entry.data).held))

    def state(self, sheet: Sheet) -> StatedSheet:
        own, pack = sheet.of_type(StarSheet), self.pack
        star, details = own.star, own.details
        texts = {key: getattr(star, key) for key in _PLAIN}
        texts |= {pack.event[each].stage: pack.event[each].name for each in star.backstory if each in pack.event}
        texts["goals"] = "; ".join(map(as_text, details.stated_goals))
        for key in _BY_TRAIT:
            given = ((trait, text) for trait, text in getattr(details, key).items() if text and trait in pack.traits)
            texts[key] = "; ".join(with_choices(pack.name_of(trait), [as_text(text)]) for trait, text in given)
        if last := own.last_bought:
            texts["last"] = pack.name_of(last.trait) if last.trait else purchases.describe(pack, last)
        texts["growth"] = str(own.spent_this_episode or "")
        held = [
            with_choices(
                pack.talent[talent].name, [f"{pack.name_of(skill)} {own.ranks(talent, skill)}" if skill else ""]
            )
            for talent, skill in dict.fromkeys((each.talent, each.skill) for each in own.held)
        ]
        identity = star.model_dump(include={"name", "archetype", "faction"}, exclude_defaults=True)
        ratings = {each.id: 0 for each in pack.attributes} | own.ratings
        return StatedSheet(identity, ratings, held, {key: text for key, text in texts.items() if text}, own.balance)

    def worth(self, sheet: Sheet) -> int:
        own, numbers = sheet.of_type(StarSheet), self.pack.numbers
        prices = {
            trait: numbers.skill_price if trait in self.pack.skill else numbers.attribute_price for trait in own.ratings
        }
        levels = sum(prices[trait] * rating for trait, rating in own.ratings.items())
        return levels + purchases.total(self.pack, [StarPurchase(talent=each.talent) for each in own.held])
