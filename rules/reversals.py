"""Whether a ledger entry can be reversed, in any game."""

from collections.abc import Sequence

from rules.genre import Genre, unreversed
from rules.ledger import Creation, Entry, EntryKind, Sheet
from rules.verdicts import ProblemCode, RuleProblem
from rules.words import joined, say, sentences


def judge_reversal(
    genre: Genre, creation: Creation, entries: Sequence[Entry], entry_id: int
) -> tuple[RuleProblem, ...]:
    """Why an entry cannot be reversed: the later purchases that depend on it. Empty when it can."""
    live = unreversed(entries)
    place = next((index for index, entry in enumerate(live) if entry.id == entry_id), None)
    if place is None:
        return (
            RuleProblem(
                ProblemCode.UNKNOWN, say("That entry is a reversal, is already reversed, or is not in this ledger.")
            ),
        )
    without = genre.replay(creation, live[:place])
    kept = genre.replay(creation, live[: place + 1])
    problems: list[RuleProblem] = []
    for entry in live[place + 1 :]:
        problems += _dependence(genre, kept, without, entry)
        genre.apply(kept, entry)
        genre.apply(without, entry)
    if without.balance < min(0, kept.balance):
        message = say(
            "It is spent: the balance would be %(balance)s. Reverse a spend first.",
            balance=genre.in_currency(without.balance),
        )
        problems.append(RuleProblem(ProblemCode.INSUFFICIENT, message))
    return tuple(problems)


def _dependence(genre: Genre, kept: Sheet, without: Sheet, entry: Entry) -> list[RuleProblem]:
    """How a later entry depends on the reversed one: without it, it breaks a new rule or has another price."""
    if entry.kind is EntryKind.SPEND:
        basket, montage = entry.data["spend"], entry.data.get("montage", "")
        was, now = (genre.judge_spend(sheet, basket, montage, approved=True) for sheet in (kept, without))
    elif entry.kind is EntryKind.ASSIGN:
        was, now = (genre.judge_assignment(sheet, entry.data["assign"]) for sheet in (kept, without))
    elif entry.kind is EntryKind.PLAY:
        before = {problem.code for problem in genre.judge_entry(kept, entry)} | {ProblemCode.INSUFFICIENT}
        lead = say("Something later at the table depends on it, so undo that first.")
        new = (each for each in genre.judge_entry(without, entry) if each.code not in before)
        return [RuleProblem(each.code, sentences(lead, each.message)) for each in new]
    else:
        return []
    bought = joined(", ", (price.name for price in was.prices))
    lead = say("A later purchase depends on it (%(bought)s), so reverse that first.", bought=bought)
    known = {problem.code for problem in was.problems} | {ProblemCode.INSUFFICIENT}
    found = [RuleProblem(each.code, sentences(lead, each.message)) for each in now.problems if each.code not in known]
    if not found and now.cost != was.cost:
        return [
            RuleProblem(
                ProblemCode.PREREQUISITE,
                sentences(
                    lead, say("Its price would have been %(price)s, not %(paid)s.", price=now.cost, paid=was.cost)
                ),
            )
        ]
    return found
