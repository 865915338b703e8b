"""What moving a campaign to another pack would do to its characters. Nothing here writes."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass

import rules
from larp.characters.models import Character
from larp.characters.sheet_changes import SheetChange, changes_of_rules
from larp.characters.sheets import creation_of, ledgers_of
from larp.database import Json
from rules.genre import unreversed

# What a character and a role each have one of, and the Genre's list of them.
GROUPS = {"archetype": "archetypes", "faction": "factions"}
# What is unknown is listed as a loss, and what was paid, and when, is not judged again.
_NO_BREACH = (rules.ProblemCode.UNKNOWN, rules.ProblemCode.INSUFFICIENT, rules.ProblemCode.EPISODE_LIMIT)
Replacements = Mapping[tuple[str, str], str]
"""By group and id: the id that takes the place of an Archetype or faction that goes."""


@dataclass(frozen=True)
class CharacterEffect:
    character: Character
    changes: list[SheetChange]
    # Purchases and ratings that the sheet would no longer have.
    losses: list[str]
    # Rules that its creation, or what it has gained since, would break. It stays as it is all the same.
    breaches: list[str]


def names_of(genre: rules.Genre, group: str) -> dict[str, str]:
    return {each.id: each.name for each in getattr(genre, GROUPS[group])}


def usual_budget(genre: rules.Genre) -> str | None:
    return getattr(genre.pack, "budget", None)


def new_budget(old: rules.Genre, new: rules.Genre) -> str | None:
    """The Budget that every active character is put on, if the usual one changes."""
    return None if usual_budget(old) == usual_budget(new) else usual_budget(new)


def moved_creation(creation: Json, old: rules.Genre, replacements: Replacements) -> Json:
    """Return the creation for the new pack, with its Budget written down so that a new default cannot alter it."""
    moved = dict(creation)
    if budget := creation.get("budget") or usual_budget(old):
        moved["budget"] = budget
    for group in GROUPS:
        if (key := (group, creation.get(group) or "")) in replacements and key[1]:
            moved |= {group: replacements[key]} | ({"house": ""} if group == "faction" else {})
    return moved


def effects_on(
    characters: Sequence[Character], old: rules.Genre, new: rules.Genre, swaps: Replacements
) -> list[CharacterEffect]:
    """List the characters whose sheets would change, and how. Each ledger is replayed with its old prices."""
    ledgers, budget, effects = ledgers_of(characters), new_budget(old, new), []
    for character in (each for each in characters if each.creation is not None):
        creation, entries = creation_of(character), ledgers[character.id]
        moved = moved_creation(creation, old, swaps)
        sheet = new.replay(moved, entries)
        if budget and character.playable:
            new.apply(sheet, rules.Entry(rules.EntryKind.BUDGET, 0, {"budget": budget}))
        before, after = old.view(old.replay(creation, entries)), new.view(sheet)
        breaches = _breaches(_problems(old, creation, entries), _problems(new, moved, entries))
        effect = CharacterEffect(character, changes_of_rules(before, after), _losses(before, after), breaches)
        if effect.changes or effect.losses or effect.breaches:
            effects.append(effect)
    return sorted(effects, key=lambda each: not each.losses)


def _problems(
    genre: rules.Genre, creation: Json, entries: Sequence[rules.Entry]
) -> Iterator[Sequence[rules.RuleProblem]]:
    """What a Genre has against a creation, and then against each entry in turn."""
    yield genre.judge_creation(creation).problems
    sheet = genre.start(creation)
    for entry in unreversed(entries):
        if entry.kind is rules.EntryKind.SPEND:
            yield genre.judge_spend(sheet, entry.data["spend"], approved=True).problems
        elif entry.kind is rules.EntryKind.ASSIGN:
            yield genre.judge_assignment(sheet, entry.data["assign"]).problems
        elif entry.kind is rules.EntryKind.OPENING and genre.opener:
            yield genre.opener.judge(sheet, entry)
        elif entry.kind is rules.EntryKind.GRANT:
            yield genre.judge_entry(sheet, entry)
        genre.apply(sheet, entry)


def _breaches(old: Iterable[Sequence[rules.RuleProblem]], new: Iterable[Sequence[rules.RuleProblem]]) -> list[str]:
    found: list[str] = []
    for was, now in zip(old, new, strict=True):
        known = Counter(each.code for each in was)
        more = Counter(each.code for each in now) - known
        found += [each.message for each in now if each.code in more and each not in was and each.code not in _NO_BREACH]
    return list(dict.fromkeys(found))


def _losses(before: rules.SheetView, after: rules.SheetView) -> list[str]:
    gone = Counter(each.id for each in before.held) - Counter(each.id for each in after.held)
    lost = list(dict.fromkeys(each.name for each in before.held if each.id in gone))
    for rating in (*before.attributes, *before.skills):
        if (now := after.ratings.get(rating.id, 0)) < rating.rating:
            lost.append(f"{rating.name} {rating.rating} → {now}")
    return lost
