"""Supporting Characters that are ready to play: built as Leads, with their extra XP already spent."""

from random import Random

from rules.genre import MAX_BASKET
from rules.ledger import Entry, EntryKind
from rules.morra.inputs import MorraCreation, MorraDetails, Purchase, QualityPick, Raise
from rules.morra.pack import ReadyCharacter
from rules.morra.pack_checks import granted_ids
from rules.morra.questions import answer_pick
from rules.morra.rulebook import Rulebook, kind_at
from rules.morra.sheet import MorraSheet
from rules.morra.spending import judge_spend
from rules.morra.suggest_details import finish
from rules.morra.suggest_preferences import Preferences

# Of the XP, so that most of it goes into ratings.
SHARE_FOR_QUALITIES = 0.3
POINTS_IN_A_NAMED_SKILL = 2


def outline_of(ready: ReadyCharacter) -> MorraCreation:
    """The start of a ready character's creation, for a suggestion to finish."""
    return MorraCreation(
        name=ready.name,
        kind=kind_at(ready.level),
        archetype=ready.archetype or "",
        faction=ready.faction or "",
        skills=dict.fromkeys(ready.skills, POINTS_IN_A_NAMED_SKILL),
        qualities=tuple(QualityPick(quality=each) for each in ready.qualities),
    )


def spend_starting_xp(book: Rulebook, sheet: MorraSheet, wanted: tuple[str, ...], random: Random) -> list[Entry]:
    """Entries that spend the balance on ``wanted`` Qualities and on what the sheet is best at, and fill its slots."""
    archetype, faction = book.archetypes[sheet.creation.archetype], book.factions[sheet.creation.faction]
    # It may meet any player, so it is given nothing that brings a topic into play.
    preferences = Preferences(book, archetype, faction, random, {}, story=True)
    basket: list[Purchase] = []
    verdict = judge_spend(sheet, basket, approved=True)

    def buy(purchase: Purchase, most: float) -> bool:
        nonlocal verdict
        tried = judge_spend(sheet, [*basket, purchase], approved=True)
        gained = set(tried.after.qualities) - set(verdict.after.qualities)
        if tried.problems or tried.cost > most or len(basket) >= MAX_BASKET or gained & preferences.barred:
            return False
        basket.append(purchase)
        verdict = tried
        return True

    def now() -> MorraSheet:
        assert isinstance(verdict.after, MorraSheet)
        return verdict.after

    def buy_quality(quality: str, most: float) -> None:
        if quality not in now().held_ids:
            pick = preferences.complete(QualityPick(quality=quality), now(), list(now().held))
            buy(answer_pick(book, pick, random, bool(sheet.creation.house)), most)

    for quality in (each for each in wanted if each in book.qualities):
        buy_quality(quality, sheet.balance)
    for quality in _likely_qualities(book, preferences):
        buy_quality(quality, sheet.balance * SHARE_FOR_QUALITIES)
    open_traits = set(book.in_play(book.traits))
    while open_traits:
        ratings = now().ratings
        trait = preferences.shuffled({each: (ratings.get(each, 0) + 0.1) ** 2 for each in sorted(open_traits)})[0]
        if not buy(Raise.model_validate({"raise": trait}), sheet.balance):
            open_traits.remove(trait)
    details = finish(now(), preferences, faction).model_dump(mode="json", include=set(MorraDetails.model_fields))
    return [verdict.entry, Entry(EntryKind.DETAILS, 0, details)] if basket else []


def _likely_qualities(book: Rulebook, preferences: Preferences) -> list[str]:
    """Qualities that suit the character, need no approval and bring no companion."""
    fitting = (each for each in book.pack.qualities if each.archetype or each.id in preferences.hinted)
    alone = (each for each in fitting if not any(book.qualities[q].companion for q in (each.id, *granted_ids(each))))
    return [
        each.id
        for each in preferences.qualities(alone)
        if preferences.suits(each) and each.id not in preferences.guarded
    ]
