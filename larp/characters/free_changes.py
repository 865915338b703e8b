"""Changes to a sheet that cost no XP: what the Director gives or takes away, and a player's own details."""

from dataclasses import replace

import sqlalchemy as sa

import rules
from larp.accounts.models import Actor
from larp.characters import ledger, mails
from larp.characters.access import DIRECTING, is_in_scope, plays, require_director
from larp.characters.models import Character, Milestone
from larp.characters.rule_refusals import (
    bad_input_refused,
    check_storable,
    checked_reason,
    refuse_for,
    require_playable,
)
from larp.characters.sheet_changes import SheetChange, changes_of_rules, describe_details
from larp.characters.sheets import creation_of, sheet_of, sheets_of
from larp.database import lock, session
from larp.events.rights import Scope, require
from larp.foundation.errors import Conflict, Refused
from larp.foundation.i18n import _, _en
from rules import Entry, EntryKind
from rules.words import labelled


def as_gift(offer: rules.Offer) -> rules.Offer:
    """The offer without the limits that bind only spending."""
    pacing = (rules.ProblemCode.EPISODE_LIMIT, rules.ProblemCode.TWICE_IN_A_ROW)
    return replace(offer, affordable=True, locked=tuple(each for each in offer.locked if each.code not in pacing))


def grant(actor: Actor, character: Character, purchase: rules.Purchase, reason: str) -> None:
    """Give a Quality or Talent for nothing. The sheet that results must still be legal."""
    _decree(actor, character, Entry(EntryKind.GRANT, 0, purchase), _en("Gained through story"), reason)


def remove(actor: Actor, character: Character, purchase: rules.Purchase, reason: str) -> None:
    """Take a Quality or Talent away. It is not refunded, and what depended on it stays."""
    _decree(actor, character, Entry(EntryKind.REVOKE, 0, purchase), _en("Lost through story"), reason)


def add_flaw(
    actor: Actor, character: Character, name: str, attribute: str, points: int, reason: str, condition: str = "wound"
) -> None:
    flaw = {"flaw": name, "attribute": attribute, "points": points, "condition": condition}
    _decree(actor, character, Entry(EntryKind.FLAW, 0, flaw), _en("Flaw"), reason)


def move_faction(actor: Actor, character: Character, faction_id: str, reason: str) -> None:
    require_director(actor, character)
    reason = checked_reason(reason)
    require_playable(lock(character))
    faction = next((each for each in character.genre.factions if each.id == faction_id), None)
    if faction is None or faction.id == character.faction:
        raise Refused(_("Choose one of the Genre's other factions."), field="faction")
    summary, former = _en("Moved to %(faction)s", faction=faction.name), {"creation": creation_of(character)}
    ledger.append(actor.id, [ledger.NewEntry(character, Milestone.FACTION, summary, data=former, reason=reason)])
    character.faction = faction.id


def budget_changes(actor: Actor, scope: Scope, budget_id: str) -> dict[Character, list[SheetChange]]:
    """What ``change_budget`` would do, to each character that it would change."""
    require(actor, scope, *DIRECTING)
    genre = scope.genre
    if all(each.id != budget_id for each in genre.budgets):
        raise Refused(_("Choose one of the Genre's Budgets."), field="budget")
    everyone = session.scalars(sa.select(Character).where(is_in_scope(scope)).order_by(Character.id))
    characters = [each for each in everyone if each.playable]
    sheets, entry = sheets_of(characters), Entry(EntryKind.BUDGET, 0, {"budget": budget_id})
    return {
        each: changes
        for each in characters
        if (changes := changes_of_rules(genre.view(sheets[each.id]), genre.view(_after(genre, sheets[each.id], entry))))
    }


def change_budget(actor: Actor, scope: Scope, budget_id: str, reason: str) -> int:
    """Put every active character on a Budget. A rise gives creation points to assign. Says how many it changed."""
    require(actor, scope, *DIRECTING)
    reason = checked_reason(reason)
    ledger.lock_all(is_in_scope(scope))
    changed = budget_changes(actor, scope, budget_id)
    name = next(each.name for each in scope.genre.budgets if each.id == budget_id)
    summary, data = _en("The Budget is now %(budget)s", budget=name), {"budget": budget_id}
    lines = [ledger.NewEntry(each, EntryKind.BUDGET, summary, data=data, reason=reason) for each in changed]
    return len(ledger.append(actor.id, lines))


def change_details(actor: Actor, character: Character, answers: rules.Answers) -> bool:
    """Record answers to the Genre's ``detail_fields``. False if they change nothing."""
    if not plays(actor, character):
        require_director(actor, character)
    require_playable(lock(character))
    genre, sheet = character.genre, sheet_of(character)
    with bad_input_refused():
        old, new = genre.details_entry(sheet, {}), genre.details_entry(sheet, answers)
    if old == new:
        return False
    _write(actor, character, sheet, new, _en("Details"), "")
    known, own = (genre.judge_creation({**creation_of(character), **each.data}).for_director for each in (old, new))
    if plays(actor, character) and (invented := [each for each in own if each not in known]):
        mails.tell_of_inventions(character, invented)
    return True


def _decree(actor: Actor, character: Character, entry: Entry, title: str, reason: str) -> None:
    require_director(actor, character)
    reason = checked_reason(reason)
    require_playable(lock(character))
    sheet = sheet_of(character)
    if entry.kind is EntryKind.FLAW and _has_flaw(character.genre, sheet, entry.data["flaw"]):
        raise Conflict(_("There is already a Flaw of that name. Give this one another."), field="name")
    _write(actor, character, sheet, entry, title, reason)


def _has_flaw(genre: rules.Genre, sheet: rules.Sheet, name: str) -> bool:
    return any(burden.name.casefold() == name.strip().casefold() for burden in genre.view(sheet).burdens)


def _write(actor: Actor, character: Character, sheet: rules.Sheet, entry: Entry, title: str, reason: str) -> None:
    genre = character.genre
    check_storable(entry.data)
    with bad_input_refused():
        refuse_for(genre.judge_entry(sheet, entry))
        if entry.kind is EntryKind.DETAILS:
            summary = describe_details(genre, sheet, dict(entry.data)) or title
        else:
            what = entry.data["flaw"] if entry.kind is EntryKind.FLAW else genre.describe(entry.data)
            summary = labelled(title, what)
    ledger.append(actor.id, [ledger.NewEntry(character, entry.kind, summary, data=entry.data, reason=reason)])


def _after(genre: rules.Genre, sheet: rules.Sheet, entry: Entry) -> rules.Sheet:
    after = sheet.copy()
    genre.apply(after, entry)
    return after
