"""Qualities with their choices, as people type them: "Major MacGuffin (Winged Sandals, Stunts 4, Flight)"."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

from rules.errors import BadInput, quoted
from rules.ledger import Json
from rules.morra.changes import may_grant, split_grants
from rules.morra.inputs import MAX_HOLDINGS, MAX_NESTING
from rules.morra.pack_qualities import Quality
from rules.morra.rulebook import Rulebook
from rules.morra.sheet import Holding, MorraSheet
from rules.opening import Ask
from rules.typed_lists import (
    NameIndex,
    as_text,
    in_quotes,
    is_quoted,
    readings_of,
    spelling_of,
    split_items,
    split_number,
    text_in,
    with_choices,
)

_TIMES = re.compile(r"(.*\S)\s+\(?[x×]\s?(\d\d?)\)?|(\d\d?)\s?[x×]\s+(.*)", re.IGNORECASE)
_WITHOUT = "without "
_IN_BATTLE_FORM = "in Battle Form"


@dataclass(eq=False)
class TypedPick:
    quality: Quality
    choices: Json = field(default_factory=dict)
    grants: list["TypedPick"] = field(default_factory=list)
    lost: bool = False
    """It was granted, and has since been upgraded or lost."""

    def to_json(self) -> Json:
        grants = {"grants": [each.to_json() for each in self.grants]} if self.grants else {}
        return {"quality": self.quality.id, **self.choices, **grants}

    def losses(self) -> Iterator[tuple[str, str]]:
        for each in self.grants:
            yield from [(self.quality.id, each.quality.id)] if each.lost else each.losses()


class PickReader:
    def __init__(self, book: Rulebook) -> None:
        self.book = book
        self.qualities = NameIndex(book.pack.qualities)
        self.traits = NameIndex(book.traits.values())
        self.kinds = {"skill": NameIndex(book.pack.skills), "attribute": NameIndex(book.pack.attributes)}

    def read(self, items: Sequence[str], archetype: str, ask: Ask) -> list[TypedPick]:
        """The Qualities that were not granted. One that is listed beside what grants it becomes that grant."""
        picks: list[TypedPick] = []
        for item in items:
            times = _TIMES.fullmatch(item)
            for _copy in range(int(times[2] or times[3]) if times else 1):
                picks += self._picks((times[1] or times[4]) if times else item, archetype, ask, 1)
            if len(picks) > MAX_HOLDINGS:
                raise BadInput("Qualities", f"may name at most {MAX_HOLDINGS}")
        loose = list(picks)
        for pick in picks:
            self._gather_grants(pick, loose, {each.quality.id for each in picks})
        return loose

    def recognise(self, item: str, archetype: str = "") -> tuple[str, str] | None:
        """The Quality that an item names and the text of its choices, if that is certain."""
        for name, inside in readings_of(item):
            if found := self.qualities.find(name) or self._by_archetype(name, archetype):
                return found, inside
        words = item.split()
        for count in range(min(len(words) - 1, 5), 0, -1):
            if found := self.qualities.find(" ".join(words[:count])):
                quality, rest = self.book.qualities[found], " ".join(words[count:])
                if self.traits.find(split_number(rest)[0]) if quality.choice else quality.label:
                    return found, rest
        return None

    def _by_archetype(self, name: str, archetype: str) -> str | None:
        """Two Archetypes may each have a Quality of one name, which the pack tells apart in brackets."""
        own = (each for each in self.book.pack.qualities if each.archetype == archetype and "(" in each.name)
        return next((each.id for each in own if spelling_of(each.name.partition("(")[0]) == spelling_of(name)), None)

    def _picks(self, item: str, archetype: str, ask: Ask, depth: int) -> list[TypedPick]:
        if depth > MAX_NESTING:
            raise BadInput(quoted(item), "has too many brackets within brackets")
        name, inside = list(readings_of(item))[-1]
        found, inside = self.recognise(item, archetype) or (ask(name, "Quality", self.qualities), inside)
        if found is None:
            return []
        quality, parts = self.book.qualities[found], split_items(inside)
        # "Literacy (Greek, Latin)" is two of them.
        plain = [part for part in parts if ":" not in part and not _is_number(part) and not _is_in_form(part)]
        groups = [parts]
        if quality.repeats and not quality.allotment and len(plain) > 1:
            groups = [[part, *(each for each in parts if each not in plain)] for part in plain]
        picks = [TypedPick(quality) for _group in groups]
        for pick, group in zip(picks, groups, strict=True):
            for part in group:
                self._take(pick, part, ask, depth)
        return picks

    def _take(self, pick: TypedPick, part: str, ask: Ask, depth: int) -> None:
        """Put one part of a bracket where it belongs."""
        quality, choices = pick.quality, pick.choices
        if _is_number(part) or self._take_titled(pick, part, ask):
            return
        name, number = split_number(part)
        if _is_in_form(part):
            choices["battle_form"] = True
        elif part.casefold().startswith(_WITHOUT) and (quality.grants or quality.grant_choice):
            lost = ask(part[len(_WITHOUT) :], "Quality", self.qualities)
            pick.grants += [TypedPick(self.book.qualities[lost], lost=True)] if lost else []
        elif quality.choice and quality.choice not in choices:
            if chosen := ask(name, quality.choice.capitalize(), self.kinds[quality.choice]):
                choices[quality.choice] = chosen
        elif self._is_grant(quality, part):
            pick.grants += self._picks(part, "", ask, depth + 1)
        elif quality.allotment and self._is_points(pick, part):
            if trait := ask(name, "Attribute or Skill", self.traits):
                points = choices.setdefault("points", {})
                whole = min(quality.allotment.points, quality.allotment.most or quality.allotment.points)
                points[trait] = points.get(trait, 0) + (whole if number is None else number)
        elif quality.label and "label" not in choices:
            choices["label"] = text_in(part)
        elif open_asks := [each for each in quality.asks if each.id not in choices.get("answers", {})]:
            choices.setdefault("answers", {})[open_asks[0].id] = text_in(part)
        elif grant := self._grant_to_choose_for(pick, part):
            self._take(grant, part, ask, depth + 1)
        elif quality.powers or quality.grant_choice:
            pick.grants += self._picks(part, "", ask, depth + 1)
        else:
            choices["note"] = "; ".join(filter(None, [choices.get("note"), text_in(part)]))

    def _take_titled(self, pick: TypedPick, part: str, ask: Ask) -> bool:
        """Take a part such as "Job: baker", if its title means something to this Quality."""
        title, _colon, text = (each.strip() for each in part.partition(":"))
        asked = next((each for each in pick.quality.asks if spelling_of(each.prompt) == spelling_of(title)), None)
        if not text:
            return False
        if asked:
            pick.choices.setdefault("answers", {})[asked.id] = text_in(text)
        elif title.casefold() == "note":
            pick.choices["note"] = text_in(text)
        elif title.casefold() == "equipment":
            pick.choices["item_skill"] = ask(text, "Skill", self.kinds["skill"]) or ""
        return bool(asked) or title.casefold() in ("note", "equipment")

    def _is_grant(self, quality: Quality, part: str) -> bool:
        gives = quality.grants or quality.grant_choice or quality.powers
        return bool(gives and not is_quoted(part) and self.recognise(part))

    def _is_points(self, pick: TypedPick, part: str) -> bool:
        name, number = split_number(part)
        if is_quoted(part) or self.traits.find(name):
            return not is_quoted(part)
        if pick.quality.label:
            return number is not None and "label" in pick.choices
        return number is not None or not pick.quality.asks

    def _grant_to_choose_for(self, pick: TypedPick, part: str) -> TypedPick | None:
        """In "Eirenarchs (Notice)" the choice is for the Talented that it grants."""
        granted = [self.book.qualities[each.quality] for each in pick.quality.grants]
        choosing = [each for each in granted if each.choice or each.allotment or each.label]
        if len(choosing) != 1 or (pick.quality.grant_choice and not self.traits.find(split_number(part)[0])):
            return None
        if not any(each.quality is choosing[0] for each in pick.grants):
            pick.grants.append(TypedPick(choosing[0]))
        return next(each for each in pick.grants if each.quality is choosing[0])

    def _gather_grants(self, pick: TypedPick, loose: list[TypedPick], listed: set[str]) -> None:
        """Move into the pick what it grants and the list names separately."""
        quality = pick.quality

        def adopt(among: Sequence[str], points: dict[str, int] | None = None) -> bool:
            for other in loose:
                fits = not other.choices.get("battle_form") and (
                    not points or other.choices.get("points", points) == points
                )
                if other.quality.id in among and other is not pick and fits:
                    loose.remove(other)
                    pick.grants.append(other)
                    return True
            upgraded = next((each for each in among if listed.intersection(self.book.later_steps.get(each, ()))), None)
            if upgraded and upgraded not in listed:
                pick.grants.append(TypedPick(self.book.qualities[upgraded], lost=True))
                return True
            return False

        for grant in quality.grants:
            if all(each.quality.id != grant.quality for each in pick.grants):
                adopt([grant.quality], grant.points)
        if choice := quality.grant_choice:
            for _slot in range(choice.count - sum(each.quality.id in choice.among for each in pick.grants)):
                adopt([each for each in choice.among if all(each != taken.quality.id for taken in pick.grants)])

    def write(self, sheet: MorraSheet) -> list[str]:
        """The sheet's Qualities as ``read`` takes them, each with what it grants in its bracket."""
        return [self._write(sheet, each) for each in sheet.holdings if each.parent not in sheet.holdings]

    def _write(self, sheet: MorraSheet, holding: Holding) -> str:
        book, quality, pick = self.book, holding.quality, holding.pick
        answers = sheet.details.answers.get(quality.id, {}) | {key: text for key, text in pick.answers.items() if text}
        children = [each for each in sheet.holdings if each.parent is holding]
        fixed, chosen = split_grants(quality, pick)
        due = [grant.quality for grant, _pick in fixed]
        due += [each.quality for each in chosen if not quality.powers and may_grant(quality, each.quality)]
        label = holding.label
        looks_like_more = self.recognise(label) or self.traits.find(split_number(label)[0]) or _is_in_form(label)
        points = holding.wild_cards if holding.is_item else pick.points
        parts = [
            label and (in_quotes(label) if looks_like_more else as_text(label)),
            holding.chosen and book.trait_name(holding.chosen),
            *(f"{book.trait_name(trait)} {number}" for trait, number in points.items() if number),
            pick.item_skill and f"Equipment: {book.trait_name(pick.item_skill)}",
            _IN_BATTLE_FORM if pick.battle_form else "",
            *(f"{_title(each.prompt)}: {as_text(answers[each.id])}" for each in quality.asks if answers.get(each.id)),
            pick.note and f"Note: {as_text(pick.note)}",
            *(self._write(sheet, each) for each in children),
            *(_WITHOUT + book.quality_name(each) for each in due if all(c.quality.id != each for c in children)),
        ]
        return with_choices(quality.name, parts)


def _title(prompt: str) -> str:
    return " ".join(re.findall(r"[\w'’-]+", prompt))


def _is_number(part: str) -> bool:
    """People note a Quality's points or its bonus beside it, and the pack knows both."""
    return bool(re.fullmatch(r"\+?\d{1,3}( ?(pts?|points?|xp))?", part, re.IGNORECASE))


def _is_in_form(part: str) -> bool:
    return not is_quoted(part) and spelling_of(part).removeprefix("only").removeprefix("in") == "battleform"
